//! `compare` and its evidence against brute force, on small random games.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use proptest::prelude::*;
use proptest::test_runner::TestRng;
use treeplay::iso::{
    self, Classifier, Difference, Evidence, Folded, Line, Matching, Meaning, Sight, State,
    Verification,
};
use treeplay::{Player, census, solve};

use crate::common;
use crate::common::erased::erase;
use crate::common::random::{Edge, Node, TableGame, any_game};

fn edges(game: &TableGame, node: usize) -> &[Edge] {
    match game.nodes[node].ending {
        Some(_) => &[],
        None => &game.nodes[node].edges,
    }
}

fn score(game: &TableGame, node: usize) -> Option<i32> {
    (game.nodes[node].ending).or(edges(game, node).is_empty().then_some(-1))
}

fn edge(game: &TableGame, node: usize, label: usize) -> Option<&Edge> {
    edges(game, node).iter().find(|edge| edge.label == label)
}

/// The nodes that lines of at most `plies` moves reach.
fn reached(game: &TableGame, plies: usize) -> BTreeSet<usize> {
    let (mut nodes, mut layer) = (BTreeSet::from([0]), vec![0]);
    for _ in 0..plies.min(game.nodes.len()) {
        let next = layer.iter().flat_map(|&node| edges(game, node));
        layer = next
            .map(|edge| edge.target)
            .filter(|&it| nodes.insert(it))
            .collect();
    }
    nodes
}

fn labels(game: &TableGame, within: Option<usize>) -> Vec<usize> {
    let nodes = reached(game, within.map_or(usize::MAX, |plies| plies - 1));
    let edges = nodes.iter().flat_map(|&node| edges(game, node));
    Vec::from_iter(edges.map(|edge| edge.label).collect::<BTreeSet<_>>())
}

/// Shows `visit` every order of the items from `fixed` on.
fn permute(items: &mut [usize], fixed: usize, visit: &mut dyn FnMut(&[usize])) {
    if fixed == items.len() {
        visit(items);
    }
    for other in fixed..items.len() {
        items.swap(fixed, other);
        permute(items, fixed + 1, visit);
        items.swap(fixed, other);
    }
}

/// All renamings of the lines of at most `within` plies, by trying every bijection.
fn all_renamings([a, b]: [&TableGame; 2], within: Option<usize>) -> Vec<BTreeMap<usize, usize>> {
    let (ours, mut theirs) = (labels(a, within), labels(b, within));
    if ours.len() != theirs.len() {
        return Vec::new();
    }
    let fits = |images: &[usize]| {
        let (mut pairs, mut next) = (vec![(0, 0, 0)], 0);
        while let Some(&(here, there, plies)) = pairs.get(next) {
            next += 1;
            if score(a, here) != score(b, there) {
                return false;
            } else if Some(plies) == within {
                continue;
            } else if edges(a, here).len() != edges(b, there).len() {
                return false;
            }
            for mv in edges(a, here) {
                let answer = edge(b, there, images[ours.binary_search(&mv.label).unwrap()]);
                let Some(answer) = answer.filter(|it| it.keeps_turn == mv.keeps_turn) else {
                    return false;
                };
                if !pairs
                    .iter()
                    .any(|it| (it.0, it.1) == (mv.target, answer.target))
                {
                    pairs.push((mv.target, answer.target, plies + 1));
                }
            }
        }
        true
    };
    let mut all = Vec::new();
    permute(&mut theirs, 0, &mut |images| {
        if fits(images) {
            all.push(ours.iter().copied().zip(images.iter().copied()).collect());
        }
    });
    all
}

