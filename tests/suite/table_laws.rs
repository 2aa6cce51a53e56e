//! The law checker finds each kind of lie in `position_of`, `stage` and `unmoves`.

use treeplay::partizan::{self, Partizan, Side};
use treeplay::{Error, Game, laws};

use crate::common::erased::erase;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lie {
    None,
    /// No lie: the game has a key, and no other hint for tables.
    KeyAlone,
    PositionIsMissing,
    PositionOfStartIsMissing,
    PositionIsAnother,

    StageIsMissing,
    StageOfStartIsMissing,
    StageFalls,
    StageOfCanonicalDiffers,
    UnmovesAreMissing,
    UnmovesOfStartAreMissing,
    UnmoveIsLeftOut,
    UnmoveIsIllegal,
    UnmoveLeadsElsewhere,
    UnmoveKeepsTheTurn,
    UnmoveHasAnothersKey,
    UnmovesNeverEnd,
}

/// A token goes round a ring of three places, and a new lap may begin at the last. It has two sides,
/// which play alike, and each step turns it over.
#[derive(Clone, Copy)]
pub struct Ring(Lie);

pub const HONEST: Ring = Ring(Lie::None);
pub const KEY_ALONE: Ring = Ring(Lie::KeyAlone);

/// The lap, the place and the side.
type Token = [u8; 3];

