//! Audits of strategies, notes on records of play, and rankings of moves.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use proptest::prelude::{any, prop, prop_assert, prop_assert_eq, proptest};
use treeplay::adapters::DepthLimit;
use treeplay::games::{ConnectFour, FrequencyRule, LineGame, LinePosition, Nim};
use treeplay::graph::Cardinal;
use treeplay::record::play_moves;
use treeplay::strategy::{
    Perfect, Random, Strategy, Translated, annotate, annotate_within, audit, audit_within,
    rank_moves, rank_moves_within,
};
use treeplay::{Error, Game, Limit, Limits, Outcome, Player, Score, Value};

use crate::common;
use crate::common::erased::{Move, Position, erase};
use crate::common::random::{TableGame, any_game};
use crate::common::reference::{self, legal_moves};

const MAGIC_SQUARE: [u8; 9] = [8, 1, 6, 3, 5, 7, 4, 9, 2];

/// The moves that `mask` picks out, or else the first.
fn masked(game: &TableGame, position: usize, mask: u64) -> Vec<usize> {
    let moves = legal_moves(game, &position).into_iter();
    let picked: Vec<_> = moves
        .filter(|mv| mask >> ((position * 4 + mv) % 64) & 1 == 1)
        .collect();
    if picked.is_empty() { vec![0] } else { picked }
}

/// Every line that follows the [`masked`] strategy, with its result for that strategy.
fn lines(game: &TableGame, position: usize, is_ours: bool, mask: u64) -> Vec<(Vec<usize>, Score)> {
    let mut moves = legal_moves(game, &position);
    if moves.is_empty() {
        let score = game.ending(&position).unwrap_or(Score::LOSS);
        return vec![(Vec::new(), if is_ours { score } else { -score })];
    } else if is_ours {
        moves = masked(game, position, mask);
    }
    let after = |mv: usize| {
        let is_ours = is_ours == game.keeps_turn(&position, &mv);
        let rests = lines(game, game.play(&position, &mv), is_ours, mask).into_iter();
        rests.map(move |(rest, score)| ([vec![mv], rest].concat(), score))
    };
    moves.into_iter().flat_map(after).collect()
}

/// The chance of a player who keeps the score against one who moves at random.
fn chance(game: &TableGame, values: &HashMap<usize, Value>, position: usize, is_ours: bool) -> f64 {
    let score = values[&position].score();
    let options = reference::move_values(game, values, &position);
    let after = |(mv, _): &(usize, Value)| {
        let is_ours = is_ours == game.keeps_turn(&position, mv);
        chance(game, values, game.play(&position, mv), is_ours)
    };
    if options.is_empty() {
        f64::from(if is_ours { score } else { -score } > Score::DRAW)
    } else if is_ours {
        let safe = options.iter().filter(|(_, value)| value.score() == score);
        safe.map(after).fold(0.0, f64::max)
    } else {
        options.iter().map(after).sum::<f64>() / options.len() as f64
    }
}

