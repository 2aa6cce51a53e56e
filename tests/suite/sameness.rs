//! Which games are the same, and what comparing them may cost.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use treeplay::games::{LineGame, Nim, NumberGame};
use treeplay::iso::{
    self, Difference, Evidence, Fault, Folded, Line, Meaning, State, Verification,
};
use treeplay::{Error, Game, Limits, Player, Result, Score, census, record};

use crate::common::erased::erase;
use crate::common::random::TableGame;

const MAGIC_SQUARE: [u8; 9] = [8, 1, 6, 3, 5, 7, 4, 9, 2];

fn verdicts(a: &impl Game, b: &impl Game) -> [bool; 3] {
    let sameness = iso::compare(a, b).unwrap();
    if let Some(renaming) = sameness.renaming() {
        assert!(iso::verify(a, b, renaming).unwrap().holds());
    }
    let has_renaming = sameness.renaming().is_some();
    [has_renaming, sameness.same_tree(), sameness.same_choices()]
}

/// A game on numbers. It is one type for all rules, so that the library is compiled once for them.
#[derive(Clone)]
pub struct Rules<'a> {
    pub start: Rc<dyn Fn() -> u64 + 'a>,
    pub moves: Rc<dyn Fn(u64) -> Box<dyn Iterator<Item = u64> + 'a> + 'a>,
    pub play: Rc<dyn Fn(u64, u64) -> u64 + 'a>,
    pub name: Rc<dyn Fn(u64) -> String + 'a>,
}

/// The game that starts at 0, from the moves of each number and where they lead.
pub fn rules<'a, I>(options: impl Fn(u64) -> I + Copy + 'a) -> Rules<'a>
where
    I: IntoIterator<Item = (u64, u64)> + 'a,
{
    Rules {
        start: Rc::new(|| 0),
        moves: Rc::new(move |at| Box::new(options(at).into_iter().map(|it| it.0))),
        play: Rc::new(move |at, mv| options(at).into_iter().find(|it| it.0 == mv).unwrap().1),
        name: Rc::new(|mv| mv.to_string()),
    }
}

impl Game for Rules<'_> {
    type Position = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        (self.start)()
    }
    fn moves(&self, &position: &u64) -> impl IntoIterator<Item = u64> {
        (self.moves)(position)
    }
    fn play(&self, &position: &u64, &mv: &u64) -> u64 {
        (self.play)(position, mv)
    }
    fn move_name(&self, _: &u64, &mv: &u64) -> String {
        (self.name)(mv)
    }
}

/// A path whose moves are named by `label`.
pub fn path(length: u64, label: fn(u64) -> u64) -> Rules<'static> {
    rules(move |at| (at < length).then(|| (label(at), at + 1)))
}

/// A cycle whose moves are named by `label`, with one way out at the start.
pub fn ring(length: u64, label: fn(u64) -> u64) -> Rules<'static> {
    rules(move |at| {
        let onward = (at < length).then(|| (label(at), (at + 1) % length));
        let out = (at == 0).then_some((u64::MAX, length));
        onward.into_iter().chain(out)
    })
}

/// The same game, with all moves so far in its positions, which all hash alike if `collides`.
struct WithHistory<G> {
    game: G,
    collides: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct History<P, M>(P, Vec<M>, bool);

impl<P, M: Hash> Hash for History<P, M> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (!self.2).then_some(&self.1).hash(state);
    }
}

impl<G: Game> Game for WithHistory<G> {
    type Position = History<G::Position, G::Move>;
    type Move = G::Move;

    fn start(&self) -> Self::Position {
        History(self.game.start(), Vec::new(), self.collides)
    }
    fn moves(&self, position: &Self::Position) -> impl IntoIterator<Item = G::Move> {
        self.game.moves(&position.0)
    }
    fn play(&self, position: &Self::Position, mv: &G::Move) -> Self::Position {
        let line = position.1.iter().chain([mv]).cloned().collect();
        History(self.game.play(&position.0, mv), line, self.collides)
    }
    fn ending(&self, position: &Self::Position) -> Option<Score> {
        self.game.ending(&position.0)
    }
}

