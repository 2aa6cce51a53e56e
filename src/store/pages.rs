//! The memory under a list: giving it back, huge pages, and fetching ahead.

use crate::limits::Charge;

/// Whether a block is so large a part of its budget that freeing it whole would break the limit.
///
/// Once glibc has seen a large block freed, it takes blocks of that size from its heap, copies them
/// to grow them, and keeps their pages when they are freed. A block that is shrunk first teaches it
/// nothing. Far below the limit the kept pages are welcome, since they need not be faulted in again.
pub(super) fn must_shrink_before_freeing(block: &Charge) -> bool {
    const SMALLEST_MAPPED: usize = 128 << 10;
    let budget = block.budget();
    block.bytes() >= SMALLEST_MAPPED && block.bytes() >= budget.left() / 128
}

/// Hands the pages of freed blocks back to the system. glibc keeps those that lie between live blocks.
#[allow(unsafe_code)]
pub(crate) fn release_freed_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, locks each heap, and touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// A table is read at random, so with small pages most reads also miss the address cache.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(super) fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let bytes = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if bytes > 0 {
        // SAFETY: the range lies within `memory`, and this advice changes no contents.
        unsafe {
            libc::madvise(
                start.wrapping_add(skipped).cast(),
                bytes,
                libc::MADV_HUGEPAGE,
            )
        };
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn ask_for_huge_pages<T>(_: &mut [T]) {}

/// Starts to bring `item` into the cache.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
