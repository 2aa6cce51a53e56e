//! The law checker catches every lie about banked points, and adapters keep them where they hold.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;
use treeplay::adapters::{
    Choice, DepthLimit, Exponential, Misere, Product, StartAt, StuckLoses, Sum, WithoutHints,
};
use treeplay::iso::Folded;
use treeplay::{Bounds, Game, Result, Score, Value, laws};

use crate::common;
use crate::common::erased::{Plain, erase};
use crate::common::random::{Features, TableGame, game};
use crate::common::reference::legal_moves;
use crate::laws::blame;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lie {
    None,
    Points,
    Sign,
    NoNegative,
    Overflow,
    OtherMoves,
    OtherTurn,
    OtherBoard,
    Ends,
    Repeats,
    Stuck,
    KeyCollides,
    KeyIsTooLong,
    Canonical,
    Bounds,
    Shortlist,
}

/// Two heaps, and the lead of the player to move.
type Position = ([u16; 2], i32);

/// Take one or two from a heap, for two points each. Who takes two moves again. The first player
/// starts a point ahead, so no position without points can be reached.
struct Heaps {
    start: [u16; 2],
    lie: Lie,
    /// Whether it has `banked` only where the heaps are as at the start.
    is_shy: bool,
    plays: AtomicU64,
}

fn heaps(start: [u16; 2], lie: Lie, is_shy: bool) -> Heaps {
    let plays = AtomicU64::new(0);
    Heaps {
        start,
        lie,
        is_shy,
        plays,
    }
}

impl Heaps {
    /// Whether it tells this lie here: where only `banked` leads from the start.
    fn tells(&self, lie: Lie, at: &Position) -> bool {
        self.lie == lie && *at == (self.start, 0)
    }
}

impl Game for Heaps {
    type Position = Position;
    type Move = (usize, u16);

    fn start(&self) -> Position {
        (self.start, 1)
    }
    fn moves(&self, at: &Position) -> impl IntoIterator<Item = (usize, u16)> {
        let pass = (self.lie == Lie::Repeats && at.0[0] + at.0[1] == 1).then_some((0, 0));
        let takes = [(0, 1), (0, 2), (1, 1), (1, 2)].into_iter();
        let takes = takes.filter(|&(heap, taken)| taken <= at.0[heap]);
        let mut moves = Vec::from_iter(takes.chain(pass));
        // Their order is no part of the promise.
        if at.1 % 2 == 0 {
            moves.reverse();
        }
        moves.drain(..usize::from(self.tells(Lie::OtherMoves, at)));
        moves
    }
    fn play(
        &self,
        at @ &(mut heaps, lead): &Position,
        mv @ &(heap, taken): &Self::Move,
    ) -> Position {
        self.plays.fetch_add(1, Relaxed);
        heaps[heap] -= taken;
        let lead = lead.wrapping_add(2 * i32::from(taken));
        let keeps_turn = self.keeps_turn(at, mv);
        (
            heaps,
            if keeps_turn {
                lead
            } else {
                lead.wrapping_neg()
            },
        )
    }
    fn ending(&self, at: &Position) -> Option<Score> {
        let is_over = at.0 == [0, 0] && self.lie != Lie::Stuck || self.tells(Lie::Ends, at);
        is_over.then_some(Score::new(at.1))
    }
    fn keeps_turn(&self, at: &Position, mv: &Self::Move) -> bool {
        mv.1 == 2 || self.tells(Lie::OtherTurn, at)
    }
    fn banked(&self, at @ &(heaps, lead): &Position) -> Option<(Score, Position)> {
        assert_eq!(self.ending(at), None);
        let is_start = *at == self.start();
        let (points, rest) = match self.lie {
            _ if self.is_shy && heaps != self.start => return None,
            Lie::Points if is_start => (lead + 1, (heaps, 0)),
            Lie::Sign if is_start => (-lead, (heaps, 0)),
            Lie::NoNegative if is_start => (i32::MIN, (heaps, 0)),
            Lie::Overflow if is_start => (1 - i32::MAX, (heaps, i32::MAX)),
            Lie::OtherBoard if is_start => (lead, ([heaps[0], heaps[1] + 1], 0)),
            _ => (lead, (heaps, 0)),
        };
        Some((Score::new(points), rest))
    }
    fn canonical(&self, at @ &([a, b], lead): &Position) -> Option<Position> {
        match self.lie {
            _ if self.tells(Lie::Canonical, at) => Some(([1, 0], 0)),
            Lie::None => (a < b).then_some(([b, a], lead)),
            _ => None,
        }
    }
    fn key(&self, at @ &([a, b], lead): &Position) -> Option<u128> {
        let lead = lead + i32::from(self.tells(Lie::KeyCollides, at));
        let key = u128::from(a) << 48 | u128::from(b) << 32 | u128::from(lead.cast_unsigned());
        Some(key | u128::from(self.tells(Lie::KeyIsTooLong, at)) << 64)
    }
    fn key_bits(&self) -> u32 {
        64
    }
    fn bounds(&self, at @ &([a, b], lead): &Position, _: Value) -> Bounds {
        let left = 2 * i32::from(a + b);
        match self.lie {
            _ if self.tells(Lie::Bounds, at) => Bounds::exactly(Value::win_in(1)),
            Lie::None => Bounds::scores(Score::new(lead - left), Score::new(lead + left)),
            _ => Bounds::UNKNOWN,
        }
    }
    fn shortlist(&self, at: &Position) -> Option<impl IntoIterator<Item = Self::Move>> {
        self.tells(Lie::Shortlist, at).then_some([])
    }
}

