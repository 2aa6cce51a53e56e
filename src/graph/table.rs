//! A table of the value of every position.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use foldhash::fast::FixedState;

use super::analysis::Analysis;
use crate::error::Result;
use crate::game::{Game, legal_moves};
use crate::limits::{Limits, Meter};
use crate::store::Sealed;
use crate::value::Value;

/// The value of every position that can be reached from the start, by retrograde analysis.
///
/// Where a [`Solver`](crate::Solver) searches as little as it can for each question, a table does
/// all the work at once, and then answers by looking up, through a shared reference. It is exact
/// with points, extra turns and positions that repeat; endless play is a draw. Of the hints it uses
/// [`key`](Game::key) alone, so mirror images have entries of their own, unless it is
/// [`folded`](ValueTable::folded).
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::graph::ValueTable;
/// use treeplay::{Game, Value};
///
/// let game = LineGame::fifteen();
/// let table = ValueTable::of(&game)?;
/// assert_eq!(table.positions(), 5_478);
///
/// let after_2 = game.play(&game.start(), &2);
/// assert_eq!(table.value(&after_2), Some(Value::DRAW));
/// assert_eq!(table.best_moves(&after_2), Some(vec![5]));
/// # Ok::<(), treeplay::Error>(())
/// ```
pub struct ValueTable<G: Game> {
    game: G,
    analysis: Analysis<G::Position, Sealed<G::Position>>,
}

impl<G: Game> ValueTable<G> {
    /// Solves every position of a game.
    ///
    /// # Errors
    ///
    /// The positions do not fit the default [`Limits`], a score is `i32::MIN`, or a
    /// [`key`](Game::key) is missing or too long.
    pub fn of(game: G) -> Result<Self> {
        Self::within(game, &Limits::new())
    }

    /// [`of`](ValueTable::of) within the given limits.
    ///
    /// # Errors
    ///
    /// As for [`of`](ValueTable::of).
    pub fn within(game: G, limits: &Limits) -> Result<Self> {
        Self::build(game, false, limits)
    }

    /// A table with one entry for each [`canonical`](Game::canonical) position, which answers for
    /// all that it stands for.
    ///
    /// It may also answer for a position that cannot be reached. A hint that picks several
    /// representatives for positions that play alike may leave a reachable position with no entry.
    /// An answer is never wrong.
    ///
    /// ```
    /// use treeplay::games::Nim;
    /// use treeplay::graph::ValueTable;
    ///
    /// let game = Nim::new([3, 3]);
    /// assert_eq!(ValueTable::of(&game)?.positions(), 16);
    /// assert_eq!(ValueTable::folded(&game)?.positions(), 10);
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`of`](ValueTable::of).
    pub fn folded(game: G) -> Result<Self> {
        Self::folded_within(game, &Limits::new())
    }

    /// [`folded`](ValueTable::folded) within the given limits.
    ///
    /// # Errors
    ///
    /// As for [`of`](ValueTable::of).
    pub fn folded_within(game: G, limits: &Limits) -> Result<Self> {
        Self::build(game, true, limits)
    }

    fn build(game: G, fold: bool, limits: &Limits) -> Result<Self> {
        let (start, meter) = (
            entry_of(&game, game.start(), fold),
            &mut Meter::start(limits),
        );
        let analysis = match Analysis::of_layers(&game, &start, fold, meter)? {
            Some(analysis) => analysis,
            None => Analysis::of(&game, &start, fold, meter)?,
        };
        let analysis = analysis.seal();
        Ok(Self { game, analysis })
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The number of positions in the table.
    pub fn positions(&self) -> u64 {
        self.analysis.values.len() as u64
    }

    /// A position's value for the player to move, or `None` if it cannot be reached.
    pub fn value(&self, position: &G::Position) -> Option<Value> {
        let is_folded = self.analysis.is_folded;
        let by_rule = || {
            Some(Value::new(
                self.game.ending(position).filter(|_| is_folded)?,
                0,
            ))
        };
        self.analysis.get(&self.game, position).or_else(by_rule)
    }

    /// What each move is worth to the player who makes it, in the order of [`Game::moves`], or
    /// `None` if the position cannot be reached.
    pub fn move_values(&self, position: &G::Position) -> Option<Vec<(G::Move, Value)>> {
        self.value(position)?;
        if self.game.ending(position).is_some() {
            return Some(Vec::new());
        }
        let worth = |mv| {
            let after = self.value(&self.game.play(position, &mv))?;
            let value = after.before_move(self.game.keeps_turn(position, &mv));
            Some((mv, value))
        };
        let moves = self.game.moves(position).into_iter();
        moves.take(Limits::MOST_MOVES).map(worth).collect()
    }

    /// The moves that reach a position's value, in the order of [`Game::moves`], or `None` if the
    /// position cannot be reached.
    pub fn best_moves(&self, position: &G::Position) -> Option<Vec<G::Move>> {
        let best = self.value(position)?;
        let moves = self.move_values(position)?.into_iter();
        let best_moves = moves.filter_map(|(mv, value)| (value == best).then_some(mv));
        Some(best_moves.collect())
    }

    /// How many positions have each value. It takes one pass over the table.
    pub fn histogram(&self) -> BTreeMap<Value, u64> {
        let mut counts = HashMap::with_hasher(FixedState::default());
        for node in 0..self.analysis.values.len() {
            *counts.entry(self.analysis.values.get(node)).or_default() += 1;
        }
        counts.into_iter().collect()
    }

    /// Each position of the table once, with its value, the start first.
    ///
    /// A table may hold keys in the place of positions, so this plays every move again. It takes a
    /// bit for each position, and room for the moves along one line of play.
    ///
    /// ```
    /// use treeplay::games::Subtraction;
    /// use treeplay::graph::ValueTable;
    /// use treeplay::Outcome;
    ///
    /// let table = ValueTable::of(Subtraction::new([1, 2], 10)?)?;
    /// let lost = table.iter().filter(|(_, value)| value.outcome() == Outcome::Loss);
    /// assert_eq!(lost.count(), 4);
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (G::Position, Value)> {
        let Self { game, analysis } = self;
        let mut is_met = vec![0_u64; analysis.values.len().div_ceil(64)];
        let mut if_new = move |position| {
            let position = entry_of(game, position, analysis.is_folded);
            let node = analysis.node(game, &position)? as usize;
            let (word, bit) = (&mut is_met[node / 64], 1 << (node % 64));
            let was_met = std::mem::replace(word, *word | bit) & bit != 0;
            (!was_met).then(|| (position, analysis.values.get(node)))
        };
        let mut waiting = Vec::from_iter(if_new(game.start()));
        std::iter::from_fn(move || {
            let (position, value) = waiting.pop()?;
            let moves = legal_moves(game, &position).take(Limits::MOST_MOVES);
            waiting.extend(moves.filter_map(|mv| if_new(game.play(&position, &mv))));
            Some((position, value))
        })
    }
}

/// The position that stands for this one in a table.
fn entry_of<G: Game>(game: &G, position: G::Position, fold: bool) -> G::Position {
    let canonical = fold.then(|| game.canonical(&position)).flatten();
    canonical.unwrap_or(position)
}

impl<G: Game> fmt::Debug for ValueTable<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ValueTable")
            .field("positions", &self.positions())
            .finish_non_exhaustive()
    }
}
