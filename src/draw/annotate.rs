//! What a picture says about its nodes that only the whole game can tell.

use super::diagram::{Cut, Diagram};
use super::subject::{Explored, Subject};
use crate::error::{Error, Limit, Result};
use crate::limits::Meter;
use crate::store::List;
use crate::value::Value;

/// The memory that may go into counting what is cut off.
const COUNTING_BYTES: usize = 32 << 20;

pub(super) fn values(
    diagram: &mut Diagram,
    subject: &mut dyn Subject,
    meter: &mut Meter,
) -> Result<()> {
    // The deepest first: most nodes then follow from their branches, with no search.
    for index in (0..diagram.nodes.len()).rev() {
        meter.tick()?;
        let node = &diagram.nodes[index];
        let value = match node.value.or_else(|| best_branch(diagram, index)) {
            Some(value) => value,
            None => subject.value(node.position)?,
        };
        diagram.nodes[index].value = Some(value);
    }
    Ok(())
}

/// The value of a node all of whose branches lead to known values.
fn best_branch(diagram: &Diagram, node: usize) -> Option<Value> {
    (diagram.branches_of(node).iter()).try_fold(None, |best, branch| {
        let after = diagram.nodes[branch.target].value?;
        Some(best.max(Some(after.before_move(branch.keeps_turn))))
    })?
}

/// Counts the nodes that are cut off, if the game is finite and small enough.
pub(super) fn cut_nodes(
    diagram: &mut Diagram,
    subject: Box<dyn Subject + '_>,
    meter: &Meter,
) -> Result<()> {
    if diagram.nodes.iter().all(|node| node.cut.is_none()) {
        return Ok(());
    }
    let meter = &mut meter.share(COUNTING_BYTES);
    match (subject.explore(meter)).and_then(|game| count(diagram, &game, meter)) {
        Err(Error::EndlessPlay { .. } | Error::Limit(Limit::Memory(_) | Limit::Size { .. })) => {
            Ok(())
        }
        counted => counted,
    }
}

fn count(diagram: &mut Diagram, game: &Explored, meter: &mut Meter) -> Result<()> {
    // The nodes of the unfolded tree beyond each node, where that number fits.
    let mut sizes = List::filled(None, game.graph.len(), meter)?;
    for &node in &game.bottom_up {
        let edges = game.graph.edges(node);
        meter.advance(edges.len() as u64)?;
        sizes[node as usize] = edges.iter().try_fold(edges.len() as u64, |sum, edge| {
            sum.checked_add(sizes[edge.target() as usize]?)
        });
    }
    for node in &mut diagram.nodes {
        let size = game.nodes[node.position].and_then(|found| sizes[found as usize]);
        node.cut = node.cut.map(|moves| size.map_or(moves, Cut::Nodes));
    }
    Ok(())
}
