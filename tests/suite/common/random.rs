//! Games given by a table of positions, and random ones among them.

use proptest::prelude::*;
use treeplay::{Game, Score};

/// A game whose positions are indices into `nodes`. Play starts at 0.
#[derive(Clone, Debug)]
pub struct TableGame {
    pub nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub ending: Option<i32>,
    pub edges: Vec<Edge>,
}

/// A move is its `label`, which differs from the others of its position.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub label: usize,
    pub target: usize,
    pub keeps_turn: bool,
}

impl TableGame {
    /// A game with no endings or extra turns, from the targets of each position's moves.
    pub fn from_targets(targets: &[&[usize]]) -> Self {
        let edge = |(label, target)| Edge {
            label,
            target,
            keeps_turn: false,
        };
        let node = |targets: &&[usize]| Node {
            ending: None,
            edges: targets.iter().copied().enumerate().map(edge).collect(),
        };
        Self {
            nodes: targets.iter().map(node).collect(),
        }
    }

    fn edge(&self, position: usize, label: usize) -> &Edge {
        self.nodes[position]
            .edges
            .iter()
            .find(|edge| edge.label == label)
            .expect("a legal move")
    }
}

impl Game for TableGame {
    type Position = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }
    fn moves(&self, &position: &usize) -> impl IntoIterator<Item = usize> {
        assert!(
            self.nodes[position].ending.is_none(),
            "`moves` was called on an ending"
        );
        self.nodes[position].edges.iter().map(|edge| edge.label)
    }
    fn play(&self, &position: &usize, &label: &usize) -> usize {
        self.edge(position, label).target
    }
    fn ending(&self, &position: &usize) -> Option<Score> {
        self.nodes[position].ending.map(Score::new)
    }
    fn keeps_turn(&self, &position: &usize, &label: &usize) -> bool {
        self.edge(position, label).keeps_turn
    }
}

/// What a random game may have. With nothing, the stuck player loses and that is all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    /// Wins, draws and losses by rule.
    pub endings: bool,
    pub points: bool,
    pub extra_turns: bool,
    pub cycles: bool,
}

/// A random game of at most `most_positions` positions, each with up to four moves.
pub fn game(most_positions: usize, features: Features) -> impl Strategy<Value = TableGame> {
    let size: i32 = if features.points { 4 } else { 1 };
    let edge = (
        0..1000_usize,
        prop::bool::weighted(0.25),
        prop::bool::weighted(0.2),
    );
    let node = (
        prop::option::weighted(0.25, -size..=size),
        prop::collection::vec(edge, 0..=4),
    );
    prop::collection::vec(node, 1..=most_positions).prop_map(move |drafts| {
        let count = drafts.len();
        let mut nodes = vec![Node::default(); count];
        for (index, (ending, edges)) in drafts.into_iter().enumerate() {
            let node = &mut nodes[index];
            node.ending = ending.filter(|_| features.endings || features.points);
            if node.ending.is_some() {
                continue;
            }
            for (label, (choice, again, anywhere)) in edges.into_iter().enumerate() {
                // Short steps make long games.
                let target = match (count - index - 1).min(6) {
                    _ if anywhere && features.cycles => choice % count,
                    0 => continue,
                    reach => index + 1 + choice % reach,
                };
                let keeps_turn = again && features.extra_turns;
                node.edges.push(Edge {
                    label,
                    target,
                    keeps_turn,
                });
            }
        }
        TableGame { nodes }
    })
}

/// A random game with a random set of features, cycles only if `cycles` allows them.
pub fn any_game(most_positions: usize, cycles: bool) -> impl Strategy<Value = TableGame> {
    any::<[bool; 4]>().prop_flat_map(move |[endings, points, extra_turns, repeats]| {
        let cycles = cycles && repeats;
        game(
            most_positions,
            Features {
                endings,
                points,
                extra_turns,
                cycles,
            },
        )
    })
}

/// The plain rules of a type that adds hints to the [`TableGame`] in its field `game`.
macro_rules! rules_of_its_game {
    () => {
        type Position = usize;
        type Move = usize;

        fn start(&self) -> usize {
            0
        }
        fn moves(&self, position: &usize) -> impl IntoIterator<Item = usize> {
            self.game.moves(position)
        }
        fn play(&self, position: &usize, mv: &usize) -> usize {
            self.game.play(position, mv)
        }
        fn ending(&self, position: &usize) -> Option<treeplay::Score> {
            self.game.ending(position)
        }
        fn keeps_turn(&self, position: &usize, mv: &usize) -> bool {
            self.game.keeps_turn(position, mv)
        }
    };
}
pub(crate) use rules_of_its_game;
