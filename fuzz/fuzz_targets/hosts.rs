//! Any text is refused, or is a list of hosts that blank lines and comments do not change.
#![no_main]

use treeplay::Error;
use treeplay::tablebase::Cluster;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Cluster::new(text.lines(), 0) {
        Ok(cluster) => {
            let commented = text.lines().map(|line| format!("\n{line} # note"));
            assert_eq!(Cluster::new(commented, 0), Ok(cluster));
        }
        Err(Error::Parse(_) | Error::InvalidParameter { .. }) => {}
        Err(error) => panic!("{error}"),
    }
});
