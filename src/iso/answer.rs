//! Copies of moves and names for the user.

use std::hash::Hash;

use crate::error::Result;
use crate::limits::{Charge, Meter, heap_bytes};

/// Makes the plain vectors of a public answer. They count against the limit until this is dropped.
pub(super) struct Answer<'m> {
    meter: &'m mut Meter,
    charge: Charge,
}

impl<'m> Answer<'m> {
    pub(super) fn new(meter: &'m mut Meter) -> Self {
        let charge = Charge::new(meter.budget());
        Self { meter, charge }
    }

    /// The two items of each pair of labels.
    pub(super) fn pairs<A: Clone + Hash, B: Clone + Hash>(
        &mut self,
        (a, b): (&[A], &[B]),
        labels: &[(u32, u32)],
    ) -> Result<Vec<(A, B)>> {
        self.list(labels, &|it| {
            (a[it.0 as usize].clone(), b[it.1 as usize].clone())
        })
    }

    /// The `item` of each label.
    pub(super) fn list<L, T: Hash>(
        &mut self,
        labels: &[L],
        item: &dyn Fn(&L) -> T,
    ) -> Result<Vec<T>> {
        self.charge
            .add(labels.len().saturating_mul(size_of::<T>()))?;
        let mut items = Vec::with_capacity(labels.len());
        for label in labels {
            self.meter.tick()?;
            let item = item(label);
            self.charge.add(heap_bytes(&item))?;
            items.push(item);
        }
        Ok(items)
    }
}
