//! What `draw` and `formats` share: a game without its types, and writing within limits.

mod rules;
mod writer;

pub(crate) use rules::{Distinct, Rules, Stacks};
pub(crate) use writer::{Stop, Unlimited, write_within};
