//! What is wanted and what has been proved about one position's nimber.

/// Only nimbers below this are ruled out one at a time. Each may cost a pass over the options.
pub(super) const SMALL: u64 = 16;

/// What is wanted of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Whether it has this nimber.
    Test(u64),
    /// Its nimber.
    Nimber,
    /// Its nimber, and a look at all that can follow, because the game has promised nothing.
    Audit,
}

impl Goal {
    #[inline]
    pub(super) fn tested(self) -> Option<u64> {
        match self {
            Self::Test(nimber) => Some(nimber),
            Self::Nimber | Self::Audit => None,
        }
    }
}

/// Either the nimber, or a set of small nimbers that it is not. The default knows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Knowledge(u32);

const EXACT: u32 = 1 << 31;

impl Knowledge {
    /// The result of a mex, which is at most the number of moves and so always fits.
    pub(super) fn exactly(nimber: u64) -> Self {
        debug_assert!(nimber < EXACT.into());
        Self(EXACT | nimber as u32)
    }

    /// Checkpoints hold these bits, so they must keep their meaning.
    pub(super) fn to_bits(self) -> u32 {
        self.0
    }

    pub(super) fn from_bits(bits: u32) -> Self {
        match bits & EXACT {
            0 => Self::default().without(bits.into()),
            _ => Self(bits),
        }
    }

    #[inline]
    pub(super) fn nimber(self) -> Option<u64> {
        (self.0 & EXACT != 0).then_some((self.0 & !EXACT).into())
    }

    /// Adds the nimbers whose bits are set in `options` to those that are ruled out.
    #[inline]
    pub(super) fn without(self, options: u64) -> Self {
        debug_assert!(self.nimber().is_none());
        Self(self.0 | (options as u32 & ((1 << SMALL) - 1)))
    }

    #[inline]
    pub(super) fn rules_out(self, nimber: u64) -> bool {
        match self.nimber() {
            Some(exact) => exact != nimber,
            None => nimber < SMALL && self.0 >> nimber & 1 == 1,
        }
    }

    /// How many nimbers are ruled out, of a position whose nimber is not known.
    #[inline]
    pub(super) fn ruled_out(self) -> u32 {
        self.0.count_ones()
    }

    /// The least nimber that is still possible.
    #[inline]
    pub(super) fn least(self) -> u64 {
        self.nimber().unwrap_or(self.0.trailing_ones().into())
    }

    /// All that either knows.
    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        match (self.nimber(), other.nimber()) {
            (Some(_), _) => self,
            (_, Some(_)) => other,
            _ => Self(self.0 | other.0),
        }
    }
}
