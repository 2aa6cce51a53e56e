//! Any bytes are refused by name, or load. What loads may be false, but a search survives it.
#![no_main]

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use treeplay::games::{Cram, Kalah};
use treeplay::{Error, Game, Limits, Solver};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

static PATH: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::temp_dir().join(format!("treeplay-fuzz-{}", std::process::id())));

fuzz_target!(|bytes: &[u8]| {
    match bytes {
        [choice, rest @ ..] if choice % 2 == 0 => {
            check(&Kalah::new(2, 2).unwrap(), *choice > 8, rest)
        }
        [choice, rest @ ..] => check(&Cram::new(2, 4).unwrap(), *choice > 8, rest),
        [] => {}
    }
});

fn check<G: Game>(game: &G, is_sealed: bool, bytes: &[u8]) {
    let limits = Limits::new().memory(4 << 20).time(Duration::from_secs(1));
    let mut solver = Solver::within(game, &limits);
    solver.set_checkpoint(&*PATH).unwrap();
    solver.save_checkpoint().unwrap();
    let header = fs::read(&*PATH).unwrap();
    let file = match is_sealed {
        true => seal(header, game.key_bits().div_ceil(8) as usize, bytes),
        false => [&header[..16], bytes].concat(),
    };
    fs::write(&*PATH, file).unwrap();
    match solver.set_checkpoint(&*PATH) {
        Ok(()) => {
            solver.outcome(&game.start()).unwrap();
            solver.solution(&game.start()).unwrap();
            solver.save_checkpoint().unwrap();
            solver.set_checkpoint(&*PATH).unwrap();
        }
        Err(error) => assert!(
            matches!(error, Error::File { path: Some(_), .. }),
            "{error}"
        ),
    }
    fs::remove_file(&*PATH).unwrap();
}

/// Makes a block of each record in `bytes`, with the checksums that no fuzzer would guess.
fn seal(mut file: Vec<u8>, key_bytes: usize, mut bytes: &[u8]) -> Vec<u8> {
    let fingerprint = u64::from_le_bytes(file[16..24].try_into().unwrap());
    let widths = [key_bytes + 32, key_bytes + 4, 1, key_bytes + 9, 4];
    while let [kind, rest @ ..] = bytes
        && let Some((record, rest)) = rest.split_at_checked(widths[usize::from(kind % 5)])
    {
        let offset = file.len();
        file.extend(u32::from(kind % 5 + 1).to_le_bytes());
        file.extend((record.len() as u32).to_le_bytes());
        file.extend(record);
        let seed = fingerprint.wrapping_add(offset as u64);
        file.extend(xxh3_64_with_seed(&file[offset..], seed).to_le_bytes());
        bytes = rest;
    }
    let len = file.len() as u64;
    file[24..32].copy_from_slice(&len.to_le_bytes());
    let checksum = xxh3_64(&file[..32]);
    file[32..40].copy_from_slice(&checksum.to_le_bytes());
    file
}