#[test]
fn the_15_game_and_the_nine_words_are_tic_tac_toe() -> Result<()> {
    let (board, numbers) = (LineGame::tic_tac_toe(), LineGame::fifteen());
    assert_eq!(verdicts(&board, &numbers), [true; 3]);
    assert_eq!(verdicts(&LineGame::nine_words(), &numbers), [true; 3]);
    let sameness = iso::compare(&board, &numbers)?;
    let square = sameness.renaming().unwrap();
    for line in board.lines() {
        assert_eq!(iso::translate(square, &line)?.iter().sum::<u8>(), 15);
    }
    assert_eq!(
        sameness.renaming_names().unwrap()[4],
        ("b2".into(), "5".into())
    );
    Ok(())
}

#[test]
fn eight_renamings_turn_tic_tac_toe_into_the_15_game() -> Result<()> {
    let (board, numbers) = (LineGame::tic_tac_toe(), LineGame::fifteen());
    let renamings = iso::renamings(&board, &numbers)?;
    assert_eq!(*renamings.count(), 8);
    let all: Vec<_> = renamings.iter().collect();
    assert_eq!((all.len(), Some(&all[0][..])), (8, renamings.first()));
    assert!(all.contains(&(1..).zip(MAGIC_SQUARE).collect()));
    for renaming in all {
        assert!(iso::verify(&board, &numbers, &renaming)?.holds());
    }
    Ok(())
}

#[test]
fn a_record_of_the_15_game_is_a_record_of_tic_tac_toe() -> Result<()> {
    let board = LineGame::tic_tac_toe();
    let renaming: Vec<(u8, u8)> = MAGIC_SQUARE.into_iter().zip(1..).collect();
    let squares = iso::translate(&renaming, &[2, 9, 6, 7, 8, 5, 1])?;
    assert_eq!(squares, [9, 8, 3, 6, 1, 5, 2]);
    let end = record::play_moves(&board, &board.start(), &squares)?;
    assert_eq!(board.ending(&end), Some(Score::LOSS));
    let unknown = iso::translate(&renaming, &[2, 10]);
    assert!(matches!(unknown, Err(Error::IllegalMove { ply: 2, .. })));
    Ok(())
}

#[test]
fn the_sum_14_is_the_sum_16_and_not_tic_tac_toe() -> Result<()> {
    let (near_miss, board) = (LineGame::sum(9, 3, 14)?, LineGame::tic_tac_toe());
    assert_eq!(near_miss.lines().len(), board.lines().len());
    assert_eq!(census(&near_miss)?.positions(), census(&board)?.positions());
    assert_eq!(verdicts(&near_miss, &board), [false; 3]);
    assert_eq!(verdicts(&near_miss, &LineGame::sum(9, 3, 16)?), [true; 3]);
    let none = iso::renamings(&near_miss, &board)?;
    assert!(*none.count() == 0 && none.first().is_none() && none.iter().next().is_none());
    Ok(())
}

#[test]
fn the_trick_does_not_carry_over_to_the_next_magic_square() -> Result<()> {
    let (numbers, board) = (LineGame::sum(16, 4, 34)?, LineGame::mnk(4, 4, 4)?);
    assert_eq!((numbers.lines().len(), board.lines().len()), (86, 10));
    assert_eq!(verdicts(&numbers, &board), [false; 3]);
    Ok(())
}

#[test]
fn the_number_game_is_nim_on_the_exponents() -> Result<()> {
    assert_eq!(
        verdicts(&erase(NumberGame::new(360)?), &erase(Nim::new([1, 3, 2]))),
        [true; 3]
    );
    assert_eq!(
        verdicts(&erase(NumberGame::new(360)?), &erase(Nim::new([2, 2, 2]))),
        [false; 3]
    );
    Ok(())
}