proptest! {
    #![proptest_config(common::seeded(600))]

    #[test]
    fn an_audit_agrees_with_playing_every_line(
        game in any_game(16, false), mask in any::<u64>(), is_first in any::<bool>(),
    ) {
        let player = if is_first { Player::First } else { Player::Second };
        let found = audit(&game, &mut |&at: &usize| masked(&game, at, mask), player).unwrap();
        let lines = lines(&game, 0, is_first, mask);
        let with = |outcome| lines.iter().filter(move |(_, score)| score.outcome() == outcome);
        let worst = lines.iter().map(|(line, score)| Value::new(*score, line.len() as u32)).min();
        let shortest = with(Outcome::Loss).map(|(line, _)| &line[..]).min_by_key(|line| line.len());
        prop_assert_eq!(Some(found.guarantee()), worst);
        prop_assert_eq!(found.shortest_loss(), shortest);
        prop_assert_eq!(found.losing_lines(), with(Outcome::Loss).count() as u64);
        prop_assert_eq!(found.drawn_lines(), with(Outcome::Draw).count() as u64);
        prop_assert_eq!(found.winning_lines(), with(Outcome::Win).count() as u64);
    }

    #[test]
    fn perfect_play_guarantees_the_value_even_where_positions_repeat(game in any_game(24, true)) {
        let value = reference::values(&game, &0)[&0];
        let mut perfect = Perfect::new(&game);
        prop_assert_eq!(audit(&game, &mut perfect, Player::First).unwrap().guarantee(), value);
        prop_assert_eq!(audit(&game, &mut perfect, Player::Second).unwrap().guarantee(), -value);
    }

    #[test]
    fn the_mistakes_are_the_moves_that_lower_the_score(
        game in any_game(24, true), picks in prop::collection::vec(0..12_usize, 0..12),
    ) {
        let values = reference::values(&game, &0);
        let (mut position, mut player) = (0, Player::First);
        let (mut record, mut mistakes) = (Vec::new(), Vec::new());
        for pick in picks {
            let options = reference::move_values(&game, &values, &position);
            let Some(pick) = pick.checked_rem(options.len()) else { break };
            let ((mv, after), before) = (options[pick], values[&position]);
            record.push(mv);
            if after.score() < before.score() {
                let holding = options.iter().filter(|(_, value)| value.score() == before.score());
                let holding: Vec<_> = holding.map(|&(mv, _)| mv).collect();
                mistakes.push((record.len(), player, mv, before, after, holding));
            }
            if !game.keeps_turn(&position, &mv) {
                player = player.opponent();
            }
            position = game.play(&position, &mv);
        }
        let notes = annotate(&game, &record).unwrap();
        let found = notes.mistakes().iter().map(|m| {
            (m.ply(), m.player(), *m.played(), m.before(), m.after(), m.holding_moves().to_vec())
        });
        prop_assert_eq!(found.collect::<Vec<_>>(), mistakes);
        let last = values[&position];
        prop_assert_eq!(notes.result(), if player == Player::First { last } else { -last });
        prop_assert_eq!(notes.is_over(), legal_moves(&game, &position).is_empty());
    }

    #[test]
    fn a_ranking_agrees_with_plain_recursion(game in any_game(18, false)) {
        let values = reference::values(&game, &0);
        let options = reference::move_values(&game, &values, &0);
        let ranking = rank_moves(&game, &0).unwrap();
        prop_assert_eq!(ranking.len(), options.len());
        for ranked in &ranking {
            let (next, keeps_turn) = (game.play(&0, ranked.mv()), game.keeps_turn(&0, ranked.mv()));
            let mut replies = reference::move_values(&game, &values, &next);
            replies.retain(|_| !keeps_turn);
            let losing = replies.iter().filter(|(_, value)| *value < Value::DRAW).count();
            let chance = chance(&game, &values, next, keeps_turn);
            prop_assert!(options.contains(&(*ranked.mv(), ranked.value())));
            prop_assert_eq!((ranked.losing_replies(), ranked.replies()), (losing, replies.len()));
            prop_assert!((ranked.winning_chance().to_f64() - chance).abs() < 1e-12);
        }
        let merit = ranking.iter().map(|r| (r.value(), r.winning_chance(), r.losing_share()));
        prop_assert!(merit.rev().is_sorted());
    }
}

#[test]
fn the_even_numbers_are_the_best_first_moves_of_the_15_game() {
    let game = LineGame::fifteen();
    let ranking = rank_moves(&game, &game.start()).unwrap();
    let rows = ranking.iter().map(|ranked| {
        let (share, chance) = (ranked.losing_share(), ranked.winning_chance());
        format!("{} {} {share} {chance}", ranked.mv(), ranked.value())
    });
    let expected = [
        (&[2, 4, 6, 8][..], "7/8 191/192"),
        (&[5], "1/2 95/96"),
        (&[1, 3, 7, 9], "1/2 379/384"),
    ]
    .map(|(moves, figures)| moves.iter().map(move |mv| format!("{mv} draw {figures}")));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        expected.into_iter().flatten().collect::<Vec<_>>()
    );
}

#[test]
fn after_an_even_opening_only_5_holds_the_draw() {
    let game = LineGame::fifteen();
    for (record, triple) in [
        ([2, 9, 6, 7, 8, 5, 1], [6, 8, 1]),
        ([8, 6, 2, 5, 4, 3, 9], [2, 4, 9]),
    ] {
        let notes = annotate(&game, &record).unwrap();
        assert!(notes.is_over() && notes.result() == Value::win_in(0));
        let end = play_moves(&game, &game.start(), &record).unwrap();
        assert_eq!(
            triple.map(|number| end.owner(number)),
            [Some(Player::First); 3]
        );
        let [mistake] = notes.mistakes() else {
            panic!("{notes:?}")
        };
        assert_eq!((mistake.ply(), mistake.player()), (2, Player::Second));
        assert_eq!(
            (mistake.before(), mistake.holding_moves()),
            (Value::DRAW, &[5][..])
        );
    }
}

