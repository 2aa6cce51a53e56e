//! The questions that a finished table answers.

use std::fmt;
use std::path::Path;

use super::format::{Reader, Source};
use super::identity;
use crate::error::{FileFault, Result};
use crate::game::{Game, checked_ending, final_score, legal_moves};
use crate::limits::{Limits, Meter};
use crate::store::{DeepList, Interner};
use crate::strategy::Strategy;
use crate::value::Value;

/// The cache may take one part in so many of the memory limit.
const CACHE_SHARE: usize = 8;
/// How far a probe looks for entries beyond a position that has none.
const GAP_PLIES: u32 = 8;
const GAP_PROBES: u32 = 1024;

/// The value of every position of a game, in a file that a [`Builder`](super::Builder) wrote.
///
/// Opening it reads a few hundred bytes, and a probe reads and checks one block, unless that is in
/// the cache. Threads can share it.
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::tablebase::{Builder, Tablebase};
/// use treeplay::{Game, Value};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("fifteen.table");
/// let game = LineGame::fifteen();
/// Builder::new(&game).build(&path)?;
///
/// let table = Tablebase::open(&game, &path)?;
/// let after_2 = game.play(&game.start(), &2);
/// assert_eq!(table.value(&after_2)?, Some(Value::DRAW));
/// assert_eq!(table.best_moves(&after_2)?, Some(vec![5]));
/// # Ok::<(), treeplay::Error>(())
/// ```
pub struct Tablebase<G> {
    game: G,
    pub(super) reader: Reader,
}

impl<G: Game> Tablebase<G> {
    /// Opens the table of this game. Its cache takes at most an eighth of the default memory limit.
    ///
    /// # Errors
    ///
    /// [`Error::Io`](crate::Error::Io), or [`Error::File`](crate::Error::File) if the file is no
    /// table, is cut short, has another version or was built for other rules.
    pub fn open(game: G, path: impl AsRef<Path>) -> Result<Self> {
        Self::open_within(game, path, &Limits::new())
    }

    /// [`open`](Tablebase::open) within the given limits. The cache takes at most an eighth of the
    /// memory that they leave.
    ///
    /// # Errors
    ///
    /// As for [`open`](Tablebase::open), or if a limit is reached.
    pub fn open_within(game: G, path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        Self::new(game, Source::file(path.as_ref())?, limits)
    }

    /// Opens the bytes of a table's file, such as those of `include_bytes!`, without copying them.
    ///
    /// # Errors
    ///
    /// As for [`open`](Tablebase::open).
    pub fn from_bytes(game: G, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::from_bytes_within(game, bytes, &Limits::new())
    }

    /// [`from_bytes`](Tablebase::from_bytes) within the given limits.
    ///
    /// # Errors
    ///
    /// As for [`open_within`](Tablebase::open_within).
    pub fn from_bytes_within(
        game: G,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        limits: &Limits,
    ) -> Result<Self> {
        Self::new(game, Source::Bytes(Box::new(bytes)), limits)
    }

