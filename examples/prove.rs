//! Writes evidence for a game's score, or checks such evidence on the plain rules.

#[macro_use]
mod common;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use common::{AnyGame, GAMES, LimitFlags, Result, Table, Variant, Visitor};
use treeplay::{Game, Limits, Score, Solver, proof};

/// Proves a game's score, or checks a proof. Results are for the first player.
#[derive(clap::Parser)]
#[command(name = "prove", after_help = GAMES)]
#[command(group = clap::ArgGroup::new("file").args(["out", "check"]).required(true))]
struct Args {
    /// The game, such as `fifteen` or `connect4:5x5`
    game: String,

    /// Write a proof to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Check the proof in this file, with no hint and no solver
    #[arg(long, value_name = "FILE", conflicts_with_all = ["threads", "table"])]
    check: Option<PathBuf>,

    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = common::threads)]
    threads: usize,

    /// Find the moves with the help of this file of `tablebase build`
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitFlags,
}

fn main() -> ExitCode {
    common::main(|args: Args| {
        let limits = &args.limits.limits();
        let game = &AnyGame::named(&args.game, limits)?;
        let (score, bytes) = match (&args.out, &args.check) {
            (Some(path), _) => write(game, path, &args, limits)?,
            (_, Some(path)) => check(game, path, &args.limits)?,
            _ => unreachable!("one of the two is required"),
        };
        say!("outcome: {}", score.outcome());
        say!("score: {score}");
        say!("bytes: {bytes}");
        Ok(())
    })
}

fn write(game: &AnyGame, path: &Path, args: &Args, limits: &Limits) -> Result<(Score, usize)> {
    let table = Table::open(game, args.table.as_deref(), limits)?;
    if (args.table.as_ref()).is_some_and(|it| it.canonicalize().ok() == path.canonicalize().ok()) {
        return Err(common::error_at(path, "the proof would replace the table"));
    }
    common::expect_to_save(path)?;
    let job = Prove {
        threads: args.threads,
        limits: table.guard(limits.clone()),
    };
    let (score, bytes) = match table.get() {
        Some(_) => {
            let advised = &table.advised();
            common::checked(advised, job.prove(advised))?
        }
        None => game.visit(job)?,
    };
    common::save(path, &|file| Ok(file.write_all(&bytes)?))?;
    Ok((score, bytes.len()))
}

fn check(game: &AnyGame, path: &Path, flags: &LimitFlags) -> Result<(Score, usize)> {
    let (bytes, limits) = (&common::read_bytes(path, flags.memory())?, &flags.limits());
    let score = game.visit(Check { bytes, limits });
    let score = score.map_err(|error| common::error_at(path, error))?;
    Ok((score, bytes.len()))
}

struct Prove {
    threads: usize,
    limits: Limits,
}

impl Prove {
    fn prove<G: Game<Position: Send + Sync> + Sync>(self, game: &G) -> <Self as Visitor>::Output {
        let proof =
            proof::prove_with(Solver::within(game, &self.limits).with_threads(self.threads))?;
        Ok((proof.score(), proof.to_bytes()))
    }
}

impl Visitor for Prove {
    type Output = treeplay::Result<(Score, Vec<u8>)>;

    fn visit<G: Variant<Position: Send + Sync> + Sync>(self, game: &G) -> Self::Output {
        self.prove(game)
    }
}

struct Check<'a> {
    bytes: &'a [u8],
    limits: &'a Limits,
}

impl Visitor for Check<'_> {
    type Output = treeplay::Result<Score>;

    fn visit<G: Variant>(self, game: &G) -> Self::Output {
        proof::check_within(game, self.bytes, self.limits)
    }
}
