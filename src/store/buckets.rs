//! Adjacency lists, made by a counting sort.

use std::ops::Range;

use super::List;
use crate::error::Limit;
use crate::limits::Meter;

/// Items filed under small numbers, each number's items side by side.
#[derive(Debug)]
pub(crate) struct Buckets<T> {
    starts: List<u32>,
    items: List<T>,
}

impl<T: Copy + Default> Buckets<T> {
    /// Files what `entries` yields for each of `0..sources`, under numbers below `count`. A number's
    /// items stand in the reverse order of their arrival.
    pub(crate) fn new<I: Iterator<Item = (u32, T)>>(
        count: u32,
        sources: u32,
        entries: impl Fn(u32) -> I,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut starts = List::filled(0_u32, count as usize + 1, meter)?;
        for source in 0..sources {
            let filed = entries(source).map(|(number, _)| starts[number as usize] += 1);
            meter.advance(1 + filed.count() as u64)?;
        }
        let mut total = 0;
        for start in &mut starts {
            meter.tick()?;
            total += *start;
            *start = total;
        }
        let mut items = List::filled(T::default(), total as usize, meter)?;
        for source in 0..sources {
            let filed = entries(source).map(|(number, item)| {
                starts[number as usize] -= 1;
                items[starts[number as usize] as usize] = item;
            });
            meter.advance(1 + filed.count() as u64)?;
        }
        Ok(Self { starts, items })
    }

    /// The places of a number's items among all.
    #[inline]
    pub(crate) fn span(&self, number: u32) -> Range<usize> {
        self.starts[number as usize] as usize..self.starts[number as usize + 1] as usize
    }

    #[inline]
    pub(crate) fn of(&self, number: u32) -> &[T] {
        &self.items[self.span(number)]
    }
}
