//! The meanings of "the same game".

/// A meaning of "the same game". Each implies the next.
///
/// All three are about play: lines of moves, who is to move, and the score at the end. How
/// positions are stored does not matter, and being stuck is the same as an ending that loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Meaning {
    /// One bijection between the games' moves turns every legal line into a legal one, both ways.
    Renaming,
    /// The unfolded trees are isomorphic. A move may be matched differently in each position.
    Tree,
    /// The trees are isomorphic once equal options of a position are counted as one: bisimulation.
    Choices,
}

impl Meaning {
    /// The three meanings, the strictest first.
    pub const ALL: [Self; 3] = [Self::Renaming, Self::Tree, Self::Choices];

    pub(super) fn implies(self, other: Self) -> bool {
        self as usize <= other as usize
    }
}