#[test]
fn a_faultless_record_may_stop_one_move_before_the_draw() {
    let (game, record) = (LineGame::fifteen(), [5, 6, 8, 2, 7, 3, 9, 1]);
    let notes = annotate(&game, &record).unwrap();
    assert!(!notes.is_over() && notes.mistakes().is_empty());
    assert_eq!(notes.result(), Value::DRAW);
    let end = play_moves(&game, &game.start(), &record).unwrap();
    assert_eq!(legal_moves(&game, &end), [4]);
}

#[test]
fn an_illegal_move_in_a_record_is_named_with_its_place() {
    let notes = annotate(&LineGame::fifteen(), &[5, 6, 5]);
    assert!(matches!(notes, Err(Error::IllegalMove { ply: 3, .. })));
}

#[test]
fn the_frequency_rule_never_loses_moving_first() {
    let found = audit(&LineGame::fifteen(), &mut FrequencyRule, Player::First).unwrap();
    assert_eq!(
        (found.guarantee(), found.shortest_loss()),
        (Value::DRAW, None)
    );
    assert_eq!(found.losing_lines(), 0);
}

#[test]
fn the_frequency_rule_loses_64_lines_of_7_plies_moving_second() {
    let game = LineGame::fifteen();
    let found = audit(&game, &mut FrequencyRule, Player::Second).unwrap();
    assert_eq!(found.guarantee(), Value::loss_in(7));
    assert_eq!(found.losing_lines(), 64);
    assert_eq!(found.shortest_loss().unwrap(), [1, 5, 2, 4, 6, 7, 8]);

    // None is shorter than 7 plies, and all 64 are over by then.
    let mut rule = |at: &Position| {
        let (position, _) = at.get::<<DepthLimit<&LineGame> as Game>::Position>();
        FrequencyRule
            .choices(&game, position)
            .unwrap()
            .into_iter()
            .map(Move::new)
    };
    let cut_short = audit(&erase(DepthLimit::new(&game, 7)), &mut rule, Player::Second).unwrap();
    assert_eq!(cut_short.losing_lines(), 64);
}

#[test]
fn a_strategy_plays_alike_through_the_magic_square() {
    let (numbers, squares) = (LineGame::fifteen(), LineGame::tic_tac_toe());
    let pairs: Vec<_> = MAGIC_SQUARE.into_iter().zip(1..).collect();
    let lowest = |position: &LinePosition| numbers.moves(position).into_iter().min();
    let mut translated = Translated::new(&numbers, lowest, &squares, &pairs).unwrap();
    for position in reference::values(&squares, &squares.start()).keys() {
        let moves = legal_moves(&squares, position).into_iter();
        if let Some(square) = moves.min_by_key(|&square| MAGIC_SQUARE[usize::from(square) - 1]) {
            assert_eq!(translated.choices(&squares, position).unwrap(), [square]);
        }
    }
}

#[test]
fn pairs_that_are_no_renaming_are_refused() {
    let (numbers, squares) = (LineGame::fifteen(), LineGame::tic_tac_toe());
    let magic: Vec<_> = MAGIC_SQUARE.into_iter().zip(1..).collect();
    let plain: Vec<_> = (1..=9).zip(1..).collect();
    for pairs in [&plain, &magic[1..], &[&magic[..], &[(8, 2)]].concat()] {
        let refusal = Translated::new(&numbers, FrequencyRule, &squares, pairs).unwrap_err();
        assert!(refusal.to_string().starts_with("invalid renaming"));
    }
}

#[test]
fn a_random_player_follows_its_seed_and_favours_no_move() {
    let game = LineGame::fifteen();
    let picks = |seed| {
        let mut random = Random::new(seed);
        let pick = |_| random.choices(&game, &game.start()).unwrap();
        (0..9000).flat_map(pick).collect::<Vec<_>>()
    };
    let sample = picks(1);
    assert!(sample == picks(1) && sample != picks(2));
    for number in 1..=9 {
        let count = sample.iter().filter(|&&pick| pick == number).count();
        assert!((900..1100).contains(&count), "{number}: {count}");
    }
}

#[test]
fn a_strategy_must_allow_a_move_and_only_legal_ones() {
    let game = TableGame::from_targets(&[&[1], &[2], &[]]);
    let refusal = |moves: &[usize]| {
        let error = audit(&game, &mut |_: &_| moves.to_vec(), Player::Second).unwrap_err();
        error.to_string()
    };
    assert!(refusal(&[]).ends_with("position 1: the strategy allows no move"));
    assert!(refusal(&[0, 7]).ends_with("position 1: the strategy allows the illegal move 7"));
    let twice = audit(&game, &mut |_: &_| [0, 0], Player::Second).unwrap();
    assert_eq!(twice.winning_lines(), 1);
}

