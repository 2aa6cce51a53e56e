//! Game trees: their sizes, their algebra, and climbing them.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;
use treeplay::adapters::{Choice, Exponential, Product, StartAt, StuckLoses};
use treeplay::games::{ConnectFour, LineGame, Nim, NumberGame, TreeClimbing};
use treeplay::tree::Branch;
use treeplay::{Error, Expr, Game, Limit, Limits, Outcome, Score, Tree, Value, census, solve};

use crate::common;
use crate::common::erased::{Erased, Plain, erase};
use crate::common::random::{TableGame, any_game};
use crate::common::reference::{self, legal_moves};

fn tree_of<G: Game<Position: Plain, Move: Plain> + Sync>(game: &G) -> Tree {
    Tree::of(&erase(game)).unwrap()
}

fn value_of<G: Game<Position: Plain, Move: Plain> + Sync>(game: &G) -> Value {
    solve(&erase(game)).unwrap().value()
}

fn product(a: &Erased<'static>, b: &Erased<'static>) -> Erased<'static> {
    erase(Product::new(a.clone(), b.clone()))
}

fn power(a: &Erased<'static>, b: &Erased<'static>) -> Erased<'static> {
    erase(Exponential::new(a.clone(), b.clone()))
}

/// A text that is equal for isomorphic trees, by plain recursion.
fn spelled<G: Game>(game: &G, position: &G::Position) -> String {
    let branch = |mv: &G::Move| {
        let subtree = spelled(game, &game.play(position, mv));
        format!("{}{subtree}", game.keeps_turn(position, mv))
    };
    let mut branches: Vec<_> = legal_moves(game, position).iter().map(branch).collect();
    branches.sort();
    match branches.is_empty() {
        true => game.ending(position).unwrap_or(Score::LOSS).to_string(),
        false => format!("({})", branches.join(",")),
    }
}

/// Counts down from `from` by any of `1..=most_taken`, or straight to 0 in `jumps` ways.
struct Countdown {
    from: u32,
    most_taken: u32,
    jumps: u32,
}

impl Game for Countdown {
    type Position = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        self.from
    }
    fn moves(&self, &left: &u32) -> impl IntoIterator<Item = u32> {
        let jumps = if left > 0 { self.jumps } else { 0 };
        (1..=left.min(self.most_taken)).chain(left + 1..=left + jumps)
    }
    fn play(&self, left: &u32, &taken: &u32) -> u32 {
        left.saturating_sub(taken)
    }
}

fn countdown(from: u32, most_taken: u32, jumps: u32) -> Tree {
    let game = Countdown {
        from,
        most_taken,
        jumps,
    };
    Tree::of(&game).unwrap()
}

#[test]
fn the_games_of_lines_have_their_known_trees() {
    let known = [
        (LineGame::fifteen(), 549_946, 223),
        (LineGame::tic_tac_toe(), 549_946, 223),
        (LineGame::sum(9, 3, 14).unwrap(), 558_802, 794),
        (LineGame::sum(9, 3, 16).unwrap(), 558_802, 794),
    ];
    let trees = known.map(|(game, nodes, distinct)| {
        let tree = Tree::of(&game).unwrap();
        assert_eq!(tree.nodes(), nodes);
        assert_eq!(tree.distinct_subtrees(), distinct);
        tree
    });
    assert_eq!(trees[0].leaves(), 131_184 + 77_904 + 46_080);
    assert_eq!(trees[0], trees[1]);
    assert_ne!(trees[1], trees[2]);
    assert_eq!(trees[2], trees[3]);

    let tiny = tree_of(&LineGame::mnk(2, 2, 2).unwrap());
    assert_eq!((tiny.nodes(), tiny.leaves()), (41.into(), 24.into()));
    assert_eq!((tiny.height(), tiny.branches().count()), (3, 4));
}

#[test]
fn the_277_million_nodes_of_4_3_3_are_built_in_a_few_megabytes() {
    let game = LineGame::mnk(4, 3, 3).unwrap();
    let tree = Tree::within(&game, &Limits::new().memory(12 << 20)).unwrap();
    assert_eq!(tree.nodes(), 276_911_233);
    assert_eq!(tree.leaves(), 79_797_600 + 56_875_968 + 14_515_200);
    assert_eq!(tree.distinct_subtrees(), 6707);
    let expr = tree.expression();
    assert_eq!(expr.to_string().parse(), Ok(expr));
}

