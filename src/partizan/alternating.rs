//! A partizan game as a [`Game`].

use super::{Partizan, Side};
use crate::game::Game;
use crate::picture::Picture;

/// A [`Partizan`] game in which the sides take turns, so that it can be solved, counted and drawn.
///
/// A position is one of the partizan game, and the side to move in it.
///
/// ```
/// use treeplay::games::Domineering;
/// use treeplay::partizan::{Alternating, Side};
/// use treeplay::{Outcome, solve};
///
/// let board = Domineering::new(3, 4)?;
/// let outcome = |first| solve(&Alternating::new(&board, first)).map(|s| s.value().outcome());
/// assert_eq!(outcome(Side::Left)?, Outcome::Loss);
/// assert_eq!(outcome(Side::Right)?, Outcome::Win);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Alternating<G> {
    game: G,
    first: Side,
}

impl<G: Partizan> Alternating<G> {
    /// The game that `first` opens.
    pub fn new(game: G, first: Side) -> Self {
        Self { game, first }
    }

    /// The partizan game.
    pub fn inner(&self) -> &G {
        &self.game
    }
}

impl<G: Partizan> Game for Alternating<G> {
    type Position = (G::Position, Side);
    type Move = G::Move;

    fn start(&self) -> Self::Position {
        (self.game.start(), self.first)
    }

    #[inline]
    fn moves(&self, (position, side): &Self::Position) -> impl IntoIterator<Item = G::Move> {
        self.game.moves(position, *side)
    }

    #[inline]
    fn play(&self, (position, side): &Self::Position, mv: &G::Move) -> Self::Position {
        (self.game.play(position, *side, mv), side.opponent())
    }

    #[inline]
    fn canonical(&self, (position, side): &Self::Position) -> Option<Self::Position> {
        Some((self.game.canonical(position)?, *side))
    }

    #[inline]
    fn key(&self, (position, side): &Self::Position) -> Option<u128> {
        if self.game.key_bits() >= u128::BITS {
            return None;
        }
        Some(self.game.key(position)? << 1 | *side as u128)
    }

    fn key_bits(&self) -> u32 {
        self.game.key_bits().min(u128::BITS - 1) + 1
    }

    #[inline]
    fn position_of(&self, key: u128) -> Option<Self::Position> {
        if self.game.key_bits() >= u128::BITS {
            return None;
        }
        let side = [Side::Left, Side::Right][key as usize % 2];
        Some((self.game.position_of(key >> 1)?, side))
    }

    #[inline]
    fn stage(&self, (position, _): &Self::Position) -> Option<u32> {
        self.game.stage(position)
    }

    fn move_name(&self, (position, side): &Self::Position, mv: &G::Move) -> String {
        self.game.move_name(position, *side, mv)
    }

    fn position_name(&self, (position, side): &Self::Position) -> String {
        format!("{} ({side} to move)", self.game.position_name(position))
    }

    fn picture(&self, (position, _): &Self::Position) -> Option<Picture> {
        self.game.picture(position)
    }
}