#[test]
fn two_heaps_of_one_have_the_choices_of_a_path_but_not_its_tree() {
    assert_eq!(
        verdicts(&erase(Nim::new([1, 1])), &path(2, |_| 0)),
        [false, false, true]
    );
}

#[test]
fn equal_value_does_not_make_the_same_game() -> Result<()> {
    let (heaps, nothing) = (erase(Nim::new([1, 1])), erase(Nim::new([])));
    assert_eq!(
        treeplay::impartial::grundy(&heaps)?,
        treeplay::impartial::grundy(&nothing)?
    );
    assert_eq!(verdicts(&heaps, &nothing), [false; 3]);
    assert_eq!(
        iso::compare(&nothing, &path(0, |_| 0))?.renaming(),
        Some(&[][..])
    );
    Ok(())
}

#[test]
fn keeping_the_history_in_the_position_makes_no_other_game() -> Result<()> {
    let sets = LineGame::mnk(3, 2, 3)?;
    for (game, collides) in [
        (LineGame::mnk(2, 3, 3)?, false),
        (LineGame::mnk(2, 3, 3)?, true),
    ] {
        let lists = erase(WithHistory { game, collides });
        assert!(census(&lists)?.positions() > census(&sets)?.positions());
        assert_eq!(verdicts(&sets, &lists), [true; 3]);
        assert_eq!(*iso::renamings(&lists, &sets)?.count(), 72);
    }
    Ok(())
}

#[test]
fn cycles_of_any_length_are_one_game() {
    let cycle = |length| rules(move |at| [(0, (at + 1) % length)]);
    assert_eq!(verdicts(&cycle(1), &cycle(2)), [true; 3]);
    // Side by side they would take ten billion plies to come round.
    let sameness = iso::compare(&cycle(100_000), &cycle(100_001)).unwrap();
    assert_eq!(sameness.renaming(), Some(&[(0, 0)][..]));
}

#[test]
fn a_path_of_100_000_branches_is_compared() {
    const LENGTH: u64 = 100_000;
    let (plain, labelled) = (path(LENGTH, |_| 7), path(LENGTH, |at| at));
    assert_eq!(verdicts(&plain, &path(LENGTH, |_| 8)), [true; 3]);
    assert_eq!(verdicts(&labelled, &path(LENGTH, |at| !at)), [true; 3]);
    assert_eq!(verdicts(&plain, &labelled), [false, true, true]);
    assert_eq!(*iso::symmetries(&labelled).unwrap().count(), 1);
    let sameness = iso::compare(&labelled, &path(LENGTH + 1, |at| at)).unwrap();
    let Evidence::Difference(Difference::Line { line, .. }) = sameness.evidence(Meaning::Choices)
    else {
        panic!("{sameness:?}");
    };
    assert_eq!(*line, Line::A((0..LENGTH).collect()));
    assert!(sameness.explain(Meaning::Choices).len() < 400);
}

#[test]
fn long_cycles_with_one_way_out_differ_by_their_length() {
    assert_eq!(
        verdicts(&ring(50_000, |_| 0), &ring(50_001, |_| 0)),
        [false; 3]
    );
    assert_eq!(
        verdicts(&ring(50_000, |_| 0), &ring(50_000, |at| at)),
        [false, true, true]
    );
}

#[test]
fn games_that_differ_near_the_root_are_not_explored_whole() -> Result<()> {
    let plays = Cell::new(0);
    let endless = |stuck: u64| {
        let plays = &plays;
        rules(move |at: u64| {
            plays.set(plays.get() + 1);
            (1..=2)
                .filter(move |_| at != stuck)
                .map(move |mv| (mv, 2 * at + mv))
        })
    };
    assert_eq!(verdicts(&endless(20), &endless(200)), [false; 3]);
    assert!(plays.get() < 2000, "{} calls", plays.get());
    Ok(())
}