/// Colours that are equal for the nodes that play alike, `within` so many plies or for ever.
fn colours(games: [&TableGame; 2], meaning: Meaning, within: Option<usize>) -> [Vec<usize>; 2] {
    let mut colours = games.map(|game| vec![0; game.nodes.len()]);
    let mut count = 0;
    for round in 0..=within.unwrap_or(usize::MAX) {
        let mut numbers = BTreeMap::new();
        colours = [0, 1].map(|side| {
            let colour = |node| {
                let option = |edge: &Edge| {
                    let label = (meaning == Meaning::Renaming).then_some(edge.label);
                    (label, edge.keeps_turn, colours[side][edge.target])
                };
                let seen = edges(games[side], node).iter().filter(|_| round > 0);
                let mut options: Vec<_> = seen.map(option).collect();
                options.sort();
                if meaning == Meaning::Choices {
                    options.dedup();
                }
                let (next, signature) = (numbers.len(), (score(games[side], node), options));
                *numbers.entry(signature).or_insert(next)
            };
            (0..games[side].nodes.len()).map(colour).collect()
        });
        // A round that splits no colour is followed by none that does.
        if std::mem::replace(&mut count, numbers.len()) == numbers.len() {
            break;
        }
    }
    colours
}

fn is_same(games: [&TableGame; 2], meaning: Meaning) -> bool {
    if meaning == Meaning::Renaming {
        return !all_renamings(games, None).is_empty();
    }
    let [a, b] = colours(games, meaning, None);
    a[0] == b[0]
}

type Spot = (usize, Player);

fn step((_, player): Spot, edge: &Edge) -> Spot {
    let next = if edge.keeps_turn {
        player
    } else {
        player.opponent()
    };
    (edge.target, next)
}

/// Where the lines of one length end, and how many.
fn ends(game: &TableGame, plies: usize) -> BTreeMap<Spot, u128> {
    (0..plies).fold(BTreeMap::from([((0, Player::First), 1)]), |ends, _| {
        let mut next = BTreeMap::<_, u128>::new();
        for (spot, lines) in ends {
            for edge in edges(game, spot.0) {
                let total = next.entry(step(spot, edge)).or_default();
                *total = total.saturating_add(lines);
            }
        }
        next
    })
}

fn shows(game: &TableGame, (node, player): Spot, sight: Sight) -> bool {
    let fits = match sight.state() {
        State::Over(points) => score(game, node) == Some(points.get()),
        State::Moves(moves) => edges(game, node).len() == moves,
        _ => score(game, node).is_none(),
    };
    fits && player == sight.to_move()
}

