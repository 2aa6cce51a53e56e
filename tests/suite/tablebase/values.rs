//! A table holds what plain analysis finds, whatever the hints, the memory and the threads.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use treeplay::games::{ConnectFour, Dobutsu, Quixo, Subtraction};
use treeplay::graph::ValueTable;
use treeplay::strategy::audit;
use treeplay::tablebase::{Builder, Tablebase};
use treeplay::{Error, Game, Limits, Outcome, Player, Score, Value};

use super::{Maze, Scratch, bytes_of, least_memory, table_of};
use crate::common::erased::erase;
use crate::common::peak::peak_of;
use crate::common::random::{TableGame, any_game};
use crate::common::{reference, seeded};

/// A random game in which every node comes as two positions that play alike.
#[derive(Clone, Debug)]
pub(super) struct Twinned {
    pub(super) game: TableGame,
    pub(super) hints: Hints,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hints {
    /// Keys are multiples of 2 to this power.
    key_shift: u32,
    /// Stages are multiples of this, unless it is 0.
    stage_step: u32,
    has_canonical: bool,
    has_unmoves: bool,
    lie: Option<&'static str>,
}

pub(super) fn hints() -> impl Strategy<Value = Hints> {
    let shifts = prop::sample::select(&[0, 3, 44, 58, 92, 121][..]);
    let steps = prop::sample::select(&[0, 1, 1, 20_000][..]);
    (shifts, steps, any::<[bool; 2]>()).prop_map(
        |(key_shift, stage_step, [has_canonical, has_unmoves])| Hints {
            key_shift,
            stage_step,
            has_canonical,
            has_unmoves,
            lie: None,
        },
    )
}

type Twin = (usize, bool);

impl Twinned {
    fn all(&self) -> impl Iterator<Item = Twin> + use<> {
        (0..self.game.nodes.len()).flat_map(|node| [(node, false), (node, true)])
    }

    /// The nodes that can be reached from this one.
    fn future(&self, node: usize) -> u32 {
        let (mut seen, mut waiting) = (0_u64, vec![node]);
        while let Some(node) = waiting.pop() {
            if seen >> node & 1 == 0 {
                seen |= 1 << node;
                waiting.extend(self.game.nodes[node].edges.iter().map(|edge| edge.target));
            }
        }
        seen.count_ones()
    }
}

impl Game for Twinned {
    type Position = Twin;
    type Move = usize;

