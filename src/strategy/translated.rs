//! A strategy carried over to the same game in disguise.

use std::fmt;
use std::mem::replace;

use super::Strategy;
use crate::error::{Error, Result, quote};
use crate::game::{Game, describe, legal_moves};
use crate::graph::{Explorer, Options};
use crate::limits::{Limits, Meter};
use crate::store::{DeepList, Interner, List, Sealed, SealedInterner, SealedPositions};

/// Plays game `B` by thinking in game `A`, through a renaming of the moves.
///
/// A position of `B` stands for the position of `A` to which its first shortest line leads.
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::strategy::{Strategy, Translated};
/// use treeplay::Game;
///
/// let (numbers, squares) = (LineGame::fifteen(), LineGame::tic_tac_toe());
/// let magic_square: Vec<_> = [8, 1, 6, 3, 5, 7, 4, 9, 2].into_iter().zip(1..).collect();
/// let lowest = |position: &_| numbers.moves(position).into_iter().min();
///
/// // The number 1 stands on the second square.
/// let mut player = Translated::new(&numbers, lowest, &squares, &magic_square)?;
/// assert_eq!(player.choices(&squares, &squares.start())?, [2]);
/// # Ok::<(), treeplay::Error>(())
/// ```
pub struct Translated<'g, A: Game, B: Game, S> {
    from: &'g A,
    strategy: S,
    /// A move of `A` and its counterpart in `B` have the same number.
    renaming: (SealedInterner<A::Move>, SealedInterner<B::Move>),
    to: &'g B,
    nodes: SealedPositions<B::Position>,
    /// The position of `A` for each node of `B`.
    originals: Sealed<A::Position>,
}

impl<'g, A: Game, B: Game, S: Strategy<A>> Translated<'g, A, B, S> {
    /// Turns a strategy for `from` into one for `to`. It visits every position of `to`.
    ///
    /// [`iso::compare`](crate::iso::compare) finds a renaming.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidParameter`] if the pairs do not match the legal moves of some position one to
    /// one, or if the positions do not fit the default [`Limits`].
    pub fn new(
        from: &'g A,
        strategy: S,
        to: &'g B,
        renaming: &[(A::Move, B::Move)],
    ) -> Result<Self> {
        Self::within(from, strategy, to, renaming, &Limits::new())
    }

    /// [`new`](Translated::new) within the given limits.
    ///
    /// # Errors
    ///
    /// As for [`new`](Translated::new).
    pub fn within(
        from: &'g A,
        strategy: S,
        to: &'g B,
        renaming: &[(A::Move, B::Move)],
        limits: &Limits,
    ) -> Result<Self> {
        let meter = &mut Meter::start(limits);
        let (mut old, mut new) = (Interner::new(meter.budget()), Interner::new(meter.budget()));
        for (a, b) in renaming {
            meter.tick()?;
            if old.add(a.clone(), meter)? != new.add(b.clone(), meter)? {
                let reason = "it pairs a move twice";
                return Err(Error::invalid_parameter("renaming", reason));
            }
        }
        let options = Options {
            labels: true,
            ..Options::default()
        };
        let explorer = Explorer::whole(to, &to.start(), options, meter)?;
        let graph = explorer.graph();
        let counterparts = List::collect(explorer.moves().iter().map(|mv| new.find(mv)), meter)?;
        // The pairs that are legal in `A`, and have no edge in `B` yet.
        let (mut is_open, mut open) = (List::filled(false, old.len(), meter)?, 0);
        let mut originals = DeepList::new(meter.budget());
        originals.push(from.start())?;
        for node in graph.nodes() {
            meter.tick()?;
            let original = originals[node as usize].clone();
            for (mv, count) in legal_moves(from, &original).zip(1..) {
                meter.tick()?;
                Meter::allow_moves(count)?;
                let pair = old.find(&mv).ok_or_else(|| mismatch(from, &original))?;
                open += usize::from(!replace(&mut is_open[pair as usize], true));
            }
            for (edge, &label) in graph.edges(node).iter().zip(graph.labels(node)) {
                meter.tick()?;
                let pair = match counterparts[label as usize] {
                    Some(pair) if replace(&mut is_open[pair as usize], false) => pair,
                    _ => return Err(mismatch(from, &original)),
                };
                open -= 1;
                if edge.target() as usize == originals.len() {
                    originals.push(from.play(&original, &old[pair as usize]))?;
                }
            }
            if open > 0 {
                return Err(mismatch(from, &original));
            }
        }
        Ok(Self {
            from,
            strategy,
            renaming: (old.seal(), new.seal()),
            to,
            nodes: explorer.into_graph_and_positions().1.seal(),
            originals: originals.seal(),
        })
    }
}

fn mismatch<A: Game>(game: &A, position: &A::Position) -> Error {
    let position = describe(game, position);
    let reason = format!("it does not match the legal moves in position {position}");
    Error::invalid_parameter("renaming", reason)
}

impl<A: Game, B: Game, S: Strategy<A>> Strategy<B> for Translated<'_, A, B, S> {
    fn choices(&mut self, game: &B, position: &B::Position) -> Result<Vec<B::Move>> {
        let node = self.nodes.find(self.to, position).ok_or_else(|| {
            let reason = format!("{} cannot be reached", describe(game, position));
            Error::invalid_parameter("position", reason)
        })?;
        let original = &self.originals[node as usize];
        let (old, new) = &self.renaming;
        let rename = |mv| match old.find(&mv) {
            Some(pair) => Ok(new[pair as usize].clone()),
            None => {
                let reason = format!("it lacks the move {}", quote(&mv));
                Err(Error::invalid_parameter("renaming", reason))
            }
        };
        let choices = self.strategy.choices(self.from, original)?;
        choices.into_iter().map(rename).collect()
    }
}

impl<A: Game, B: Game, S> fmt::Debug for Translated<'_, A, B, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.renaming.0.iter().zip(self.renaming.1.iter());
        f.debug_struct("Translated")
            .field("renaming", &Vec::from_iter(pairs))
            .finish_non_exhaustive()
    }
}
