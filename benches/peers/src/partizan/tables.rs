//! Tables for `cgt` that fold symmetry as our Domineering does, and hash as fast.

use std::collections::HashMap;
use std::sync::Mutex;

use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::transposition_table::TranspositionTable;
use foldhash::fast::FixedState;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// For one thread. The trait asks for `Sync`, so it has one lock, which is never contended.
#[derive(Default)]
pub struct Plain(Mutex<HashMap<u64, CanonicalForm, FixedState>>);

impl TranspositionTable<u64> for Plain {
    fn lookup_position(&self, key: &u64) -> Option<CanonicalForm> {
        self.0.lock().unwrap().get(key).cloned()
    }

    fn insert_position(&self, key: u64, value: CanonicalForm) {
        self.0.lock().unwrap().insert(key, value);
    }
}

/// Mirror images share an entry, and a transposed board has the negative value.
pub struct Folded<T>(pub T);

impl<T: TranspositionTable<u64>> TranspositionTable<Domineering> for Folded<T> {
    fn lookup_position(&self, board: &Domineering) -> Option<CanonicalForm> {
        self.0.lookup_position(&least_image(playable(board)))
    }

    fn insert_position(&self, board: Domineering, value: CanonicalForm) {
        let cells = playable(&board);
        (self.0).insert_position(least_image(transposed(cells)), -value.clone());
        self.0.insert_position(least_image(cells), value);
    }
}

/// The free cells that have a free neighbour, a row to a byte.
fn playable(board: &Domineering) -> u64 {
    let grid = board.grid();
    let row = |y: u8| (!grid.grid >> (y * grid.width) & ((1 << grid.width) - 1)) << (8 * y);
    let free: u64 = (0..grid.height).map(row).sum();
    free & (free << 8 | free >> 8 | (free << 1) & !FIRST_COLUMN | (free & !FIRST_COLUMN) >> 1)
}

fn least_image(cells: u64) -> u64 {
    let into_corner = |cells: u64| {
        let columns = cells
            .to_le_bytes()
            .into_iter()
            .fold(0, |all, row| all | row);
        cells >> (cells.trailing_zeros() & 56) >> columns.trailing_zeros()
    };
    let turned = cells.reverse_bits();
    let images = [cells, cells.swap_bytes(), turned, turned.swap_bytes()];
    images.map(into_corner).into_iter().min().unwrap()
}

fn transposed(cells: u64) -> u64 {
    let column = |x: u32| (cells >> x & FIRST_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    (0..8).map(|x| column(x) << (8 * x)).sum()
}
