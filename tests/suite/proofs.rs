//! A proof shows the true score, and no bytes show any other.

use std::hash::{Hash, Hasher};

use miniz_oxide::deflate::compress_to_vec_zlib;
use proptest::collection::vec;
use proptest::prelude::*;
use treeplay::games::{ConnectFour, Hex, Kalah, LineGame, Nim, Quixo, Subtraction};
use treeplay::proof::{Following, Proof, check, check_within, prove, prove_with};
use treeplay::strategy::{Strategy as _, audit};
use treeplay::tablebase::{Builder, Consulting, Tablebase};
use treeplay::{
    Bounds, Error, FileFault, Game, Limit, Limits, Player, Result, Score, Solver, Value,
};

use crate::common::erased::{Erased, erase};
use crate::common::random::{TableGame, any_game, rules_of_its_game};
use crate::common::{reference, seeded};

/// The bytes of a proof, by the specification alone.
fn forge(score: i32, choices: &[u8]) -> Vec<u8> {
    let moves = compress_to_vec_zlib(choices, 1);
    [
        &b"treeplay-pf\n\x01\0\0\0"[..],
        &score.to_le_bytes(),
        &moves,
    ]
    .concat()
}

fn true_score(game: &Erased<'_>) -> Score {
    reference::values(game, &game.start())[&game.start()].score()
}

/// A game that claims a score for one position.
struct Misled {
    game: TableGame,
    lie: (usize, i32),
}

impl Game for Misled {
    rules_of_its_game!();

    fn bounds(&self, &position: &usize, _: Value) -> Bounds {
        match self.lie {
            (at, score) if at == position => Bounds::exactly(Value::new(Score::new(score), 3)),
            _ => Bounds::UNKNOWN,
        }
    }
    fn position_name(&self, position: &usize) -> String {
        format!("#{position}")
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_proof_has_the_true_score_and_secures_it_for_either_player(game in any_game(30, true)) {
        let game = &erase(game);
        let (score, bytes) = (true_score(game), prove(game)?.to_bytes());
        prop_assert_eq!(check(game, &bytes), Ok(score));
        let mut proof = Proof::from_bytes(game, &bytes)?;
        for (player, due) in [(Player::First, score), (Player::Second, -score)] {
            prop_assert_eq!(audit(game, &mut proof, player)?.guarantee().score(), due);
            let bound = Following::new(game, &proof, player);
            prop_assert_eq!(reference::values(&bound, &bound.start())[&bound.start()].score(), score);
        }
    }

    #[test]
    fn no_choice_of_moves_proves_a_false_score(game in any_game(6, true), choices in vec(0..2_u8, 8)) {
        let game = &erase(game);
        for (score, count) in (-2..=2).flat_map(|score| (0..=8).map(move |it| (score, it))) {
            if let Ok(score) = check(game, &forge(score, &choices[..count])) {
                prop_assert_eq!(score, true_score(game));
            }
        }
    }

    #[test]
    fn a_proof_for_other_rules_holds_only_if_its_score_does(
        mut game in any_game(16, true),
        changes in vec((0..16_usize, 0..5, 0..16_usize), 8),
    ) {
        let (bytes, count) = (prove(&erase(game.clone()))?.to_bytes(), game.nodes.len());
        for (position, kind, other) in changes {
            let node = &mut game.nodes[position % count];
            match (kind, node.edges.last_mut()) {
                (0, Some(edge)) => edge.target = other % count,
                (1, Some(edge)) => edge.keeps_turn ^= true,
                (2, _) => drop(node.edges.pop()),
                (3, _) => node.edges.reverse(),
                _ => node.ending = Some(other as i32 % 5 - 2),
            }
            let game = &erase(game.clone());
            prop_assert!(check(game, &bytes).map_or(true, |score| score == true_score(game)));
        }
    }

    #[test]
    fn a_wrong_hint_never_gives_a_wrong_proof(game in any_game(12, true), lie in (0..6_usize, -2..=2)) {
        let game = &erase(Misled { game, lie });
        match prove(game) {
            Ok(proof) => prop_assert_eq!(check(game, &proof.to_bytes()), Ok(true_score(game))),
            Err(error) => prop_assert!(matches!(error, Error::WrongHint { .. }), "{}", error),
        }
    }
}

#[test]
fn a_hint_that_changes_the_score_is_traced_to_its_position() {
    // One line of play, which the first player wins.
    let game = TableGame::from_targets(&[&[1], &[2], &[3], &[4], &[5], &[]]);
    for lie in [(0, 0), (1, 1), (2, -1), (3, 0), (4, 2)] {
        let game = game.clone();
        let error = prove(&erase(Misled { game, lie })).unwrap_err().to_string();
        let start = format!("a hint is wrong at or after position #{}:", lie.0);
        assert!(error.starts_with(&start), "{error}");
    }
}

#[test]
fn a_win_must_end_and_a_draw_may_go_round_for_ever() {
    let verdict = |targets: &[&[usize]], score, choices: &[u8]| {
        let game = erase(TableGame::from_targets(targets));
        check(&game, &forge(score, choices)).map_err(|error| error.to_string())
    };
    let dawdling: &[&[usize]] = &[&[1, 2], &[0], &[]];
    assert_eq!(verdict(dawdling, 1, &[1, 0]), Ok(Score::WIN));
    for (score, choices, failure) in [
        (
            1,
            [0, 0],
            "0: the first player is to secure 1, but at ply 2 lets play go round for ever",
        ),
        (
            0,
            [0, 0],
            "2: the second player is to secure 0, but at ply 1 gets -1",
        ),
        (
            1,
            [2, 0],
            "0: the first player is to secure 1, but at ply 0 is given no legal move",
        ),
    ] {
        let error = format!("the proof fails in position {failure}");
        assert_eq!(verdict(dawdling, score, &choices), Err(error));
    }
    assert_eq!(verdict(&[&[1], &[0]], 0, &[0, 0]), Ok(Score::DRAW));
    assert!(verdict(&[&[1], &[0]], -1, &[0, 0]).is_err());
}

#[test]
fn a_proof_of_version_1_still_holds_and_no_damaged_copy_does() {
    let game = &erase(LineGame::fifteen());
    let stored = &include_bytes!("../stored/fifteen.v1.proof")[..];
    assert_eq!(check(game, stored), Ok(Score::DRAW));
    let fault = |bytes: &[u8]| match check(game, bytes) {
        Err(Error::File { fault, .. }) => fault,
        other => panic!("{other:?}"),
    };
    for place in 0..stored.len() {
        fault(&stored[..place]);
        let mut bytes = stored.to_vec();
        bytes[place] ^= 1;
        assert!(check(game, &bytes).is_err(), "byte {place}");
    }
    assert_eq!(fault(b"").to_string(), "it is not a proof");
    let later = fault(b"treeplay-pf\n\x02\0\0\0");
    assert!(matches!(later, FileFault::Version { found: 2, .. }));
    for bytes in [[stored, b"\n"].concat(), forge(i32::MIN, &[])] {
        assert!(matches!(fault(&bytes), FileFault::Damaged { .. }));
    }
}

#[test]
fn the_example_of_the_specification_holds() -> Result<()> {
    let game = erase(Subtraction::new([1, 2], 4)?);
    assert_eq!(check(&game, &forge(1, &[0, 1, 0, 1, 1])), Ok(Score::WIN));
    Ok(())
}

#[test]
fn moves_that_unpack_to_more_than_the_memory_are_refused_as_damage() {
    let (game, limits) = (erase(Nim::new([1])), Limits::new().memory(1 << 17));
    let error = check_within(&game, &forge(1, &vec![0; 1 << 20]), &limits).unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("it goes on after both strategies")
    );
}

