//! Who wins a game, how fast, and with which moves.

#[macro_use]
mod common;

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use common::{AnyGame, AnyMove, AnyPosition, GAMES, LimitFlags, Result, Variant, Visitor};
use treeplay::formats::{FileGame, FilePosition};
use treeplay::{Bounds, Error, Game, Limits, Outcome, Score, Solver, Value, record};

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

    /// Only find the final margin, which is quicker; with `--batch`, print `OUTCOME SCORE`
    #[arg(long, conflicts_with = "outcome_only")]
    score_only: bool,

    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Limits::MOST_THREADS as i64))]
    threads: u16,

    #[command(flatten)]
    limits: LimitFlags,
}

fn main() -> ExitCode {
    common::main(|args: Args| {
        let game = &AnyGame::named(&args.game, &args.limits.limits())?;
        game.visit(Run { args, game })
    })
}

struct Run<'a> {
    args: Args,
    game: &'a AnyGame,
}

impl Visitor for Run<'_> {
    type Output = Result;

    fn visit<G: Variant<Position: Send + Sync> + Sync>(self, game: &G) -> Result {
        let solver = Solver::within(game, &self.args.limits.limits());
        self.answer(&mut solver.with_threads(self.args.threads.into()))
    }
}

impl Run<'_> {
    fn answer(&self, solver: &mut dyn AnySolver) -> Result {
        match &self.args.batch {
            Some(path) => for_each_line(path, &self.args.limits, &mut |line| {
                self.solve_line(solver, line)
            }),
            None => self.solve_one(solver),
        }
    }

    fn solve_line(&self, solver: &mut dyn AnySolver, line: &str) -> Result {
        let limits = self.args.limits.per_question().shared();
        let position = self.position_after(line, &limits)?;
        solver.set_limits(&limits);
        let answer = self.say_briefly(solver, &position);
        answer.map_err(|error| self.with_what_is_known(error, solver, &position))
    }

    fn say_briefly(&self, solver: &mut dyn AnySolver, position: &AnyPosition) -> Result {
        if self.args.outcome_only {
            say!("{}", solver.outcome(position)?);
        } else if self.args.score_only {
            let score = solver.score(position)?;
            say!("{} {score}", score.outcome());
        } else {
            let value = solver.value(position)?;
            let plies = value.plies().map_or("-".into(), |plies| plies.to_string());
            say!("{} {plies}", value.outcome());
        }
        Ok(())
    }

    fn solve_one(&self, solver: &mut dyn AnySolver) -> Result {
        let limits = self.args.limits.limits();
        let position = self.position_after(self.args.moves.as_deref().unwrap_or(""), &limits)?;
        let answer = self.say_in_full(solver, &position);
        answer.map_err(|error| self.with_what_is_known(error, solver, &position))
    }

    fn say_in_full(&self, solver: &mut dyn AnySolver, position: &AnyPosition) -> Result {
        let limits = self.args.limits.limits();
        let (started, mut score) = (Instant::now(), None);
        if self.args.outcome_only {
            say!("outcome: {}", solver.outcome(position)?);
        } else if self.args.score_only {
            let score = score.insert(solver.score(position)?);
            say!("outcome: {}", score.outcome());
            say!("score: {score}");
        } else {
            let (value, best_moves) = solver.solution(position)?;
            let names = record::format_each_within(self.game, position, &best_moves, &limits)?;
            say!("outcome: {}", value.outcome());
            if let Some(plies) = value.plies() {
                say!("plies: {plies}");
            }
            say!("best: {}", names.join(" "));
            say!("score: {}", score.insert(value.score()));
        }
        say!("searched: {}", solver.nodes());
        say!("seconds: {:.3}", started.elapsed().as_secs_f64());
        match (self.game, position, score) {
            (AnyGame::File(file), AnyPosition::File(position), Some(score)) => {
                say_payoffs(file, position, score)
            }
            _ => Ok(()),
        }
    }

    /// Adds to the error of a limit what the search has proved beyond the game's own bounds.
    fn with_what_is_known(
        &self,
        error: Box<dyn std::error::Error>,
        solver: &mut dyn AnySolver,
        position: &AnyPosition,
    ) -> Box<dyn std::error::Error> {
        if !matches!(error.downcast_ref(), Some(Error::Limit(_)))
            || self.game.ending(position).is_some()
        {
            return error;
        }
        let scores = |bounds: Bounds| [bounds.lower(), bounds.upper()].map(Value::score);
        let [least, most] = scores(self.game.bounds(position, Value::DRAW));
        let [low, high] = scores(solver.known(position));
        let score = match (low > least, high < most) {
            _ if low == high => low.to_string(),
            (true, true) => format!("from {low} to {high}"),
            (true, false) => format!("at least {low}"),
            (false, true) => format!("at most {high}"),
            (false, false) => return error,
        };
        format!("{error}; proved so far: the score is {score}").into()
    }

    fn position_after(&self, text: &str, limits: &Limits) -> treeplay::Result<AnyPosition> {
        let start = self.game.start();
        let moves = record::parse_moves_within(self.game, &start, text, limits)?;
        record::play_moves_within(self.game, &start, &moves, limits)
    }
}

/// The result of best play in a file's own units.
fn say_payoffs(file: &FileGame, position: &FilePosition, score: Score) -> Result {
    let (players, payoffs) = (file.players(), file.payoffs(position, score));
    say!("to move: {}", players[file.player_to_move(position)]);
    for (player, payoff) in players.iter().zip(payoffs.into_iter().flatten()) {
        say!("payoff of {player}: {payoff}");
    }
    Ok(())
}

/// A solver with its game's type erased, so that nothing else is compiled for each game.
trait AnySolver {
    fn set_limits(&mut self, limits: &Limits);
    fn outcome(&mut self, position: &AnyPosition) -> treeplay::Result<Outcome>;
    fn score(&mut self, position: &AnyPosition) -> treeplay::Result<Score>;
    fn value(&mut self, position: &AnyPosition) -> treeplay::Result<Value>;
    fn solution(&mut self, position: &AnyPosition) -> treeplay::Result<(Value, Vec<AnyMove>)>;
    fn known(&mut self, position: &AnyPosition) -> Bounds;
    fn nodes(&self) -> u64;
}

impl<G: Variant> AnySolver for Solver<&G> {
    fn set_limits(&mut self, limits: &Limits) {
        self.set_limits(limits);
    }
    fn outcome(&mut self, position: &AnyPosition) -> treeplay::Result<Outcome> {
        self.outcome(G::own_position(position))
    }
    fn score(&mut self, position: &AnyPosition) -> treeplay::Result<Score> {
        self.score(G::own_position(position))
    }
    fn value(&mut self, position: &AnyPosition) -> treeplay::Result<Value> {
        self.value(G::own_position(position))
    }
    fn solution(&mut self, position: &AnyPosition) -> treeplay::Result<(Value, Vec<AnyMove>)> {
        let solution = self.solution(G::own_position(position))?;
        let moves = solution.best_moves().iter().cloned().map(G::any_move);
        Ok((solution.value(), moves.collect()))
    }
    fn known(&mut self, position: &AnyPosition) -> Bounds {
        Solver::known(self, G::own_position(position))
    }
    fn nodes(&self) -> u64 {
        self.nodes()
    }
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
                    None if error.is::<io::Error>() => error,
                    _ => format!("{place}: {error}").into(),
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