#[test]
fn the_first_player_wins_the_climb_of_tic_tac_toe_with_any_move() {
    let tree = tree_of(&LineGame::tic_tac_toe());
    assert_eq!(tree.expression().at_zero(), 0);
    let solution = solve(&erase(TreeClimbing::new(tree))).unwrap();
    assert_eq!(solution.value(), Value::win_in(9));
    let best = solution.best_moves().iter().map(|mv| *mv.get::<usize>());
    assert!(best.eq(1..=9));
}

#[test]
fn the_number_game_at_12_has_the_tree_that_one_draws_by_hand() {
    let prime = Tree::node([Tree::leaf()]);
    let four = Tree::node([prime.clone(), Tree::leaf()]);
    let six = Tree::node([prime.clone(), prime.clone()]);
    let twelve = tree_of(&NumberGame::new(12).unwrap());
    assert_eq!(twelve, Tree::node([four, six, prime]));
    assert_eq!(twelve, tree_of(&Nim::new([2, 1])));
    assert_eq!(twelve.nodes(), 12);
    assert_eq!(format!("{twelve:?}"), "((L) (L (L)) ((L) (L)))");
}

#[test]
fn equal_options_are_counted_each_time() {
    let path = Tree::node([Tree::node([Tree::leaf()])]);
    assert_ne!(tree_of(&Nim::new([1, 1])), path);
}

#[test]
#[ignore = "slow"]
fn a_game_a_million_moves_deep_needs_no_stack() {
    let path = countdown(1_000_000, 1, 0);
    assert_eq!((path.nodes(), path.height()), (1_000_001.into(), 1_000_000));
    assert_eq!(path.expression().at_zero(), 1);
}

#[test]
fn a_long_path_is_built_compared_printed_solved_and_dropped() {
    let path = |end| (0..100_000).fold(Tree::scored_leaf(end), |rest, _| Tree::node([rest]));
    let by_hand = path(Score::LOSS);
    assert_eq!(by_hand, countdown(100_000, 1, 0));
    assert_ne!(by_hand, path(Score::DRAW));
    assert!(format!("{by_hand:?}").ends_with("((…"));
    assert_eq!(value_of(&by_hand), Value::loss_in(100_000));
    assert_eq!(by_hand.climb_for(Score::WIN), by_hand);
    assert_eq!(
        (by_hand.height(), by_hand.expression().at_zero()),
        (100_000, 1)
    );
}

#[test]
fn a_position_may_have_100_000_moves() {
    let star = countdown(1, 0, 100_000);
    assert_eq!(
        (star.nodes(), star.distinct_subtrees()),
        (100_001.into(), 2)
    );
    assert_eq!(star.expression().to_string(), "x^100000");

    let all_different =
        Tree::node((1..=100_000).map(|points| Tree::scored_leaf(Score::new(points))));
    assert_eq!(tree_of(&all_different), all_different);
    assert_eq!(value_of(&all_different), Value::loss_in(1));
}

#[test]
fn nodes_are_counted_exactly_beyond_128_bits() {
    let game = Countdown {
        from: 3000,
        most_taken: 2,
        jumps: 0,
    };
    let (tree, counts) = (countdown(3000, 2, 0), census(&game).unwrap());
    assert_eq!(tree.nodes().to_u128(), None);
    assert_eq!(tree.nodes().to_string(), counts.nodes().to_string());
    assert_eq!(tree.leaves().to_string(), counts.leaves().to_string());
    assert_eq!(tree, countdown(3000, 2, 0));
}

#[test]
fn a_game_that_is_over_at_the_start_is_a_leaf() {
    assert_eq!(tree_of(&Nim::new([])), Tree::leaf());
    let drawn = tree_of(&Tree::scored_leaf(Score::DRAW));
    assert_eq!(
        (drawn.score(), drawn.nodes()),
        (Some(Score::DRAW), 1.into())
    );
    assert_eq!(drawn.expression(), Expr::one());
}

