//! All symmetries of an automaton, as generators and their exact number.

use num_bigint::BigUint;

use super::automaton::Automaton;
use super::incidence::Incidence;
use super::lockstep::is_renaming;
use super::meaning::Meaning;
use super::permutation::{Permutation, identity, images};
use super::pruning::Stabiliser;
use super::quotient::minimal;
use super::refine::PartitionPair;
use super::search::{Effort, find_symmetry};
use super::union_find::UnionFind;
use crate::count::Count;
use crate::error::Limit;
use crate::expr::multiply;
use crate::limits::Meter;
use crate::store::{Interner, List};

/// Above this size, the symmetries of an automaton's opening are tried first.
const LARGE: usize = 1 << 12;
/// With more generators than this, testing each on the whole automaton is no shortcut.
const MOST_TESTED: usize = 32;

/// A group of permutations of labels.
#[derive(Debug)]
pub(super) struct Group {
    pub(super) generators: List<Permutation>,
    pub(super) order: Count,
}

impl Group {
    /// The symmetries of a whole automaton.
    ///
    /// Each is also one of the first few plies. So if the generators for those hold throughout,
    /// they are the answer, at a fraction of the cost.
    pub(super) fn of(automaton: &Automaton, meter: &mut Meter) -> Result<Self, Limit> {
        let mut size = LARGE;
        while size <= automaton.size() / 16 {
            let (opening, _) = automaton.unroll(usize::MAX, size, meter)?;
            if let Some(group) = Self::of_opening(&opening, automaton, meter)? {
                return Ok(group);
            }
            size = 2 * size.max(opening.size());
        }
        Self::search(automaton, meter)
    }

    /// The images of the `labels` under each element, the identity first.
    pub(super) fn elements(&self, labels: u32) -> impl Iterator<Item = Vec<u32>> {
        let budget = Meter::unlimited().budget().clone();
        let mut seen = Interner::<Vec<u32>>::new(&budget);
        // Breadth first: each element that was given, times each generator.
        let mut tried = 0;
        let mut next = move |meter: &mut Meter| loop {
            let product = if seen.is_empty() {
                identity(labels, meter)?.into_vec()
            } else if tried < seen.len() * self.generators.len() {
                let element = &seen[tried / self.generators.len()];
                let mut product = element.clone();
                for &(label, image) in &self.generators[tried % self.generators.len()] {
                    product[label as usize] = element[image as usize];
                }
                tried += 1;
                product
            } else {
                return Ok::<_, Limit>(None);
            };
            if seen.insert(product, meter)? {
                return Ok(seen.last().cloned());
            }
        };
        std::iter::from_fn(move || next(&mut Meter::unlimited()).expect("no limit is set"))
    }

    fn of_opening(
        opening: &Automaton,
        whole: &Automaton,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Limit> {
        if opening.labels != whole.labels {
            return Ok(None);
        }
        let group = Self::search(opening, meter)?;
        if group.generators.len() > MOST_TESTED {
            return Ok(None);
        }
        for generator in &group.generators {
            if !is_renaming(
                [whole; 2],
                &mut images(whole.labels, generator, meter)?,
                meter,
            )? {
                return Ok(None);
            }
        }
        Ok(Some(group))
    }

    /// Fixes labels one by one until no symmetry is left, then frees them in the reverse order.
    /// Each multiplies the order by the number of places that it can go to.
    fn search(automaton: &Automaton, meter: &mut Meter) -> Result<Self, Limit> {
        let automaton = minimal(automaton, Meaning::Renaming, meter)?;
        let incidence = Incidence::new(&automaton, meter)?;
        let mut pair = PartitionPair::identity(&incidence, meter)?;
        let mut base = List::new(meter.budget());
        while let Some(label) = pair.next_open_label(false) {
            base.push((label, pair.checkpoint()))?;
            pair.individualise(label, label, meter)?;
        }
        let mut chain = StabiliserChain {
            pair,
            stabiliser: Stabiliser::new(&incidence, meter.budget()),
            orbits: UnionFind::new(automaton.labels, meter)?,
            sizes: List::filled(1, automaton.labels as usize, meter)?,
            refused_for: List::filled(None, automaton.labels as usize, meter)?,
            generators: List::new(meter.budget()),
        };
        let mut factors = List::with_capacity(base.len(), meter.budget())?;
        for &(label, before) in base.iter().rev() {
            chain.pair.undo(before);
            factors.push(chain.complete_orbit(label, meter)?)?;
        }
        let generators = chain.generators;
        // Room for the working copies of the product, which has at most 4 bytes for each factor.
        let _digits = meter.budget().charge(8 * size_of_val(&*factors))?;
        Ok(Self {
            generators,
            order: Count(product(&factors, meter)?),
        })
    }
}

/// The symmetries found so far, which all fix the labels that `pair` has individualised.
struct StabiliserChain<'a> {
    pair: PartitionPair<'a>,
    stabiliser: Stabiliser<'a>,
    orbits: UnionFind,
    /// For each orbit, its size, and the latest label that proved unable to reach it.
    sizes: List<u32>,
    refused_for: List<Option<u32>>,
    generators: List<Permutation>,
}

impl StabiliserChain<'_> {
    /// Adds generators until they take `label` wherever a symmetry can. Returns the orbit's size.
    fn complete_orbit(&mut self, label: u32, meter: &mut Meter) -> Result<u32, Limit> {
        // One candidate often brings in all others, which then need not even be listed.
        for listed in [2, usize::MAX] {
            let candidates = self.pair.candidates(label);
            if self.sizes[self.orbits.find(label) as usize] as usize == candidates.len() {
                break;
            }
            let candidates = List::collect(candidates.iter().take(listed).copied(), meter)?;
            for &image in &candidates {
                self.reach(label, image, meter)?;
            }
        }
        Ok(self.sizes[self.orbits.find(label) as usize])
    }

    fn reach(&mut self, label: u32, image: u32, meter: &mut Meter) -> Result<(), Limit> {
        let orbit = self.orbits.find(image);
        if orbit == self.orbits.find(label) || self.refused_for[orbit as usize] == Some(label) {
            return Ok(());
        }
        let effort = Effort::Complete(&mut self.stabiliser);
        let Some(generator) = find_symmetry(&mut self.pair, (label, image), effort, meter)? else {
            self.refused_for[orbit as usize] = Some(label);
            return Ok(());
        };
        for &(one, other) in &generator {
            if let Some((kept, merged)) = self.orbits.join(one, other) {
                self.sizes[kept as usize] += self.sizes[merged as usize];
                if self.refused_for[merged as usize] == Some(label) {
                    self.refused_for[kept as usize] = Some(label);
                }
            }
        }
        self.generators.push(generator)
    }
}

/// Multiplies half by half, since big numbers multiply best with their own size.
fn product(factors: &[u32], meter: &mut Meter) -> Result<BigUint, Limit> {
    if factors.len() <= 16 {
        return Ok(factors.iter().product());
    }
    let (low, high) = factors.split_at(factors.len() / 2);
    let (low, high) = (product(low, meter)?, product(high, meter)?);
    multiply(&low, &high, meter)
}
