//! Which row of nodes each node stands in.

use super::diagram::{Branch, Diagram, MOST_DETOURS};
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

/// No branch joins two nodes of one layer, and unless play can repeat, all lead away from the root.
pub(super) fn assign(diagram: &mut Diagram, meter: &mut Meter) -> Result<(), Limit> {
    let layers = match longest_lines(diagram, meter)? {
        Some(layers) => layers,
        None => in_order_of_finding(diagram, meter)?,
    };
    let span = |branch: &Branch| layers[branch.source].abs_diff(layers[branch.target]);
    let detours = (diagram.branches.iter()).map(|branch| span(branch).saturating_sub(1));
    if detours.sum::<usize>() > MOST_DETOURS {
        return Err(Limit::Size {
            what: "rows passed by the branches of a merged picture",
            most: MOST_DETOURS as u64,
        });
    }
    for (node, &layer) in diagram.nodes.iter_mut().zip(&layers) {
        node.layer = layer;
    }
    Ok(())
}

/// The length of the longest line of play to each node, or `None` if there is a cycle.
fn longest_lines(diagram: &Diagram, meter: &mut Meter) -> Result<Option<List<usize>>, Limit> {
    let mut unseen_parents = List::filled(0_usize, diagram.nodes.len(), meter)?;
    for branch in &diagram.branches {
        unseen_parents[branch.target] += 1;
    }
    let mut layers = List::filled(0, diagram.nodes.len(), meter)?;
    let mut ready = List::collect((unseen_parents[0] == 0).then_some(0), meter)?;
    while let Some(node) = ready.pop() {
        for branch in diagram.branches_of(node) {
            layers[branch.target] = layers[branch.target].max(layers[node] + 1);
            unseen_parents[branch.target] -= 1;
            if unseen_parents[branch.target] == 0 {
                ready.push(branch.target)?;
            }
        }
    }
    let is_acyclic = unseen_parents.iter().all(|&count| count == 0);
    Ok(is_acyclic.then_some(layers))
}

/// Puts each node beyond all its neighbours that were found before it.
fn in_order_of_finding(diagram: &Diagram, meter: &mut Meter) -> Result<List<usize>, Limit> {
    let ends = |it: &Branch| (it.source.min(it.target), it.source.max(it.target));
    let mut links = List::collect(diagram.branches.iter().map(ends), meter)?;
    links.sort_unstable();
    let mut layers = List::filled(0, diagram.nodes.len(), meter)?;
    for &(earlier, later) in links.iter().filter(|(earlier, later)| earlier != later) {
        layers[later] = layers[later].max(layers[earlier] + 1);
    }
    Ok(layers)
}