    fn start(&self) -> Twin {
        (0, true)
    }
    fn moves(&self, (node, _): &Twin) -> impl IntoIterator<Item = usize> {
        self.game.moves(node)
    }
    fn play(&self, (node, side): &Twin, mv: &usize) -> Twin {
        (self.game.play(node, mv), side ^ (mv % 2 == 1))
    }
    fn ending(&self, (node, _): &Twin) -> Option<Score> {
        self.game.ending(node)
    }
    fn keeps_turn(&self, (node, _): &Twin, mv: &usize) -> bool {
        self.game.keeps_turn(node, mv)
    }
    fn canonical(&self, &(node, _): &Twin) -> Option<Twin> {
        self.hints.has_canonical.then_some((node, false))
    }
    fn key(&self, &(node, side): &Twin) -> Option<u128> {
        Some(((2 * node + usize::from(side)) as u128) << self.hints.key_shift)
    }
    fn position_of(&self, key: u128) -> Option<Twin> {
        let found = self.all().find(|position| self.key(position) == Some(key));
        found.map(|(node, side)| {
            (
                node,
                side ^ (self.hints.lie == Some("position_of") && node == 2),
            )
        })
    }
    fn stage(&self, &(node, _): &Twin) -> Option<u32> {
        let stage = match self.hints.lie {
            Some("stage") => self.future(node),
            _ => 64 - self.future(node),
        };
        (self.hints.stage_step > 0).then_some(stage * self.hints.stage_step)
    }
    fn unmoves(&self, position: &Twin) -> Option<impl IntoIterator<Item = (Twin, usize)>> {
        let moves = |from| {
            reference::legal_moves(self, &from)
                .into_iter()
                .map(move |mv| (from, mv))
        };
        let leads_here = |(from, mv): &(Twin, usize)| {
            self.play(from, mv) == *position && self.stage(from) == self.stage(position)
        };
        let is_silent = self.hints.lie == Some("unmoves");
        let unmoves = self
            .all()
            .flat_map(moves)
            .filter(|it| !is_silent && leads_here(it));
        self.hints.has_unmoves.then(|| Vec::from_iter(unmoves))
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_table_of_a_random_game_has_the_plain_values(game in any_game(48, true), hints in hints()) {
        let game = Twinned { game, hints };
        let (table, values) = (table_of(&game), reference::values(&game, &game.start()));
        for position in game.all() {
            let truth = || reference::values(&game, &position)[&position];
            match (table.value(&position).unwrap(), values.get(&position)) {
                (found, Some(&value)) => prop_assert_eq!(found, Some(value)),
                (Some(value), None) => prop_assert_eq!(value, truth()),
                (None, None) => {}
            }
        }
        let fold = |(position, value)| (game.canonical(position).unwrap_or(*position), value);
        let folded = HashMap::<_, &Value>::from_iter(values.iter().map(fold));
        let count = |outcome| folded.values().filter(|it| it.outcome() == outcome).count() as u64;
        prop_assert_eq!(table.positions(), folded.len() as u64);
        prop_assert_eq!([table.wins(), table.draws()], [Outcome::Win, Outcome::Draw].map(count));
        prop_assert_eq!(table.longest(), folded.values().filter_map(|it| it.plies()).max().unwrap_or(0));
        prop_assert_eq!(
            table.move_values(&game.start()).unwrap(),
            Some(reference::move_values(&game, &values, &game.start()))
        );
        prop_assert_eq!(table.verify(), Ok(()));
    }
}

#[test]
fn a_game_that_outgrows_the_memory_gives_the_same_bytes() {
    let (positions, scratch) = (640_000, Scratch::new());
    let [plain, staged] = [false, true].map(|has_stages| Maze {
        positions,
        has_stages,
    });
    let builder = Builder::new(plain).limits(&least_memory()).threads(1);
    let (result, peak) = peak_of(|| builder.build(&scratch));
    assert_eq!(
        (result, scratch.names()),
        (Ok(()), vec!["game.table".into()])
    );
    assert!(peak <= 16 << 20, "{peak} bytes");

    let (table, values) = (
        Tablebase::open(plain, &scratch).unwrap(),
        ValueTable::of(plain).unwrap(),
    );
    assert_eq!(table.positions(), values.positions());
    assert!(table.draws() > 0 && table.bytes() < 2 * table.positions());
    for position in 0..positions {
        if let Some(value) = values.value(&position) {
            assert_eq!(table.value(&position), Ok(Some(value)));
        }
    }

    let bytes = scratch.bytes();
    Builder::new(staged).threads(3).build(&scratch).unwrap();
    assert!(scratch.bytes() == bytes);
    // It has two ranges of keys, so the second process makes blocks too.
    #[cfg(feature = "cluster")]
    assert!(super::cluster::bytes_by(2, &|| Builder::new(staged).limits(&least_memory())) == bytes);
}

#[test]
fn a_distance_does_not_wrap() {
    let game = Subtraction::new([1], 140_001).unwrap();
    let table = table_of(&game);
    assert_eq!(table.value(&game.start()), Ok(Some(Value::win_in(140_001))));
    assert_eq!(table.longest(), 140_001);
}

#[test]
fn a_table_plays_best_on_any_thread() {
    let game = erase(Quixo::new(3).unwrap());
    let table = table_of(&game);
    let line = || table.principal_line(&game.start()).unwrap().unwrap().len();
    std::thread::scope(|scope| {
        let threads = [scope.spawn(line), scope.spawn(line)];
        assert_eq!(threads.map(|thread| thread.join().unwrap()), [7, 7]);
    });
    let guarantee = audit(&game, &mut &table, Player::First)
        .unwrap()
        .guarantee();
    assert_eq!(guarantee, Value::win_in(7));
}

#[test]
fn a_table_of_endings_holds_what_its_roots_lead_to() {
    let (game, scratch) = (Subtraction::new([1, 2], 100).unwrap(), Scratch::new());
    let after = |moves: usize| (0..moves).fold(game.start(), |at, _| game.play(&at, &2));
    for (roots, positions) in [
        (vec![after(45), after(47)], 11),
        (vec![after(50)], 1),
        (vec![], 0),
    ] {
        Builder::new(&game).roots(roots).build(&scratch).unwrap();
        let table = Tablebase::open(&game, &scratch).unwrap();
        assert_eq!((table.positions(), table.verify()), (positions, Ok(())));
        assert_eq!(table.value(&game.start()), Ok(None));
        assert_eq!(table.best_moves(&game.start()), Ok(None));
    }
}

/// Connect Four hands dead stones to the player to move, so it has several forms for some positions.
#[test]
fn a_canonical_form_leaves_no_reachable_position_without_a_value() {
    for (columns, rows) in [(4, 3), (3, 5), (5, 2), (4, 4)] {
        let game = ConnectFour::new(columns, rows).unwrap();
        let (table, values) = (table_of(&game), ValueTable::of(&game).unwrap());
        let (mut seen, mut waiting) = (HashSet::new(), vec![game.start()]);
        while let Some(position) = waiting.pop() {
            assert_eq!(table.value(&position), Ok(values.value(&position)));
            let moves = reference::legal_moves(&game, &position).into_iter();
            waiting.extend(
                moves
                    .map(|mv| game.play(&position, &mv))
                    .filter(|&it| seen.insert(it)),
            );
        }
    }
}

/// A heap that is marked if its last move took two. That matters to nothing.
struct Marked;

impl Game for Marked {
    type Position = (u32, bool);
    type Move = u32;

