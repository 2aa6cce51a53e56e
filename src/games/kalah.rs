//! Kalah.

use std::fmt;

use crate::{Bounds, Cell, Error, Game, Picture, Result, Score, Value};

/// A row is a word with a byte for each pit, and the top byte for the store.
const PITS: u64 = u64::MAX >> 8;
const STORE: u32 = 7;
const EACH_BYTE: u64 = u64::MAX / 0xff;

/// Each player has a row of pits and a store, and who ends with more seeds wins by the difference.
///
/// A move lifts the seeds of one of your pits and sows them one by one: towards your store, through
/// it, along the other row and round again, skipping the other store. If the last falls in your
/// store, you move again. If it falls in an empty pit of yours, you [capture](Capture). Play ends
/// when either row is empty, and each player keeps what lies in their row.
///
/// A move is a pit, numbered from 1 towards the store. The nearest to the store is listed first.
///
/// ```
/// use treeplay::games::{Capture, Kalah};
/// use treeplay::{Game, Score, Solver};
///
/// let game = Kalah::new(4, 3)?;
/// assert_eq!(Solver::new(&game).score(&game.start())?, Score::new(8));
/// let game = game.with_capture(Capture::NonEmpty);
/// assert_eq!(Solver::new(&game).score(&game.start())?, Score::new(6));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone)]
pub struct Kalah {
    pits: u32,
    seeds: u32,
    capture: Capture,
    /// By pit, and by the seeds in it.
    sowings: Box<[[Sowing; 128]; 8]>,
    /// What each byte of a position adds to its key, by the seeds up to and in it.
    ranks: Box<[[u64; 128]; 16]>,
    /// `None` if the positions are too many for a word. Then the two rows are the key.
    key_bits: Option<u32>,
}

/// When a last seed in an empty pit of your own goes to your store, with the seeds opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Capture {
    /// Even if nothing lies opposite, as in Irving, Donkers and Uiterwijk's *Solving Kalah*.
    Always,
    /// Only if something does, as most sets have it.
    NonEmpty,
}

/// The seeds of a [`Kalah`] board, as the player to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KalahPosition {
    mine: u64,
    theirs: u64,
}

/// What one move adds to the rows.
#[derive(Clone, Copy, Default)]
struct Sowing {
    /// Less the seeds that are lifted, so the sum wraps.
    mine: u64,
    theirs: u64,
    /// The byte of the mover's row in which the last seed falls, if it does.
    last: Option<u8>,
}

impl Kalah {
    /// The most pits that a row may have.
    pub const MOST_PITS: usize = 7;
    /// The most seeds that a board may have in all.
    pub const MOST_SEEDS: usize = 127;

    /// Rows of so many `pits`, with so many `seeds` in each, and [`Capture::Always`].
    ///
    /// # Errors
    ///
    /// If there is no pit or no seed, or more than [`MOST_PITS`](Self::MOST_PITS) or
    /// [`MOST_SEEDS`](Self::MOST_SEEDS).
    pub fn new(pits: usize, seeds: usize) -> Result<Self> {
        if !(1..=Self::MOST_PITS).contains(&pits) {
            let reason = format!("a row has 1 to {} pits, not {pits}", Self::MOST_PITS);
            return Err(Error::invalid_parameter("pits", reason));
        }
        let most = Self::MOST_SEEDS / (2 * pits);
        if !(1..=most).contains(&seeds) {
            let reason = format!("with rows of {pits}, a pit has 1 to {most} seeds, not {seeds}");
            return Err(Error::invalid_parameter("seeds", reason));
        }
        let (pits, seeds) = (pits as u32, seeds as u32);
        let (ranks, key_bits) = ranks(pits, 2 * pits * seeds);
        let sowings = |pit| std::array::from_fn(|seeds| Sowing::new(pits, pit as u32, seeds));
        Ok(Self {
            pits,
            seeds,
            capture: Capture::Always,
            sowings: Box::new(std::array::from_fn(sowings)),
            ranks,
            key_bits,
        })
    }

    /// The same board with this rule of capture.
    #[must_use]
    pub fn with_capture(self, capture: Capture) -> Self {
        Self { capture, ..self }
    }

    #[inline(always)]
    fn sowing(&self, position: &KalahPosition, mv: u8) -> &Sowing {
        let pit = mv.wrapping_sub(1) % 8;
        &self.sowings[usize::from(pit)][byte(position.mine, pit.into()) as usize % 128]
    }

    #[inline]
    fn all_seeds(&self) -> usize {
        (2 * self.pits * self.seeds) as usize
    }

