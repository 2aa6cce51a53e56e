//! Every game as the climbing of its tree.

use treeplay::adapters::StartAt;
use treeplay::games::{LineGame, TreeClimbing};
use treeplay::record::play_moves;
use treeplay::{Game, Outcome, Result, Tree, solve};

use crate::lesson::{Figure, Lesson, grouped, joined, verdict};
use crate::square::MagicSquare;

/// A game that has few enough moves left to draw them all. X is to move.
const LATE: [u8; 6] = [2, 5, 9, 4, 6, 7];

pub fn teach(lesson: &mut Lesson, square: &MagicSquare) -> Result<()> {
    lesson.ask("Who wins tic-tac-toe as tree climbing?");
    lesson.say(
        "Put a token on the root of a tree, and take turns to move it up one branch. Who cannot \
         move loses. Any game can be played like this on its tree of moves, but draws vanish: the \
         last move always wins.",
    );
    endgame(lesson, square)?;

    let climb = TreeClimbing::new(Tree::of(&LineGame::tic_tac_toe())?);
    let (nodes, shapes) = (
        grouped(climb.tree().nodes()),
        climb.tree().distinct_subtrees(),
    );
    let size = format!("{nodes} nodes, but only {shapes} different shapes of subtree");
    lesson.fact("the tree of tic-tac-toe", size);

    let solution = solve(&climb)?;
    let (best, all) = (
        solution.best_moves(),
        climb.moves(&climb.start()).into_iter().count(),
    );
    lesson.fact("climbing it", verdict(solution.value()));
    lesson.fact("first moves that do so", format!("{} of {all}", best.len()));
    Ok(())
}

/// One small tree twice: with the results of tic-tac-toe, and with those of its climb.
fn endgame(lesson: &mut Lesson, square: &MagicSquare) -> Result<()> {
    let late = play_moves(square, &square.start(), &LATE)?;
    let mut figures = Vec::new();
    for (title, rules) in [
        ("An ending as tic-tac-toe", square),
        ("The same ending as a climb", &square.climb()),
    ] {
        let game = StartAt::new(rules, late);
        let result = match solve(&game)?.value().outcome() {
            Outcome::Win => "X wins",
            Outcome::Loss => "O wins",
            Outcome::Draw => "it is a draw",
        };
        let upwards = MagicSquare::options().root_at_bottom(true);
        let caption = format!("With best play {result}.");
        figures.push(Figure::of(&game, upwards, title.to_owned(), caption)?);
    }
    lesson.show(
        format!(
            "These two trees grow upwards. The root, at the bottom, is the position after {}, with \
             X to move. The branches are the same in both; but in the climb a full board is a win \
             for X, who made the last move.",
            joined(LATE, " ")
        ),
        figures,
    );
    Ok(())
}