    fn start(&self) -> (u32, bool) {
        (2000, false)
    }
    fn moves(&self, &(heap, _): &(u32, bool)) -> impl IntoIterator<Item = u32> {
        1..=heap.min(if heap == 10 { 2 } else { 1 })
    }
    fn play(&self, &(heap, is_marked): &(u32, bool), &taken: &u32) -> (u32, bool) {
        (heap - taken, taken == 2 || is_marked && heap > 5)
    }
    /// Only one mark is wiped, far from the start.
    fn canonical(&self, &(heap, _): &(u32, bool)) -> Option<(u32, bool)> {
        (heap == 8).then_some((8, false))
    }
    fn key(&self, &(heap, is_marked): &(u32, bool)) -> Option<u128> {
        Some(2 * u128::from(heap) + u128::from(is_marked))
    }
    fn position_of(&self, key: u128) -> Option<(u32, bool)> {
        Some(((key / 2).try_into().ok()?, key % 2 == 1))
    }
}

#[test]
fn a_probe_looks_across_a_small_gap() {
    let table = table_of(&Marked);
    assert_eq!(table.positions(), 2001);
    assert_eq!(table.value(&(7, true)), Ok(Some(Value::win_in(7))));
}

fn liar(lie: &'static str) -> Twinned {
    let hints = Hints {
        stage_step: u32::from(lie == "stage"),
        has_unmoves: lie == "unmoves",
        lie: Some(lie),
        ..Hints::default()
    };
    let game = TableGame::from_targets(&[&[1], &[2], &[3], &[]]);
    Twinned { game, hints }
}

#[test]
fn a_missing_or_lying_hint_is_named_and_leaves_no_file() {
    let scratch = Scratch::new();
    let error = Builder::new(erase(liar("").game))
        .build(&scratch)
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "a tablebase needs the hint `key`, which this game does not give"
    );
    for lie in ["position_of", "stage"] {
        let error = Builder::new(&liar(lie)).build(&scratch).unwrap_err();
        assert!(
            matches!(error, Error::BrokenLaw { method, .. } if method == lie),
            "{error}"
        );
    }
    assert_eq!(scratch.names(), [""; 0]);
}

#[test]
fn verifying_finds_what_a_lying_hint_got_wrong() {
    let game = liar("unmoves");
    assert_eq!(
        Tablebase::from_bytes(&game, bytes_of(&game))
            .unwrap()
            .verify()
            .unwrap_err()
            .to_string(),
        "position (2, true) is wrong: it is stored as a draw, and its moves make it a win in 1"
    );
}

fn large_table<G: Game + Sync>(game: &G, expected: Value) -> (Scratch, Tablebase<&G>) {
    let scratch = Scratch::new();
    Builder::new(game)
        .limits(&Limits::new().memory(1 << 30))
        .build(&scratch)
        .unwrap();
    let table = Tablebase::open(game, &scratch).unwrap();
    assert_eq!(table.value(&game.start()), Ok(Some(expected)));
    (scratch, table)
}

#[test]
#[ignore = "slow"]
fn large_quixo_is_a_win_in_21() {
    let game = Quixo::new(4).unwrap();
    assert_eq!(large_table(&game, Value::win_in(21)).1.verify(), Ok(()));
}

/// The figures are Tanaka's (2009), less the ply that takes the lion.
#[test]
#[ignore = "slow"]
fn large_dobutsu_has_the_known_counts() {
    let game = Dobutsu::new();
    let (_scratch, table) = large_table(&game, Value::loss_in(77));
    assert_eq!(
        [
            table.positions(),
            table.wins(),
            table.losses(),
            table.draws()
        ],
        [246_803_167, 196_773_087, 47_347_380, 2_682_700]
    );
    assert_eq!(table.longest(), 172);
}