    #[inline]
    fn of_rank(&self, mut rank: u64) -> Option<KalahPosition> {
        // A byte for each place: the seeds up to and in it.
        let (mut sums, mut seeds) = (0_u128, self.all_seeds());
        for place in (0..16).rev() {
            // A byte that is no pit has no ranks, and so keeps the sum of the next.
            while self.ranks[place][seeds] > rank {
                seeds -= 1;
            }
            rank -= self.ranks[place][seeds];
            sums = sums << 8 | seeds as u128;
        }
        let rows = sums.wrapping_sub(sums << 8);
        // That has put the seeds of each store just after the last pit.
        let row = |row: u64| {
            let pits = row & ((1 << (8 * self.pits)) - 1);
            pits | byte(row, self.pits) << (8 * STORE)
        };
        (rank == 0).then(|| KalahPosition {
            mine: row(rows as u64),
            theirs: row((rows >> u64::BITS) as u64),
        })
    }

    fn of_rows(&self, mine: u64, theirs: u64) -> Option<KalahPosition> {
        let bytes = mine.to_le_bytes().into_iter().chain(theirs.to_le_bytes());
        let strays = ((mine | theirs) & PITS) >> (8 * self.pits);
        (strays == 0 && bytes.map(usize::from).sum::<usize>() <= self.all_seeds())
            .then_some(KalahPosition { mine, theirs })
    }
}

impl Sowing {
    fn new(pits: u32, pit: u32, seeds: usize) -> Self {
        let mut sowing = Self {
            mine: ((seeds as u64) << (8 * pit)).wrapping_neg(),
            ..Self::default()
        };
        for place in (0..=2 * pits).cycle().skip(pit as usize + 1).take(seeds) {
            let own = (place <= pits).then_some(if place == pits { STORE } else { place });
            match own {
                Some(own) => sowing.mine = sowing.mine.wrapping_add(1 << (8 * own)),
                None => sowing.theirs += 1 << (8 * (place - pits - 1)),
            }
            sowing.last = own.map(|own| own as u8);
        }
        sowing
    }
}

/// The combinatorial number system: with `n` seeds in the first `k` places, the `k`th adds the
/// number of ways to put fewer than `n` there. Also returns the bits that the sums take.
fn ranks(pits: u32, seeds: u32) -> (Box<[[u64; 128]; 16]>, Option<u32>) {
    let mut ranks = Box::new([[0; 128]; 16]);
    let mut at_most = [1_u128; 128];
    for place in (0..16).filter(|place| place % 8 < pits || place % 8 == STORE) {
        for count in 1..128 {
            at_most[count] += at_most[count - 1];
            ranks[place as usize][count] = at_most[count - 1] as u64;
        }
    }
    let bits = at_most[seeds as usize].next_power_of_two().ilog2();
    (ranks, (bits <= u64::BITS).then_some(bits))
}

#[inline(always)]
fn byte(row: u64, index: u32) -> u64 {
    row >> (8 * index) & 0xff
}

#[inline(always)]
fn seeds_in(row: u64) -> i32 {
    byte(row.wrapping_mul(EACH_BYTE), 7) as i32
}

impl KalahPosition {
    #[inline(always)]
    fn lead(&self) -> i32 {
        byte(self.mine, STORE) as i32 - byte(self.theirs, STORE) as i32
    }
}

impl Game for Kalah {
    type Position = KalahPosition;
    type Move = u8;

    fn start(&self) -> KalahPosition {
        let row = (EACH_BYTE >> (8 * (8 - self.pits))) * u64::from(self.seeds);
        KalahPosition {
            mine: row,
            theirs: row,
        }
    }

    #[inline]
    fn moves(&self, position: &KalahPosition) -> impl IntoIterator<Item = u8> {
        // The top bit of each pit that has a seed.
        let mut filled = (position.mine + EACH_BYTE * 0x7f) & (EACH_BYTE * 0x80) & PITS;
        std::iter::from_fn(move || {
            let bit = filled.checked_ilog2()?;
            filled ^= 1 << bit;
            Some(bit as u8 / 8 + 1)
        })
    }

    #[inline]
    fn play(&self, position: &KalahPosition, &mv: &u8) -> KalahPosition {
        let sowing = self.sowing(position, mv);
        let mut mine = position.mine.wrapping_add(sowing.mine);
        let mut theirs = position.theirs + sowing.theirs;
        match sowing.last.map(u32::from) {
            Some(STORE) => return KalahPosition { mine, theirs },
            Some(last) if byte(mine, last) == 1 => {
                let opposite = self.pits - 1 - last;
                let taken = byte(theirs, opposite);
                if taken > 0 || self.capture == Capture::Always {
                    mine += ((taken + 1) << (8 * STORE)) - (1 << (8 * last));
                    theirs -= taken << (8 * opposite);
                }
            }
            _ => {}
        }
        KalahPosition {
            mine: theirs,
            theirs: mine,
        }
    }

