//! The number game: its tree and its expression at 12, and why it is Nim.

use treeplay::adapters::WithoutHints;
use treeplay::draw::Options;
use treeplay::games::{Nim, NumberGame};
use treeplay::impartial::grundy;
use treeplay::{Outcome, Result, Tree, Value, iso, solve};

use crate::lesson::{Block, Figure, Lesson, gathered, joined, verdict, winner};

const START: u64 = 12;
const LAST: u64 = 100;

pub fn teach(lesson: &mut Lesson) -> Result<()> {
    let game = NumberGame::new(START)?;
    winning_move(lesson, &game)?;
    expression(lesson, &game)?;
    second_player_wins(lesson)?;
    nim(lesson)
}

fn winning_move(lesson: &mut Lesson, game: &NumberGame) -> Result<()> {
    lesson.ask(format!("Who wins the number game at {START}?"));
    lesson.say(
        "Take turns to divide the number by a prime, or by a power of one prime. Who faces 1 \
         loses. In its tree, each branch is labelled with the divisor, and leads to the number that \
         is left. Each number says who wins from there, and in how many moves of both players.",
    );
    let game = &WithoutHints::new(game);
    let title = format!("The number game at {START}");
    let caption =
        "The first player moves at the top, and every way to play on is shown.".to_owned();
    lesson.add(Block::Outline(Figure::of(
        game,
        Options::new(),
        title,
        caption,
    )?));
    let solution = solve(game)?;
    lesson.fact(format!("from {START}"), verdict(solution.value()));
    let divisors = joined(solution.best_moves(), " or ");
    lesson.fact("winning move", format!("divide by {divisors}"));
    Ok(())
}

fn expression(lesson: &mut Lesson, game: &NumberGame) -> Result<()> {
    lesson.ask("Can arithmetic find the winner?");
    lesson.say(
        "Write 1 for a leaf. For any other node, raise x to the expression of each subtree, and \
         multiply. Now set x to 0, and let 0 to the power of 0 be 1. A product is then 0 just if \
         some move leads to a 1. So 0 means that the player to move wins, and 1 that they lose.",
    );
    let expr = Tree::of(game)?.expression();
    lesson.formula(format!("expression of {START}"), |it| expr.written(it));
    for step in 0..expr.steps_at_zero(Default::default()).len() {
        let key = format!("step {}", step + 1);
        lesson.formula(key, |it| expr.steps_at_zero(it)[step].to_string());
    }
    let answer = format!("{}, so the {} player wins", expr.at_zero(), winner(&expr));
    lesson.fact("at x = 0", answer);
    Ok(())
}

fn second_player_wins(lesson: &mut Lesson) -> Result<()> {
    lesson.ask(format!(
        "Which numbers up to {LAST} does the second player win?"
    ));
    lesson.say("Solve them all, and sort the answers by the exponents of their primes.");
    let mut wins = Vec::new();
    for number in 1..=LAST {
        let game = NumberGame::new(number)?;
        if searched(&game)?.outcome() == Outcome::Loss {
            wins.push((exponents(&game), number));
        }
    }
    let mut figures = Vec::new();
    for (exponents, numbers) in gathered(wins) {
        let key = match exponents.as_slice() {
            [] => "no primes".to_owned(),
            _ => format!("exponents {}", joined(&exponents, " and ")),
        };
        lesson.fact(&key, joined(&numbers, ", "));
        if let least @ 2.. = numbers[0] {
            let strategy = Options::new().strategy_only(true);
            let game = NumberGame::new(least)?;
            let title = format!("How the second player wins from {least}");
            let caption = format!("The least number with {key}.");
            figures.push(Figure::of(
                &WithoutHints::new(&game),
                strategy,
                title,
                caption,
            )?);
        }
    }
    lesson.show(
        "Each tree shows every move of the first player, who starts at the top, and one winning \
         answer to it. As before, a branch is labelled with the divisor.",
        figures,
    );
    Ok(())
}

fn nim(lesson: &mut Lesson) -> Result<()> {
    lesson.ask("What is the rule behind that?");
    lesson.say(
        "A move lowers one exponent, just as a move in Nim takes from one heap: the number game is \
         Nim. The second player wins Nim if the heaps, added in binary without carrying (xor), come \
         to 0. That sum is the game's nimber.",
    );
    let game = NumberGame::new(START)?;
    let heaps = exponents(&game);
    let sameness = iso::compare(&game, &Nim::new(heaps.iter().copied()))?;
    lesson.fact(
        format!("{START} as Nim"),
        format!("heaps of {}", joined(&heaps, " and ")),
    );
    for (divisor, mv) in sameness.renaming().unwrap_or_default() {
        let renamed = format!("take {} from heap {}", mv.taken(), mv.heap());
        lesson.fact(format!("divide by {divisor}"), renamed);
    }
    let nimber = grundy(&WithoutHints::new(&game))?.get();
    lesson.fact(format!("nimber of {START}"), nimber);

    let (mut renamed, mut predicted) = (0, 0);
    for number in 1..=LAST {
        let game = NumberGame::new(number)?;
        let heaps = exponents(&game);
        let is_balanced = heaps.iter().fold(0, |sum, heap| sum ^ heap) == 0;
        predicted += u64::from(is_balanced == (searched(&game)?.outcome() == Outcome::Loss));
        renamed += u64::from(iso::compare(&game, &Nim::new(heaps))?.renaming().is_some());
    }
    lesson.fact(
        "numbers that are Nim, renamed",
        format!("{renamed} of {LAST}"),
    );
    lesson.fact(
        "winners that xor predicts",
        format!("{predicted} of {LAST}"),
    );
    Ok(())
}

/// The value by search alone. The game's hints know about Nim, which would beg the question.
fn searched(game: &NumberGame) -> Result<Value> {
    Ok(solve(&WithoutHints::new(game))?.value())
}

fn exponents(game: &NumberGame) -> Vec<u64> {
    game.factors()
        .iter()
        .map(|&(_, exponent)| exponent.into())
        .collect()
}
