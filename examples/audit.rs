//! Judges a strategy against every opponent, or a record of play against a perfect player.

#[macro_use]
mod common;

use std::cmp::Reverse;
use std::path::PathBuf;
use std::process::ExitCode;

use common::{Advised, AnyGame, AnyMove, AnyPosition, LimitFlags, Table, checked};
use treeplay::games::FrequencyRule;
use treeplay::record::{format_moves_within, parse_moves_within};
use treeplay::strategy::{self, Perfect, Random, Strategy};
use treeplay::tablebase::Tablebase;
use treeplay::{Error, Game, Limits, Outcome, Player, Value};

/// The chance against random play needs all positions in memory, where more than these do not fit.
const MOST_POSITIONS_TO_RANK: u64 = 50_000_000;

/// Audits a strategy in both seats and ranks the first moves, or finds the mistakes in a record
#[derive(clap::Parser)]
#[command(name = "audit", after_help = common::GAMES)]
struct Args {
    /// The game, such as fifteen or nim:3,4,5
    game: String,

    /// The strategy to audit [default: frequency for a game of lines, else random]
    #[arg(long, value_enum, ignore_case = true)]
    strategy: Option<Kind>,

    /// The seed of the random strategy
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Find the mistakes in this record of play instead
    #[arg(long, value_name = "LIST", conflicts_with_all = ["strategy", "seed"])]
    moves: Option<String>,

    /// Take the perfect strategy and the mistakes from this file of `tablebase build`; where it lacks a
    /// position, search down to it. A table of over 50 million positions also ranks the first moves,
    /// without their chances, and then only a named strategy is audited, since an audit visits every
    /// position that its strategy allows
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Complete a line, else block one, else take a point that lies in the most lines
    Frequency,
    /// Any best move
    Perfect,
    /// One random move in each position
    Random,
}

fn run(args: Args) -> common::Result {
    let limits = args.limits.limits();
    let game = AnyGame::named(&args.game, &limits)?;
    let table = Table::open(&game, args.table.as_deref(), &limits)?;
    let (advised, limits) = (&table.advised(), table.guard(limits));
    if let Some(record) = args.moves {
        return annotate(&game, advised, &record, &limits);
    }
    let large_table = table
        .get()
        .filter(|it| it.positions() > MOST_POSITIONS_TO_RANK);
    match (args.strategy, &game) {
        (None, _) if large_table.is_some() => {}
        (None | Some(Kind::Frequency), AnyGame::Lines(_)) => {
            audit(&game, "frequency", &mut Frequency, &limits)?;
        }
        (Some(Kind::Frequency), _) => {
            return Err("the frequency rule needs a game of lines, such as fifteen".into());
        }
        (Some(Kind::Perfect), _) => {
            let mut perfect = PerfectBy(advised, Perfect::within(advised, &limits));
            audit(&game, "perfect", &mut perfect, &limits)?;
        }
        (None | Some(Kind::Random), _) => {
            audit(&game, "random", &mut Random::new(args.seed), &limits)?;
        }
    }
    match large_table {
        Some(table) if rank_by(table)? => Ok(()),
        _ => rank(&game, &limits),
    }
}

/// The perfect player of a game that may consult a table, as a strategy for the game itself.
struct PerfectBy<'a>(&'a Advised<'a>, Perfect<'a, Advised<'a>>);

impl Strategy<AnyGame> for PerfectBy<'_> {
    fn choices(&mut self, _: &AnyGame, at: &AnyPosition) -> treeplay::Result<Vec<AnyMove>> {
        let Self(advised, perfect) = self;
        checked(advised, perfect.choices(advised, at))
    }
}

/// The rule for an `AnyGame`, so that the audit is compiled for that type alone.
struct Frequency;

impl Strategy<AnyGame> for Frequency {
    fn choices(&mut self, game: &AnyGame, at: &AnyPosition) -> treeplay::Result<Vec<AnyMove>> {
        let (AnyGame::Lines(game), AnyPosition::Lines(at)) = (game, at) else {
            return Ok(Vec::new());
        };
        let moves = FrequencyRule.choices(game, at)?;
        Ok(moves.into_iter().map(AnyMove::Lines).collect())
    }
}

fn audit(
    game: &AnyGame,
    name: &str,
    strategy: &mut dyn Strategy<AnyGame>,
    limits: &Limits,
) -> common::Result {
    say!("strategy: {name}");
    for seat in [Player::First, Player::Second] {
        let audit = strategy::audit_within(game, strategy, seat, limits)?;
        say!("guarantee moving {seat}: {}", audit.guarantee());
        say!("losing lines moving {seat}: {}", audit.losing_lines());
        if let Some(line) = audit.shortest_loss() {
            let line = format_moves_within(game, &game.start(), line, limits)?;
            say!("shortest loss moving {seat}: {line}");
        }
    }
    Ok(())
}

fn rank(game: &AnyGame, limits: &Limits) -> common::Result {
    let start = game.start();
    let ranking = match strategy::rank_moves_within(game, &start, limits) {
        Err(error @ Error::EndlessPlay { .. }) => {
            say!("first moves: not ranked, since {error}");
            return Ok(());
        }
        ranking => ranking?,
    };
    for ranked in ranking {
        say!(
            "first move {}: {}; {} of {} replies lose; beats random play with chance {}",
            game.move_name(&start, ranked.mv()),
            ranked.value(),
            ranked.losing_replies(),
            ranked.replies(),
            ranked.winning_chance(),
        );
    }
    Ok(())
}

/// Ranks the first moves by value, then by the share of replies that lose. False if the table lacks them.
fn rank_by(table: &Tablebase<&AnyGame>) -> common::Result<bool> {
    let (game, start) = (table.game(), table.game().start());
    let Some(moves) = table.move_values(&start)? else {
        return Ok(false);
    };
    let mut ranking = Vec::new();
    for (mv, value) in moves {
        let replies = match game.keeps_turn(&start, &mv) {
            true => Vec::new(),
            false => (table.move_values(&game.play(&start, &mv))?).unwrap_or_default(),
        };
        let losing = replies.iter().filter(|it| it.1 < Value::DRAW).count();
        ranking.push((game.move_name(&start, &mv), value, losing, replies.len()));
    }
    ranking.sort_by_key(|&(_, value, losing, all)| {
        Reverse((value, ((losing as u64) << 32) / all.max(1) as u64))
    });
    for (name, value, losing, all) in ranking {
        say!("first move {name}: {value}; {losing} of {all} replies lose");
    }
    Ok(true)
}

fn annotate(
    game: &AnyGame,
    advised: &Advised<'_>,
    record: &str,
    limits: &Limits,
) -> common::Result {
    let moves = parse_moves_within(game, &game.start(), record, limits)?;
    let notes = checked(advised, strategy::annotate_within(advised, &moves, limits))?;
    let result = match notes.result().outcome() {
        Outcome::Win => "first wins",
        Outcome::Draw => "draw",
        Outcome::Loss => "second wins",
    };
    match notes.is_over() {
        true => say!("result: {result}"),
        false => say!("result: unfinished; with best play, {result}"),
    }
    common::say_mistakes(game, &moves, &notes)
}

fn main() -> ExitCode {
    common::main(run)
}
