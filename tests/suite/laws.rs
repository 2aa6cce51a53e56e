//! The law checker passes honest games, and names the position in which each kind of lie shows.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use proptest::prelude::*;
use treeplay::games::{ConnectFour, LineGame, Nim, NumberGame};
use treeplay::{Bounds, Error, Game, Limit, Limits, Nimber, Score, Value, census_within, laws};

use crate::common;
use crate::common::erased::erase;
use crate::common::peak::peak_of;
use crate::common::random::{TableGame, any_game, rules_of_its_game};
use crate::common::reference::{self, legal_moves};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lie {
    None,
    StartChanges,
    MovesChange,
    MovesChangeLate,
    MovesRepeat,
    MovesNeverEnd,
    PlayChanges,
    EndingChanges,
    TurnChanges,
    ScoreHasNoNegative,
    CanonicalHasOtherValue,
    CanonicalHasOtherChoices,
    KeyCollides,
    KeyIsMissing,
    KeyIsTooLong,
    KeyChanges,
    KeyOfCanonicalCollides,
    KeyBitsAreTooMany,
    LowerBound,
    UpperBound,
    ShortlistIsIllegal,
    ShortlistIsEmpty,
    ShortlistGivesUp,
    ShortlistNeverEnds,
    SplitDropsAPart,
    SplitKeepsOnlyTheNimber,
    NimberDespiteADraw,
    NimberDespiteAnExtraTurn,
    Nimber,
    MoveNamesRepeat,
    MoveNameIsLong,
    PositionNameHasTwoLines,
}

type Heaps = [u8; 2];

/// Nim on two heaps, with every hint. It lies in one position.
struct Liar {
    lie: Lie,
    calls: Cell<u32>,
}

const START: Heaps = [2, 3];
const PLACE: Heaps = [2, 2];

impl Liar {
    fn new(lie: Lie) -> Self {
        let calls = Cell::new(0);
        Self { lie, calls }
    }

    fn tells(&self, lie: Lie, position: &Heaps) -> bool {
        self.lie == lie && *position == PLACE
    }

    fn call(&self) -> u32 {
        self.calls.replace(self.calls.get() + 1)
    }

    /// True on every second call.
    fn wavers(&self, lie: Lie, position: &Heaps) -> bool {
        self.tells(lie, position) && self.call() % 2 == 1
    }
}

impl Game for Liar {
    type Position = Heaps;
    /// The position that it leads to.
    type Move = Heaps;

