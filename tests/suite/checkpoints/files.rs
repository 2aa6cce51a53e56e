//! A file that cannot be trusted is refused by name, and left as it is.

use std::fs;
use std::path::Path;

use tempfile::tempdir;
use treeplay::games::Kalah;
use treeplay::{Error, FileFault, Game, Outcome, Solver, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::heap::Heap;
use super::watched::Watched;
use super::{resume, watched};
use crate::common::erased::{Erased, erase};

/// After the outcome and the value of `HEAP`, and after the score of Kalah(3,2).
const HEAP_IN_VERSION_1: &[u8] = include_bytes!("heap.v1");
const KALAH_IN_VERSION_1: &[u8] = include_bytes!("kalah.v1");
const HEAP: Heap = Heap::of(30);

/// Why a file with these bytes is refused.
#[track_caller]
fn fault(game: &Erased<'static>, bytes: &[u8], folder: &Path) -> FileFault {
    let path = folder.join("work");
    fs::write(&path, bytes).unwrap();
    let error = resume(game, &path).unwrap_err();
    assert!(fs::read(&path).unwrap() == bytes && fs::read_dir(folder).unwrap().count() == 1);
    match error {
        Error::File {
            path: Some(named),
            fault,
            ..
        } if named == path => fault,
        other => panic!("{other}"),
    }
}

#[test]
fn files_of_version_1_keep_their_meaning() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("work");
    let (game, _) = watched(HEAP);
    fs::write(&path, HEAP_IN_VERSION_1).unwrap();
    let mut solver = resume(&game, &path).unwrap();
    let value = Solver::new(&game).value(&game.start());
    assert_eq!((solver.value(&game.start()), solver.nodes()), (value, 0));
    assert_eq!(solver.outcome(&game.position(21_u32)), Ok(Outcome::Loss));
    assert_known_truly(&solver);
    drop(solver);

    fs::write(&path, KALAH_IN_VERSION_1).unwrap();
    let (game, _) = watched(Kalah::new(3, 2).unwrap());
    assert_known_truly(&resume(&game, &path).unwrap());
}

/// Checks what a solver knows after each first move, of which some must be news.
fn assert_known_truly(solver: &Solver<&Erased<'static>>) {
    let (game, mut news) = (*solver.game(), 0);
    for mv in game.moves(&game.start()) {
        let next = game.play(&game.start(), &mv);
        let known = solver.known(&next);
        assert!(known.contains(Solver::new(game).value(&next).unwrap()));
        news += usize::from(known != game.bounds(&next, Value::DRAW));
    }
    assert!(news > 0);
}

#[test]
fn every_flipped_byte_and_every_cut_is_noticed() {
    let (folder, (game, _)) = (tempdir().unwrap(), watched(Heap::of(4)));
    let path = folder.path().join("work");
    let mut solver = resume(&game, &path).unwrap();
    solver.outcome(&game.start()).unwrap();
    solver.value(&game.start()).unwrap();
    solver.save_checkpoint().unwrap();
    drop(solver);
    let whole = &fs::read(path).unwrap()[..];
    for place in 0..whole.len() {
        let mut bytes = whole.to_vec();
        bytes[place] ^= 1 << (place % 8);
        let found = fault(&game, &bytes, folder.path());
        assert_eq!(
            matches!(found, FileFault::Damaged { .. }),
            place >= 16,
            "{place}: {found}"
        );
    }
    let len = whole.len();
    for cut in [0, 1, 16, 39, 40, len / 2, len - 1] {
        fault(&game, &whole[..cut], folder.path());
    }
    fault(&game, &[whole, &[0]].concat(), folder.path());
}

#[test]
fn another_version_is_named_beside_this_one() {
    let mut bytes = HEAP_IN_VERSION_1.to_vec();
    bytes[12] = 2;
    let found = fault(&watched(HEAP).0, &bytes, tempdir().unwrap().path());
    assert!(matches!(
        found,
        FileFault::Version {
            found: 2,
            supported: 1,
            ..
        }
    ));
}

#[test]
fn huge_claims_are_refused_though_their_checksum_is_right() {
    let (folder, (game, _)) = (tempdir().unwrap(), watched(HEAP));
    for (place, reason) in [(28, "cut short"), (44, "impossible size")] {
        let mut bytes = HEAP_IN_VERSION_1.to_vec();
        bytes[place..place + 4].fill(0xff);
        let checksum = xxh3_64(&bytes[..32]).to_le_bytes();
        bytes[32..40].copy_from_slice(&checksum);
        assert!(
            fault(&game, &bytes, folder.path())
                .to_string()
                .contains(reason)
        );
    }
}

#[test]
fn other_rules_starts_keys_and_points_are_refused() {
    let folder = tempdir().unwrap();
    for other in [
        Heap {
            is_misere: true,
            ..HEAP
        },
        Heap {
            key_bits: Some(21),
            ..HEAP
        },
        Heap::of(31),
    ] {
        let found = fault(&watched(other).0, HEAP_IN_VERSION_1, folder.path());
        assert_eq!(found, FileFault::OtherRules);
    }
    let unbanked = erase(Watched {
        game: Kalah::new(3, 2).unwrap(),
        watch: Default::default(),
        hides_points: true,
    });
    assert_eq!(
        fault(&unbanked, KALAH_IN_VERSION_1, folder.path()),
        FileFault::OtherRules
    );
}

#[test]
fn what_is_no_checkpoint_is_never_overwritten() {
    let (folder, (game, _)) = (tempdir().unwrap(), watched(HEAP));
    let (path, thesis) = (folder.path().join("work"), "The only copy of a thesis");
    let found = fault(&game, thesis.as_bytes(), folder.path());
    assert_eq!(found.to_string(), "it is not a checkpoint");
    assert!(matches!(
        resume(&game, folder.path()),
        Err(Error::File { .. })
    ));
    assert!(matches!(
        resume(&game, &path.join("within")),
        Err(Error::Io { .. })
    ));

    fs::remove_file(&path).unwrap();
    let mut solver = resume(&game, &path).unwrap();
    fs::write(&path, thesis).unwrap();
    assert!(matches!(solver.save_checkpoint(), Err(Error::File { .. })));
    assert_eq!(fs::read_to_string(&path).unwrap(), thesis);
}

#[test]
fn of_two_solvers_on_one_path_the_second_is_refused() {
    let (folder, (game, _)) = (tempdir().unwrap(), watched(HEAP));
    let path = folder.path().join("work");
    let mut first = resume(&game, &path).unwrap();
    for _ in 0..2 {
        let second = resume(&game, &path).unwrap_err();
        assert_eq!(
            second.to_string(),
            format!("{}: another job is writing it", path.display())
        );
        first.save_checkpoint().unwrap();
    }
    drop(first);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    resume(&game, &path).unwrap();
}

#[cfg(unix)]
#[test]
fn a_link_to_a_checkpoint_stays_a_link() {
    let (folder, (game, _)) = (tempdir().unwrap(), watched(HEAP));
    let [path, link] = ["work", "link"].map(|name| folder.path().join(name));
    fs::write(&path, HEAP_IN_VERSION_1).unwrap();
    std::os::unix::fs::symlink(&path, &link).unwrap();
    let mut solver = resume(&game, &link).unwrap();
    solver.save_checkpoint().unwrap();
    assert!(link.is_symlink() && resume(&game, &path).is_err());
}