    #[inline]
    fn ending(&self, &KalahPosition { mine, theirs }: &KalahPosition) -> Option<Score> {
        let is_over = mine & PITS == 0 || theirs & PITS == 0;
        is_over.then(|| Score::new(seeds_in(mine) - seeds_in(theirs)))
    }

    #[inline]
    fn keeps_turn(&self, position: &KalahPosition, &mv: &u8) -> bool {
        self.sowing(position, mv).last == Some(STORE as u8)
    }

    #[inline]
    fn key(&self, position: &KalahPosition) -> Option<u128> {
        if self.key_bits.is_none() {
            return Some(u128::from(position.mine) << u64::BITS | u128::from(position.theirs));
        }
        let mine = position.mine.wrapping_mul(EACH_BYTE);
        let theirs = (position.theirs + byte(mine, 7)).wrapping_mul(EACH_BYTE);
        let rank =
            |place: usize, sums| self.ranks[place][byte(sums, place as u32 % 8) as usize % 128];
        let ranks = (0..8).map(|place| rank(place, mine) + rank(8 + place, theirs));
        Some(ranks.sum::<u64>().into())
    }

    fn key_bits(&self) -> u32 {
        self.key_bits.unwrap_or(u128::BITS - 1)
    }

    #[inline]
    fn position_of(&self, key: u128) -> Option<KalahPosition> {
        match self.key_bits {
            Some(_) => self.of_rank(key.try_into().ok()?),
            None => self.of_rows((key >> u64::BITS) as u64, key as u64),
        }
    }

    /// The seeds in the stores.
    #[inline]
    fn stage(&self, position: &KalahPosition) -> Option<u32> {
        Some((byte(position.mine, STORE) + byte(position.theirs, STORE)) as u32)
    }

    #[inline]
    fn banked(&self, position: &KalahPosition) -> Option<(Score, KalahPosition)> {
        let (mine, theirs) = (position.mine & PITS, position.theirs & PITS);
        Some((Score::new(position.lead()), KalahPosition { mine, theirs }))
    }

    #[inline]
    fn bounds(&self, position: &KalahPosition, _: Value) -> Bounds {
        let (lead, in_play) = (
            position.lead(),
            seeds_in((position.mine + position.theirs) & PITS),
        );
        Bounds::scores(Score::new(lead - in_play), Score::new(lead + in_play))
    }

    fn has_one_letter_moves(&self) -> bool {
        true
    }

    /// The pits and the store of the player to move, then the opponent's, in the order of sowing.
    fn position_name(&self, position: &KalahPosition) -> String {
        let name = |row| {
            let pits: String = (0..self.pits)
                .map(|pit| format!("{} ", byte(row, pit)))
                .collect();
            format!("{pits}({})", byte(row, STORE))
        };
        format!("{} / {}", name(position.mine), name(position.theirs))
    }

    /// The player to move has the lower row, and the store on the right.
    fn picture(&self, position: &KalahPosition) -> Option<Picture> {
        let last = self.pits as usize + 1;
        Some(Picture::from_fn(last + 1, 2, |column, row| {
            match (column, row) {
                (0, 0) => numeral(byte(position.theirs, STORE)),
                (_, 1) if column == last => numeral(byte(position.mine, STORE)),
                _ if column == 0 || column == last => Cell::Filled,
                (_, 0) => numeral(byte(position.theirs, (last - 1 - column) as u32)),
                _ => numeral(byte(position.mine, column as u32 - 1)),
            }
        }))
    }
}

/// A number in one character: a digit, a circled number up to 50, or else a plus.
fn numeral(seeds: u64) -> Cell {
    let (first, symbol) = match seeds {
        0..=9 => (0, '0'),
        10..=20 => (10, '⑩'),
        21..=35 => (21, '㉑'),
        36..=50 => (36, '㊱'),
        _ => (seeds, '+'),
    };
    Cell::Symbol(char::from_u32(symbol as u32 + (seeds - first) as u32).unwrap_or(symbol))
}

impl fmt::Debug for Kalah {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kalah")
            .field("pits", &self.pits)
            .field("seeds", &self.seeds)
            .field("capture", &self.capture)
            .finish_non_exhaustive()
    }
}