    fn start(&self) -> Heaps {
        [2, 3 - u8::from(self.wavers(Lie::StartChanges, &PLACE))]
    }
    fn moves(&self, at @ &[a, b]: &Heaps) -> impl IntoIterator<Item = Heaps> {
        let is_late = self.tells(Lie::MovesChangeLate, at) && self.calls.get() > 0;
        let changes = is_late || self.tells(Lie::MovesChange, at) && self.call() % 4 < 2;
        let repeats = match self.lie {
            Lie::MovesRepeat if *at == PLACE => 1,
            Lie::MovesNeverEnd if *at == PLACE => usize::MAX,
            _ => 0,
        };
        let moves = (0..a)
            .map(move |a| [a, b])
            .chain((0..b).map(move |b| [a, b]));
        (moves.skip(changes.into())).chain(std::iter::repeat_n([0, b], repeats))
    }
    fn play(&self, at: &Heaps, mv: &Heaps) -> Heaps {
        if self.wavers(Lie::PlayChanges, at) {
            [0, 0]
        } else {
            *mv
        }
    }
    fn ending(&self, at: &Heaps) -> Option<Score> {
        match self.lie {
            _ if self.wavers(Lie::EndingChanges, at) => Some(Score::LOSS),
            Lie::ScoreHasNoNegative if *at == PLACE => Some(Score::new(i32::MIN)),
            Lie::NimberDespiteADraw if *at == PLACE => Some(Score::DRAW),
            _ => None,
        }
    }
    fn keeps_turn(&self, at: &Heaps, _: &Heaps) -> bool {
        self.wavers(Lie::TurnChanges, at) || self.tells(Lie::NimberDespiteAnExtraTurn, at)
    }
    fn canonical(&self, at @ &[a, b]: &Heaps) -> Option<Heaps> {
        match self.lie {
            Lie::CanonicalHasOtherValue if *at == PLACE => Some([1, 2]),
            Lie::CanonicalHasOtherChoices if *at == [0, 3] => Some([0, 2]),
            Lie::NimberDespiteADraw | Lie::NimberDespiteAnExtraTurn => None,
            _ => (a < b).then_some([b, a]),
        }
    }
    fn key(&self, at @ &[a, b]: &Heaps) -> Option<u128> {
        match self.lie {
            _ if self.wavers(Lie::KeyChanges, at) => Some(15),
            Lie::KeyCollides if *at == PLACE => Some(11),
            Lie::KeyIsMissing if *at == PLACE => None,
            Lie::KeyIsTooLong if *at == PLACE => Some(16),
            Lie::KeyOfCanonicalCollides if *at == [3, 2] => Some(11),
            _ => Some((4 * a + b).into()),
        }
    }
    fn key_bits(&self) -> u32 {
        if self.lie == Lie::KeyBitsAreTooMany {
            129
        } else {
            4
        }
    }
    fn bounds(&self, at: &Heaps, _: Value) -> Bounds {
        match self.lie {
            Lie::None if *at == PLACE => Bounds::exactly(Value::loss_in(4)),
            Lie::LowerBound if *at == PLACE => Bounds::UNKNOWN.at_least(Value::loss_in(5)),
            Lie::UpperBound if *at == PLACE => Bounds::UNKNOWN.at_most(Value::loss_in(3)),
            _ => Bounds::UNKNOWN,
        }
    }
    fn shortlist(&self, at: &Heaps) -> Option<impl IntoIterator<Item = Heaps>> {
        let (mv, times) = match self.lie {
            _ if *at != PLACE => return None,
            Lie::None => ([1, 2], 1),
            Lie::ShortlistIsIllegal => ([1, 1], 1),
            Lie::ShortlistIsEmpty => ([1, 2], 0),
            Lie::ShortlistGivesUp => ([0, 2], 1),
            Lie::ShortlistNeverEnds => ([1, 2], usize::MAX),
            _ => return None,
        };
        Some(std::iter::repeat_n(mv, times))
    }
    fn split(&self, at @ &[a, b]: &Heaps) -> Option<impl IntoIterator<Item = Heaps>> {
        match self.lie {
            Lie::SplitDropsAPart if *at == PLACE => Some(vec![[a, 0]]),
            Lie::SplitKeepsOnlyTheNimber if *at == PLACE => Some(vec![]),
            _ => (*at != START).then(|| vec![[a, 0], [b, 0]]),
        }
    }
    fn nimber(&self, at @ &[a, b]: &Heaps) -> Option<Nimber> {
        let nimber = a ^ b ^ u8::from(self.tells(Lie::Nimber, at));
        (*at != START).then(|| Nimber::new(nimber.into()))
    }
    fn move_name(&self, at: &Heaps, &[a, b]: &Heaps) -> String {
        if self.tells(Lie::MovesChangeLate, at) {
            self.call();
        }
        match self.lie {
            Lie::MoveNamesRepeat if *at == PLACE => (a + b).to_string(),
            Lie::MoveNameIsLong if *at == PLACE => format!("{a}{b}"),
            _ => format!("{:x}", 4 * a + b),
        }
    }
    fn has_one_letter_moves(&self) -> bool {
        true
    }
    fn position_name(&self, at @ [a, b]: &Heaps) -> String {
        let gap = if self.tells(Lie::PositionNameHasTwoLines, at) {
            '\n'
        } else {
            '+'
        };
        format!("{a}{gap}{b}")
    }
}

