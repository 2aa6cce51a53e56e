//! Addresses on loopback for the processes of a cluster.

use std::net::TcpListener;
use std::sync::atomic::{AtomicU32, Ordering};

/// Free addresses that no other test has. They lie below the ports that the system gives to callers.
pub fn hosts(count: usize) -> Vec<String> {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next = || std::process::id() % 20 * 1000 + TAKEN.fetch_add(1, Ordering::Relaxed);
    std::iter::repeat_with(|| format!("127.0.0.1:{}", 10_000 + next() % 20_000))
        .filter(|host| TcpListener::bind(host).is_ok())
        .take(count)
        .collect()
}
