//! What every file of results needs: to appear whole, to have one writer, and to know its game.

mod file;
mod fingerprint;

pub(crate) use file::{OpenFile, replace, with_suffix};
pub(crate) use fingerprint::{Fingerprint, sample_of_play};