/// Checks the fact that a difference states, and that it refutes `meaning`.
fn check_difference(
    games: [&TableGame; 2],
    difference: &Difference<usize, usize>,
    meaning: Meaning,
) {
    let follow = |line: &Line<usize, usize>| {
        let (Line::A(moves) | Line::B(moves)) = line;
        let side = usize::from(matches!(line, Line::B(_)));
        let play = |spot: Spot, &mv| step(spot, edge(games[side], spot.0, mv).unwrap());
        let spot = moves.iter().fold((0, Player::First), play);
        (side, spot, ends(games[1 - side], moves.len()).into_keys())
    };
    let check_counts = |found: [u128; 2], stated: [u128; 2], weakest: Meaning| {
        assert!(found == stated && stated[0] != stated[1], "{found:?}");
        assert!(meaning as usize <= weakest as usize);
    };
    let wide = |counts: &[usize; 2]| counts.map(|count| count as u128);
    match difference {
        Difference::Line { line, sight, .. } => {
            let (side, spot, mut others) = follow(line);
            assert!(shows(games[side], spot, *sight));
            assert!(!others.any(|other| shows(games[1 - side], other, *sight)));
            assert!(meaning != Meaning::Choices || !matches!(sight.state(), State::Moves(_)));
        }
        Difference::Subgame {
            line,
            meaning: shown,
            within,
            ..
        } => {
            let ((side, spot, mut others), colours) =
                (follow(line), colours(games, *shown, *within));
            let own = (colours[side][spot.0], spot.1);
            assert!(!others.any(|other| (colours[1 - side][other.0], other.1) == own));
            assert!(meaning as usize <= *shown as usize);
        }
        Difference::LineCount {
            plies,
            sight,
            counts,
            ..
        } => {
            let count = |game| {
                let ends = ends(game, *plies).into_iter();
                ends.filter(|end| shows(game, end.0, *sight))
                    .map(|end| end.1)
                    .sum()
            };
            let stated = counts.each_ref().map(|it| it.to_u128().unwrap());
            check_counts(games.map(count), stated, Meaning::Tree);
        }
        Difference::MoveCount { within, counts, .. } => {
            let found = games.map(|game| labels(game, *within).len() as u128);
            check_counts(found, wide(counts), Meaning::Renaming);
        }
        Difference::MoveUse {
            ply, lines, counts, ..
        } => {
            let count = |game| {
                let ends = ends(game, ply - 1);
                let uses = |&label: &usize| {
                    let extended = ends
                        .iter()
                        .filter(|end| edge(game, end.0.0, label).is_some());
                    Some(extended.map(|end| end.1).sum::<u128>())
                };
                (labels(game, None)
                    .iter()
                    .filter(|it| uses(it) == lines.to_u128()))
                .count() as u128
            };
            check_counts(games.map(count), wide(counts), Meaning::Renaming);
        }
        Difference::FutureCount { counts, .. } => {
            let colours = colours(games, Meaning::Renaming, None);
            let found = [0, 1].map(|side| {
                let nodes = reached(games[side], usize::MAX).into_iter();
                BTreeSet::from_iter(nodes.map(|node| colours[side][node])).len() as u128
            });
            check_counts(found, wide(counts), Meaning::Renaming);
        }
        Difference::NoRenaming { within, .. } => {
            assert!(all_renamings(games, *within).is_empty() && meaning == Meaning::Renaming);
        }
        other => panic!("no check for {other:?}"),
    }
}

/// Follows a matching through all pairs of positions.
fn check_matching([a, b]: [&TableGame; 2], start: Matching<'_, usize, usize>, meaning: Meaning) {
    let (mut stack, mut seen) = (vec![(0, 0, start)], HashSet::from([(0, 0)]));
    while let Some((here, there, matching)) = stack.pop() {
        assert_eq!(score(a, here), score(b, there));
        let pairs = matching.pairs();
        let (ours, theirs): (HashSet<usize>, HashSet<usize>) =
            pairs.iter().map(|it| (*it.0, *it.1)).unzip();
        assert_eq!(
            (ours.len(), theirs.len()),
            (edges(a, here).len(), edges(b, there).len())
        );
        assert!(meaning == Meaning::Choices || [ours.len(), theirs.len()] == [pairs.len(); 2]);
        for (mv, answer) in pairs {
            let next = matching.after(mv, answer).unwrap();
            let (mv, answer) = (
                edge(a, here, *mv).unwrap(),
                edge(b, there, *answer).unwrap(),
            );
            assert_eq!(mv.keeps_turn, answer.keeps_turn);
            if seen.insert((mv.target, answer.target)) {
                stack.push((mv.target, answer.target, next));
            }
        }
    }
}

/// Checks every verdict and its evidence, and returns the verdicts.
fn check_comparison(a: &TableGame, b: &TableGame) -> [bool; 3] {
    let sameness = iso::compare(a, b).unwrap();
    let expected = all_renamings([a, b], None);
    let found = iso::renamings(a, b).unwrap();
    assert_eq!(*found.count(), expected.len() as u64);
    let mut listed: Vec<_> = found.iter().map(BTreeMap::from_iter).collect();
    listed.sort();
    assert_eq!(
        listed,
        Vec::from_iter(BTreeSet::from_iter(expected.clone()))
    );
    Meaning::ALL.map(|meaning| {
        let holds = match meaning {
            Meaning::Renaming => !expected.is_empty(),
            _ => is_same([a, b], meaning),
        };
        assert_eq!(sameness.holds(meaning), holds, "{meaning:?}");
        match sameness.evidence(meaning) {
            Evidence::Renaming(pairs) => {
                assert!(expected.contains(&pairs.iter().copied().collect()));
            }
            Evidence::Matching(matching) => check_matching([a, b], matching, meaning),
            Evidence::Difference(difference) => check_difference([a, b], difference, meaning),
        }
        holds
    })
}

