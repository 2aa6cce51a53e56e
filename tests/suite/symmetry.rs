//! Symmetries: counting them, regular structures that hide them, classes, and folding.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use treeplay::adapters::WithoutHints;
use treeplay::games::{LineGame, Nim, NumberGame};
use treeplay::iso::{self, Classifier, Folded, Meaning};
use treeplay::{Error, Game, Limits, Result, Solver, census};

use crate::common::erased::erase;

/// One player names a vertex, and the other one of its neighbours. Its symmetries are the graph's.
#[derive(Clone, Debug)]
struct Graph(Vec<Vec<usize>>);

impl Game for Graph {
    /// The plies played, and the vertex while it matters.
    type Position = (u8, usize);
    type Move = usize;

    fn start(&self) -> (u8, usize) {
        (0, 0)
    }
    fn moves(&self, &(plies, vertex): &(u8, usize)) -> impl IntoIterator<Item = usize> {
        match plies {
            0 => (0..self.0.len()).collect(),
            1 => self.0[vertex].clone(),
            _ => Vec::new(),
        }
    }
    fn play(&self, &(plies, _): &(u8, usize), &vertex: &usize) -> (u8, usize) {
        (plies + 1, if plies == 0 { vertex } else { 0 })
    }
}

impl Graph {
    fn new(vertices: usize, joined: impl Fn(usize, usize) -> bool) -> Self {
        let neighbours = |a| (0..vertices).filter(|&b| a != b && joined(a, b)).collect();
        Self((0..vertices).map(neighbours).collect())
    }

    fn isolated(vertices: usize) -> Self {
        Self(vec![Vec::new(); vertices])
    }

    fn cycle(length: usize) -> Self {
        let neighbours = |at| vec![(at + 1) % length, (at + length - 1) % length];
        Self((0..length).map(neighbours).collect())
    }

    /// Strongly regular with the same parameters as [`Self::shrikhande`].
    fn rook() -> Self {
        Self::new(16, |a, b| a / 4 == b / 4 || a % 4 == b % 4)
    }

    fn shrikhande() -> Self {
        Self::new(16, |a, b| {
            let step = ((4 + a / 4 - b / 4) % 4, (16 + a - b) % 4);
            matches!(step, (0, 1 | 3) | (1 | 3, 0) | (1, 1) | (3, 3))
        })
    }

    /// The graph of Cai, Fürer and Immerman over a prism with `2 * rungs` corners. Twisting one
    /// edge makes another graph, and nothing short of going all round shows it.
    fn parity_maze(rungs: usize, twisted: bool) -> Self {
        let mut lists = vec![Vec::new(); 14 * rungs];
        for corner in 0..2 * rungs {
            let (ring, at) = (corner / rungs * rungs, corner % rungs);
            let edges = [corner, ring + (at + 1) % rungs, 2 * rungs + at];
            for (index, bits) in [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]
                .iter()
                .enumerate()
            {
                for (edge, bit) in edges.iter().zip(bits) {
                    let twist = usize::from(twisted && corner == 0 && *edge == 0);
                    let (middle, end) = (6 * rungs + 4 * corner + index, 2 * edge + (bit ^ twist));
                    lists[middle].push(end);
                    lists[end].push(middle);
                }
            }
        }
        Self(lists)
    }

    fn union(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut lists = Vec::new();
        for part in parts {
            let offset = lists.len();
            let shift = |list: Vec<usize>| list.iter().map(|it| it + offset).collect();
            lists.extend(part.0.into_iter().map(shift));
        }
        Self(lists)
    }

