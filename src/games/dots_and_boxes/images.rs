//! The least image of a set of bits under a group of permutations, by table.

const CHUNK_BITS: u32 = 7;
const CHUNK_VALUES: usize = 1 << CHUNK_BITS;

/// For each chunk of a word and each value that it can have, the images of those bits.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Images<const N: usize>(Box<[[[u64; N]; CHUNK_VALUES]]>);

impl<const N: usize> Images<N> {
    /// `images(bit)` is where each of `N` permutations sends one of the lowest `bits` bits.
    pub(super) fn new(bits: u32, images: impl Fn(u32) -> [u32; N]) -> Self {
        let mut chunks = vec![[[0; N]; CHUNK_VALUES]; bits.div_ceil(CHUNK_BITS) as usize];
        for bit in 0..bits {
            let targets = images(bit);
            let entries = chunks[(bit / CHUNK_BITS) as usize].iter_mut().enumerate();
            for (_, entry) in entries.filter(|(value, _)| value >> (bit % CHUNK_BITS) & 1 == 1) {
                for (image, target) in entry.iter_mut().zip(targets) {
                    *image |= 1 << target;
                }
            }
        }
        Self(chunks.into())
    }

    #[inline]
    pub(super) fn least(&self, set: u64) -> u64 {
        let (mut images, mut rest) = ([0; N], set);
        for chunk in &self.0 {
            for (image, part) in images.iter_mut().zip(&chunk[rest as usize % CHUNK_VALUES]) {
                *image |= part;
            }
            rest >>= CHUNK_BITS;
        }
        images.into_iter().fold(set, u64::min)
    }
}

impl<const N: usize> std::fmt::Debug for Images<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Images").finish_non_exhaustive()
    }
}