fn shuffle<T>(items: &mut [T], rng: &mut TestRng) {
    for last in 1..items.len() {
        items.swap(last, rng.random_range(0..=last));
    }
}

fn shuffled_labels(rng: &mut TestRng) -> [usize; 5] {
    let mut images = [0, 1, 2, 3, 4];
    shuffle(&mut images, rng);
    images
}

/// A renaming of the game that lists its moves in another order and stores each position twice.
fn disguised(game: &TableGame, rng: &mut TestRng) -> TableGame {
    let images = shuffled_labels(rng);
    let mut nodes = [&game.nodes[..], &game.nodes[..]].concat();
    for node in &mut nodes {
        for edge in &mut node.edges {
            edge.label = images[edge.label];
            edge.target += game.nodes.len() * rng.random_range(0..2);
        }
        shuffle(&mut node.edges, rng);
        if node.edges.is_empty() && rng.random() {
            node.ending = node.ending.or(Some(-1));
        }
    }
    TableGame { nodes }
}

fn with_one_change(mut game: TableGame, rng: &mut TestRng) -> TableGame {
    let reached = Vec::from_iter(reached(&game, usize::MAX));
    let elsewhere = rng.random_range(0..game.nodes.len());
    let node = &mut game.nodes[reached[rng.random_range(0..reached.len())]];
    let unused = (0..5).find(|&label| node.edges.iter().all(|edge| edge.label != label));
    match (rng.random_range(0..8), &mut node.edges[..], unused) {
        (0, [edge, ..], _) => edge.keeps_turn ^= true,
        (1, [edge, ..], _) => edge.target = elsewhere,
        (2, [_, ..], _) => _ = node.edges.pop(),
        (3, &mut [edge, ..], Some(label)) => node.edges.push(Edge { label, ..edge }),
        (4, [edge, ..], Some(label)) => edge.label = label,
        (5 | 6, [one, other, ..], _) => std::mem::swap(&mut one.label, &mut other.label),
        _ => node.ending = Some(node.ending.unwrap_or(0) + 1),
    }
    game
}

/// Every move permutes the positions, so that counting tells hardly anything apart.
fn regular_game(positions: usize, moves: usize, rng: &mut TestRng) -> TableGame {
    let mut nodes = vec![Node::default(); positions + 1];
    for label in 0..moves {
        let mut targets = Vec::from_iter(0..positions);
        shuffle(&mut targets, rng);
        for (node, target) in nodes.iter_mut().zip(targets) {
            let keeps_turn = false;
            node.edges.push(Edge {
                label,
                target,
                keeps_turn,
            });
        }
    }
    nodes[0].edges.push(Edge {
        label: moves,
        target: positions,
        keeps_turn: false,
    });
    TableGame { nodes }
}

/// A first move, and then one of two others: a directed graph on five moves.
fn graph_game(rng: &mut TestRng) -> TableGame {
    let edge = |label, target| Edge {
        label,
        target,
        keeps_turn: false,
    };
    let mut nodes = vec![Node::default(); 7];
    nodes[0].edges = (0..5).map(|label| edge(label, label + 1)).collect();
    for _ in 0..rng.random_range(1..3) {
        for (node, label) in nodes[1..].iter_mut().zip(shuffled_labels(rng)) {
            node.edges.retain(|edge| edge.label != label);
            node.edges.push(edge(label, 6));
        }
    }
    TableGame { nodes }
}