#[test]
fn a_strategy_that_may_go_round_in_circles_guarantees_no_win() {
    // Both players can pass, and the first can also win.
    let game = TableGame::from_targets(&[&[1, 2], &[0], &[]]);
    let any_move = audit(&game, &mut |at: &_| legal_moves(&game, at), Player::First).unwrap();
    assert_eq!(any_move.guarantee(), Value::DRAW);
    assert_eq!(any_move.winning_lines(), &Cardinal::Infinite);
    assert_eq!(rank_moves(&game, &0).unwrap()[1].value(), Value::win_in(3));

    let ranking = rank_moves(&TableGame::from_targets(&[&[0]]), &0);
    assert!(matches!(ranking, Err(Error::EndlessPlay { .. })));
}

#[test]
fn a_chance_is_exact_however_small() {
    // The opponent must pick the second of two moves 100 times, and then has only a losing one.
    let mut targets: Vec<Vec<usize>> = Vec::new();
    for round in 0..100 {
        targets.extend([vec![2 * round + 1], vec![202, 2 * round + 2]]);
    }
    targets.extend([vec![201], vec![], vec![]]);
    let game = TableGame::from_targets(&targets.iter().map(|t| &t[..]).collect::<Vec<_>>());
    let ranking = rank_moves(&game, &0).unwrap();
    let chance = ranking[0].winning_chance();
    assert_eq!(chance.denominator().to_u128(), Some(1 << 100));
    assert_eq!(chance.to_f64(), 0.5_f64.powi(100));
}

#[test]
fn judging_a_large_game_ends_at_the_limit() {
    let game = erase(ConnectFour::new(9, 8).unwrap());
    let small = Limits::new().memory(1 << 20);
    let full = Some(Error::Limit(Limit::Memory(1 << 20)));
    let mut random = Random::new(1);
    assert_eq!(
        audit_within(&game, &mut random, Player::First, &small).err(),
        full
    );
    assert_eq!(rank_moves_within(&game, &game.start(), &small).err(), full);

    let brief = Duration::from_millis(20);
    let (limits, late) = (Limits::new().time(brief), Some(Limit::Time(brief).into()));
    assert_eq!(
        annotate_within(&game, &[5_u8, 5].map(Move::new), &limits).err(),
        late
    );
    let mut perfect = Perfect::within(&game, &limits);
    assert_eq!(audit(&game, &mut perfect, Player::First).err(), late);
}

#[test]
fn perfect_play_never_loses_a_won_game_of_nim() {
    let game = erase(Nim::new([3, 4, 5]));
    let found = audit(&game, &mut Perfect::new(&game), Player::First).unwrap();
    assert_eq!(found.guarantee().outcome(), Outcome::Win);
    assert_eq!(found.losing_lines(), 0);
}

/// A heap from which any number may be taken. Each move that it lists is told to the closure.
struct Watched<'a>(u32, &'a (dyn Fn() + Sync));

impl Game for Watched<'_> {
    type Position = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        self.0
    }
    fn moves(&self, &left: &u32) -> impl IntoIterator<Item = u32> {
        (1..=left).inspect(|_| self.1())
    }
    fn play(&self, left: &u32, taken: &u32) -> u32 {
        left - taken
    }
}

#[test]
fn a_cancel_is_noticed_among_the_moves_of_one_position() {
    let (listed, flag) = (AtomicU32::new(0), Arc::new(AtomicBool::new(false)));
    let on_move = || flag.store(listed.fetch_add(1, Relaxed) >= 100, Relaxed);
    let (game, limits) = (
        erase(Watched(1000, &on_move)),
        Limits::new().cancel_flag(flag.clone()),
    );
    let all = [Move::new(1000_u32)];
    let jobs: [&dyn Fn() -> Option<Error>; 2] = [
        &|| audit_within(&game, &mut |_: &_| all.clone(), Player::First, &limits).err(),
        &|| annotate_within(&game, &all, &limits).err(),
    ];
    for job in jobs {
        listed.store(0, Relaxed);
        flag.store(false, Relaxed);
        assert_eq!(job(), Some(Limit::Cancelled.into()));
        assert_eq!(listed.load(Relaxed), 101);
    }
}
