//! Solving every position in rounds, over shards of the keys that talk only by messages.
//!
//! A [`job`] runs the [`round`]s. In each, every [`shard`] reads its inboxes, asks the [`rules`] and
//! sends messages by [`post`], which arrive when the round ends. Messages commute, so neither the
//! threads nor the memory nor a pause changes the result, nor how the [`crew`] shares the shards.

pub(super) mod course;
pub(super) mod crew;
pub(super) mod folder;
mod gather;
mod job;
mod layout;
pub(super) mod lot;
mod plan;
mod post;
pub(super) mod round;
pub(super) mod rules;
pub(super) mod seat;
mod shard;
mod site;
pub(super) mod stop;
pub(super) mod tally;
mod threads;
mod worker;
mod writer;
