//! Who wins a game, how fast, and with which moves.

#[macro_use]
mod common;

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use common::{AnyGame, GAMES, LimitFlags, Result, Visitor};
use treeplay::formats::FileGame;
use treeplay::{Error, Game, Limits, Solver, record};

/// Solves a game exactly. Results are for the player to move.
#[derive(clap::Parser)]
#[command(name = "solve", after_help = GAMES)]
struct Args {
    /// The game, such as `fifteen` or `connect4:7x6`
    game: String,

    /// Solve the position after these moves, separated by commas or spaces
    #[arg(long, value_name = "LIST", conflicts_with = "batch")]
    moves: Option<String>,

    /// Solve the position after each line of moves, and print `OUTCOME PLIES`; `-` reads stdin
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,

    /// Only find out who wins, which is quicker
    #[arg(long)]
    outcome_only: bool,

    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Limits::MOST_THREADS as i64))]
    threads: u16,

    #[command(flatten)]
    limits: LimitFlags,
}

fn main() -> ExitCode {
    common::main(|args: Args| {
        let game = AnyGame::named(&args.game, &args.limits.limits())?;
        game.visit(&args)?;
        match &game {
            AnyGame::File(file) if args.batch.is_none() && !args.outcome_only => args.payoffs(file),
            _ => Ok(()),
        }
    })
}

impl Visitor for &Args {
    type Output = Result;

    fn visit<G: Game<Position: Send + Sync> + Sync>(self, game: &G) -> Result {
        let solver =
            &mut Solver::within(game, &self.limits.limits()).with_threads(self.threads.into());
        match &self.batch {
            Some(path) => for_each_line(path, &self.limits, &mut |line| {
                let position = position_after(game, line)?;
                if self.outcome_only {
                    say!("{}", solver.outcome(&position)?);
                } else {
                    let value = solver.value(&position)?;
                    let plies = value.plies().map_or("-".into(), |plies| plies.to_string());
                    say!("{} {plies}", value.outcome());
                }
                Ok(())
            }),
            None => self.solve_one(solver),
        }
    }
}

impl Args {
    fn solve_one<G: Game>(&self, solver: &mut Solver<G>) -> Result {
        let position = position_after(solver.game(), self.moves.as_deref().unwrap_or(""))?;
        let started = Instant::now();
        if self.outcome_only {
            say!("outcome: {}", solver.outcome(&position)?);
        } else {
            let solution = solver.solution(&position)?;
            let value = solution.value();
            say!("outcome: {}", value.outcome());
            if let Some(plies) = value.plies() {
                say!("plies: {plies}");
            }
            let name =
                |mv| record::format_moves(solver.game(), &position, std::slice::from_ref(mv));
            let names: Vec<_> = solution
                .best_moves()
                .iter()
                .map(name)
                .collect::<treeplay::Result<_>>()?;
            say!("best: {}", names.join(" "));
            say!("score: {}", value.score());
        }
        say!("searched: {}", solver.nodes());
        say!("seconds: {:.3}", started.elapsed().as_secs_f64());
        Ok(())
    }

    /// The result of best play in a file's own units.
    fn payoffs(&self, file: &FileGame) -> Result {
        let position = position_after(file, self.moves.as_deref().unwrap_or(""))?;
        let value = Solver::within(file, &self.limits.limits()).value(&position)?;
        let (players, payoffs) = (file.players(), file.payoffs(&position, value.score()));
        say!("to move: {}", players[file.player_to_move(&position)]);
        for (player, payoff) in players.iter().zip(payoffs.into_iter().flatten()) {
            say!("payoff of {player}: {payoff}");
        }
        Ok(())
    }
}

fn position_after<G: Game>(game: &G, text: &str) -> treeplay::Result<G::Position> {
    let start = game.start();
    record::play_moves(game, &start, &record::parse_moves(game, &start, text)?)
}

/// Calls `answer` on each line that is not blank. An error names the file and the line.
fn for_each_line(
    path: &Path,
    limits: &LimitFlags,
    answer: &mut dyn FnMut(&str) -> Result,
) -> Result {
    let mut number = 0;
    let mut answer_all = |text: &str| -> Result {
        for line in text.lines().flat_map(|line| line.split('\r')) {
            number += 1;
            if line.trim().is_empty() {
                continue;
            }
            answer(line).map_err(|error| {
                let place = format!("{}: line {number}", path.display());
                match error.downcast_ref() {
                    Some(Error::Parse(fault)) => {
                        format!("{place}, column {}: {}", fault.column(), fault.reason()).into()
                    }
                    Some(other) => format!("{place}: {other}").into(),
                    None => error,
                }
            })?;
        }
        Ok(())
    };
    if path == Path::new("-") {
        // Answer as the lines come, for a program that waits for each answer.
        let mut stdin = io::stdin().lock();
        while let Some(line) = whole_utf8_line(stdin.fill_buf()?) {
            stdin.consume(line.len());
            answer_all(&line)?;
        }
    }
    answer_all(&common::read_text(path, &limits.limits())?)
}

/// The first line of `bytes`, if it is complete and cannot be part of a text in UTF-16.
fn whole_utf8_line(bytes: &[u8]) -> Option<String> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    let line = str::from_utf8(&bytes[..=end]).ok()?;
    (!bytes.contains(&0)).then(|| line.to_owned())
}