/// Take one or two from a heap. All positions hash alike, and every hint panics.
struct Bare(u8);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Colliding(u8);

impl Hash for Colliding {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

macro_rules! forbid {
    ($($hint:ident($($argument:ty),*) -> $output:ty;)+) => {$(
        fn $hint(&self, $(_: $argument),*) -> $output {
            panic!(stringify!($hint))
        }
    )+};
}

impl Game for Bare {
    type Position = Colliding;
    type Move = u8;

    fn start(&self) -> Colliding {
        Colliding(self.0)
    }
    fn moves(&self, heap: &Colliding) -> impl IntoIterator<Item = u8> {
        1..=heap.0.min(2)
    }
    fn play(&self, heap: &Colliding, taken: &u8) -> Colliding {
        Colliding(heap.0 - taken)
    }
    forbid! {
        canonical(&Colliding) -> Option<Colliding>;
        key(&Colliding) -> Option<u128>;
        key_bits() -> u32;
        stage(&Colliding) -> Option<u32>;
        banked(&Colliding) -> Option<(Score, Colliding)>;
        bounds(&Colliding, Value) -> Bounds;
        nimber(&Colliding) -> Option<treeplay::Nimber>;
        move_name(&Colliding, &u8) -> String;
        position_name(&Colliding) -> String;
    }
}

#[test]
fn the_checker_needs_no_hint_and_trusts_no_hash() -> Result<()> {
    let bytes = prove(&erase(Subtraction::new([1, 2], 30)?))?.to_bytes();
    assert_eq!(check(&Bare(30), &bytes), Ok(Score::LOSS));
    assert!(matches!(
        check(&Bare(31), &bytes),
        Err(Error::WrongProof { .. })
    ));
    Ok(())
}

#[test]
fn long_lines_and_many_moves_are_checked_within_limits() -> Result<()> {
    let long = erase(Subtraction::new([1], 100_001)?);
    let bytes = forge(1, &vec![0; 100_001]);
    assert_eq!(check(&long, &bytes), Ok(Score::WIN));
    let refusal = check_within(&long, &bytes, &Limits::new().memory(1 << 20));
    assert_eq!(refusal, Err(Limit::Memory(1 << 20).into()));

    let wide = erase(Subtraction::new(1..=300, 300)?);
    assert_eq!(check(&wide, &prove(&wide)?.to_bytes()), Ok(Score::WIN));
    Ok(())
}

#[test]
fn real_games_get_the_same_proof_with_threads_and_with_a_table() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    for (game, score) in [
        (erase(ConnectFour::new(4, 3)?), 0),
        (erase(Hex::new(3)?), 1),
        (erase(Kalah::new(3, 1)?), 0),
        (erase(Quixo::new(3)?), 1),
    ] {
        let bytes = prove(&game)?.to_bytes();
        assert_eq!(check(&game, &bytes), Ok(Score::new(score)));
        let path = folder.path().join("table");
        Builder::new(&game).build(&path)?;
        let table = Tablebase::open(&game, &path)?;
        let advised = erase(Consulting::new(&game, &table));
        assert!(prove_with(Solver::new(&advised).with_threads(3))?.to_bytes() == bytes);
    }
    Ok(())
}

#[test]
fn a_proof_has_no_move_for_a_position_that_it_never_meets() -> Result<()> {
    let game = erase(TableGame::from_targets(&[&[1], &[], &[1]]));
    let error = prove(&game)?.choices(&game, &game.position(2_usize));
    let error = error.unwrap_err().to_string();
    assert_eq!(error, "invalid position: 2 is not in the proof");
    Ok(())
}