const START: Token = [0; 3];
const SPOT: Token = [1, 1, 0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Go {
    Step,
    /// A step after which the same player moves again.
    Dash,
    Lap,
}

impl Ring {
    fn lies(&self, lie: Lie, token: &Token, place: Token) -> bool {
        self.0 == lie && *token == place
    }
}

impl Game for Ring {
    type Position = Token;
    type Move = Go;

    fn start(&self) -> Token {
        START
    }
    fn moves(&self, token: &Token) -> impl IntoIterator<Item = Go> {
        match token {
            [0, 2, _] => vec![Go::Lap],
            [1, 0, _] => vec![Go::Step, Go::Dash],
            _ => vec![Go::Step],
        }
    }
    fn play(&self, &[lap, place, side]: &Token, mv: &Go) -> Token {
        [lap + u8::from(*mv == Go::Lap), (place + 1) % 3, 1 - side]
    }
    fn keeps_turn(&self, _: &Token, mv: &Go) -> bool {
        *mv == Go::Dash
    }
    fn canonical(&self, &[lap, place, _]: &Token) -> Option<Token> {
        Some([lap, place, 0])
    }
    fn key(&self, &[lap, place, side]: &Token) -> Option<u128> {
        Some((6 * lap + 2 * (place % 3) + side).into())
    }
    fn key_bits(&self) -> u32 {
        4
    }
    fn position_of(&self, key: u128) -> Option<Token> {
        let key = key as u8;
        let token = (key < 12).then_some([key / 6, key / 2 % 3, key % 2])?;
        match (self.0, token) {
            (Lie::KeyAlone, _) | (Lie::PositionIsMissing, SPOT) => None,
            (Lie::PositionOfStartIsMissing, START) => None,
            (Lie::PositionIsAnother, START) => Some(SPOT),
            _ => Some(token),
        }
    }
    fn stage(&self, &token: &Token) -> Option<u32> {
        match (self.0, token) {
            (Lie::KeyAlone, _) | (Lie::StageIsMissing, SPOT) => None,
            (Lie::StageOfStartIsMissing, START) => None,
            (Lie::StageFalls, [1, 1, _]) => Some(0),
            (Lie::StageOfCanonicalDiffers, [1, _, 1]) => Some(2),
            _ => Some(token[0].into()),
        }
    }
    fn unmoves(&self, token: &Token) -> Option<impl IntoIterator<Item = (Token, Go)>> {
        // It names either side, and leaves out the move to a new lap.
        let before = [token[0], (token[1] + 2) % 3, token[1] % 2];
        let mut unmoves = Vec::from_iter(self.moves(&before).into_iter().map(|mv| (before, mv)));
        unmoves.retain(|&(_, mv)| mv != Go::Lap);
        match (self.0, *token) {
            (Lie::KeyAlone, _) | (Lie::UnmovesAreMissing, SPOT) => return None,
            (Lie::UnmovesOfStartAreMissing, START) => return None,
            (Lie::UnmoveIsLeftOut, SPOT) => unmoves.clear(),
            (Lie::UnmoveKeepsTheTurn, SPOT) => unmoves.retain(|&(_, mv)| mv == Go::Dash),
            (Lie::UnmoveIsIllegal, SPOT) => unmoves.push(([0, 0, 0], Go::Lap)),
            (Lie::UnmoveLeadsElsewhere, SPOT) => unmoves.push((SPOT, Go::Step)),
            (Lie::UnmoveHasAnothersKey, SPOT) => unmoves.push(([1, 3, 0], Go::Step)),
            _ => {}
        }
        let count = match self.lies(Lie::UnmovesNeverEnd, token, SPOT) {
            true => usize::MAX,
            false => unmoves.len(),
        };
        Some(unmoves.into_iter().cycle().take(count))
    }
}

fn assert_broken<T: std::fmt::Debug>(result: treeplay::Result<T>, lie: Lie, law: &str, why: &str) {
    match result {
        Err(Error::BrokenLaw { method, reason, .. }) if method == law && reason.contains(why) => {}
        other => panic!("{lie:?} ends in {other:?}"),
    }
}

fn assert_found(law: &str, lies: &[(Lie, &str)]) {
    for &(lie, why) in lies {
        assert_broken(laws::check(&erase(Ring(lie))), lie, law, why);
        assert_broken(laws::sample(&erase(Ring(lie)), 1, 0), lie, law, why);
    }
}

#[test]
fn honest_hints_for_tables_pass_and_are_reported() {
    let hints = ["canonical", "key", "position_of", "stage", "unmoves"];
    for (game, hints) in [(HONEST, &hints[..]), (KEY_ALONE, &hints[..2])] {
        assert_eq!(laws::check(&erase(game)).unwrap().hints(), hints);
        let report = laws::sample(&erase(game), 1, 0).unwrap();
        assert_eq!((report.hints(), report.untried().len()), (hints, 0));
    }
}

#[test]
fn position_of_must_undo_every_key() {
    assert_found(
        "position_of",
        &[
            (Lie::PositionIsMissing, "its key 8 gives no position"),
            (Lie::PositionOfStartIsMissing, "not that of the start"),
            (Lie::PositionIsAnother, "its key 0 gives position [1, 1, 0]"),
        ],
    );
}

#[test]
fn a_stage_must_never_fall_nor_differ_from_the_canonical_one() {
    assert_found(
        "stage",
        &[
            (Lie::StageIsMissing, "it has no stage"),
            (Lie::StageOfStartIsMissing, "the start has none"),
            (Lie::StageFalls, "the move Step lowers it from 1 to 0"),
            (Lie::StageOfCanonicalDiffers, "position [1, 0, 0] has 1"),
        ],
    );
}

#[test]
fn unmoves_must_be_the_moves_that_lead_to_a_position() {
    assert_found(
        "unmoves",
        &[
            (Lie::UnmovesAreMissing, "it gives no answer"),
            (Lie::UnmovesOfStartAreMissing, "none in other positions"),
            (
                Lie::UnmoveIsLeftOut,
                "it lacks the move Step from position [1, 0, 1]",
            ),
            (Lie::UnmoveKeepsTheTurn, "it lacks the move Step"),
            (Lie::UnmoveIsIllegal, "which is not legal there"),
            (
                Lie::UnmoveLeadsElsewhere,
                "which leads to position [1, 2, 1]",
            ),
        ],
    );
    assert_found("key", &[(Lie::UnmoveHasAnothersKey, "has the same key")]);
}

#[test]
fn an_endless_list_of_unmoves_is_named() {
    let lie = Lie::UnmovesNeverEnd;
    assert_broken(laws::check(&Ring(lie)), lie, "unmoves", "has not ended");
}

/// Either side takes one of three matches, and turns the box over.
struct Matches(Lie);

impl Partizan for Matches {
    type Position = [u8; 2];
    type Move = ();

    fn start(&self) -> [u8; 2] {
        [3, 0]
    }
    fn moves(&self, &[left, _]: &[u8; 2], _: Side) -> impl IntoIterator<Item = ()> {
        (left > 0).then_some(())
    }
    fn play(&self, &[left, side]: &[u8; 2], _: Side, (): &()) -> [u8; 2] {
        [left - 1, 1 - side]
    }
    fn canonical(&self, &[left, _]: &[u8; 2]) -> Option<[u8; 2]> {
        Some([left, 0])
    }
    fn key(&self, &[left, side]: &[u8; 2]) -> Option<u128> {
        Some((2 * left + side).into())
    }
    fn position_of(&self, key: u128) -> Option<[u8; 2]> {
        match (self.0, key) {
            (Lie::KeyAlone, _) | (Lie::PositionIsMissing, 2) => None,
            (Lie::PositionIsAnother, 6) => Some([0, 0]),
            (_, ..8) => Some([key as u8 / 2, key as u8 % 2]),
            _ => None,
        }
    }
    fn stage(&self, &[left, side]: &[u8; 2]) -> Option<u32> {
        match (self.0, left) {
            (Lie::KeyAlone, _) | (Lie::StageIsMissing, 1) => None,
            (Lie::StageFalls, _) => Some(left.into()),
            (Lie::StageOfCanonicalDiffers, _) => Some((3 - left + side).into()),
            _ => Some((3 - left).into()),
        }
    }
}

#[test]
fn a_partizan_game_is_held_to_the_same_promises() {
    for honest in [Lie::None, Lie::KeyAlone] {
        partizan::check(&Matches(honest)).unwrap();
    }
    for (lie, law, why) in [
        (Lie::PositionIsMissing, "position_of", "only some keys"),
        (Lie::PositionIsAnother, "position_of", "its key 6 gives"),
        (Lie::StageIsMissing, "stage", "only some positions"),
        (Lie::StageFalls, "stage", "lowers it from 3 to 2"),
        (Lie::StageOfCanonicalDiffers, "stage", "its canonical"),
    ] {
        assert_broken(partizan::check(&Matches(lie)), lie, law, why);
    }
}
