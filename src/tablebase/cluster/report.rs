//! What a process has counted and holds after a round, as bytes.

use bytemuck::{Pod, Zeroable, bytes_of, pod_read_unaligned};

use crate::tablebase::build::round::Holdings;
use crate::tablebase::build::tally::{Figures, Tally};
use crate::tablebase::format::Counts;

/// The keys of the two samples follow it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Summary {
    counts: Counts,
    figures: Figures,
    has_mail: u64,
    /// 0 for none, since a win is worth more.
    best_win: i64,
    /// -1 for none.
    stage: i64,
    open_keys: u64,
}

pub(super) fn write(tally: &Tally, holdings: Holdings) -> Vec<u8> {
    let summary = Summary {
        counts: tally.counts,
        figures: tally.figures,
        has_mail: holdings.has_mail.into(),
        best_win: holdings.best_win.unwrap_or(0),
        stage: holdings.stage.map_or(-1, i64::from),
        open_keys: tally.open.keys().count() as u64,
    };
    let keys = tally.open.keys().chain(tally.over.keys());
    (bytes_of(&summary).iter().copied())
        .chain(keys.flat_map(u128::to_ne_bytes))
        .collect()
}

pub(super) fn read(bytes: &[u8]) -> Option<(Tally, Holdings)> {
    let (summary, keys) = bytes.split_at_checked(size_of::<Summary>())?;
    let (summary, (keys, [])) = (pod_read_unaligned::<Summary>(summary), keys.as_chunks()) else {
        return None;
    };
    let (open, over) = keys.split_at_checked(summary.open_keys.try_into().ok()?)?;
    let mut tally = Tally {
        counts: summary.counts,
        figures: summary.figures,
        ..Tally::default()
    };
    (open.iter()).for_each(|&key| tally.open.offer(u128::from_ne_bytes(key)));
    (over.iter()).for_each(|&key| tally.over.offer(u128::from_ne_bytes(key)));
    let holdings = Holdings {
        has_mail: summary.has_mail != 0,
        best_win: (summary.best_win > 0).then_some(summary.best_win),
        stage: summary.stage.try_into().ok(),
    };
    Some((tally, holdings))
}