#[test]
fn positions_with_one_hash_are_still_told_apart() {
    #[derive(Clone, Debug, PartialEq, Eq)]
    struct Colliding(u32);
    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }
    struct Matches;
    impl Game for Matches {
        type Position = Colliding;
        type Move = u32;

        fn start(&self) -> Colliding {
            Colliding(300)
        }
        fn moves(&self, left: &Colliding) -> impl IntoIterator<Item = u32> {
            1..=left.0.min(3)
        }
        fn play(&self, left: &Colliding, taken: &u32) -> Colliding {
            Colliding(left.0 - taken)
        }
    }
    assert_eq!(tree_of(&Matches), countdown(300, 3, 0));
}

#[test]
fn a_game_that_can_repeat_has_no_tree() {
    let error = Tree::of(&TableGame::from_targets(&[&[1], &[1, 2], &[]])).unwrap_err();
    assert!(matches!(&error, Error::EndlessPlay { position, .. } if position == "1"));
}

#[test]
fn a_score_with_no_negative_has_no_tree() {
    let game = Tree::node([Tree::scored_leaf(Score::new(i32::MIN))]);
    assert!(matches!(
        Tree::of(&erase(&game)),
        Err(Error::InvalidScore { .. })
    ));
}

#[test]
fn a_tree_that_is_too_large_ends_in_a_limit() {
    let limits = Limits::new().memory(4 << 20);
    let out_of_memory = Err(Limit::Memory(4 << 20).into());
    assert_eq!(
        Tree::within(&ConnectFour::new(7, 6).unwrap(), &limits),
        out_of_memory
    );

    // Its positions fit, and its subtrees do not.
    let path = Countdown {
        from: 40_000,
        most_taken: 1,
        jumps: 0,
    };
    assert!(treeplay::census_within(&path, &limits).is_ok());
    assert_eq!(Tree::within(&path, &limits), out_of_memory);

    let cancelled = Limits::new().cancel_flag(Arc::new(AtomicBool::new(true)));
    assert_eq!(
        Tree::within(&path, &cancelled),
        Err(Limit::Cancelled.into())
    );
}

#[test]
fn a_tree_counts_against_shared_limits_while_it_lives() {
    let limits = Limits::new().memory(1 << 20).shared();
    let path = Countdown {
        from: 1000,
        most_taken: 1,
        jumps: 0,
    };
    let trees = std::iter::from_fn(|| Tree::within(&path, &limits).ok());
    let trees: Vec<_> = trees.take(100).collect();
    assert!((2..10).contains(&trees.len()), "{}", trees.len());
    drop(trees);
    assert!(Tree::within(&path, &limits).is_ok());
}

#[test]
fn the_shapes_of_up_to_ten_nodes_are_listed_once_each() {
    let known = [0, 1, 1, 2, 4, 9, 20, 48, 115, 286, 719];
    for (nodes, count) in known.into_iter().enumerate() {
        let trees: Vec<_> = Tree::all(nodes).unwrap().collect();
        assert_eq!(trees.len(), count);
        assert!(trees.iter().all(|tree| tree.nodes() == nodes as u64));
        let texts: HashSet<_> = trees
            .iter()
            .map(|tree| tree.expression().to_string())
            .collect();
        assert_eq!(texts.len(), count);
        let parsed = texts
            .iter()
            .map(|text| text.parse::<Expr>().unwrap().tree().clone());
        assert_eq!(parsed.collect::<HashSet<_>>(), HashSet::from_iter(trees));
    }
}

#[test]
fn shapes_are_listed_lazily_up_to_a_stated_size() {
    let path = Tree::all(Tree::MOST_ENUMERATED_NODES)
        .unwrap()
        .next()
        .unwrap();
    assert_eq!(path.height() + 1, Tree::MOST_ENUMERATED_NODES);
    let refused = Tree::all(Tree::MOST_ENUMERATED_NODES + 1);
    assert!(matches!(refused, Err(Error::Limit(Limit::Size { .. }))));
}

