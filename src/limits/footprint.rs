//! An estimate of the heap memory that a user's value owns.

use std::hash::{Hash, Hasher};

/// What an allocator adds to a small block.
const BLOCK_OVERHEAD: usize = 24;

/// The heap bytes of a position or a move, which its `size_of` does not show.
///
/// `Hash` is the only view into a user's type, and it visits what the value owns. A type that needs
/// no `Drop` owns nothing, and costs nothing here.
#[inline]
pub(crate) fn heap_bytes<T: Hash + ?Sized>(value: &T) -> usize {
    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut scale = Scale(BLOCK_OVERHEAD);
    value.hash(&mut scale);
    scale.0
}

struct Scale(usize);

impl Hasher for Scale {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    /// A collection hashes its length first, and stands for a header and a block.
    fn write_usize(&mut self, _: usize) {
        self.0 += BLOCK_OVERHEAD;
    }

    /// An enum hashes which variant it is, and mostly takes no more than a word for that.
    fn write_isize(&mut self, _: isize) {
        self.0 += size_of::<isize>();
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}

#[cfg(test)]
mod tests {
    use super::heap_bytes;

    #[test]
    fn only_what_lies_on_the_heap_is_weighed() {
        assert_eq!(heap_bytes(&[0_u64; 100]), 0);
        assert!((800..900).contains(&heap_bytes(&vec![0_u64; 100])));
        assert!((800..900).contains(&heap_bytes(&vec![None::<u32>; 100])));
    }
}
