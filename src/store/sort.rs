//! A sort that a limit can stop.

use std::cmp::Ordering;

use crate::error::Limit;
use crate::hash::hash_of;
use crate::limits::Meter;

/// So many items are sorted without a look at the limits.
const PIECE: usize = 1 << 12;

/// Quicksort with random pivots, down to pieces for the standard unstable sort.
pub(crate) fn sort<T: Clone>(
    mut items: &mut [T],
    order: impl Fn(&T, &T) -> Ordering + Copy,
    meter: &mut Meter,
) -> Result<(), Limit> {
    while items.len() > PIECE {
        let pivot = items[hash_of(&meter.steps()) as usize % items.len()].clone();
        let (mut less, mut next, mut greater) = (0, 0, items.len());
        while next < greater {
            meter.tick()?;
            match order(&items[next], &pivot) {
                Ordering::Less => {
                    items.swap(less, next);
                    (less, next) = (less + 1, next + 1);
                }
                Ordering::Equal => next += 1,
                Ordering::Greater => {
                    greater -= 1;
                    items.swap(next, greater);
                }
            }
        }
        // Recursing into the shorter side alone keeps the depth logarithmic.
        let (low, high) = items.split_at_mut(greater);
        let mut sides = [&mut low[..less], high];
        sides.sort_by_key(|side| side.len());
        let [shorter, longer] = sides;
        sort(shorter, order, meter)?;
        items = longer;
    }
    items.sort_unstable_by(order);
    meter.advance(items.len() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_is_sorted_however_often_its_items_repeat() {
        for distinct in [1, 3, 1000, u64::MAX] {
            let mut items = Vec::from_iter((0..5 * PIECE).map(|it| hash_of(&it) % distinct));
            let mut expected = items.clone();
            expected.sort_unstable();
            sort(&mut items, u64::cmp, &mut Meter::unlimited()).unwrap();
            assert!(items == expected);
        }
    }
}
