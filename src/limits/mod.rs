//! What a job may spend, and how it reports on its way.

mod budget;
mod cgroup;
mod deadline;
mod footprint;
mod machine;
mod meter;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(crate) use budget::{Budget, Charge};
use deadline::Deadline;
pub(crate) use footprint::heap_bytes;
pub(crate) use machine::{HAS_SYSTEM, largest_file, resident_bytes};
pub(crate) use meter::Meter;

#[cfg(doctest)]
#[doc = include_str!("../../docs/limits.md")]
struct Manual;

/// The memory and time that a job may spend, a flag that cancels it, and a progress callback.
///
/// Every long job has a twin whose name ends in `within` and whose last argument is a `&Limits`.
/// A job that meets a limit returns [`Error::Limit`](crate::Error::Limit). By default there is no
/// time limit, and the memory limit is 4 GiB (1 GiB on a 32-bit target), or half of what the
/// process can have if that is less.
///
/// ```
/// use std::time::Duration;
/// use treeplay::Limits;
///
/// let limits = Limits::new()
///     .memory(64 << 20)
///     .time(Duration::from_secs(10))
///     .on_progress(|progress| eprintln!("{} steps", progress.steps()));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Limits {
    memory: Option<usize>,
    time: Option<Duration>,
    cancel: Option<Arc<AtomicBool>>,
    progress: Option<Report>,
    shared: Option<Shared>,
}

type Report = Arc<dyn Fn(Progress) + Send + Sync>;

/// What several jobs draw on together.
#[derive(Clone, Debug)]
struct Shared {
    budget: Budget,
    deadline: Option<Arc<Deadline>>,
}

impl Limits {
    /// The most moves that one position may have.
    pub const MOST_MOVES: usize = 1 << 24;

    /// The most threads that a solver uses.
    pub const MOST_THREADS: usize = 256;

    /// The default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// For work that has no way to report a limit.
    pub(crate) fn none() -> Self {
        Self::new().memory(usize::MAX)
    }

    /// Lets a job hold at most this many bytes.
    ///
    /// What a position owns on the heap is estimated from the data that it feeds to `Hash`.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Lets a job, or each question to a solver, take at most this long.
    ///
    /// `wasm32-unknown-unknown` has no clock, so there the job returns
    /// [`Limit::NoClock`](crate::Limit::NoClock). Raise a [`cancel_flag`](Limits::cancel_flag) from
    /// [`on_progress`](Limits::on_progress) instead, by the host's clock.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stops a job once `flag` is true.
    pub fn cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Calls `report` about every 50 ms while a job runs; where there is no clock, every 65,536 steps.
    /// A job with [phases](Progress::phase) also calls it as it moves on to the next.
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// Makes the memory and the time that are set so far hold for several jobs together.
    ///
    /// The clock starts now. All jobs that get these limits, or a clone of them, end by one deadline
    /// and draw on one budget, on any thread. A solver or a table counts against it for as long as it
    /// lives. A [`memory`](Limits::memory) or [`time`](Limits::time) that is set afterwards holds for
    /// each job, within the shared one.
    ///
    /// ```
    /// use treeplay::games::LineGame;
    /// use treeplay::graph::ValueTable;
    /// use treeplay::Limits;
    ///
    /// let (game, limits) = (LineGame::fifteen(), Limits::new().memory(1 << 20).shared());
    /// let mut tables = Vec::new();
    /// while let Ok(table) = ValueTable::within(&game, &limits) {
    ///     tables.push(table);
    /// }
    /// tables.clear();
    /// assert!(ValueTable::within(&game, &limits).is_ok());
    /// ```
    pub fn shared(self) -> Self {
        let shared = Shared {
            budget: Budget::new(&self),
            deadline: self.deadline(),
        };
        Self {
            memory: None,
            time: None,
            shared: Some(shared),
            ..self
        }
    }

    /// When a job that starts now must end.
    fn deadline(&self) -> Option<Arc<Deadline>> {
        let shared = self.shared.as_ref().and_then(|it| it.deadline.clone());
        let own = self.time.and_then(Deadline::after);
        shared.into_iter().chain(own).min_by_key(|it| it.at())
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("memory", &self.memory)
            .field("time", &self.time)
            .field("cancel", &self.cancel)
            .field("shared", &self.shared)
            .finish_non_exhaustive()
    }
}

/// How far a job has come, as told to [`Limits::on_progress`].
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    steps: u64,
    memory: usize,
    elapsed: Duration,
    phase: Option<&'static str>,
    disk: u64,
}

impl Progress {
    /// The small units of work done so far: in most jobs, moves played or positions searched.
    pub fn steps(self) -> u64 {
        self.steps
    }

    /// The bytes that count against the memory limit now.
    pub fn memory(self) -> usize {
        self.memory
    }

    /// The time since the job began; zero where there is no clock.
    pub fn elapsed(self) -> Duration {
        self.elapsed
    }

    /// What a job of several phases is doing, in a few words for people to read.
    pub fn phase(self) -> Option<&'static str> {
        self.phase
    }

    /// The bytes that the job's work files take.
    pub fn disk(self) -> u64 {
        self.disk
    }
}