    fn shuffled(&self) -> Self {
        let mut order = Vec::from_iter(0..self.0.len());
        order.sort_by_key(|&it| (it as u64 + 1).pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut lists = vec![Vec::new(); order.len()];
        for (list, &place) in self.0.iter().zip(&order) {
            lists[place] = list.iter().map(|&it| order[it]).collect();
            lists[place].sort_unstable();
        }
        Self(lists)
    }
}

/// Turns a search that has lost its way into a failure, far beyond the time that any here needs.
fn patience() -> Limits {
    Limits::new().time(Duration::from_secs(20))
}

fn order(game: &impl Game) -> String {
    let symmetries = iso::symmetries_within(game, &patience()).unwrap();
    for generator in symmetries.generators().take(3) {
        assert!(iso::verify(game, game, &generator).unwrap().holds());
    }
    symmetries.count().to_string()
}

/// Each graph is its own shuffled copy, and has the tree of the other but no renaming into it.
fn assert_told_apart(a: &Graph, b: &Graph) {
    for (one, other) in [(a, b), (b, a)] {
        let copy = one.shuffled();
        let same = iso::compare_within(one, &copy, &patience()).unwrap();
        assert!(
            iso::verify(one, &copy, same.renaming().unwrap())
                .unwrap()
                .holds()
        );
        let different = iso::compare_within(other, &copy, &patience()).unwrap();
        assert!(different.renaming().is_none() && different.same_tree());
    }
}

#[test]
fn boards_have_the_symmetries_of_their_lines() -> Result<()> {
    assert_eq!(order(&LineGame::tic_tac_toe()), "8");
    assert_eq!(order(&LineGame::mnk(4, 3, 3)?), "4");
    let fano = (0..7).map(|at| [0, 1, 3].map(|step| (at + step) % 7 + 1));
    assert_eq!(order(&LineGame::new(7, fano)?), "168");
    assert_eq!(order(&erase(Nim::new([2, 3, 2, 2]))), "6");
    assert_eq!(order(&erase(Nim::new([]))), "1");
    Ok(())
}

#[test]
fn claiming_12_points_with_no_lines_has_12_factorial_symmetries() -> Result<()> {
    let symmetries = iso::symmetries(&LineGame::new(12, [[0; 0]; 0])?)?;
    assert_eq!(*symmetries.count(), (1..=12).product::<u64>());
    assert!(symmetries.generators().len() < 12);
    assert_eq!(symmetries.iter().take(100).count(), 100);
    Ok(())
}

#[test]
fn a_position_with_100_000_equal_moves_has_all_their_orders_as_symmetries() -> Result<()> {
    let star = Graph::isolated(100_000);
    let symmetries = iso::symmetries_within(&star, &patience())?;
    // 100,000! has 1,516,705 binary digits, of which the last 99,994 are 0.
    let bytes = symmetries.count().to_le_bytes();
    assert_eq!(bytes.len(), 1_516_705_usize.div_ceil(8));
    assert_eq!(bytes.iter().position(|&byte| byte != 0), Some(99_994 / 8));
    Ok(())
}

#[test]
fn regular_graphs_have_their_known_symmetries() {
    let pairs: Vec<u32> = (0..32_u32).filter(|set| set.count_ones() == 2).collect();
    assert_eq!(
        order(&Graph::new(10, |a, b| pairs[a] & pairs[b] == 0)),
        "120"
    );
    assert_eq!(order(&Graph::rook()), "1152");
    assert_eq!(order(&Graph::shrikhande()), "192");
    let paley = Graph::new(29, |a, b| (1..29).any(|it| (a + it * it) % 29 == b));
    assert_eq!(order(&paley), "406");
    assert_eq!(
        order(&Graph::new(64, |a, b| (a ^ b).count_ones() == 1)),
        "46080"
    );
    assert_eq!(order(&Graph::cycle(10_000).shuffled()), "20000");
    let mixed = Graph::union(
        [Graph::rook, Graph::shrikhande]
            .repeat(2)
            .iter()
            .map(|it| it()),
    );
    assert_eq!(
        order(&mixed.shuffled()),
        (1152_u64 * 192 * 2).pow(2).to_string()
    );
    // The prism's 4 * 20 symmetries, and a flip for each of its 21 independent cycles.
    assert_eq!(
        order(&Graph::parity_maze(20, true).shuffled()),
        (80_u64 << 21).to_string()
    );
}

#[test]
fn graphs_that_refinement_cannot_split_are_told_apart() {
    assert_told_apart(&Graph::rook(), &Graph::shrikhande());
    for length in [3, 5000] {
        let halves = Graph::union([Graph::cycle(length), Graph::cycle(length)]);
        assert_told_apart(&Graph::cycle(2 * length), &halves);
    }
    assert_told_apart(
        &Graph::parity_maze(40, false),
        &Graph::parity_maze(40, true),
    );
}

#[test]
fn a_failure_is_not_repeated_for_every_order_of_other_moves() {
    let among_others = |graph| Graph::union([Graph::isolated(14), graph]);
    assert_told_apart(
        &among_others(Graph::rook()),
        &among_others(Graph::shrikhande()),
    );
    let mixture = |rooks| {
        Graph::union((0..16).map(|it| {
            if it < rooks {
                Graph::rook()
            } else {
                Graph::shrikhande()
            }
        }))
    };
    assert_told_apart(&mixture(8), &mixture(9));
}

#[test]
fn games_of_any_types_are_sorted_into_classes() -> Result<()> {
    let classes = |meaning| -> Result<_> {
        let mut classifier = Classifier::new(meaning);
        for target in [14, 15, 16] {
            classifier.add(&LineGame::sum(9, 3, target)?)?;
        }
        classifier.add(&LineGame::tic_tac_toe())?;
        classifier.add(&erase(Nim::new([1, 1])))?;
        classifier.add(&erase(NumberGame::new(35)?))?;
        for graph in [Graph::rook(), Graph::shrikhande(), Graph::rook().shuffled()] {
            classifier.add(&graph)?;
        }
        Ok(format!("{:?}", classifier.classes()))
    };
    assert_eq!(
        classes(Meaning::Renaming)?,
        "[[0, 2], [1, 3], [4, 5], [6, 8], [7]]"
    );
    assert_eq!(
        classes(Meaning::Tree)?,
        "[[0, 2], [1, 3], [4, 5], [6, 7, 8]]"
    );
    assert_eq!(
        classes(Meaning::Choices)?,
        "[[0, 2], [1, 3], [4, 5, 6, 7, 8]]"
    );
    Ok(())
}

#[test]
fn a_classifier_stays_usable_after_a_game_that_is_too_large() -> Result<()> {
    let mut classifier = Classifier::within(Meaning::Renaming, &Limits::new().memory(1 << 20));
    classifier.add(&erase(Nim::new([2, 3])))?;
    assert!(matches!(
        classifier.add(&LineGame::mnk(5, 5, 4)?),
        Err(Error::Limit(_))
    ));
    classifier.add(&erase(Nim::new([3, 2])))?;
    assert_eq!(classifier.classes(), [[0, 1]]);
    Ok(())
}

#[test]
fn tic_tac_toe_folds_to_765_positions() -> Result<()> {
    let board = LineGame::tic_tac_toe();
    let turn: Vec<_> = (1..).zip([3, 6, 9, 2, 5, 8, 1, 4, 7]).collect();
    let mirror = vec![(1, 3), (3, 1), (4, 6), (6, 4), (7, 9), (9, 7)];
    let numbers = LineGame::fifteen();
    for folded in [
        Folded::new(board.clone())?,
        Folded::new(numbers)?,
        Folded::by_renamings(board.clone(), [turn, mirror])?,
    ]
    .map(erase)
    {
        assert_eq!(census(&folded)?.positions(), 765);
        assert!(iso::compare(&board, &folded)?.same_tree());
    }
    Ok(())
}

#[test]
fn a_game_folds_by_images_of_its_positions() -> Result<()> {
    let nim = Nim::new([4, 4, 4]);
    let orders = [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let images = |heaps: &Vec<u64>| orders.map(|order| order.map(|at| heaps[at]).to_vec());
    assert_eq!(
        census(&erase(Folded::by_images(&nim, images)))?.positions(),
        35
    );
    let without_keys = erase(Folded::by_images(WithoutHints::new(&nim), images));
    assert_eq!(census(&without_keys)?.positions(), 35);
    assert!(iso::compare(&erase(&nim), &without_keys)?.same_tree());
    Ok(())
}

#[test]
fn what_is_no_symmetry_is_refused() {
    let board = LineGame::tic_tac_toe();
    let claims = [
        vec![(1, 2), (2, 1)],
        vec![(1, 3)],
        vec![(1, 10), (10, 1)],
        vec![(1, 3), (3, 1), (3, 3)],
    ];
    for claim in claims {
        let refusal = Folded::by_renamings(board.clone(), [claim]);
        assert!(matches!(refusal, Err(Error::InvalidParameter { .. })));
    }
}

#[test]
fn a_folded_game_is_solved_with_fewer_moves_played() -> Result<()> {
    struct Counted(LineGame, Arc<AtomicU64>);
    type Board = <LineGame as Game>::Position;

    impl Game for Counted {
        type Position = Board;
        type Move = u8;

        fn start(&self) -> Board {
            self.0.start()
        }
        fn moves(&self, position: &Board) -> impl IntoIterator<Item = u8> {
            self.0.moves(position)
        }
        fn play(&self, position: &Board, mv: &u8) -> Board {
            self.1.fetch_add(1, Relaxed);
            self.0.play(position, mv)
        }
        fn ending(&self, position: &Board) -> Option<treeplay::Score> {
            self.0.ending(position)
        }
    }

    let plays = Arc::new(AtomicU64::new(0));
    let game = erase(Counted(LineGame::tic_tac_toe(), plays.clone()));
    let folded = erase(Folded::new(game.clone())?);
    let [plain, quick] = [game, folded].map(|game| {
        plays.store(0, Relaxed);
        let values = Solver::new(&game).move_values(&game.start()).unwrap();
        (format!("{values:?}"), plays.load(Relaxed))
    });
    assert_eq!(plain.0, quick.0);
    assert!(3 * quick.1 < plain.1, "{} against {}", quick.1, plain.1);
    Ok(())
}
