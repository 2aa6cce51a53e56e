//! What the adapters of two games share.

use crate::game::Game;
use crate::picture::{Cell, Picture};

/// A move in one of two games. It is named `a:` or `b:`, then the name that its own game gives it.
///
/// ```
/// use treeplay::adapters::{Part, Sum};
/// use treeplay::games::NumberGame;
/// use treeplay::solve;
///
/// let game = Sum::new(NumberGame::new(2)?, NumberGame::new(9)?);
/// assert!(matches!(solve(&game)?.best_moves(), [Part::B(_)]));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Part<A, B> {
    /// A move in the game that was given first.
    A(A),
    /// A move in the other game.
    B(B),
}

/// The position, unless its game is over by a rule of its own.
#[inline]
pub(super) fn open<'a, G: Game>(
    game: &G,
    position: Option<&'a G::Position>,
) -> Option<&'a G::Position> {
    position.filter(|position| game.ending(position).is_none())
}

/// Whether one of two games has stages.
pub(super) fn has_stages<A: Game, B: Game>(a: &A, b: &B) -> bool {
    a.stage(&a.start()).is_some() || b.stage(&b.start()).is_some()
}

/// Up to two lists of moves as one.
#[inline]
pub(super) fn tagged<A, B>(
    in_a: Option<impl IntoIterator<Item = A>>,
    in_b: Option<impl IntoIterator<Item = B>>,
) -> impl Iterator<Item = Part<A, B>> {
    let in_a = in_a.into_iter().flatten().map(Part::A);
    in_a.chain(in_b.into_iter().flatten().map(Part::B))
}

/// Whether a move in one of two positions keeps the turn.
#[inline]
pub(super) fn keeps_turn<A: Game, B: Game>(
    (a, in_a): (&A, Option<&A::Position>),
    (b, in_b): (&B, Option<&B::Position>),
    mv: &Part<A::Move, B::Move>,
) -> bool {
    match mv {
        Part::A(mv) => in_a.is_some_and(|position| a.keeps_turn(position, mv)),
        Part::B(mv) => in_b.is_some_and(|position| b.keeps_turn(position, mv)),
    }
}

/// The name of a move in one of two positions.
pub(super) fn move_name<A: Game, B: Game>(
    (a, in_a): (&A, Option<&A::Position>),
    (b, in_b): (&B, Option<&B::Position>),
    mv: &Part<A::Move, B::Move>,
) -> String {
    match (mv, in_a, in_b) {
        (Part::A(mv), Some(position), _) => format!("a:{}", a.move_name(position, mv)),
        (Part::B(mv), _, Some(position)) => format!("b:{}", b.move_name(position, mv)),
        _ => format!("{mv:?}"),
    }
}

/// Two boards as one, with a blank column between them.
pub(super) fn side_by_side(left: &Picture, right: &Picture) -> Picture {
    let (offset, rows) = (left.columns() + 1, left.rows().max(right.rows()));
    Picture::from_fn(offset + right.columns(), rows, |column, row| {
        let cell = match column.checked_sub(offset) {
            None => left.cell(column, row),
            Some(column) => right.cell(column, row),
        };
        cell.unwrap_or(Cell::Symbol(' '))
    })
}