/// The method and the position that an error blames, and its reason.
pub fn blame<T: std::fmt::Debug>(result: Result<T, Error>) -> (&'static str, String, String) {
    match result {
        Err(Error::BrokenLaw {
            method,
            position,
            reason,
            ..
        }) => (method, position, reason),
        other => panic!("no law is broken: {other:?}"),
    }
}

#[test]
fn an_honest_game_passes_with_all_its_hints_tested() {
    let report = laws::check(&Liar::new(Lie::None)).unwrap();
    let hints = ["bounds", "canonical", "key", "nimber", "shortlist", "split"];
    assert_eq!(report.hints(), hints);
    // Twelve can be reached, and the hints bring in three more.
    assert_eq!(report.positions(), 15);
}

#[test]
fn each_lie_is_blamed_on_its_method_and_its_position() {
    let cases = [
        (Lie::StartChanges, "start", "2+3", "changes"),
        (Lie::MovesChange, "moves", "2+2", "changes"),
        (Lie::MovesChangeLate, "moves", "2+2", "changes"),
        (Lie::MovesRepeat, "moves", "2+2", "[0, 2] twice"),
        (Lie::MovesNeverEnd, "moves", "2+2", "has not ended"),
        (Lie::PlayChanges, "play", "2+2", "changes"),
        (Lie::EndingChanges, "ending", "2+2", "changes"),
        (Lie::TurnChanges, "keeps_turn", "2+2", "changes"),
        (
            Lie::CanonicalHasOtherValue,
            "canonical",
            "2+2",
            "1+2 is a win in 3",
        ),
        (
            Lie::CanonicalHasOtherChoices,
            "canonical",
            "0+3",
            "same choices",
        ),
        (Lie::KeyCollides, "key", "2+2", "2+3 has the same key"),
        (Lie::KeyIsMissing, "key", "2+2", "no key"),
        (Lie::KeyIsTooLong, "key", "2+2", "not below 2^4"),
        (Lie::KeyChanges, "key", "2+2", "changes"),
        (
            Lie::KeyOfCanonicalCollides,
            "key",
            "3+2",
            "2+3 has the same key",
        ),
        (Lie::KeyBitsAreTooMany, "key_bits", "2+3", "not 129"),
        (Lie::LowerBound, "bounds", "2+2", "at least a loss in 5"),
        (Lie::UpperBound, "bounds", "2+2", "at most a loss in 3"),
        (
            Lie::ShortlistIsIllegal,
            "shortlist",
            "2+2",
            "illegal move [1, 1]",
        ),
        (
            Lie::ShortlistIsEmpty,
            "shortlist",
            "2+2",
            "lacks a best move",
        ),
        (
            Lie::ShortlistGivesUp,
            "shortlist",
            "2+2",
            "[1, 2] (loss in 4)",
        ),
        (Lie::ShortlistNeverEnds, "shortlist", "2+2", "has not ended"),
        (Lie::SplitDropsAPart, "split", "2+2", "add up to *2"),
        (Lie::SplitKeepsOnlyTheNimber, "split", "2+2", "same choices"),
        (Lie::NimberDespiteADraw, "nimber", "2+2", "a draw"),
        (
            Lie::NimberDespiteAnExtraTurn,
            "nimber",
            "2+2",
            "an extra turn",
        ),
        (Lie::Nimber, "nimber", "2+2", "the nimber is 0"),
        (Lie::MoveNamesRepeat, "move_name", "2+2", "named \"2\""),
        (Lie::MoveNameIsLong, "has_one_letter_moves", "2+2", "\"02\""),
        (
            Lie::PositionNameHasTwoLines,
            "position_name",
            "2\\n2",
            "one line",
        ),
    ];
    for (lie, method, position, reason) in cases {
        let found = blame(laws::check(&Liar::new(lie)));
        assert_eq!((found.0, &*found.1), (method, position), "{lie:?}");
        assert!(found.2.contains(reason), "{lie:?}: {}", found.2);
    }
    for (lie, method, ..) in &cases[8..] {
        let found = blame(laws::sample(&Liar::new(*lie), 6, 0));
        assert_eq!(found.0, *method, "{lie:?}");
    }
    let error = laws::check(&Liar::new(Lie::ScoreHasNoNegative)).unwrap_err();
    assert!(matches!(error, Error::InvalidScore { position, .. } if position == "2+2"));
}

