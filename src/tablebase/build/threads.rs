//! Sharing the shards of a round among threads.

use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::shard::Shard;
use super::stop::{Flow, Stop};
use super::worker::{Context, Worker};
use crate::tablebase::spool::Key;

/// Each worker takes one shard after another. The first is the calling thread's.
pub(super) fn share_out<K: Key>(
    shards: Vec<(usize, &mut Shard<K>)>,
    context: &Context<'_>,
    workers: &mut [Worker],
) -> Flow {
    let shards = Mutex::new(shards.into_iter());
    let next = || shards.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = |worker: &mut Worker| {
        let result = std::iter::from_fn(next).try_for_each(|(number, shard)| {
            worker.hands.shard = number;
            shard.work(context, worker)
        });
        if result.is_err() {
            context.has_stopped.store(true, Ordering::Relaxed);
        }
        worker.hands.outbox.flush(context.route)?;
        result
    };
    let [own, others @ ..] = workers else {
        return Ok(());
    };
    context.may_go_on(&mut own.hands.meter)?;
    if others.is_empty() {
        return work(own);
    }
    thread::scope(|scope| {
        // If the system has no thread to spare, the others do its share.
        let spawn = |worker| {
            thread::Builder::new()
                .spawn_scoped(scope, || work(worker))
                .ok()
        };
        let threads = Vec::from_iter(others.iter_mut().filter_map(spawn));
        let joined = threads
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
        let stops = std::iter::once(work(own))
            .chain(joined)
            .filter_map(Result::err);
        stops.reduce(Stop::graver).map_or(Ok(()), Err)
    })
}