#[test]
fn three_in_a_line_shows_at_the_fifth_ply_of_boards_that_fit_no_memory() -> Result<()> {
    let (a, b) = (LineGame::mnk(5, 5, 3)?, LineGame::mnk(6, 5, 4)?);
    let sameness = iso::compare_within(&a, &b, &Limits::new().memory(512 << 20))?;
    let Evidence::Difference(Difference::Line {
        line: Line::A(line),
        sight,
        ..
    }) = sameness.evidence(Meaning::Choices)
    else {
        panic!("{sameness:?}");
    };
    assert_eq!((line.len(), sight.to_move()), (5, Player::Second));
    assert_eq!(sight.state(), State::Over(Score::LOSS));
    assert!(
        a.ending(&record::play_moves(&a, &a.start(), line)?)
            .is_some()
    );
    Ok(())
}

#[test]
#[ignore = "slow"]
fn the_4_by_4_board_is_its_shuffled_copy() -> Result<()> {
    let board = LineGame::mnk(4, 4, 4)?;
    let shuffle = |line: Vec<u8>| line.into_iter().map(|point| point * 7 % 17);
    let copy = LineGame::new(16, board.lines().map(shuffle))?;
    let renamings = iso::renamings_within(&board, &copy, &Limits::new().memory(3 << 30))?;
    assert_eq!(*renamings.count(), 32);
    Ok(())
}

#[test]
fn the_verifier_names_a_shortest_line_on_which_a_claim_fails() -> Result<()> {
    let failure =
        |a: &TableGame, b: &TableGame, claim: &[(usize, usize)]| match iso::verify(a, b, claim)
            .unwrap()
        {
            Verification::Fails { line, fault } => (line, fault),
            Verification::Holds => panic!("{claim:?} is no renaming"),
        };
    let fork = TableGame::from_targets(&[&[1], &[2, 2], &[]]);
    let path = TableGame::from_targets(&[&[1], &[2], &[]]);
    assert_eq!(
        failure(&fork, &path, &[(0, 0)]),
        (vec![0], Fault::OnlyInA(1))
    );
    assert_eq!(
        failure(&path, &fork, &[(0, 0)]),
        (vec![0], Fault::OnlyInB(1))
    );
    let mut changed = path.clone();
    changed.nodes[2].ending = Some(3);
    let endings = Fault::Endings(Some(Score::LOSS), Some(Score::new(3)));
    assert_eq!(failure(&path, &changed, &[(0, 0)]), (vec![0, 0], endings));
    changed.nodes[1].edges[0].keeps_turn = true;
    assert_eq!(
        failure(&path, &changed, &[(0, 0)]),
        (vec![0], Fault::Turn(0))
    );
    for claim in [[(0, 0), (0, 1)], [(0, 0), (1, 0)]] {
        let refusal = iso::verify(&fork, &fork, &claim);
        assert!(matches!(refusal, Err(Error::InvalidParameter { .. })));
    }
    Ok(())
}

#[test]
fn rules_that_change_their_answers_cause_no_panic() {
    let state = &Cell::new(0_u64);
    let roll = move |sides: u64| {
        let next = state.get().wrapping_mul(6_364_136_223_846_793_005);
        state.set(next.wrapping_add(1));
        (state.get() >> 33) % sides
    };
    let game = Rules {
        start: Rc::new(move || roll(2)),
        moves: Rc::new(move |_| Box::new(0..roll(4))),
        play: Rc::new(move |_, _| roll(6)),
        name: Rc::new(|_| String::new()),
    };
    let mut renamings = 0;
    for seed in 0..2000 {
        state.set(seed);
        renamings += usize::from(iso::compare(&game, &game).unwrap().renaming().is_some());
        assert!(*iso::symmetries(&game).unwrap().count() != 0);
        assert!(Folded::new(game.clone()).is_ok());
    }
    assert!((1..2000).contains(&renamings));
}
