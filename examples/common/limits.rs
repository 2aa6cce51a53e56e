//! The flags that limit a job, and its progress on a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use treeplay::{Limits, Progress};

const SILENT_FOR: Duration = Duration::from_secs(1);
const ERASE_LINE: &str = "\r\x1b[K";

static BUDGET: OnceLock<Limits> = OnceLock::new();
static RUN: OnceLock<Limits> = OnceLock::new();
static PROGRESS_IS_SHOWN: AtomicBool = AtomicBool::new(false);

// Add these to an example's arguments with `#[command(flatten)]`.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct LimitFlags {
    /// Use at most this much memory
    #[arg(long, value_name = "MIB", value_parser = mebibytes, allow_negative_numbers = true)]
    memory: Option<usize>,

    /// Give up on a question after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

impl LimitFlags {
    pub fn memory(&self) -> Option<usize> {
        self.memory
    }

    pub fn timeout(&self) -> Option<Duration> {
        self.timeout
    }

    /// The one deadline and the one budget of this run. The clock starts at the first call.
    pub fn limits(&self) -> Limits {
        RUN.get_or_init(|| self.per_question().shared()).clone()
    }

    /// The same budget, and the timeout anew for each job: for a program that waits for input.
    /// On a terminal the limits show progress, from a second after the first call.
    pub fn per_question(&self) -> Limits {
        (self.timeout.into_iter()).fold(self.without_time(), Limits::time)
    }

    /// The same budget, and no timeout.
    pub fn without_time(&self) -> Limits {
        BUDGET.get_or_init(|| self.budget().shared()).clone()
    }

    fn budget(&self) -> Limits {
        let mut limits = self.memory.into_iter().fold(Limits::new(), Limits::memory);
        if io::stderr().is_terminal() {
            let started = Instant::now();
            limits = limits.on_progress(move |progress| {
                if started.elapsed() >= SILENT_FOR {
                    show(progress);
                }
            });
        }
        limits
    }
}

fn show(progress: Progress) {
    PROGRESS_IS_SHOWN.store(true, Ordering::Relaxed);
    let phase = progress.phase().map(|phase| format!("{phase}: "));
    let disk = (progress.disk() > 0).then(|| format!(", {} MiB on disk", progress.disk() >> 20));
    let line = format!(
        "{ERASE_LINE}{}{:.1} s, {:.1} million steps, {} MiB{}",
        phase.unwrap_or_default(),
        progress.elapsed().as_secs_f64(),
        progress.steps() as f64 / 1e6,
        progress.memory() >> 20,
        disk.unwrap_or_default(),
    );
    // Progress that cannot be shown is no reason to stop the job.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Erases the line of progress, if there is one. `say!` does so by itself.
pub fn clear_progress() {
    if PROGRESS_IS_SHOWN.swap(false, Ordering::Relaxed) {
        let _ = io::stderr().write_all(ERASE_LINE.as_bytes());
    }
}

/// Reads the value of `--threads`.
pub fn threads(text: &str) -> Result<usize, String> {
    let count = text.parse().ok();
    (count.filter(|count| (1..=Limits::MOST_THREADS).contains(count)))
        .ok_or_else(|| format!("expected a number from 1 to {}", Limits::MOST_THREADS))
}

fn mebibytes(text: &str) -> Result<usize, &'static str> {
    let count = text.parse::<usize>().ok().filter(|&count| count > 0);
    let bytes = count.map(|count| count.saturating_mul(1 << 20));
    bytes.ok_or("expected a whole number of mebibytes, at least 1")
}

/// Reads the value of a flag such as `--timeout`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let count = text.parse::<f64>().ok().filter(|&count| count > 0.0);
    let time = count.and_then(|count| Duration::try_from_secs_f64(count).ok());
    time.ok_or("expected a number of seconds above 0")
}
