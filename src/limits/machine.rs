//! What the machine has: a clock, threads, and memory to spare.

use std::path::Path;
use std::sync::OnceLock;

use super::cgroup::{self, number_in};

/// Without one there are no threads, and reading the clock panics.
pub(crate) const HAS_SYSTEM: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

const MOST: u64 = 4 << 30;

/// Where Linux states a ceiling on memory: the file, the words before the number, and its unit.
const CEILINGS: [(&str, &str, u64); 5] = [
    ("proc/meminfo", "MemAvailable:", 1024),
    ("proc/self/limits", "Max address space", 1),
    ("proc/self/limits", "Max data size", 1),
    // For a sandbox that does not tell a process its group.
    ("sys/fs/cgroup/memory.max", "", 1),
    ("sys/fs/cgroup/memory/memory.limit_in_bytes", "", 1),
];

pub(super) fn default_memory() -> usize {
    static BYTES: OnceLock<usize> = OnceLock::new();
    *BYTES.get_or_init(|| {
        let is_linux = cfg!(any(target_os = "linux", target_os = "android"));
        let ceiling = is_linux.then(|| least_ceiling(Path::new("/"))).flatten();
        share_of(ceiling, usize::BITS) as usize
    })
}

/// The size past which writing a file would kill the process with a signal.
pub(crate) fn largest_file() -> u64 {
    number_in(Path::new("/proc/self/limits"), "Max file size").unwrap_or(u64::MAX)
}

/// The memory that the process really takes, where the system says.
pub(crate) fn resident_bytes() -> Option<u64> {
    Some(number_in(Path::new("/proc/self/status"), "VmRSS:")?.saturating_mul(1024))
}

fn least_ceiling(root: &Path) -> Option<u64> {
    let ceilings = CEILINGS.iter().filter_map(|&(file, label, unit)| {
        Some(number_in(&root.join(file), label)?.saturating_mul(unit))
    });
    ceilings.chain(cgroup::least_limit(root)).min()
}

/// At most a quarter of the addresses: the system may keep half, and a table needs its own in a row.
fn share_of(ceiling: Option<u64>, address_bits: u32) -> u64 {
    let most = MOST.min(1 << (address_bits - 2));
    ceiling.map_or(most, |bytes| most.min(bytes / 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn the_least_ceiling_counts_and_an_unlimited_one_does_not() {
        let root = tempfile::tempdir().unwrap();
        let with = |file, text| {
            std::fs::create_dir_all(root.path().join("proc/self")).unwrap();
            std::fs::write(root.path().join(file), text).unwrap();
            least_ceiling(root.path())
        };
        let limits = "Max data size  unlimited  unlimited\nMax address space  4096  8192";
        assert_eq!(with("proc/self/limits", limits), Some(4096));
        assert_eq!(with("proc/meminfo", "MemAvailable:  3 kB"), Some(3072));
        with("proc/self/cgroup", "0::/");
        with("proc/self/mountinfo", "1 0 0:1 / / rw - cgroup2 none rw");
        assert_eq!(with("memory.max", "1000"), Some(1000));
    }

    #[test]
    fn the_default_fits_the_address_space() {
        let ceilings = [None, Some(6 << 30), Some(1 << 30)];
        let mebibytes = |bits| ceilings.map(|ceiling| share_of(ceiling, bits) >> 20);
        assert_eq!(mebibytes(64), [4096, 3072, 512]);
        assert_eq!(mebibytes(32), [1024, 1024, 512]);
    }
}