#[test]
fn honest_points_pass_though_no_position_without_them_can_be_reached() -> Result<()> {
    for is_shy in [false, true] {
        let report = laws::check(&erase(heaps([3, 4], Lie::None, is_shy)))?;
        assert_eq!(report.hints(), ["banked", "bounds", "canonical", "key"]);
        assert_eq!(report.solved(), report.positions());
        let report = laws::sample(&erase(heaps([30, 40], Lie::None, is_shy)), 1, 0)?;
        assert_eq!(report.hints(), ["banked", "bounds", "canonical", "key"]);
        assert_eq!(report.untried(), &["banked"][..is_shy.into()]);
    }
    Ok(())
}

#[test]
fn each_lie_about_points_is_blamed_on_its_method_and_its_position() {
    let cases = [
        (Lie::Points, "banked", 1, "not"),
        (Lie::Sign, "banked", 1, "not"),
        (Lie::NoNegative, "banked", 1, "no negative"),
        (Lie::OtherMoves, "banked", 1, "(1, 2) is legal"),
        (Lie::OtherTurn, "banked", 1, "keeps the turn"),
        (Lie::OtherBoard, "banked", 1, " in "),
        (Lie::Ends, "banked", 1, "and ends in"),
        (Lie::KeyCollides, "key", 0, "has the same key"),
        (Lie::KeyIsTooLong, "key", 0, "not below 2^64"),
        (Lie::Canonical, "canonical", 0, "([1, 0], 0)"),
        (Lie::Bounds, "bounds", 0, "a win in 1"),
        (Lie::Shortlist, "shortlist", 0, "lacks a best move"),
    ];
    for (lie, method, lead, reason) in cases {
        for (start, is_shy) in [
            ([3, 4], false),
            ([3, 4], true),
            ([40, 50], false),
            ([40, 50], true),
        ] {
            let game = erase(heaps(start, lie, is_shy));
            let found = blame(match start {
                [3, 4] => laws::check(&game),
                _ => laws::sample(&game, 1, 0),
            });
            let position = format!("{:?}", (start, lead));
            assert_eq!(
                (found.0, &found.1),
                (method, &position),
                "{lie:?}: {found:?}"
            );
            assert!(found.2.contains(reason), "{lie:?}: {found:?}");
        }
    }
}

#[test]
fn points_promise_that_play_comes_to_an_ending_within_the_range_of_scores() {
    for (lie, reason) in [
        (Lie::Repeats, "repeats"),
        (Lie::Overflow, "differ by"),
        (Lie::Stuck, "no move and no ending"),
    ] {
        for is_shy in [false, true] {
            let small = laws::check(&erase(heaps([3, 4], lie, is_shy)));
            let large = laws::sample(&erase(heaps([40, 50], lie, is_shy)), 3, 0);
            for found in [blame(small), blame(large)] {
                assert!(found.0 == "banked" && found.2.contains(reason), "{found:?}");
            }
        }
    }
}

#[test]
fn a_long_game_whose_positions_without_points_share_no_future_costs_no_square() -> Result<()> {
    let plays = |length| -> Result<u64> {
        let game = heaps([length, 0], Lie::None, false);
        let report = laws::check(&erase(Greedy(&game)))?;
        assert!(report.solved() > length.into() && report.untried().is_empty());
        assert!(report.positions() > report.solved());
        Ok(game.plays.into_inner())
    };
    assert!(plays(1000)? < 3 * plays(500)?);
    Ok(())
}

/// The game in which two are always taken from the first heap.
struct Greedy<'a>(&'a Heaps);

impl Game for Greedy<'_> {
    type Position = Position;
    type Move = ();

    fn start(&self) -> Position {
        self.0.start()
    }
    fn moves(&self, _: &Position) -> impl IntoIterator<Item = ()> {
        [()]
    }
    fn play(&self, at: &Position, _: &()) -> Position {
        self.0.play(at, &(0, 2))
    }
    fn ending(&self, at: &Position) -> Option<Score> {
        self.0.ending(at)
    }
    fn keeps_turn(&self, _: &Position, _: &()) -> bool {
        true
    }
    fn banked(&self, at: &Position) -> Option<(Score, Position)> {
        self.0.banked(at)
    }
}

