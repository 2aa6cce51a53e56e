//! The coloured graph, and which of its edges reach the ground.

use std::collections::BTreeMap;

use crate::games::word::Word;
use crate::{Error, Result};

/// The colour of an edge of [`Hackenbush`], which says who may cut it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EdgeColour {
    /// Only Left may cut it.
    Blue,
    /// Only Right may cut it.
    Red,
    /// Either side may cut it.
    Green,
}

/// The sides cut edges of a coloured graph, and whatever no longer reaches the ground falls away.
///
/// A move is the number of an edge, counted from 1 in the order in which the edges were given.
/// Green graphs and red-blue trees are valued without search.
///
/// ```
/// use treeplay::games::EdgeColour::{Blue, Red};
/// use treeplay::games::Hackenbush;
/// use treeplay::partizan::value;
///
/// // A blue trunk with two red branches. Vertex 0 is the ground.
/// let tree = Hackenbush::new([(0, 1, Blue), (1, 2, Red), (1, 3, Red)])?;
/// assert_eq!(value(&tree)?.to_string(), "1/4");
/// assert_eq!(value(&Hackenbush::stalks("BR,GG")?)?.to_string(), "1/2*2");
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hackenbush {
    /// The two ends of each edge. Vertices are numbered without gaps.
    pub(super) ends: Vec<[usize; 2]>,
    /// The edges at each vertex. A set of edges has a bit for each.
    pub(super) edges_at: Vec<u128>,
    pub(super) blue: u128,
    pub(super) red: u128,
}

/// The edges that still stand in a game of [`Hackenbush`].
///
/// ```
/// use treeplay::games::Hackenbush;
/// use treeplay::partizan::{Partizan, Side};
///
/// let game = Hackenbush::stalks("BRB")?;
/// let position = game.play(&game.start(), Side::Right, &2);
/// assert!(position.edges().eq([1]));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HackenbushPosition(pub(super) u128);

impl HackenbushPosition {
    /// The numbers of the edges, in rising order.
    pub fn edges(self) -> impl Iterator<Item = u8> {
        members(self.0).map(|edge| edge as u8 + 1)
    }
}

pub(super) const GROUND: usize = 0;

impl Hackenbush {
    /// The most edges that a graph may have.
    pub const MOST_EDGES: usize = 128;

    /// A graph from its edges, each two vertices and a colour. Vertex 0 is the ground, and loops
    /// and parallel edges are allowed.
    ///
    /// # Errors
    /// If an edge does not reach the ground, or there are over [`MOST_EDGES`](Self::MOST_EDGES).
    pub fn new(edges: impl IntoIterator<Item = (usize, usize, EdgeColour)>) -> Result<Self> {
        let mut numbers = BTreeMap::from([(GROUND, GROUND)]);
        let mut game = Self {
            ends: Vec::new(),
            edges_at: Vec::new(),
            blue: 0,
            red: 0,
        };
        for (edge, (from, to, colour)) in edges.into_iter().enumerate() {
            if edge == Self::MOST_EDGES {
                let reason = format!("it has more than {edge} edges");
                return Err(Error::invalid_parameter("graph", reason));
            }
            game.ends.push([from, to].map(|vertex| {
                let next = numbers.len();
                *numbers.entry(vertex).or_insert(next)
            }));
            game.blue |= u128::from(colour == EdgeColour::Blue) << edge;
            game.red |= u128::from(colour == EdgeColour::Red) << edge;
        }
        game.edges_at = vec![0; numbers.len()];
        for (edge, ends) in game.ends.iter().enumerate() {
            for &vertex in ends {
                game.edges_at[vertex] |= 1 << edge;
            }
        }
        let all = game.all_edges();
        if let Some(edge) = members(all ^ game.grounded(all)).next() {
            let reason = format!("edge {} does not reach the ground, vertex 0", edge + 1);
            return Err(Error::invalid_parameter("graph", reason));
        }
        Ok(game)
    }

    /// Stalks that are separated by commas, each its colours `B`, `R` and `G` from the ground up.
    /// Letter case does not matter.
    ///
    /// # Errors
    /// If the text holds anything else, or over [`MOST_EDGES`](Self::MOST_EDGES) edges.
    pub fn stalks(text: &str) -> Result<Self> {
        let mut edges = Vec::new();
        let mut top = GROUND;
        for (letter, place) in text.chars().zip(1..) {
            let colour = match letter.to_ascii_uppercase() {
                'B' => EdgeColour::Blue,
                'R' => EdgeColour::Red,
                'G' => EdgeColour::Green,
                ',' => {
                    top = GROUND;
                    continue;
                }
                _ => {
                    let reason = format!("character {place} is {letter:?}, and not B, R, G or `,`");
                    return Err(Error::invalid_parameter("stalks", reason));
                }
            };
            edges.push((top, place, colour));
            top = place;
        }
        Self::new(edges)
    }

    pub(super) fn all_edges(&self) -> u128 {
        !u128::MAX.unbounded_shl(self.ends.len() as u32)
    }

    pub(super) fn grounded(&self, standing: u128) -> u128 {
        self.joined_to(self.edges_at[GROUND] & standing, standing)
    }

    /// The standing edges that are joined to the `found` ones above the ground.
    pub(super) fn joined_to(&self, mut found: u128, standing: u128) -> u128 {
        let mut visited = 0;
        while let Some(edge) = members(found ^ visited).next() {
            visited |= 1 << edge;
            for vertex in self.ends[edge] {
                if vertex != GROUND {
                    found |= self.edges_at[vertex] & standing;
                }
            }
        }
        found
    }

    pub(super) fn colour(&self, edge: usize) -> EdgeColour {
        match (self.blue >> edge & 1, self.red >> edge & 1) {
            (1, _) => EdgeColour::Blue,
            (_, 1) => EdgeColour::Red,
            _ => EdgeColour::Green,
        }
    }
}

/// The indices of a set's edges.
pub(super) fn members(edges: u128) -> impl Iterator<Item = usize> {
    edges.indices().map(|edge| edge as usize)
}