#[test]
fn a_player_who_moves_twice_keeps_the_choice_in_the_climb() {
    let pick = Tree::node([Score::WIN, Score::LOSS].map(Tree::scored_leaf));
    let twice = Tree::node([Branch::keeping_turn(Tree::node([Branch::keeping_turn(
        pick,
    )]))]);
    assert_eq!(value_of(&twice), Value::win_in(3));
    assert_eq!(twice.climb_for(Score::WIN).expression().at_zero(), 0);
    assert_eq!(twice.climb_for(Score::new(2)).expression().at_zero(), 1);
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn subtrees_are_equal_exactly_when_they_are_isomorphic(game in any_game(9, false)) {
        let spellings: Vec<_> = (0..game.nodes.len()).map(|at| spelled(&game, &at)).collect();
        let trees: Vec<_> = (0..game.nodes.len()).map(|at| Tree::of(&erase(StartAt::new(&game, at))).unwrap()).collect();
        for (tree, spelling) in trees.iter().zip(&spellings) {
            prop_assert_eq!(&spelled(tree, tree), spelling);
            for (other, other_spelling) in trees.iter().zip(&spellings) {
                prop_assert_eq!(tree == other, spelling == other_spelling);
                prop_assert_eq!(tree.cmp(other), other.cmp(tree).reverse());
            }
        }
        let distinct = spellings.iter().collect::<HashSet<_>>().len();
        prop_assert_eq!(Tree::node(trees).distinct_subtrees(), distinct + 1);
    }

    #[test]
    fn a_tree_has_the_counts_and_the_value_of_its_game(game in any_game(20, false)) {
        let (tree, counts) = (tree_of(&game), census(&game).unwrap());
        prop_assert_eq!(tree.nodes().to_u64(), counts.nodes().to_u64());
        prop_assert_eq!(tree.leaves().to_u64(), counts.leaves().to_u64());
        prop_assert_eq!(value_of(&tree), reference::values(&game, &0)[&0]);
    }

    #[test]
    fn the_expression_at_zero_names_the_winner_of_the_climb(game in any_game(20, false)) {
        let tree = tree_of(&game);
        let climb = value_of(&TreeClimbing::new(tree.clone()));
        prop_assert_eq!(tree.expression().at_zero() == 0, climb.outcome() == Outcome::Win);
        prop_assert_eq!(value_of(&StuckLoses::new(&game)), climb);
        prop_assert_eq!(tree_of(&StuckLoses::new(&game)), tree.shape());
    }

    #[test]
    fn a_climb_tells_whether_the_first_player_can_force_a_score(game in any_game(20, false)) {
        let (tree, score) = (tree_of(&game), value_of(&game).score());
        for goal in (-4..=4).chain([i32::MIN, i32::MAX]).map(Score::new) {
            let climb = tree.climb_for(goal);
            prop_assert_eq!(climb.expression().at_zero() == 0, score >= goal);
            prop_assert_eq!(climb.shape(), climb);
        }
    }

    #[test]
    fn games_trees_and_expressions_have_one_algebra(a in any_game(8, false), b in any_game(8, false)) {
        let [a, b] = [a, b].map(erase);
        let (tree_a, tree_b) = (Tree::of(&a).unwrap(), Tree::of(&b).unwrap());
        let (expr_a, expr_b) = (tree_a.expression(), tree_b.expression());
        let levels = [
            (product(&a, &b), &tree_a * &tree_b, &expr_a * &expr_b),
            (erase(Choice::new(a.clone(), b.clone())), tree_a.choice(&tree_b), expr_a.choice(&expr_b)),
            (power(&a, &b), tree_a.pow(&tree_b), expr_a.pow(&expr_b)),
        ];
        for (played, tree, expr) in levels {
            prop_assert_eq!(&Tree::of(&played).unwrap(), &tree);
            prop_assert_eq!(tree.expression(), expr);
        }
    }

    #[test]
    fn the_two_laws_of_powers_hold_for_games(
        a in any_game(7, false),
        b in any_game(7, false),
        c in any_game(7, false),
    ) {
        let [a, b, c] = [a, b, c].map(erase);
        let powers = product(&power(&a, &c), &power(&b, &c));
        prop_assert_eq!(Tree::of(&powers), Tree::of(&power(&product(&a, &b), &c)));
        let tower = power(&power(&a, &b), &c);
        prop_assert_eq!(Tree::of(&tower), Tree::of(&power(&a, &product(&b, &c))));

        let [a, b, c] = [a, b, c].map(|game| Tree::of(&game).unwrap());
        prop_assert_eq!(a.pow(&c) * b.pow(&c), (&a * &b).pow(&c));
        prop_assert_eq!(a.pow(&b).pow(&c), a.pow(&(&b * &c)));
        prop_assert_eq!(&a * &b, &b * &a);
        prop_assert_eq!((&a * &b) * &c, &a * (&b * &c));
    }
}
