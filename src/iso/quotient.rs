//! Merging the nodes that play alike. Exact: hashes only find candidates.

use super::automaton::{Automaton, Edge, NONE};
use super::meaning::Meaning;
use super::partition::Partition;
use super::sort::sort_by;
use crate::error::Limit;
use crate::hash::hash_of;
use crate::limits::Meter;
use crate::store::{Buckets, Index, List};

/// The smallest automaton that plays like `automaton`, with each node's edges sorted.
///
/// For [`Meaning::Renaming`] moves keep their labels. Otherwise they lose them.
pub(super) fn minimal(
    automaton: &Automaton,
    meaning: Meaning,
    meter: &mut Meter,
) -> Result<Automaton, Limit> {
    let (mut merged, classes) = merge(&[automaton], meaning, meter)?;
    merged.root = classes[0][automaton.root as usize];
    if meaning == Meaning::Renaming {
        merged.labels = automaton.labels;
    }
    Ok(merged)
}

/// A minimal automaton whose nodes are numbered by their play alone, for trees and for choices.
///
/// So games are the same in that meaning just if their canonical automata are equal.
pub(super) fn canonical(
    automaton: &Automaton,
    meaning: Meaning,
    meter: &mut Meter,
) -> Result<Automaton, Limit> {
    let minimal = minimal(automaton, meaning, meter)?;
    let (mut canonical, numbers) = merge_by_splitting(&[&minimal], meaning, meter)?;
    canonical.root = numbers[0][minimal.root as usize];
    Ok(canonical)
}

/// An automaton with a node for each class of nodes that play alike, and for each of the given
/// `automata` the classes of its nodes.
pub(super) fn merge(
    automata: &[&Automaton],
    meaning: Meaning,
    meter: &mut Meter,
) -> Result<(Automaton, Vec<List<u32>>), Limit> {
    let orders = automata.iter().map(|it| it.leaves_first(meter).transpose());
    let Some(orders) = orders.collect::<Option<Result<Vec<_>, _>>>() else {
        return merge_by_splitting(automata, meaning, meter);
    };
    let budget = meter.budget();
    let (mut merged, mut index) = (Automaton::new(budget)?, Index::new(budget));
    let (mut options, mut all_classes) = (List::new(budget), Vec::new());
    for (automaton, order) in automata.iter().zip(orders?) {
        let mut classes = List::filled(0, order.len(), meter)?;
        for &node in &order {
            let class_of = |target| classes[target as usize];
            list_options(
                automaton.edges(node),
                class_of,
                meaning,
                &mut options,
                meter,
            )?;
            let signature = (automaton.ending(node), &*options);
            let is_it = |class| (merged.ending(class), merged.edges(class)) == signature;
            classes[node as usize] = match index.find(hash_of(&signature) as u32, is_it) {
                Ok(class) => class,
                Err(vacancy) => {
                    merged.push(signature.0, signature.1)?;
                    index.insert(vacancy, meter)?
                }
            };
        }
        all_classes.push(classes);
    }
    Ok((merged, all_classes))
}

/// What `meaning` sees of a node's edges, in a normal form.
#[inline]
fn list_options(
    edges: &[Edge],
    class_of: impl Fn(u32) -> u32,
    meaning: Meaning,
    options: &mut List<Edge>,
    meter: &mut Meter,
) -> Result<(), Limit> {
    options.clear();
    meter.tick()?;
    let seen = |&edge: &Edge| as_seen(edge, meaning).leading_to(class_of(edge.target()));
    options.extend_exact(edges.iter().map(seen))?;
    sort_by(options, Edge::cmp, meter)?;
    if meaning == Meaning::Choices {
        options.dedup();
    }
    Ok(())
}

#[inline]
fn as_seen(edge: Edge, meaning: Meaning) -> Edge {
    match meaning {
        Meaning::Renaming => edge,
        Meaning::Tree | Meaning::Choices => edge.unlabelled(),
    }
}

/// [`merge`] for automata with cycles. The numbers of the classes owe nothing to those of the nodes.
fn merge_by_splitting(
    automata: &[&Automaton],
    meaning: Meaning,
    meter: &mut Meter,
) -> Result<(Automaton, Vec<List<u32>>), Limit> {
    let (mut joined, mut options) = (Automaton::new(meter.budget())?, List::new(meter.budget()));
    for automaton in automata {
        let offset = joined.nodes();
        for node in 0..automaton.nodes() {
            let shifted = |target| target + offset;
            list_options(automaton.edges(node), shifted, meaning, &mut options, meter)?;
            joined.push(automaton.ending(node), &options)?;
        }
    }
    let partition = coarsest_partition(&joined, meaning, meter)?;
    let class_of = |node| partition.cell_of(node);
    let mut merged = Automaton::new(meter.budget())?;
    for class in 0..partition.cells() {
        let node = partition.members(class)[0];
        list_options(joined.edges(node), class_of, meaning, &mut options, meter)?;
        merged.push(joined.ending(node), &options)?;
    }
    let (mut all_classes, mut nodes) = (Vec::new(), 0..0);
    for automaton in automata {
        nodes = nodes.end..nodes.end + automaton.nodes();
        all_classes.push(List::collect(nodes.clone().map(class_of), meter)?);
    }
    Ok((merged, all_classes))
}

