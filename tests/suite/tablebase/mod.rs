//! Tablebases: their values, their builds when those are interrupted, and their files.

#[cfg(feature = "cluster")]
mod cluster;
mod files;
mod forge;
mod interrupted;
mod values;

use std::path::{Path, PathBuf};

use tempfile::TempDir;
use treeplay::tablebase::{Builder, Tablebase};
use treeplay::{Game, Limits, Score};

/// A path for a table, in a folder of its own that goes with it.
struct Scratch {
    folder: TempDir,
    path: PathBuf,
}

impl Scratch {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.table");
        Self { folder, path }
    }

    fn work(&self) -> PathBuf {
        self.folder.path().join("game.table.work")
    }

    fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.folder.path()).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    fn bytes(&self) -> Vec<u8> {
        std::fs::read(&self.path).unwrap()
    }
}

impl AsRef<Path> for Scratch {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

fn bytes_of(game: impl Game + Sync) -> Vec<u8> {
    let scratch = Scratch::new();
    Builder::new(game).build(&scratch).unwrap();
    scratch.bytes()
}

fn table_of<G: Game + Sync>(game: &G) -> Tablebase<&G> {
    Tablebase::from_bytes(game, bytes_of(game)).unwrap()
}

fn least_memory() -> Limits {
    Limits::new().memory(16 << 20)
}

/// A large game with cycles, points and extra turns, in which very many moves lead to position 1.
#[derive(Clone, Copy)]
struct Maze {
    positions: u32,

    has_stages: bool,
}

impl Maze {
    fn lot(self, position: u32, mv: u32) -> u32 {
        let mixed = (u64::from(position) << 8 | u64::from(mv)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
    }

    /// Play starts at the top, and never gets back above the band that it is in.
    fn band(self) -> u32 {
        self.positions / 4
    }
}

impl Game for Maze {
    type Position = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        self.positions - 1
    }
    fn moves(&self, &position: &u32) -> impl IntoIterator<Item = u32> {
        0..3 + position % 2
    }
    fn play(&self, &position: &u32, &mv: &u32) -> u32 {
        let (band, lot) = (position / self.band(), self.lot(position, mv));
        match mv {
            3 if position % 4 == 1 => 1,
            3 => band.saturating_sub(1) * self.band() + lot % self.band(),
            _ => band * self.band() + lot % self.band(),
        }
    }
    fn ending(&self, &position: &u32) -> Option<Score> {
        let lot = self.lot(position, 9);
        let goes_on = !lot.is_multiple_of(16) || position == 1 || position == self.start();
        (!goes_on).then(|| Score::new((lot / 16 % 5) as i32 - 2))
    }
    fn keeps_turn(&self, &position: &u32, &mv: &u32) -> bool {
        self.lot(position, mv + 4).is_multiple_of(8)
    }
    fn key(&self, &position: &u32) -> Option<u128> {
        Some(position.into())
    }
    fn position_of(&self, key: u128) -> Option<u32> {
        key.try_into().ok().filter(|&key| key < self.positions)
    }
    fn stage(&self, &position: &u32) -> Option<u32> {
        self.has_stages.then(|| 4 - position / self.band())
    }
}
