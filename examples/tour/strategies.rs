//! Records of play and a rule of thumb, judged against perfect play.

use treeplay::adapters::StartAt;
use treeplay::games::{FrequencyRule, LineGame};
use treeplay::record::play_moves;
use treeplay::strategy::{annotate, audit};
use treeplay::{Game, Player, Result};

use crate::lesson::{Figure, Lesson, either, joined, verdict};
use crate::square::MagicSquare;

const RECORDS: [&[u8]; 3] = [
    &[2, 9, 6, 7, 8, 5, 1],
    &[8, 6, 2, 5, 4, 3, 9],
    &[5, 6, 8, 2, 7, 3, 9, 1],
];

pub fn teach(lesson: &mut Lesson, square: &MagicSquare) -> Result<()> {
    let game = LineGame::fifteen();
    lesson.ask("Where did these three games go wrong?");
    lesson.say(
        "Each record lists the numbers as the players took them, in turn. A mistake is a move that \
         gives away a draw or a win.",
    );
    for record in RECORDS {
        lesson.fact(joined(record, " "), review(&game, record)?);
    }
    frequency_rule(lesson, &game, square)
}

fn review(game: &LineGame, record: &[u8]) -> Result<String> {
    let notes = annotate(game, record)?;
    let end = play_moves(game, &game.start(), record)?;
    let mut review = verdict(notes.result());
    let triples = won_lines(game, &end);
    if !triples.is_empty() {
        let sums = triples.iter().map(|triple| joined(triple, "+"));
        review += &format!(" with {}", joined(sums, " and "));
    } else if !notes.is_over() {
        let left = joined(game.moves(&end), ", ");
        review = format!("unfinished, with {left} left; it will be {review}");
    }
    for mistake in notes.mistakes() {
        let (ply, holding) = (mistake.ply(), either(mistake.holding_moves()));
        review += &format!("; move {ply} had to be {holding}");
    }
    if notes.mistakes().is_empty() {
        review += "; no mistakes";
    }
    Ok(review)
}

/// The lines that one player holds whole. One move may complete two.
pub fn won_lines(game: &LineGame, position: &<LineGame as Game>::Position) -> Vec<Vec<u8>> {
    let is_won = |line: &Vec<u8>| {
        let owner = position.owner(line[0]);
        owner.is_some() && line.iter().all(|&point| position.owner(point) == owner)
    };
    game.lines().filter(is_won).collect()
}

fn frequency_rule(lesson: &mut Lesson, game: &LineGame, square: &MagicSquare) -> Result<()> {
    lesson.ask("Is a rule of thumb good enough?");
    lesson.say(
        "The frequency rule: complete a triple if you can; else block your opponent's; else take a \
         number that lies in the most triples. Here it meets every possible opponent, with its \
         ties broken in every possible way.",
    );
    for seat in [Player::First, Player::Second] {
        let audit = audit(game, &mut FrequencyRule, seat)?;
        let answer = match audit.shortest_loss() {
            None => "it never loses".to_owned(),
            Some(line) => {
                let (count, line) = (audit.losing_lines(), joined(line, " "));
                format!("it loses {count} lines of play, such as {line}")
            }
        };
        lesson.fact(format!("moving {seat}"), answer);
        if let Some(loss) = audit.shortest_loss() {
            refutation(lesson, game, square, loss)?;
        }
    }
    Ok(())
}

/// Where the rule goes wrong in the line `loss`, and a picture of how it is beaten from there.
fn refutation(
    lesson: &mut Lesson,
    game: &LineGame,
    square: &MagicSquare,
    loss: &[u8],
) -> Result<()> {
    let notes = annotate(game, loss)?;
    let Some(mistake) = notes.mistakes().first() else {
        return Ok(());
    };
    let (ply, holding) = (mistake.ply(), either(mistake.holding_moves()));
    let (opening, taken, fork) = (&loss[..ply], loss[ply - 1], loss[ply]);
    lesson.fact(
        "its mistake there",
        format!("it takes {taken} at move {ply}, and had to take {holding}"),
    );

    let forked = play_moves(game, &game.start(), &loss[..=ply])?;
    let holds = |&number: &u8| forked.owner(number) == forked.owner(fork);
    let threats = game.lines().filter(|triple| {
        let mut rest = triple.iter().filter(|number| !holds(number));
        rest.next().is_some_and(|&it| forked.owner(it).is_none()) && rest.next().is_none()
    });
    let threats = joined(threats.map(|triple| joined(triple, "+")), " and ");
    let trap = StartAt::new(square, play_moves(square, &square.start(), opening)?);
    let figure = Figure::of(
        &trap,
        MagicSquare::options().strategy_only(true),
        format!("How X beats the rule after {}", joined(opening, " ")),
        format!(
            "X takes {fork}, and threatens both {threats}. Whichever number O takes next, X \
             completes a triple, so no reply is better than another."
        ),
    )?;
    lesson.show(
        format!(
            "Here is that game on the magic square, with O following the rule. The top box is the \
             position after O has taken {taken}. Below it are one winning move for X and every \
             reply for O. A shaded box is a finished game."
        ),
        vec![figure],
    );
    Ok(())
}