/// Whether the game has `banked` anywhere, once its hints are found to hold.
fn keeps_points(game: impl Game<Position: Plain, Move: Plain> + Send + Sync) -> Result<bool> {
    Ok(laws::check(&erase(game))?.hints().contains(&"banked"))
}

#[test]
fn an_adapter_keeps_the_points_where_they_still_hold() -> Result<()> {
    let game = &erase(heaps([3, 3], Lie::None, false));
    let (uneven, start) = (&erase(heaps([1, 3], Lie::None, false)), game.start());
    assert!(keeps_points(Arc::new(game))?);
    assert!(keeps_points(StartAt::new(
        game,
        game.position(([2_u16, 3], 5))
    ))?);
    assert!(keeps_points(Misere::new(game))?);
    assert_eq!(Misere::new(game).banked(&start).unwrap().0, Score::new(-1));
    assert!(keeps_points(Product::new(game, uneven))?);
    assert!(keeps_points(Exponential::new(game, uneven))?);
    assert!(keeps_points(Choice::new(game, uneven))?);
    assert!(!keeps_points(WithoutHints::new(game))?);
    assert!(!keeps_points(StuckLoses::new(game))?);
    assert!(!keeps_points(DepthLimit::new(game, 3))?);
    assert!(!keeps_points(Sum::new(uneven, uneven))?);

    let mirror = |&([a, b], lead): &Position| [([b, a], lead)];
    assert!(keeps_points(Folded::by_images(
        heaps([3, 3], Lie::None, false),
        mirror
    ))?);
    assert!(keeps_points(Folded::new(uneven)?)?);
    assert!(!keeps_points(Folded::new(game)?)?);
    Ok(())
}

/// A table of positions, each with a lead. It strips the start to the node `rest`, and only that.
struct Claim {
    game: TableGame,
    rest: usize,
}

const LEAD: i32 = 3;

impl Game for Claim {
    type Position = (usize, i32);
    type Move = usize;

    fn start(&self) -> (usize, i32) {
        (0, LEAD)
    }
    fn moves(&self, at: &(usize, i32)) -> impl IntoIterator<Item = usize> {
        self.game.moves(&at.0)
    }
    fn play(&self, at: &(usize, i32), mv: &usize) -> (usize, i32) {
        let lead = if self.keeps_turn(at, mv) { at.1 } else { -at.1 };
        (self.game.play(&at.0, mv), lead)
    }
    fn ending(&self, at: &(usize, i32)) -> Option<Score> {
        Some(Score::new(self.game.ending(&at.0)?.get() + at.1))
    }
    fn keeps_turn(&self, at: &(usize, i32), mv: &usize) -> bool {
        self.game.keeps_turn(&at.0, mv)
    }
    fn banked(&self, at: &(usize, i32)) -> Option<(Score, (usize, i32))> {
        (*at == self.start()).then_some((Score::new(LEAD), (self.rest, 0)))
    }
}

/// Whether every line from both nodes comes to the same ending, within so many plies.
fn end_alike(game: &TableGame, a: usize, b: usize, plies: usize) -> bool {
    let moves = legal_moves(game, &a);
    let goes_on_alike = |mv| {
        game.keeps_turn(&a, mv) == game.keeps_turn(&b, mv)
            && end_alike(game, game.play(&a, mv), game.play(&b, mv), plies - 1)
    };
    (game.ending(&a), &moves) == (game.ending(&b), &legal_moves(game, &b))
        && (game.ending(&a).is_some()
            || plies > 0 && !moves.is_empty() && moves.iter().all(goes_on_alike))
}

const ALL: Features = Features {
    endings: true,
    points: true,
    extra_turns: true,
    cycles: true,
};

proptest! {
    #![proptest_config(common::seeded(600))]

    #[test]
    fn points_pass_exactly_if_every_line_ends_lower_by_them(
        mut game in game(7, ALL), change in any::<[u8; 3]>(),
    ) {
        let (count, [node, kind, target]) = (game.nodes.len(), change.map(usize::from));
        for node in game.nodes.iter_mut().filter(|node| node.edges.is_empty() && kind > 20) {
            node.ending.get_or_insert(0);
        }
        // A copy of the game, with one change.
        game.nodes.extend_from_within(..);
        for edge in game.nodes[count..].iter_mut().flat_map(|node| &mut node.edges) {
            edge.target += count;
        }
        let node = &mut game.nodes[count + node % count];
        match (node.edges.last_mut(), kind % 3) {
            (None, _) => node.ending = Some(target as i32 % 3),
            (Some(edge), 0) => edge.target = target % (2 * count),
            (Some(edge), 1) => edge.keeps_turn ^= true,
            (Some(edge), _) => edge.label += 1,
        }
        let is_honest = game.ending(&0).is_some() || end_alike(&game, 0, count, count);
        let game = erase(Claim { game, rest: count });
        match laws::check(&game) {
            Ok(_) => prop_assert!(is_honest && laws::sample(&game, 2, 0).is_ok()),
            error => prop_assert_eq!((is_honest, blame(error).0), (false, "banked")),
        }
    }
}
