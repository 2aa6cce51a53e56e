//! The table of `--table`, and a game that consults it.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use treeplay::tablebase::{Consulting, Tablebase};
use treeplay::{Limits, Result};

use super::AnyGame;

/// A game with or without a table. It is one type, so that a program has one solver to compile.
pub type Advised<'a> = Consulting<'a, &'a AnyGame, &'a AnyGame>;

/// A table, if one was named. If a probe fails, the job ends with that error and does not search on.
pub struct Table<'a> {
    game: &'a AnyGame,
    table: Option<Tablebase<&'a AnyGame>>,
    has_failed: Arc<AtomicBool>,
}

impl<'a> Table<'a> {
    pub fn open(game: &'a AnyGame, path: Option<&Path>, limits: &Limits) -> Result<Self> {
        let table = path.map(|path| Tablebase::open_within(game, path, limits));
        Ok(Self {
            game,
            table: table.transpose()?,
            has_failed: Arc::default(),
        })
    }

    pub fn get(&self) -> Option<&Tablebase<&'a AnyGame>> {
        self.table.as_ref()
    }

    /// Ask about this game within [`guard`](Self::guard)ed limits, and have each answer [`checked`].
    pub fn advised(&self) -> Advised<'_> {
        Consulting::if_any(self.game, self.get()).cancelling_on_error(self.has_failed.clone())
    }

    /// The same limits, which also end a job once a probe has failed.
    pub fn guard(&self, limits: Limits) -> Limits {
        match self.table {
            Some(_) => limits.cancel_flag(self.has_failed.clone()),
            None => limits,
        }
    }
}

/// The answer, unless a probe has failed on the way.
pub fn checked<T>(game: &Advised<'_>, answer: Result<T>) -> Result<T> {
    game.error().map_or(answer, Err)
}
