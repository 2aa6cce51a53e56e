//! How the lengths of a bar's lines are packed into an integer, and ranked for a key.

use std::fmt;

/// What each value of one byte of a position adds to its rank.
type Shares = [u64; 256];

/// A position's rank is its place among all that fit the bar, which makes the shortest key.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Layout {
    /// Four bits a line in the low half, and the mirror image in the diagonal in the high half.
    Nibbles(Box<[Shares; 8]>),
    /// A byte a line. With no shares, a rank would not fit and the position is its own key.
    Bytes(Option<Vec<Shares>>),
}

impl Layout {
    pub(super) fn new(lines: usize, length: usize) -> Self {
        // From the last line up: how many ways the lines from here on can be shorter than a length.
        let mut shares = vec![[0_u64; 256]; lines];
        let mut below = [1; 256];
        for shares in shares.iter_mut().rev() {
            for length in 1..=length {
                shares[length] = shares[length - 1].saturating_add(below[length]);
            }
            below = *shares;
        }
        if length >= 16 {
            let highest: u128 = shares.iter().map(|line| u128::from(line[length])).sum();
            return Self::Bytes((highest < u64::MAX.into()).then_some(shares));
        }
        let mut pairs: Box<[Shares; 8]> = vec![[0; 256]; 8].try_into().expect("there are eight");
        for (line, shares) in shares.iter().enumerate() {
            for (high, row) in pairs[line / 2].chunks_exact_mut(16).enumerate() {
                for (low, share) in row.iter_mut().enumerate() {
                    *share += shares[if line % 2 == 0 { low } else { high }];
                }
            }
        }
        Self::Nibbles(pairs)
    }

    pub(super) fn whole(&self, lines: u8, length: u8) -> u128 {
        let repeated = |value: u8, count: u8, bits: u8| {
            (0..count).fold(0, |all: u128, _| all << bits | u128::from(value))
        };
        match self {
            Self::Nibbles(_) => repeated(lines, length, 4) << 64 | repeated(length, lines, 4),
            Self::Bytes(_) => repeated(length, lines, 8),
        }
    }

    /// The length of a line, counted from 0. Past the last it is 0.
    #[inline]
    pub(super) fn length(&self, bar: u128, line: u8) -> u8 {
        match self {
            _ if line >= 16 => 0,
            Self::Nibbles(_) => nibble(bar as u64, line),
            Self::Bytes(_) => (bar >> (8 * line)) as u8,
        }
    }

    /// The bar in which this line and the later ones are no longer than `length`.
    #[inline(always)]
    pub(super) fn bitten(&self, bar: u128, line: u8, length: u8) -> u128 {
        if let Self::Bytes(_) = self {
            return bitten_bytes(bar, line, length);
        }
        let (lines, mirror) = (bar as u64, (bar >> 64) as u64);
        let set = |lines: u64, first: u8, end: u8, length: u8| {
            let mask = u64::MAX << (4 * first) ^ u64::MAX << (4 * end);
            lines ^ (lines ^ (u64::from(length) * (u64::MAX / 15))) & mask
        };
        u128::from(set(mirror, length, nibble(lines, line), line)) << 64
            | u128::from(set(lines, line, nibble(mirror, length), length))
    }

    /// The bar or its mirror image, whichever has fewer lines. Few parts of a long bar have one.
    #[inline(always)]
    pub(super) fn flattest(&self, bar: u128) -> u128 {
        match self {
            Self::Nibbles(_) => {
                let (lines, mirror) = (bar as u64, (bar >> 64) as u64);
                u128::from(lines.max(mirror)) << 64 | u128::from(lines.min(mirror))
            }
            Self::Bytes(_) => bar,
        }
    }

    /// The whole bar has the highest key.
    #[inline(always)]
    pub(super) fn key(&self, bar: u128) -> u128 {
        let share = |(shares, byte): (&Shares, u8)| shares[usize::from(byte)];
        let rank: u64 = match self {
            Self::Nibbles(shares) => (0..8)
                .map(|n| share((&shares[n], (bar >> (8 * n)) as u8)))
                .sum(),
            Self::Bytes(Some(shares)) => shares.iter().zip(bar.to_le_bytes()).map(share).sum(),
            Self::Bytes(None) => return bar,
        };
        rank.into()
    }

    /// The part of the `whole` bar that has this key.
    #[inline]
    pub(super) fn part_of(&self, whole: u128, key: u128) -> Option<u128> {
        let (mut bar, mut rest) = (whole, key);
        for line in 0..16 {
            let most = self.length(bar, line);
            let length = match self {
                Self::Bytes(None) => self.length(key, line).min(most),
                _ => (1..=most)
                    .rfind(|&length| self.share(line, length) <= rest)
                    .unwrap_or(0),
            };
            if length < most {
                bar = self.bitten(bar, line, length);
            }
            if length == 0 {
                break;
            }
            rest -= self.share(line, length);
        }
        (rest == 0).then_some(bar)
    }

    /// What a line of this length adds to a key.
    #[inline]
    fn share(&self, line: u8, length: u8) -> u128 {
        let (line, length) = (usize::from(line), usize::from(length));
        match self {
            Self::Nibbles(shares) => shares[line / 2][length << (4 * (line % 2))].into(),
            Self::Bytes(Some(shares)) => shares[line][length].into(),
            Self::Bytes(None) => (length as u128) << (8 * line),
        }
    }
}

#[inline]
fn nibble(lines: u64, line: u8) -> u8 {
    (lines >> (4 * line)) as u8 & 15
}

#[inline(never)]
fn bitten_bytes(bar: u128, line: u8, length: u8) -> u128 {
    let mut lines = bar.to_le_bytes();
    for later in lines[line.into()..]
        .iter_mut()
        .take_while(|later| **later > length)
    {
        *later = length;
    }
    u128::from_le_bytes(lines)
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Nibbles(_) => "Nibbles",
            Self::Bytes(_) => "Bytes",
        })
    }
}
