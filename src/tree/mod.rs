//! Game trees in which equal subtrees are stored once.

mod algebra;
mod enumerate;
mod forest;
mod node;
mod order;
mod parts;
mod play;
mod size;
mod unfold;

pub use node::{Branch, Tree};

pub(crate) use algebra::product_operators;
pub(crate) use forest::{Draft, Forest};
pub(crate) use node::Run;
pub(crate) use parts::{Below, Parts, without_limits};
