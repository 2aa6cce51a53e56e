//! The moment at which a job's time is up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use super::HAS_SYSTEM;
use crate::error::Limit;

/// One moment, for all the threads and nested jobs of a call.
///
/// It is checked at every step, since any step of a user's rules may be the slow one. Reading the
/// clock takes longer than most steps, so a job that lasts has a timer raise a flag instead.
#[derive(Debug)]
pub(super) struct Deadline {
    /// `None` where there is no clock.
    at: Option<Instant>,
    limit: Duration,
    /// `None` inside if the system has no thread to give.
    timer: OnceLock<Option<Timer>>,
}

#[derive(Debug)]
struct Timer {
    has_rung: Arc<AtomicBool>,
    /// Dropping it ends the thread.
    _hang_up: Sender<()>,
}

impl Deadline {
    /// `None` if the moment is too far off for the clock.
    pub(super) fn after(limit: Duration) -> Option<Arc<Self>> {
        let at = match HAS_SYSTEM {
            true => Some(Instant::now().checked_add(limit)?),
            false => None,
        };
        Some(Arc::new(Self {
            at,
            limit,
            timer: OnceLock::new(),
        }))
    }

    pub(super) fn at(&self) -> Option<Instant> {
        self.at
    }

    /// Fails once the time is up, and at once if that cannot be told.
    pub(super) fn check(&self) -> Result<(), Limit> {
        let at = self.at.ok_or(Limit::NoClock)?;
        match Instant::now() >= at {
            true => Err(Limit::Time(self.limit)),
            false => Ok(()),
        }
    }

    /// A flag that is raised when the time is up, if a timer runs or `is_worth_a_thread`.
    pub(super) fn alarm(&self, is_worth_a_thread: bool) -> Option<Arc<AtomicBool>> {
        let timer = match is_worth_a_thread {
            true => self.timer.get_or_init(|| Timer::start(self.at?)),
            false => self.timer.get()?,
        };
        timer.as_ref().map(|timer| timer.has_rung.clone())
    }
}

impl Timer {
    #[cold]
    fn start(at: Instant) -> Option<Self> {
        let has_rung = Arc::new(AtomicBool::new(false));
        let (bell, (hang_up, line)) = (has_rung.clone(), mpsc::channel());
        let wait = move || {
            let answer = line.recv_timeout(at.saturating_duration_since(Instant::now()));
            bell.store(answer == Err(RecvTimeoutError::Timeout), Ordering::Relaxed);
        };
        let builder = thread::Builder::new().name("treeplay deadline".into());
        builder.stack_size(64 << 10).spawn(wait).ok()?;
        Some(Self {
            has_rung,
            _hang_up: hang_up,
        })
    }
}