    fn new(game: G, source: Source, limits: &Limits) -> Result<Self> {
        let meter = &mut Meter::start(limits);
        let reader = Reader::new(source, meter.budget(), meter.budget().left() / CACHE_SHARE)?;
        let header = reader.header();
        // In this order, so that a game is hardly ever asked about the keys of another.
        if identity::require_hints(&game).is_err()
            || identity::of_rules(&game, meter)? != header.rules
            || identity::of_witnesses(&game, &reader.witnesses()?, meter)? != header.testimony
        {
            return Err(reader.fault(FileFault::OtherRules));
        }
        Ok(Self { game, reader })
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The positions that can be reached, final ones too, one for each [`canonical`](Game::canonical).
    pub fn positions(&self) -> u64 {
        self.wins() + self.losses() + self.draws()
    }

    /// How many of the [`positions`](Tablebase::positions) the player to move wins.
    pub fn wins(&self) -> u64 {
        self.reader.header().counts.wins
    }

    /// How many of the [`positions`](Tablebase::positions) the player to move loses.
    pub fn losses(&self) -> u64 {
        self.reader.header().counts.losses
    }

    /// How many of the [`positions`](Tablebase::positions) are drawn.
    pub fn draws(&self) -> u64 {
        self.reader.header().counts.draws
    }

    /// The most plies that any win or loss takes.
    pub fn longest(&self) -> u32 {
        self.reader.header().counts.longest as u32
    }

    /// The size of the file.
    pub fn bytes(&self) -> u64 {
        self.reader.header().file_bytes
    }

    /// A position's value for the player to move. It is never wrong, and `None` only if the
    /// position cannot be reached.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is damaged, or the position scores `i32::MIN`.
    pub fn value(&self, position: &G::Position) -> Result<Option<Value>> {
        let plies = if self.reader.header().is_folded {
            GAP_PLIES
        } else {
            0
        };
        self.across_gap(position, plies, &mut { GAP_PROBES })
    }

    /// A `canonical` that only now and then picks several representatives escapes the builder's
    /// notice, and leaves small gaps. The moves of a position in one soon lead back to the table.
    fn across_gap(
        &self,
        position: &G::Position,
        plies: u32,
        probes: &mut u32,
    ) -> Result<Option<Value>> {
        let mut best = self.look_up(position)?;
        if best.is_some() || plies == 0 {
            return Ok(best);
        }
        for mv in self.game.moves(position) {
            let Some(left) = probes.checked_sub(1) else {
                return Ok(None);
            };
            *probes = left;
            let Some(after) = self.across_gap(&self.game.play(position, &mv), plies - 1, probes)?
            else {
                return Ok(None);
            };
            best = best.max(Some(after.before_move(self.game.keeps_turn(position, &mv))));
        }
        Ok(best)
    }

    /// The value that the position's entry or the rules give at once.
    pub(super) fn look_up(&self, position: &G::Position) -> Result<Option<Value>> {
        if let Some(score) = checked_ending(&self.game, position)? {
            return Ok(Some(Value::new(score, 0)));
        }
        let twin = self.twin(position);
        let entry = twin.as_ref().unwrap_or(position);
        if let Some(key) = self.game.key(entry)
            && let Some(value) = self.reader.get(key)?
            // A position that cannot be reached may have the key of one that can.
            && self.game.position_of(key).as_ref() == Some(entry)
        {
            return Ok(Some(value));
        }
        Ok(final_score(&self.game, position).map(|score| Value::new(score, 0)))
    }

    /// The position whose entry stands for this one, unless that is its own.
    pub(super) fn twin(&self, position: &G::Position) -> Option<G::Position> {
        let is_folded = self.reader.header().is_folded;
        is_folded.then(|| self.game.canonical(position))?
    }

    /// What each move is worth to the player who makes it, in the order of [`Game::moves`]. The
    /// plies include the move itself. `None` if the table lacks a position that a move leads to.
    ///
    /// # Errors
    ///
    /// As for [`value`](Tablebase::value), or if the moves do not fit the default [`Limits`].
    #[allow(clippy::type_complexity, reason = "an alias would hide a plain type")]
    pub fn move_values(&self, position: &G::Position) -> Result<Option<Vec<(G::Move, Value)>>> {
        let meter = &mut Meter::start(&Limits::new());
        let moves = DeepList::of_moves(legal_moves(&self.game, position), meter)?;
        let valued = moves.into_vec().into_iter().map(|mv| {
            let after = self.value(&self.game.play(position, &mv))?;
            let keeps_turn = self.game.keeps_turn(position, &mv);
            Ok(after.map(|after| (mv, after.before_move(keeps_turn))))
        });
        valued.collect()
    }

    /// Every move that reaches the position's value, in the order of [`Game::moves`].
    ///
    /// # Errors
    ///
    /// As for [`move_values`](Tablebase::move_values).
    pub fn best_moves(&self, position: &G::Position) -> Result<Option<Vec<G::Move>>> {
        Ok(self.move_values(position)?.map(|valued| {
            let best = valued.iter().map(|&(_, value)| value).max();
            let best_ones = valued.into_iter().filter(|&(_, value)| Some(value) == best);
            best_ones.map(|(mv, _)| mv).collect()
        }))
    }

    /// The line of play in which both sides always make their first best move. It runs to the end
    /// of the game or, in a draw by endless play, until a position comes back.
    ///
    /// # Errors
    ///
    /// As for [`move_values`](Tablebase::move_values).
    pub fn principal_line(&self, position: &G::Position) -> Result<Option<Vec<G::Move>>> {
        let meter = &mut Meter::start(&Limits::new());
        let (mut line, mut seen) = (DeepList::new(meter.budget()), Interner::new(meter.budget()));
        let mut position = position.clone();
        while seen.insert(position.clone(), meter)? {
            let Some(best) = self.best_moves(&position)? else {
                return Ok(None);
            };
            let Some(mv) = best.into_iter().next() else {
                break;
            };
            position = self.game.play(&position, &mv);
            line.push(mv)?;
        }
        Ok(Some(line.into_vec()))
    }
}

/// Allows every best move. A position that the table lacks is an error.
impl<G: Game, H: Game<Position = G::Position, Move = G::Move>> Strategy<H> for &Tablebase<G> {
    fn choices(&mut self, _: &H, position: &G::Position) -> Result<Vec<G::Move>> {
        self.best_moves(position)?.ok_or_else(|| {
            let name = crate::game::describe(&self.game, position);
            crate::Error::invalid_parameter("position", format!("{name} is not in the table"))
        })
    }
}

/// Allows every best move. A position that the table lacks is an error.
impl<G: Game, H: Game<Position = G::Position, Move = G::Move>> Strategy<H> for Tablebase<G> {
    fn choices(&mut self, game: &H, position: &G::Position) -> Result<Vec<G::Move>> {
        (&mut &*self).choices(game, position)
    }
}

impl<G: Game> fmt::Debug for Tablebase<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("positions", &self.positions())
            .field("bytes", &self.bytes())
            .finish_non_exhaustive()
    }
}
