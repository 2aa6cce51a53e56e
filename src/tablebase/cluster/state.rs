//! What the threads of a job share with the thread that runs the dataflow.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use super::roster::Cluster;
use crate::error::{Error, PeerFault, Result};

/// So many parcels of letters may be on their way to one process, or wait there.
pub(super) const WINDOW: usize = 3;

pub(super) struct State {
    pub(super) cluster: Cluster,
    /// The first thing that went wrong. From then on no sitting begins.
    failure: OnceLock<Error>,
    /// For each process, the parcels for which it has yet to give a receipt.
    under_way: Mutex<Vec<usize>>,
    has_changed: Condvar,
    /// Sittings before this one are to be broken off.
    pub(super) hurried_until: AtomicU64,
    /// Whether another process has found a fault in the rules.
    pub(super) are_rules_faulty: AtomicBool,
}

impl State {
    pub(super) fn new(cluster: &Cluster) -> Self {
        Self {
            cluster: cluster.clone(),
            failure: OnceLock::new(),
            under_way: Mutex::new(vec![0; cluster.hosts.len()]),
            has_changed: Condvar::new(),
            hurried_until: AtomicU64::new(0),
            are_rules_faulty: AtomicBool::new(false),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Returns the first failure, which may be an earlier one.
    pub(super) fn fail(&self, error: Error) -> Error {
        let _no_one_is_about_to_wait = self.under_way();
        self.has_changed.notify_all();
        self.failure.get_or_init(|| error).clone()
    }

    pub(super) fn blame(&self, process: usize, fault: PeerFault) -> Error {
        self.fail(self.cluster.blame(process, fault))
    }

    /// Waits until another parcel may be sent to this process, and counts it.
    pub(super) fn wait_for_room(&self, process: usize) -> Result<()> {
        let must_wait = |all: &mut Vec<usize>| all[process] == WINDOW && self.check().is_ok();
        let mut under_way = (self.has_changed.wait_while(self.under_way(), must_wait))
            .unwrap_or_else(PoisonError::into_inner);
        self.check()?;
        under_way[process] += 1;
        Ok(())
    }

    pub(super) fn take_receipt(&self, process: usize) {
        let parcels = &mut self.under_way()[process];
        *parcels = parcels.saturating_sub(1);
        self.has_changed.notify_all();
    }

    pub(super) fn hurry(&self, sitting: u64) {
        (self.hurried_until).fetch_max(sitting.saturating_add(1), Ordering::Relaxed);
    }

    fn under_way(&self) -> MutexGuard<'_, Vec<usize>> {
        (self.under_way.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}
