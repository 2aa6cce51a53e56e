//! Finds out that a search goes round in circles.

use super::path::{Node, Path, Stop};
use super::stack::Stack;
use crate::limits::Meter;
use crate::store::Index;

/// A search that ends is a proof even where positions can repeat, and one that does not end goes
/// ever deeper. So it is enough to look now and then.
#[cold]
pub(super) fn check_for_repetition(
    path: &Path,
    stack: &dyn Stack,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let node = |depth: usize| &path.nodes[path.frames[depth].node];
    let mut seen = Index::new(meter.budget());
    for depth in 0..path.frames.len() {
        meter.tick()?;
        let Node { slot, address, .. } = *node(depth);
        let is_same = |earlier| stack.are_equal(node(earlier as usize).slot, slot);
        match seen.find(address.tag(), is_same) {
            Ok(_) => return Err(Stop::Repetition),
            Err(vacancy) => seen.insert(vacancy, meter)?,
        };
    }
    Ok(())
}
