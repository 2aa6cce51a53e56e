//! One build on several machines.
//!
//! The processes find each other at a [`rendezvous`]. From there `timely` carries [`parcel`]s over
//! the [`wire`]s, and its [`dataflow`] tells when a round's have all arrived. A [`link`] adds what
//! `timely` leaves out: a bound on what is under way, and errors that name a process. On that the
//! [`crew`] gives a job what it needs, and [`commit`]s that all make or none.

mod commit;
mod crew;
mod dataflow;
mod greeting;
mod hosts;
mod link;
mod parcel;
mod rendezvous;
mod report;
mod roster;
mod state;
mod wire;

pub use roster::Cluster;

use super::build::crew::Crew;
use crate::error::{Error, Result};
use crate::limits::Meter;
use crew::Member;
use link::Link;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/clusters.md")]
struct Manual;

/// Joins the others before anything else can fail, so that they hear why `job` did.
pub(super) fn run(
    cluster: &Cluster,
    mut meter: Meter,
    job: &dyn Fn(&dyn Crew, Meter) -> Result<()>,
) -> Result<()> {
    let connections = rendezvous::join(cluster, &mut meter)?;
    let member = Member::new(Link::open(cluster, connections, &meter)?);
    let buffers = (meter.budget()).charge(cluster.others().count() * link::BYTES_PER_PEER);
    let result = (buffers.map_err(Error::from)).and_then(|_buffers| job(&member, meter));
    member.leave(result.as_ref().err());
    result
}
