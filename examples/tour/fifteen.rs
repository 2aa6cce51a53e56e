//! The 15 game: its triples, its value with a proof, and its best first move.

use std::cmp::Reverse;

use treeplay::games::LineGame;
use treeplay::strategy::rank_moves;
use treeplay::{Game, Outcome, Result, census, proof, solve};

use crate::lesson::{Lesson, gathered, grouped, joined, verdict, yes_or_no};

pub fn teach(lesson: &mut Lesson) -> Result<()> {
    let game = LineGame::fifteen();
    triples(lesson, &game);
    best_play(lesson, &game)?;
    evidence(lesson, &game)?;
    first_move(lesson, &game)
}

fn triples(lesson: &mut Lesson, game: &LineGame) {
    lesson.ask("How is the 15 game won?");
    lesson.say(
        "Two players take turns to claim a number from 1 to 9. Who first holds three numbers that \
         add up to 15 wins. If the numbers run out, it is a draw.",
    );
    let sums = game.lines().map(|triple| joined(triple, "+"));
    lesson.fact(format!("the {} triples", sums.len()), joined(sums, ", "));
    let mut by_frequency = gathered((1..=game.points()).map(|n| (game.frequency(n), n)));
    by_frequency.sort_by_key(|&(frequency, _)| Reverse(frequency));
    for (frequency, numbers) in by_frequency {
        lesson.fact(format!("in {frequency} triples"), joined(numbers, ", "));
    }
}

fn best_play(lesson: &mut Lesson, game: &LineGame) -> Result<()> {
    lesson.ask("Can either player force a win?");
    let counts = census(game)?;
    lesson.say(format!(
        "The game can be played in {} ways, which pass through only {} different positions. A \
         position is worth the best that its moves lead to, so the results at the end settle \
         everything before them.",
        grouped(counts.leaves()),
        grouped(counts.positions()),
    ));
    let value = solve(game)?.value();
    let (first, second) = (value.outcome(), -value.outcome());
    lesson.fact("best play", verdict(value));
    lesson.fact("a forced win", yes_or_no(first != Outcome::Draw));
    for (player, outcome) in [("first", first), ("second", second)] {
        let key = format!("the {player} player can force a draw");
        lesson.fact(key, yes_or_no(outcome != Outcome::Loss));
    }
    Ok(())
}

fn evidence(lesson: &mut Lesson, game: &LineGame) -> Result<()> {
    let proof = proof::prove(game)?;
    let bytes = proof.to_bytes();
    lesson.say(format!(
        "Nobody need take the solver's word for that. A proof gives each player a strategy: one move \
         for each position that it can lead to, {} in all. A short checker, which knows only the \
         rules, plays each strategy against every reply and sees what it is sure to get.",
        grouped(proof.positions()),
    ));
    lesson.fact("the proof", format!("{} bytes", grouped(bytes.len())));
    lesson.fact(
        "the checker finds",
        format!("a {}", proof::check(game, &bytes)?.outcome()),
    );
    Ok(())
}

fn first_move(lesson: &mut Lesson, game: &LineGame) -> Result<()> {
    lesson.ask("What is the best first move?");
    lesson.say(
        "Where moves are equally good against a perfect opponent, prefer the one that gives a \
         fallible opponent the most room to go wrong: the best chance of beating one who plays at \
         random, and then the largest share of replies that lose.",
    );
    let ranks = gathered(rank_moves(game, &game.start())?.iter().map(|ranked| {
        let chance = ranked.winning_chance();
        let merits = vec![
            ranked.value().to_string(),
            format!("{} of {}", ranked.losing_replies(), ranked.replies()),
            format!("{chance} ({:.1}%)", 100.0 * chance.to_f64()),
        ];
        (merits, *ranked.mv())
    }));
    let row =
        |(merits, numbers): &(Vec<_>, Vec<_>)| [&[joined(numbers, ", ")], &merits[..]].concat();
    let headings = [
        "first move",
        "best play",
        "replies that lose",
        "beats random play",
    ];
    lesson.table(&headings, ranks.iter().map(row));
    lesson.fact("best first move", joined(&ranks[0].1, ", "));
    Ok(())
}
