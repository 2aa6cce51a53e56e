//! The rules of octal games, such as Kayles.

use super::heap_keys::Tally;
use super::nim::outcome_bounds;
use crate::impartial::{NimSequence, OctalCode};
use crate::{Bounds, Game, Limits, Nimber, Result, Value};

/// An octal game: take counters from a heap, and perhaps cut the rest in two, as an [`OctalCode`]
/// allows. Who cannot move loses.
///
/// A position lists the sizes of the heaps, none of them empty. The constructors compute the
/// game's [`NimSequence`] as far as the first heap, which makes nimbers instant afterwards. If that
/// heap is at most 128, each position with no more counters has a [`key`](Game::key).
///
/// ```
/// use treeplay::games::Octal;
/// use treeplay::impartial::grundy;
///
/// assert_eq!(grundy(&Octal::new("0.77", 27)?)?.get(), 8);
/// assert_eq!(grundy(&Octal::kayles(u64::MAX))?.get(), 8);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Octal {
    sequence: NimSequence,
    heap: u64,
}

/// A move in an [`Octal`] game.
///
/// Two counters from the first heap are written `1:2`, and `1:2:3` if three of the rest are cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OctalMove {
    heap: usize,
    taken: u64,
    cut_off: u64,
}

impl OctalMove {
    /// Takes counters from a heap, which is counted from 1, and cuts off at most half of the rest.
    pub const fn new(heap: usize, taken: u64, cut_off: u64) -> Self {
        Self {
            heap,
            taken,
            cut_off,
        }
    }

    /// The heap, counted from 1.
    pub const fn heap(self) -> usize {
        self.heap
    }

    /// How many counters are taken.
    pub const fn taken(self) -> u64 {
        self.taken
    }

    /// The size of the new heap, which is put before the rest of the old one. 0 for no cut.
    pub const fn cut_off(self) -> u64 {
        self.cut_off
    }
}

impl Octal {
    /// The game with a code such as `"0.77"`, from one heap.
    ///
    /// # Errors
    ///
    /// If the code cannot be read, and as for [`NimSequence::of`].
    pub fn new(code: &str, heap: u64) -> Result<Self> {
        Self::within(code, heap, &Limits::new())
    }

    /// [`new`](Self::new) within `limits`. A large heap of a game with no period is a long job.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn within(code: &str, heap: u64, limits: &Limits) -> Result<Self> {
        let sequence = NimSequence::within(&code.parse()?, heap, limits)?;
        Ok(Self { sequence, heap })
    }

    /// Kayles, `0.77`: knock down one pin of a row, or two that stand together.
    pub fn kayles(pins: u64) -> Self {
        Self::new("0.77", pins).expect("Kayles has a short period")
    }

    /// Dawson's chess, `0.137`: two rows of pawns face each other, and must capture when they can.
    pub fn dawsons_chess(files: u64) -> Self {
        Self::new("0.137", files).expect("Dawson's chess has a short period")
    }

    /// The game's code, nimbers and period.
    pub fn sequence(&self) -> &NimSequence {
        &self.sequence
    }
}

fn moves_on(code: &OctalCode, heap: usize, size: u64) -> impl Iterator<Item = OctalMove> {
    let takes = move |heaps| (code.takes_leaving(heaps)).take_while(move |&taken| taken <= size);
    let uncut = (takes(1).filter(move |&taken| taken < size))
        .chain(takes(0).filter(move |&taken| taken == size))
        .map(|taken| (taken, 0));
    let cut = takes(2).flat_map(move |taken| (1..=(size - taken) / 2).map(move |cut| (taken, cut)));
    (uncut.chain(cut)).map(move |(taken, cut_off)| OctalMove::new(heap, taken, cut_off))
}

impl Game for Octal {
    type Position = Vec<u64>;
    type Move = OctalMove;

    fn start(&self) -> Vec<u64> {
        Vec::from_iter((self.heap > 0).then_some(self.heap))
    }

    fn moves(&self, heaps: &Vec<u64>) -> impl IntoIterator<Item = OctalMove> {
        (heaps.iter().zip(1..)).flat_map(|(&size, heap)| moves_on(self.sequence.code(), heap, size))
    }

    fn play(&self, heaps: &Vec<u64>, mv: &OctalMove) -> Vec<u64> {
        let (before, after) = (&heaps[..mv.heap - 1], &heaps[mv.heap..]);
        let pieces = [mv.cut_off, heaps[mv.heap - 1] - mv.taken - mv.cut_off];
        let mut heaps = [before, &pieces, after].concat();
        heaps.retain(|&size| size > 0);
        heaps
    }

    /// The heaps that have a move, in rising order.
    fn canonical(&self, heaps: &Vec<u64>) -> Option<Vec<u64>> {
        let mut sorted = heaps.clone();
        sorted.retain(|&size| moves_on(self.sequence.code(), 1, size).next().is_some());
        sorted.sort_unstable();
        Some(sorted)
    }

    #[inline]
    fn key(&self, heaps: &Vec<u64>) -> Option<u128> {
        Tally::up_to(self.heap)?.key(heaps)
    }

    fn key_bits(&self) -> u32 {
        Tally::up_to(self.heap).map_or(u128::BITS, Tally::bits)
    }

    fn position_of(&self, key: u128) -> Option<Vec<u64>> {
        Tally::up_to(self.heap)?.heaps(key)
    }

    /// The winning moves, if there are any.
    fn shortlist(&self, heaps: &Vec<u64>) -> Option<impl IntoIterator<Item = OctalMove>> {
        let nimber = |size| self.sequence.get(size).unwrap_or_default();
        let total = self.nimber(heaps).filter(|&total| total != Nimber::ZERO)?;
        // The filter must not run for ever between two moves, where no limit can stop it.
        let counters = heaps.iter().fold(0, |all, &size| size.saturating_add(all));
        (counters <= Limits::MOST_MOVES as u64).then(|| {
            self.moves(heaps).into_iter().filter(move |mv| {
                let size = heaps[mv.heap - 1];
                nimber(size) + nimber(mv.cut_off) + nimber(size - mv.taken - mv.cut_off) == total
            })
        })
    }

    fn bounds(&self, heaps: &Vec<u64>, _: Value) -> Bounds {
        outcome_bounds(self.nimber(heaps).map(|total| total != Nimber::ZERO))
    }

    fn split(&self, heaps: &Vec<u64>) -> Option<impl IntoIterator<Item = Vec<u64>>> {
        Some(heaps.iter().map(|&size| vec![size]))
    }

    fn nimber(&self, heaps: &Vec<u64>) -> Option<Nimber> {
        heaps.iter().map(|&size| self.sequence.get(size)).sum()
    }

    fn move_name(&self, _: &Vec<u64>, mv: &OctalMove) -> String {
        match mv.cut_off {
            0 => format!("{}:{}", mv.heap, mv.taken),
            cut_off => format!("{}:{}:{cut_off}", mv.heap, mv.taken),
        }
    }
}
