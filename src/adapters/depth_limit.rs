//! A game that is called off after so many moves.

use super::keys;
use crate::game::{Game, final_score};
use crate::picture::Picture;
use crate::value::{Bounds, Score, Value};

/// A game that is a draw unless it ends within so many plies.
///
/// A game that ends in time keeps its score, also where the last ply that is allowed leaves a
/// player stuck. Extra turns are kept, and each move counts as a ply. A position is the game's
/// own, with the plies that are left, so play never repeats.
///
/// ```
/// use treeplay::adapters::DepthLimit;
/// use treeplay::games::LineGame;
/// use treeplay::{Value, solve};
///
/// let game = LineGame::mnk(2, 2, 2)?;
/// assert_eq!(solve(&DepthLimit::new(&game, 2))?.value(), Value::DRAW);
/// assert_eq!(solve(&DepthLimit::new(&game, 3))?.value(), Value::win_in(3));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct DepthLimit<G> {
    game: G,
    plies: u32,
}

impl<G: Game> DepthLimit<G> {
    /// `game`, called off after `plies` single moves.
    pub const fn new(game: G, plies: u32) -> Self {
        Self { game, plies }
    }

    fn clock_width(&self) -> u32 {
        u32::BITS - self.plies.leading_zeros()
    }

    fn key_width(&self) -> Option<u32> {
        keys::fitting(self.game.key_bits().saturating_add(self.clock_width()))
    }
}

impl<G: Game> Game for DepthLimit<G> {
    type Position = (G::Position, u32);
    type Move = G::Move;

    fn start(&self) -> Self::Position {
        (self.game.start(), self.plies)
    }

    #[inline]
    fn moves(&self, (position, _): &Self::Position) -> impl IntoIterator<Item = G::Move> {
        self.game.moves(position)
    }

    #[inline]
    fn play(&self, (position, left): &Self::Position, mv: &G::Move) -> Self::Position {
        (self.game.play(position, mv), left.saturating_sub(1))
    }

    #[inline]
    fn ending(&self, (position, left): &Self::Position) -> Option<Score> {
        match left {
            0 => Some(final_score(&self.game, position).unwrap_or(Score::DRAW)),
            _ => self.game.ending(position),
        }
    }

    #[inline]
    fn keeps_turn(&self, (position, _): &Self::Position, mv: &G::Move) -> bool {
        self.game.keeps_turn(position, mv)
    }

    #[inline]
    fn canonical(&self, (position, left): &Self::Position) -> Option<Self::Position> {
        Some((self.game.canonical(position)?, *left))
    }

    #[inline]
    fn key(&self, (position, left): &Self::Position) -> Option<u128> {
        self.key_width()?;
        let key = self.game.key(position)?;
        Some(keys::join(key, u128::from(*left), self.clock_width()))
    }

    fn key_bits(&self) -> u32 {
        self.key_width().unwrap_or(u128::BITS)
    }

    #[inline]
    fn position_of(&self, key: u128) -> Option<Self::Position> {
        self.key_width()?;
        let (key, left) = keys::split(key, self.clock_width());
        let left = Some(left as u32).filter(|&left| left <= self.plies)?;
        Some((self.game.position_of(key)?, left))
    }

    /// The plies that are played.
    #[inline]
    fn stage(&self, (_, left): &Self::Position) -> Option<u32> {
        Some(self.plies.saturating_sub(*left))
    }

    /// A strategy still gets what it got without the limit, unless the limit makes that a draw.
    #[inline]
    fn bounds(&self, (position, _): &Self::Position, threshold: Value) -> Bounds {
        let unlimited = self.game.bounds(position, threshold);
        Bounds::UNKNOWN
            .at_least(unlimited.lower().min(Value::DRAW))
            .at_most(unlimited.upper().max(Value::DRAW))
    }

    fn move_name(&self, (position, _): &Self::Position, mv: &G::Move) -> String {
        self.game.move_name(position, mv)
    }

    fn has_one_letter_moves(&self) -> bool {
        self.game.has_one_letter_moves()
    }

    fn position_name(&self, (position, left): &Self::Position) -> String {
        format!("{} ({left} to go)", self.game.position_name(position))
    }

    fn picture(&self, (position, _): &Self::Position) -> Option<Picture> {
        self.game.picture(position)
    }
}