/// Splits the nodes by their endings, and then until those of a cell have the same options.
///
/// Nodes of one cell had the same options before the last splits. So it is enough to compare what
/// those splits changed: the options gained, and for choices also those of which none is left.
fn coarsest_partition(
    automaton: &Automaton,
    meaning: Meaning,
    meter: &mut Meter,
) -> Result<Partition, Limit> {
    let nodes = automaton.nodes();
    let reversed = |node| {
        (automaton.edges(node).iter()).map(move |edge| (edge.target(), edge.leading_to(node)))
    };
    let incoming = Buckets::new(nodes, nodes, reversed, meter)?;
    let mut partition = Partition::new(nodes, meter)?;
    let mut endings = List::collect((0..nodes).map(|node| (automaton.ending(node), node)), meter)?;
    sort_by(&mut endings, Ord::cmp, meter)?;
    partition.split(&endings)?;
    drop(endings);

    let mut counts = match meaning {
        Meaning::Choices => Some(EdgeCounts::new(automaton, meter)?),
        Meaning::Renaming | Meaning::Tree => None,
    };
    let mut changes = List::new(meter.budget());
    let mut done = 0;
    while done < partition.cells() {
        changes.clear();
        for cell in done..partition.cells() {
            for &node in partition.members(cell) {
                meter.tick()?;
                for (place, &edge) in incoming.span(node).zip(incoming.of(node)) {
                    meter.tick()?;
                    let source = edge.target();
                    if partition.is_single(partition.cell_of(source)) {
                        continue;
                    }
                    let (is_first, was_last) = match &mut counts {
                        Some(counts) => counts.redirect(place, edge, cell)?,
                        None => (true, false),
                    };
                    if is_first {
                        changes.push((source, edge.leading_to(cell)))?;
                    }
                    if was_last {
                        changes.push((source, edge.leading_to(partition.parent(cell))))?;
                    }
                }
            }
        }
        done = partition.cells();
        split_by_changes(&mut partition, &mut changes, meter)?;
    }
    Ok(partition)
}

fn split_by_changes(
    partition: &mut Partition,
    changes: &mut [(u32, Edge)],
    meter: &mut Meter,
) -> Result<(), Limit> {
    sort_by(changes, Ord::cmp, meter)?;
    let options = List::collect(changes.iter().map(|&(_, option)| option), meter)?;
    let mut rest = &options[..];
    let keyed = changes.chunk_by(|a, b| a.0 == b.0).map(|of_node| {
        let (node, (own, others)) = (of_node[0].0, rest.split_at(of_node.len()));
        rest = others;
        ((partition.cell_of(node), own), node)
    });
    let mut keyed = List::collect(keyed, meter)?;
    sort_by(&mut keyed, |a, b| a.0.cmp(&b.0), meter)?;
    partition.split(&keyed)
}

/// The counts of Paige and Tarjan: how many edges with one source and turn lead into one cell.
struct EdgeCounts {
    counts: List<u32>,
    /// The places of the counts that have come down to 0, to be used again.
    unused: List<u32>,
    /// For each edge, the place of its count.
    of_edge: List<u32>,
    /// For each source and turn, the latest cell that has a count, and its place.
    latest: List<[(u32, u32); 2]>,
}

impl EdgeCounts {
    fn new(automaton: &Automaton, meter: &mut Meter) -> Result<Self, Limit> {
        Ok(Self {
            counts: List::new(meter.budget()),
            unused: List::new(meter.budget()),
            of_edge: List::filled(NONE, automaton.edges.len(), meter)?,
            latest: List::filled([(NONE, NONE); 2], automaton.endings.len(), meter)?,
        })
    }

    /// Counts a `reversed` edge for its new `cell`; all edges into one cell must come in a row.
    /// Returns whether it is the first there, and whether it was the last into its old cell.
    fn redirect(&mut self, edge: usize, reversed: Edge, cell: u32) -> Result<(bool, bool), Limit> {
        let latest = &mut self.latest[reversed.target() as usize][reversed.keeps_turn() as usize];
        let is_first = latest.0 != cell;
        if is_first {
            *latest = (cell, self.unused.pop().unwrap_or(self.counts.len() as u32));
            if latest.1 as usize == self.counts.len() {
                self.counts.push(0)?;
            }
        }
        self.counts[latest.1 as usize] += 1;
        let old = std::mem::replace(&mut self.of_edge[edge], latest.1);
        let was_last = self.counts.get_mut(old as usize).is_some_and(|count| {
            *count -= 1;
            *count == 0
        });
        if was_last {
            self.unused.push(old)?;
        }
        Ok((is_first, was_last))
    }
}