fn rng() -> impl Strategy<Value = TestRng> {
    Just(()).prop_perturb(|(), rng| rng)
}

proptest! {
    #![proptest_config(common::seeded(400))]

    #[test]
    fn unrelated_games_get_the_verdicts_of_brute_force(a in any_game(4, true), b in any_game(4, true)) {
        check_comparison(&a, &b);
    }

    #[test]
    fn a_shuffled_copy_is_a_renaming(game in any_game(14, true), mut rng in rng()) {
        let (a, b) = (disguised(&game, &mut rng), disguised(&game, &mut rng));
        prop_assert_eq!(check_comparison(&a, &b), [true; 3]);
    }

    #[test]
    fn a_copy_with_one_change_gets_the_verdicts_of_brute_force(game in any_game(14, true), mut rng in rng()) {
        let changed = with_one_change(disguised(&game, &mut rng), &mut rng);
        check_comparison(&game, &changed);
        check_comparison(&changed, &game);
    }

    #[test]
    fn regular_games_get_the_verdicts_of_brute_force(positions in 1..5_usize, moves in 1..5_usize, mut rng in rng()) {
        let [a, b] = [(); 2].map(|()| regular_game(positions, moves, &mut rng));
        let [c, d] = [(); 2].map(|()| graph_game(&mut rng));
        for (one, other) in [(a, b), (c, d)] {
            check_comparison(&one, &other);
            prop_assert!(check_comparison(&one, &disguised(&one, &mut rng))[0]);
        }
    }

    #[test]
    fn the_verifier_accepts_just_the_renamings(game in any_game(8, true), mut rng in rng()) {
        let mut other = disguised(&game, &mut rng);
        if rng.random() {
            other = with_one_change(other, &mut rng);
        }
        let all = all_renamings([&game, &other], None);
        let guess = labels(&game, None).into_iter().zip(shuffled_labels(&mut rng)).collect();
        for claim in all.iter().chain([&guess]) {
            match iso::verify(&game, &other, &Vec::from_iter(claim.clone()))? {
                Verification::Holds => prop_assert!(all.contains(claim)),
                Verification::Fails { line, .. } => {
                    prop_assert!(!all.contains(claim));
                    let renamed = iso::translate(&Vec::from_iter(claim.clone()), &line)?;
                    treeplay::record::play_moves(&game, &0, &line)?;
                    treeplay::record::play_moves(&other, &0, &renamed)?;
                }
            }
        }
    }

    #[test]
    fn games_share_a_class_just_if_they_are_the_same(game in any_game(6, true), mut rng in rng()) {
        let mut games = vec![disguised(&game, &mut rng), graph_game(&mut rng), graph_game(&mut rng)];
        games.extend([(); 2].map(|()| with_one_change(disguised(&game, &mut rng), &mut rng)));
        games.push(game);
        for meaning in Meaning::ALL {
            let mut classifier = Classifier::new(meaning);
            let classes: Vec<_> = games.iter().map(|game| classifier.add(game).unwrap()).collect();
            for (one, other) in (0..games.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
                let same = is_same([&games[one], &games[other]], meaning);
                prop_assert_eq!(classes[one] == classes[other], same);
            }
        }
    }

    #[test]
    fn folding_keeps_the_tree_and_the_best_moves(game in any_game(6, true), mut rng in rng()) {
        for game in [disguised(&game, &mut rng), regular_game(3, 3, &mut rng), graph_game(&mut rng)] {
            let (folded, game) = (erase(Folded::new(game.clone())?), erase(game));
            prop_assert!(iso::compare(&game, &folded)?.same_tree());
            prop_assert!(census(&folded)?.positions() <= census(&game)?.positions());
            let (plain, quick) = (solve(&game)?, solve(&folded)?);
            prop_assert_eq!((plain.value(), plain.best_moves()), (quick.value(), quick.best_moves()));
        }
    }
}
