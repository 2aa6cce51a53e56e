//! Asking for a table to be built.

use std::fmt;
use std::iter::Empty;
use std::num::NonZero;
use std::path::Path;

use super::build::course;
use super::build::crew::{Alone, Crew};
use super::build::rules::GameRules;
#[cfg(feature = "cluster")]
use super::cluster::{self, Cluster};
use crate::error::Result;
use crate::game::Game;
use crate::limits::{Limits, Meter};

/// Solves every reachable position of a game, and writes the file of a [`Tablebase`](super::Tablebase).
///
/// The game needs the hints [`key`](Game::key) and [`position_of`](Game::position_of).
/// [`canonical`](Game::canonical) makes the table smaller, and [`stage`](Game::stage) and
/// [`unmoves`](Game::unmoves) make the build faster. Any memory limit from 16 MiB up will do: what
/// does not fit goes to work files.
///
/// ```
/// use treeplay::Limits;
/// use treeplay::games::Quixo;
/// use treeplay::tablebase::{Builder, Tablebase};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("quixo.table");
/// let (game, limits) = (Quixo::new(3)?, Limits::new().memory(16 << 20));
/// Builder::new(&game).limits(&limits).threads(2).build(&path)?;
/// assert!(Tablebase::open(&game, &path)?.longest() >= 7);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[must_use]
pub struct Builder<G: Game, R = Empty<<G as Game>::Position>> {
    game: G,
    limits: Limits,
    threads: Option<usize>,
    roots: Option<R>,
    #[cfg(feature = "cluster")]
    cluster: Option<Cluster>,
}

impl<G: Game> Builder<G> {
    /// A builder with the default [`Limits`], and a thread for each core.
    pub fn new(game: G) -> Self {
        Self {
            game,
            limits: Limits::new(),
            threads: None,
            roots: None,
            #[cfg(feature = "cluster")]
            cluster: None,
        }
    }
}

impl<G: Game, R: IntoIterator<Item = G::Position> + Clone> Builder<G, R> {
    /// Holds each call of [`build`](Builder::build) to these limits.
    pub fn limits(mut self, limits: &Limits) -> Self {
        self.limits = limits.clone();
        self
    }

    /// Works on this many threads: at least 1, at most 32, and no more than one for each 8 MiB.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Takes what can be reached from these positions, and not from the start: a table of endings.
    ///
    /// They are listed more than once and never held, so there may be any number of them.
    /// [`Consulting`](super::Consulting) has an example.
    pub fn roots<S: IntoIterator<Item = G::Position> + Clone>(self, positions: S) -> Builder<G, S> {
        Builder {
            game: self.game,
            limits: self.limits,
            threads: self.threads,
            roots: Some(positions),
            #[cfg(feature = "cluster")]
            cluster: self.cluster,
        }
    }

    /// Shares the build with the other processes of a [`Cluster`], which has an example.
    ///
    /// Each makes the same call, with its own path, limits and threads. Process 0 gets the table.
    #[cfg(feature = "cluster")]
    pub fn cluster(mut self, cluster: Cluster) -> Self {
        self.cluster = Some(cluster);
        self
    }

    /// Builds the table. It appears at `path` whole or not at all, and replaces what was there.
    ///
    /// The work is kept in a folder beside it, whose name ends in `.work`. After a limit, a kill or
    /// a full disk, a build of the same game to the same path goes on from there, with any limits
    /// and threads. The bytes of the table do not depend on any of that.
    ///
    /// # Errors
    ///
    /// If a hint is missing or breaks its promise, a limit is reached, a file cannot be written,
    /// another build has the path, or the work that is there is damaged or for another game. In a
    /// cluster, also if another process is absent, disagrees or fails.
    pub fn build(&self, path: impl AsRef<Path>) -> Result<()>
    where
        G: Sync,
        R: Sync,
    {
        let (path, meter) = (path.as_ref(), Meter::start(&self.limits));
        #[cfg(feature = "cluster")]
        if let Some(cluster) = self.cluster.as_ref().filter(|it| it.has_others()) {
            return cluster::run(cluster, meter, &|crew, meter| {
                self.build_with(crew, path, meter)
            });
        }
        self.build_with(&Alone, path, meter)
    }

    fn build_with(&self, crew: &dyn Crew, path: &Path, mut meter: Meter) -> Result<()>
    where
        G: Sync,
        R: Sync,
    {
        let roots = || -> Box<dyn Iterator<Item = G::Position>> {
            let start = self.roots.is_none().then(|| self.game.start());
            let roots = self.roots.clone().into_iter().flatten().chain(start);
            // The list may be long, and a crew that has failed fails at its next step too.
            Box::new(roots.take_while(|_| crew.check().is_ok()))
        };
        let rules = GameRules::new(&self.game, &roots, &mut meter)?;
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        course::build(
            &rules,
            crew,
            path,
            self.threads.unwrap_or_else(cores),
            meter,
        )
    }
}

impl<G: Game, R> fmt::Debug for Builder<G, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("limits", &self.limits)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
