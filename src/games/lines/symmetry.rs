//! A permutation of points, applied to a whole set at once.

use super::points::Points;

/// For each byte of a set, the image of every value that it can take.
#[derive(Clone)]
pub(super) struct Symmetry(Vec<[Points; 256]>);

impl Symmetry {
    pub(super) fn new(points: usize, image: impl Fn(usize) -> usize) -> Self {
        let table = |first: usize| {
            let mut images = [0; 256];
            for byte in 1..1_usize << (points - first).min(8) {
                let lowest = first + byte.trailing_zeros() as usize;
                images[byte] = images[byte & (byte - 1)] | 1 << image(lowest);
            }
            images
        };
        Self((0..points).step_by(8).map(table).collect())
    }

    #[inline]
    pub(super) fn apply(&self, set: Points) -> Points {
        let bytes = self.0.iter().zip(set.to_le_bytes());
        bytes.fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }
}
