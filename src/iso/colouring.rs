//! The colours of the vertices of one automaton.
//!
//! Colours are hashes, so a collision can leave a cell too large, but never parts what a renaming
//! could match.

use super::automaton::NONE;
use super::incidence::Incidence;
use super::partition::Partition;
use super::sort::sort_by;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

/// A stack of labels in which nothing is overwritten, so that an earlier state can be restored.
#[derive(Debug)]
pub(super) struct Worklist {
    /// Each label with the place of the entry below it.
    pub(super) entries: List<(u32, u32)>,
    pub(super) top: u32,
}

impl Worklist {
    pub(super) fn push(&mut self, label: u32) -> Result<(), Limit> {
        self.entries.push((label, self.top))?;
        self.top = self.entries.len() as u32 - 1;
        Ok(())
    }

    /// Pops labels until one is open.
    pub(super) fn next(&mut self, is_open: impl Fn(u32) -> bool) -> Option<u32> {
        while let Some(&(label, below)) = self.entries.get(self.top as usize) {
            if is_open(label) {
                return Some(label);
            }
            self.top = below;
        }
        None
    }
}

/// The vertices of one automaton, and their colours.
#[derive(Debug)]
pub(super) struct Colouring<'a> {
    pub(super) incidence: &'a Incidence<'a>,
    pub(super) partition: Partition,
    /// For each vertex, the sum of the hashes that it got in this round.
    sums: List<u64>,
    /// The vertices that got any, each after its cell and its sum in one word.
    pub(super) keyed: List<(u64, u32)>,
    /// The labels that changed their cell, the latest on top.
    pub(super) worklist: Worklist,
}

impl<'a> Colouring<'a> {
    /// Keys each vertex by its sort: a label, or a node with its ending and whether it is the root.
    pub(super) fn new(incidence: &'a Incidence<'a>, meter: &mut Meter) -> Result<Self, Limit> {
        let automaton = incidence.automaton;
        let keyed = (0..automaton.nodes()).map(|node| {
            let is_root = u64::from(node == automaton.root);
            let key = is_root << 32 | u64::from(automaton.ending(node).cast_unsigned());
            (key, automaton.labels + node)
        });
        let mut keyed = List::collect(keyed, meter)?;
        keyed.reserve_exact(automaton.labels as usize)?;
        sort_by(&mut keyed, |a, b| a.0.cmp(&b.0), meter)?;
        Ok(Self {
            incidence,
            partition: Partition::new(incidence.vertices(), meter)?,
            sums: List::filled(0, incidence.vertices() as usize, meter)?,
            keyed,
            worklist: Worklist {
                entries: List::new(meter.budget()),
                top: NONE,
            },
        })
    }

    /// Keys the vertices by their triples with the cells from `first` on. Returns a hash of it all.
    pub(super) fn key_by_cells(&mut self, first: u32, meter: &mut Meter) -> Result<u64, Limit> {
        let (partition, sums, keyed) = (&self.partition, &mut *self.sums, &mut self.keyed);
        keyed.clear();
        for cell in first..partition.cells() {
            for &vertex in partition.members(cell) {
                let links = self.incidence.links.of(vertex);
                meter.advance(1 + links.len() as u64)?;
                for link in links {
                    let [one, other] = link.others.map(|it| u64::from(partition.cell_of(it)));
                    let hash = mix(
                        u64::from(cell) << 3 | u64::from(link.kind),
                        one << 32 | other,
                    );
                    // Halves of the hash, so that a sum never comes back to 0.
                    for (vertex, half) in [(link.others[0], hash >> 32), (link.others[1], hash)] {
                        let sum = &mut sums[vertex as usize];
                        if *sum == 0 {
                            keyed.push((0, vertex))?;
                        }
                        *sum += u64::from(half as u32) + 1;
                    }
                }
            }
        }
        let mut trace = 0_u64;
        keyed.retain_mut(|(key, vertex)| {
            let cell = partition.cell_of(*vertex);
            let sum = std::mem::take(&mut sums[*vertex as usize]);
            *key = u64::from(cell) << 32 | u64::from(sum as u32);
            trace = trace.wrapping_add(mix(*key, sum));
            !partition.is_single(cell)
        });
        sort_by(keyed, |a, b| a.0.cmp(&b.0), meter)?;
        Ok(trace)
    }
}

/// A quick, well-mixed hash of two words.
#[inline]
pub(super) fn mix(one: u64, other: u64) -> u64 {
    let product =
        u128::from(one ^ 0x9e37_79b9_7f4a_7c15) * u128::from(other ^ 0xd1b5_4a32_d192_ed03);
    (product >> 64) as u64 ^ product as u64
}
