//! A file gives the right answers or an error that names it.

use std::fs;

use proptest::prelude::*;
use treeplay::adapters::Misere;
use treeplay::games::{Nim, Quixo, Subtraction};
use treeplay::tablebase::{Builder, Tablebase};
use treeplay::{Error, FileFault, Game, Limits, Value};

use super::forge::{self, STORED};
use super::{Maze, Scratch, bytes_of};
use crate::common::erased::erase;
use crate::common::peak::peak_of;
use crate::common::{reference, seeded};

fn quixo() -> Quixo {
    Quixo::new(3).unwrap()
}

fn refusal(file: Vec<u8>) -> String {
    let table = Tablebase::from_bytes(&quixo(), file).map(|table| table.verify());
    table.and_then(|verified| verified).unwrap_err().to_string()
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let game = quixo();
    let table = Tablebase::from_bytes(&game, STORED).unwrap();
    assert_eq!((table.positions(), table.verify()), (2219, Ok(())));
    assert_eq!(table.value(&game.start()), Ok(Some(Value::win_in(7))));
}

#[test]
fn a_block_is_read_as_the_specification_says() {
    let game = quixo();
    // One key, and one value: a loss by 2 in 5 plies, whose rank is 5 - 2 * 2^32.
    let values = [1, 0x85, 0x80, 0x80, 0x80, 0xe0, 0xff, 0xff, 0xff, 0x7f, 0];
    let file = forge::with_block(game.key(&game.start()).unwrap(), &[0], &values, &[]);
    let value = Tablebase::from_bytes(&game, file)
        .unwrap()
        .value(&game.start());
    assert_eq!(value.unwrap().unwrap().to_string(), "loss by 2 in 5");
}

#[test]
fn a_flipped_byte_gives_an_error_that_names_the_file_or_the_right_value() {
    let (game, scratch) = (Subtraction::new([1, 3], 20).unwrap(), Scratch::new());
    let (whole, values) = (bytes_of(&game), reference::values(&game, &game.start()));
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 1 << (at % 8);
        fs::write(&scratch, damaged).unwrap();
        let error = Tablebase::open(&game, &scratch).and_then(|table| {
            for (position, &value) in &values {
                assert_eq!(table.value(position)?, Some(value));
            }
            Ok(())
        });
        let error = error.unwrap_err();
        assert!(matches!(&error, Error::File { path, .. } if path.as_ref() == Some(&scratch.path)));
        assert!(error.to_string().contains("game.table: it is "), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn a_named_pipe_is_refused_and_not_waited_for() {
    let scratch = Scratch::new();
    let made = std::process::Command::new("mkfifo")
        .arg(&scratch.path)
        .status();
    assert!(made.unwrap().success());
    let error = Tablebase::open(quixo(), &scratch).map(drop).unwrap_err();
    assert!(
        error.to_string().ends_with("it is not a tablebase"),
        "{error}"
    );
}

#[test]
fn a_file_of_the_wrong_length_or_kind_does_not_open() {
    let open = |bytes: &[u8]| {
        Tablebase::from_bytes(&quixo(), bytes.to_vec())
            .map(drop)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(open(b""), "it is not a tablebase");
    assert_eq!(open(b"EFG 2 R \"a game\" { }"), "it is not a tablebase");
    for len in [16, 125, STORED.len() / 2, STORED.len() - 1] {
        assert_eq!(
            open(&STORED[..len]),
            format!("it is damaged at byte {len}: it is cut short")
        );
    }
    assert!(open(&[STORED, b"\n"].concat()).ends_with("it goes on past its end"));
}

#[test]
fn another_version_is_named_beside_ours() {
    let mut file = STORED.to_vec();
    file[12] = 2;
    assert_eq!(
        refusal(file),
        "it is in version 2 of the format, and this release reads version 1"
    );
}

#[test]
fn huge_sizes_in_a_header_are_refused_at_once() {
    let (counts, witness_len, root_len, levels) =
        (40..80, 88..92, forge::ROOT + 8..forge::ROOT + 12, 120..121);
    for field in [
        16..24,
        counts,
        witness_len,
        forge::ROOT..forge::ROOT + 8,
        root_len,
        levels,
    ] {
        let mut file = STORED.to_vec();
        file[field].fill(0xff);
        let (message, peak) = peak_of(|| refusal(forge::with_checksum(file)));
        assert!(
            message.starts_with("it is damaged") && peak < 1 << 20,
            "{message}, {peak} bytes"
        );
    }
    let bomb = forge::with_block(0, &vec![0; 1 << 20], &[], &[]);
    assert!(refusal(bomb).ends_with("a block cannot be decompressed"));
}

#[test]
fn a_table_of_other_rules_does_not_open() {
    let (nim, long) = (Nim::new([3, 4, 5]), Subtraction::new([1, 2], 3000).unwrap());
    for (built, opened) in [
        (erase(&nim), erase(Misere::new(&nim))),
        (erase(&nim), erase(Nim::new([3, 4, 6]))),
        (erase(&nim), erase(quixo())),
        // No line of play that is tried from the start gets to the end.
        (erase(&long), erase(Misere::new(&long))),
    ] {
        let error = Tablebase::from_bytes(&opened, bytes_of(&built)).unwrap_err();
        assert!(matches!(
            error,
            Error::File {
                fault: FileFault::OtherRules,
                ..
            }
        ));
    }
}

#[test]
fn a_file_that_changes_under_its_reader_gives_the_old_answers_or_an_error() {
    let (game, scratch) = (
        Maze {
            positions: 60_000,
            has_stages: false,
        },
        Scratch::new(),
    );
    Builder::new(game).build(&scratch).unwrap();
    let (whole, table) = (scratch.bytes(), Tablebase::open(game, &scratch).unwrap());
    let cached = table.value(&game.start()).unwrap();
    for new in [&whole[..0], &whole[1..]] {
        fs::write(&scratch, new).unwrap();
        assert_eq!(table.value(&game.start()), Ok(cached));
        assert!(matches!(table.value(&1), Err(Error::File { .. })));
        assert!(matches!(table.verify(), Err(Error::File { .. })));
    }
}

#[test]
fn the_cache_keeps_to_its_share_of_the_memory() {
    let game = Maze {
        positions: 200_000,
        has_stages: true,
    };
    let (bytes, limits) = (bytes_of(game), Limits::new().memory(2 << 20));
    let roomy = Tablebase::from_bytes(game, bytes.clone()).unwrap();
    let probes = Vec::from_iter(
        (0..100)
            .map(|it| it * 7919 % game.positions)
            .map(|it| (it, roomy.value(&it))),
    );
    let table = Tablebase::from_bytes_within(game, bytes, &limits).unwrap();
    let (agrees, peak) = peak_of(|| {
        probes
            .iter()
            .all(|(position, value)| table.value(position) == *value)
    });
    assert!(agrees && peak < 800 << 10, "{peak} bytes");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_bytes_make_the_reader_panic(bytes in prop::collection::vec(prop_oneof![0..3_u8, Just(b'|'), any::<u8>()], 0..120)) {
        forge::check(&quixo(), &bytes);
    }
}
