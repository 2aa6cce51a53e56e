//! Judges a strategy against every opponent, or a record of play against a perfect player.

#[macro_use]
mod common;

use std::process::ExitCode;

use common::{AnyGame, AnyMove, AnyPosition, LimitFlags};
use treeplay::games::FrequencyRule;
use treeplay::record::{format_moves_within, parse_moves_within};
use treeplay::strategy::{self, Perfect, Random, Strategy};
use treeplay::{Error, Game, Limits, Outcome, Player};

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
    if let Some(record) = args.moves {
        return annotate(&game, &record, &limits);
    }
    match (args.strategy, &game) {
        (None | Some(Kind::Frequency), AnyGame::Lines(_)) => {
            audit(&game, "frequency", &mut Frequency, &limits)?;
        }
        (Some(Kind::Frequency), _) => {
            return Err("the frequency rule needs a game of lines, such as fifteen".into());
        }
        (Some(Kind::Perfect), _) => {
            let mut perfect = Perfect::within(&game, &limits);
            audit(&game, "perfect", &mut perfect, &limits)?;
        }
        (None | Some(Kind::Random), _) => {
            audit(&game, "random", &mut Random::new(args.seed), &limits)?;
        }
    }
    rank(&game, &limits)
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

fn annotate(game: &AnyGame, record: &str, limits: &Limits) -> common::Result {
    let moves = parse_moves_within(game, &game.start(), record, limits)?;
    let notes = strategy::annotate_within(game, &moves, limits)?;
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
