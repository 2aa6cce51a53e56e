//! Why work on a round ends early.

use crate::error::{Error, Limit};

/// Why a shard did not finish its round, from the mildest reason to the gravest.
#[derive(Debug)]
pub(crate) enum Stop {
    /// A commit is due, or another thread or process has stopped. Every shard is in a state to go on from.
    Pause,
    /// The same, but the time is up or the job is cancelled.
    Limit(Limit),
    /// A key or a stage does not fit the layout.
    TooWide,
    /// Work since the last commit is lost.
    Failed(Error),
}

impl Stop {
    pub(crate) fn graver(self, other: Self) -> Self {
        let gravity = |stop: &Self| match stop {
            Self::Pause => 0,
            Self::Limit(_) => 1,
            Self::TooWide => 2,
            Self::Failed(_) => 3,
        };
        std::cmp::max_by_key(other, self, gravity)
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Time(_) | Limit::Cancelled => Self::Limit(limit),
            _ => Self::Failed(limit.into()),
        }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error {
            Error::Limit(limit) => limit.into(),
            _ => Self::Failed(error),
        }
    }
}

pub(crate) type Flow = Result<(), Stop>;
