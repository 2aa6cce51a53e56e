//! Which round follows which.

use super::post::Rank;
use super::tally::Tally;
use crate::error::Result;
use crate::tablebase::spool::Ledger;

/// A game without stages has just one, and lists its moves as it discovers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// One more ply outwards from the roots.
    Discover,
    /// Final positions are counted and forgotten.
    Count,
    /// The moves of a stage are sent to the positions that they lead to.
    ListMoves,
    /// Later stages answer, and the stage's own positions and moves are sorted.
    Answer,
    /// Positions whose value is certain tell their parents.
    Spread,
    /// What is still open is a draw.
    Close,
    /// Each shard makes the blocks of a range of keys.
    Compress,
    /// The blocks are joined into the file.
    Write,
}

impl Phase {
    const ALL: [Self; 8] = [
        Self::Discover,
        Self::Count,
        Self::ListMoves,
        Self::Answer,
        Self::Spread,
        Self::Close,
        Self::Compress,
        Self::Write,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Discover | Self::Count => "finding positions",
            Self::ListMoves | Self::Answer | Self::Spread | Self::Close => "solving",
            Self::Compress => "compressing",
            Self::Write => "writing",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    pub(super) phase: Phase,
    pub(super) stage: u32,
    /// No news that is yet to come wins more, so a win of at least this is certain.
    pub(super) horizon: Rank,
}

/// What the shards hold once the messages of a round have arrived.
#[derive(Clone, Copy, Default)]
pub(crate) struct Holdings {
    /// Whether any has positions to discover, or news.
    pub(crate) has_mail: bool,
    /// The best win that is not yet certain.
    pub(crate) best_win: Option<Rank>,
    /// The latest stage that is not yet solved.
    pub(crate) stage: Option<u32>,
}

impl Holdings {
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            has_mail: self.has_mail || other.has_mail,
            best_win: self.best_win.max(other.best_win),
            stage: self.stage.max(other.stage),
        }
    }
}

impl Round {
    pub(super) const FIRST: Self = Self {
        phase: Phase::Discover,
        stage: 0,
        horizon: 0,
    };

    pub(super) fn advance(&mut self, holdings: Holdings, is_staged: bool, tally: &mut Tally) {
        let urgency = std::mem::take(&mut tally.figures.urgency);
        self.phase = match (self.phase, holdings.stage) {
            (Phase::Discover, _) if holdings.has_mail => Phase::Discover,
            (Phase::Discover, _) => Phase::Count,
            (Phase::Count, _) if !is_staged => Phase::Answer,
            (Phase::Count | Phase::Close, Some(stage)) => {
                (self.stage, tally.figures.inner_moves) = (stage, 0);
                Phase::ListMoves
            }
            (Phase::Count | Phase::Close, None) => Phase::Compress,
            (Phase::ListMoves, _) => Phase::Answer,
            (Phase::Answer, _) => {
                self.horizon = tally.unbeatable().rank();
                Phase::Spread
            }
            (Phase::Spread, _) if holdings.has_mail || holdings.best_win.is_some() => {
                self.horizon = urgency.max(holdings.best_win.unwrap_or(1));
                Phase::Spread
            }
            (Phase::Spread, _) => Phase::Close,
            (Phase::Compress | Phase::Write, _) => Phase::Write,
        };
    }

    pub(super) fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        ledger.one_of(&mut self.phase, &Phase::ALL)?;
        ledger.number(&mut self.stage)?;
        ledger.number(&mut self.horizon)
    }
}