#[test]
fn a_lie_gets_at_worst_an_error_from_a_census() {
    let limits = Limits::new().memory(1 << 20);
    let counts = |lie| census_within(&Liar::new(lie), &limits).map(|counts| counts.positions());
    assert_eq!(counts(Lie::MovesRepeat), Ok(12));
    assert_eq!(
        counts(Lie::MovesNeverEnd),
        Err(Limit::Memory(1 << 20).into())
    );
    assert_eq!(blame(counts(Lie::KeyIsMissing)).1, "2+2");
}

/// A game with one move in each position, until `ends` says otherwise.
struct Track<P> {
    start: P,
    next: fn(&P) -> P,
    ends: fn(&P) -> bool,
}

impl<P: Clone + Eq + Hash + std::fmt::Debug> Game for Track<P> {
    type Position = P;
    type Move = ();

    fn start(&self) -> P {
        self.start.clone()
    }
    fn moves(&self, position: &P) -> impl IntoIterator<Item = ()> {
        (!(self.ends)(position)).then_some(())
    }
    fn play(&self, position: &P, _: &()) -> P {
        (self.next)(position)
    }
}

#[test]
fn play_that_never_ends_or_repeats_is_named_before_it_fills_the_memory() {
    let limits = Limits::new().memory(8 << 20);
    let counter = Track {
        start: 0_u64,
        next: |n| n + 1,
        ends: |_| false,
    };
    let (method, position, _) = blame(laws::check_within(&counter, &limits));
    assert_eq!((method, position), ("moves", laws::MOST_PLIES.to_string()));

    let next = |past: &Vec<u8>| [past, &[0; 64][..]].concat();
    let history = Track {
        start: Vec::new(),
        next,
        ends: |_| false,
    };
    assert!(
        blame(laws::sample_within(&erase(history), 1, 0, &limits))
            .2
            .contains("no sign of ending")
    );
}

#[test]
fn long_play_and_endless_repetition_are_lawful() {
    let path = Track {
        start: 0_u64,
        next: |n| n + 1,
        ends: |&n| n == 100_000,
    };
    let ring = Track {
        start: 0_u64,
        next: |n| (n + 1) % 5000,
        ends: |_| false,
    };
    assert_eq!(laws::check(&path).unwrap().positions(), 100_001);
    assert_eq!(laws::check(&ring).unwrap().positions(), 5000);
    let report = laws::sample(&path, 1, 0).unwrap();
    assert_eq!((report.positions(), report.solved()), (100_001, 257));
}

/// A side to move and a clock. `Eq` overlooks the clock, and so does `Hash` unless `HASHED`.
#[derive(Clone, Debug)]
struct Clocked<const HASHED: bool>(bool, u32);

impl<const HASHED: bool> PartialEq for Clocked<HASHED> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<const HASHED: bool> Eq for Clocked<HASHED> {}

impl<const HASHED: bool> Hash for Clocked<HASHED> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0, HASHED.then_some(self.1)).hash(state);
    }
}

#[test]
fn equal_positions_must_have_the_same_future_and_hash() {
    for ends in [
        |at: &Clocked<false>| at.1 == 2,
        |at: &Clocked<false>| at.1 == 100,
    ] {
        let game = Track {
            start: Clocked(true, 0),
            next: |at| Clocked(!at.0, at.1 + 1),
            ends,
        };
        assert_eq!(blame(laws::check(&erase(game))).0, "eq");
    }
    thread_local!(static CLOCK: Cell<u32> = const { Cell::new(0) });
    let game = Track {
        start: Clocked::<true>(true, 0),
        next: |_| Clocked(false, CLOCK.replace(CLOCK.get() + 1)),
        ends: |at| !at.0,
    };
    assert_eq!(blame(laws::check(&erase(game))).0, "hash");
}

