//! Starting and ending the threads of one test.

use std::panic::resume_unwind;
use std::thread;

use super::abdada::Abdada;
use super::path::Stop;
use super::stack::Stack;
use super::worker::Worker;
use crate::limits::Meter;
use crate::solve::checkpoint::Checkpoint;
use crate::solve::table::Table;
use crate::{Bounds, Error, Value};

/// Calls the other threads off when one ends, by a panic too.
struct StopOnDrop<'a>(&'a Abdada);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Runs the first worker on this thread, which also reports the progress and saves, and
/// each other on its own.
pub(super) fn run_together(
    workers: &mut [Worker],
    mut stacks: Vec<Box<dyn Stack + Send + '_>>,
    threshold: Value,
    table: &Table,
    checkpoint: Option<&mut Checkpoint>,
    meter: &mut Meter,
) -> Result<Bounds, Stop> {
    let abdada = &Abdada::new();
    if let [leader, others @ ..] = workers {
        others
            .iter_mut()
            .for_each(|it| it.order.follow(&leader.order, meter));
    }
    let mut workers = workers.iter_mut().zip(&mut stacks);
    let (main, main_stack) = workers.next().expect("there is a thread");
    let help = |worker: &mut Worker, stack: &mut dyn Stack, mut meter: Meter| {
        let guard = StopOnDrop(abdada);
        match worker.search(threshold, table, stack, Some(abdada), None, &mut meter) {
            // A helper that meets a limit only drops out.
            Err(Stop::Failed(error)) if matches!(*error, Error::Limit(_)) => {
                std::mem::forget(guard);
                Err(Stop::Interrupted)
            }
            answer => answer,
        }
    };
    thread::scope(|scope| {
        let guard = StopOnDrop(abdada);
        let mut helpers = Vec::new();
        for (worker, stack) in workers {
            let meter = meter.for_another_thread();
            let job = move || help(worker, &mut **stack, meter);
            // The main thread gets the answer alone if the system has no threads to give.
            helpers.extend(thread::Builder::new().spawn_scoped(scope, job).ok());
        }
        let mut answer = main.search(
            threshold,
            table,
            &mut **main_stack,
            Some(abdada),
            checkpoint,
            meter,
        );
        drop(guard);
        for helper in helpers {
            let other = helper.join().unwrap_or_else(|panic| resume_unwind(panic));
            if matches!(answer, Err(Stop::Interrupted)) {
                answer = other;
            }
        }
        answer
    })
}
