//! Permutations of labels.

use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

/// The labels that a permutation moves, each with its image.
pub(super) type Permutation = List<(u32, u32)>;

/// The numbers below `count`, in order.
pub(super) fn identity(count: u32, meter: &mut Meter) -> Result<List<u32>, Limit> {
    let mut numbers = List::with_capacity(count as usize, meter.budget())?;
    let mut next = 0;
    let number = || {
        next += 1;
        next - 1
    };
    numbers.lengthen(count as usize, number, meter)?;
    Ok(numbers)
}

/// The image of every label.
pub(super) fn images(
    labels: u32,
    permutation: &[(u32, u32)],
    meter: &mut Meter,
) -> Result<List<u32>, Limit> {
    let mut images = identity(labels, meter)?;
    for &(label, image) in permutation {
        images[label as usize] = image;
    }
    Ok(images)
}