/// A game that names a canonical position for its start, or parts of it.
struct Claim {
    game: TableGame,
    canonical: Option<usize>,
    parts: Option<Vec<usize>>,
}

impl Game for Claim {
    rules_of_its_game!();

    fn canonical(&self, position: &usize) -> Option<usize> {
        self.canonical.filter(|_| *position == 0)
    }
    fn split(&self, position: &usize) -> Option<impl IntoIterator<Item = usize>> {
        self.parts.clone().filter(|_| *position == 0)
    }
}

/// Strikes out pairs of positions until those that are left can answer each other's moves.
fn offer_the_same_choices(game: &TableGame, a: usize, b: usize) -> bool {
    let count = game.nodes.len();
    let result = |at| {
        let is_over = legal_moves(game, &at).is_empty();
        is_over.then(|| game.ending(&at).unwrap_or(Score::LOSS))
    };
    let pairs = (0..count * count).map(|pair| (pair / count, pair % count));
    let mut alike: Vec<_> = pairs.filter(|&(a, b)| result(a) == result(b)).collect();
    loop {
        let before = alike.clone();
        let answers = |a: usize, b: usize| {
            game.nodes[a].edges.iter().all(|x| {
                let mut others = game.nodes[b].edges.iter();
                others
                    .any(|y| x.keeps_turn == y.keeps_turn && before.contains(&(x.target, y.target)))
            })
        };
        alike.retain(|&(a, b)| answers(a, b) && answers(b, a));
        if alike == before {
            return alike.contains(&(a, b));
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn a_canonical_position_passes_exactly_if_it_offers_the_same_choices(
        mut game in any_game(7, true), change in any::<[u8; 2]>(),
    ) {
        // A copy of the game, in which one move may lead elsewhere.
        let count = game.nodes.len();
        game.nodes.extend_from_within(..);
        for edge in game.nodes[count..].iter_mut().flat_map(|node| &mut node.edges) {
            edge.target += count;
        }
        let [node, target] = change.map(usize::from);
        if let Some(edge) = game.nodes[count + node % count].edges.first_mut() {
            edge.target = target % (2 * count);
        }
        let is_honest = offer_the_same_choices(&game, 0, count);
        let result = laws::check(&erase(Claim { game, canonical: Some(count), parts: None }));
        prop_assert_eq!(result.is_ok(), is_honest);
    }

    #[test]
    fn a_game_with_no_hints_breaks_no_law(game in any_game(30, true)) {
        let report = laws::check(&erase(&game)).unwrap();
        prop_assert_eq!(report.positions(), reference::values(&game, &0).len() as u64);
        prop_assert!(report.hints().is_empty());
    }
}

#[test]
fn a_split_promises_that_the_stuck_player_loses_and_nothing_else_happens() {
    let obstacle = |last: &[usize], ending| {
        let mut game = TableGame::from_targets(&[&[1], last]);
        game.nodes[1].ending = ending;
        let (canonical, parts) = (None, Some(vec![0]));
        let claim = Claim {
            game,
            canonical,
            parts,
        };
        blame(laws::check(&erase(claim))).2
    };
    assert!(obstacle(&[0], None).ends_with("a position that repeats"));
    assert!(obstacle(&[], Some(0)).ends_with("a draw"));
    assert!(obstacle(&[], Some(1)).ends_with("the player to move wins"));
    assert!(obstacle(&[], Some(-2)).ends_with("points"));
}

#[test]
fn the_games_of_the_library_keep_the_laws() {
    laws::check(&erase(LineGame::tic_tac_toe())).unwrap();
    laws::check(&erase(ConnectFour::new(4, 3).unwrap())).unwrap();
    laws::check(&erase(Nim::new([3, 4, 5]))).unwrap();
    laws::check(&erase(NumberGame::new(360).unwrap())).unwrap();
}

/// Connect Four with a bound that overlooks the opponent's threats.
struct Optimist(ConnectFour);

impl Game for Optimist {
    type Position = <ConnectFour as Game>::Position;
    type Move = u8;

    fn start(&self) -> Self::Position {
        self.0.start()
    }
    fn moves(&self, position: &Self::Position) -> impl IntoIterator<Item = u8> {
        self.0.moves(position)
    }
    fn play(&self, position: &Self::Position, mv: &u8) -> Self::Position {
        self.0.play(position, mv)
    }
    fn ending(&self, position: &Self::Position) -> Option<Score> {
        self.0.ending(position)
    }
    fn bounds(&self, _: &Self::Position, _: Value) -> Bounds {
        Bounds::UNKNOWN.at_least(Value::loss_in(4))
    }
}

#[test]
fn a_game_too_large_to_explore_is_sampled() {
    let game = erase(ConnectFour::new(7, 6).unwrap());
    let limits = Limits::new().memory(4 << 20);
    assert_eq!(
        laws::check_within(&game, &limits),
        Err(Limit::Memory(4 << 20).into())
    );

    let report = laws::sample(&game, 1, 1).unwrap();
    assert!(report.positions() > 1000, "{report:?}");
    assert_eq!(Ok(&report), laws::sample(&game, 1, 1).as_ref());
    assert_ne!(Ok(&report), laws::sample(&game, 1, 2).as_ref());
    let optimist = erase(Optimist(ConnectFour::new(7, 6).unwrap()));
    assert_eq!(blame(laws::sample(&optimist, 12, 1)).0, "bounds");
}

#[test]
fn the_last_positions_of_a_line_count_against_the_memory() {
    let game = erase(Track {
        start: (0_u32, vec![0_u8; 1 << 16]),
        next: |(n, ballast)| (n + 1, ballast.clone()),
        ends: |at| at.0 == 300,
    });
    let limits = Limits::new().memory(1 << 20);
    let (result, peak) = peak_of(|| laws::sample_within(&game, 1, 0, &limits));
    assert_eq!(result, Err(Limit::Memory(1 << 20).into()));
    assert!(peak < 1 << 20, "{peak}");
}

/// Take any number from a heap of four. It counts down the calls of its rules, and cancels at 0.
struct Impatient(AtomicU32, Arc<AtomicBool>);

impl Impatient {
    fn call<T>(&self, answer: T) -> T {
        if self.0.fetch_sub(1, Relaxed) == 1 {
            self.1.store(true, Relaxed);
        }
        answer
    }
}

impl Game for Impatient {
    type Position = u8;
    type Move = u8;

    fn start(&self) -> u8 {
        self.call(4)
    }
    fn moves(&self, &left: &u8) -> impl IntoIterator<Item = u8> {
        self.call(1..=left)
    }
    fn play(&self, left: &u8, taken: &u8) -> u8 {
        self.call(left - taken)
    }
    fn bounds(&self, _: &u8, _: Value) -> Bounds {
        self.call(Bounds::UNKNOWN)
    }
}

#[test]
fn a_check_notices_a_cancel_within_a_few_calls_of_the_rules() {
    let flag = Arc::new(AtomicBool::new(false));
    let (limits, game) = (
        Limits::new().cancel_flag(flag.clone()),
        Impatient(0.into(), flag),
    );
    for is_sample in [false, true] {
        for calls in 1.. {
            game.0.store(calls, Relaxed);
            game.1.store(false, Relaxed);
            let result = match is_sample {
                true => laws::sample_within(&erase(&game), 1, 0, &limits),
                false => laws::check_within(&erase(&game), &limits),
            };
            if !game.1.load(Relaxed) {
                assert!(result.is_ok() && calls > 200);
                break;
            }
            let more = game.0.load(Relaxed).wrapping_neg();
            assert!(more <= 3, "{more} calls after {calls}");
        }
    }
}
