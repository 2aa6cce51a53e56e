//! A proof that is known to hold, and how to play by it.

use std::fmt;
use std::hash::Hash;

use super::check::replay;
use super::memory::Visits;
use crate::error::{Error, Result};
use crate::game::{Game, describe};
use crate::limits::{Limits, Meter};
use crate::store::List;
use crate::strategy::Strategy;
use crate::value::{Player, Score};

/// A strategy for each player that secures the score of the start, in a game with positions `P`.
///
/// Each has been replayed on the plain rules. As a [`Strategy`] it never does worse than that score,
/// for either player, though it need not hurry or punish a mistake.
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::{Outcome, Player, proof, strategy};
///
/// let game = LineGame::fifteen();
/// let mut proof = proof::prove(&game)?;
/// let audit = strategy::audit(&game, &mut proof, Player::Second)?;
/// assert_eq!(audit.guarantee().outcome(), Outcome::Draw);
/// # Ok::<(), treeplay::Error>(())
/// ```
pub struct Proof<P> {
    pub(super) score: Score,
    /// That of the first player, then that of the second.
    pub(super) strategies: Vec<Visits<P>>,
    pub(super) bytes: List<u8>,
}

impl<P: Clone + Eq + Hash> Proof<P> {
    /// [`check`](super::check)s a proof, and keeps its strategies.
    ///
    /// ```
    /// use treeplay::games::Kalah;
    /// use treeplay::proof::{Proof, prove};
    ///
    /// let game = Kalah::new(3, 2)?;
    /// let proof = prove(&game)?;
    /// let copy = Proof::from_bytes(&game, &proof.to_bytes())?;
    /// assert_eq!((copy.score(), copy.positions()), (proof.score(), proof.positions()));
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `check`.
    pub fn from_bytes<G: Game<Position = P>>(game: &G, bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_within(game, bytes, &Limits::new())
    }

    /// [`from_bytes`](Proof::from_bytes) within the given limits.
    ///
    /// # Errors
    ///
    /// As for [`check`](super::check).
    pub fn from_bytes_within<G>(game: &G, bytes: &[u8], limits: &Limits) -> Result<Self>
    where
        G: Game<Position = P>,
    {
        let (meter, mut strategies) = (&mut Meter::start(limits), Vec::new());
        let score = replay(game, bytes, meter, &mut |it| strategies.push(it))?;
        let mut copy = List::with_capacity(bytes.len(), meter.budget())?;
        copy.extend_from_slice(bytes)?;
        Ok(Self {
            score,
            strategies,
            bytes: copy,
        })
    }

    /// The bytes that [`check`](super::check) takes. They are the same on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.bytes.to_vec()
    }

    /// The score of the start under best play.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The positions in which the first player's strategy names a move, plus those of the second's.
    pub fn positions(&self) -> u64 {
        self.strategies.iter().map(Visits::len).sum()
    }

    pub(super) fn move_of<G>(&self, player: Player, game: &G, position: &P) -> Option<G::Move>
    where
        G: Game<Position = P>,
    {
        let visit = self.strategies[player as usize].get(position)?;
        game.moves(position).into_iter().nth(visit.choice as usize)
    }
}

/// Allows one move. A position that neither player's strategy leads to is an error.
impl<G: Game> Strategy<G> for &Proof<G::Position> {
    fn choices(&mut self, game: &G, position: &G::Position) -> Result<Vec<G::Move>> {
        // A position need not tell whose turn it is. If both strategies have it, the one that secures
        // more serves either player, and has every position that follows.
        let stronger = match self.score >= Score::DRAW {
            true => Player::First,
            false => Player::Second,
        };
        let mv = (self.move_of(stronger, game, position))
            .or_else(|| self.move_of(stronger.opponent(), game, position));
        mv.map(|mv| vec![mv]).ok_or_else(|| {
            let name = describe(game, position);
            Error::invalid_parameter("position", format!("{name} is not in the proof"))
        })
    }
}

/// Allows one move. A position that neither player's strategy leads to is an error.
impl<G: Game> Strategy<G> for Proof<G::Position> {
    fn choices(&mut self, game: &G, position: &G::Position) -> Result<Vec<G::Move>> {
        (&mut &*self).choices(game, position)
    }
}

impl<P> fmt::Debug for Proof<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof")
            .field("score", &self.score)
            .field("bytes", &self.bytes.len())
            .finish_non_exhaustive()
    }
}
