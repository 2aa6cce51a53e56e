//! Any named game in a terminal, against the perfect player or another person.

#[macro_use]
mod common;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use common::{Advised, AnyGame, AnyMove, AnyPosition, LimitFlags, Result, Table, checked};
use treeplay::record::{format_moves, parse_moves_within};
use treeplay::strategy::annotate_within;
use treeplay::{Error, Game, Limits, Outcome, Player, Score, Solver};

/// How long a hint or the search for mistakes may take, unless `--timeout` says otherwise.
const PATIENCE: Duration = Duration::from_secs(10);
const MOST_MOVES_LISTED: usize = 40;
const MOST_ENTRY_BYTES: u64 = 1 << 16;
const COMMANDS: &str = "type a move, or hint, undo or quit";

/// Plays a game with you. Type a move, or hint, undo or quit. The mistakes are listed at the end.
/// A hint, or that list, is given up after 10 seconds or the timeout
#[derive(clap::Parser)]
#[command(name = "play", after_help = common::GAMES)]
struct Args {
    /// The game, such as fifteen or nim:3,4,5
    game: String,

    /// Your seat. With both, two people play each other
    #[arg(long, value_enum, ignore_case = true, default_value = "first")]
    seat: Seat,

    /// Begin after these moves, separated by commas or spaces
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,

    /// Take the perfect player's moves, the hints and the mistakes from this file of `tablebase build`;
    /// where it lacks a position, search down to it
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Seat {
    First,
    Second,
    Both,
}

impl Seat {
    fn holds(self, player: Player) -> bool {
        match self {
            Self::First => player == Player::First,
            Self::Second => player == Player::Second,
            Self::Both => true,
        }
    }
}

#[derive(Clone)]
struct Turn {
    position: AnyPosition,
    player: Player,
}

struct Match<'a> {
    game: &'a AnyGame,
    seat: Seat,
    solver: Solver<&'a Advised<'a>>,
    /// The perfect player takes as long as it needs. Advice does not keep people waiting.
    for_playing: Limits,
    for_advice: Limits,
    now: Turn,
    /// Each move so far, after the turn in which it was made.
    history: Vec<(Turn, AnyMove)>,
}

fn main() -> ExitCode {
    common::main(|args: Args| {
        let game = &AnyGame::named(&args.game, &args.limits.per_question())?;
        let table = Table::open(game, args.table.as_deref(), &args.limits.per_question())?;
        let advised = &table.advised();
        let patience = args.limits.timeout().unwrap_or(PATIENCE);
        let mut this = Match {
            game,
            seat: args.seat,
            solver: Solver::new(advised),
            for_playing: table.guard(args.limits.per_question()),
            for_advice: table.guard(args.limits.per_question().time(patience)),
            now: Turn {
                position: game.start(),
                player: Player::First,
            },
            history: Vec::new(),
        };
        let opening = args.moves.unwrap_or_default();
        for mv in parse_moves_within(game, &game.start(), &opening, &this.for_playing)? {
            this.make(mv);
        }
        say!("how to play: {COMMANDS}");
        this.play()?;
        this.review()
    })
}

impl Match<'_> {
    fn play(&mut self) -> Result {
        while self.final_score().is_none() {
            if !self.seat.holds(self.now.player) {
                self.solver.set_limits(&self.for_playing);
                let best = self.solver.best_moves(&self.now.position);
                let best = checked(self.solver.game(), best)?.swap_remove(0);
                say!("{} plays: {}", self.now.player, self.name(&best));
                self.make(best);
            } else if !self.take_turn()? {
                say!("result: unfinished");
                return Ok(());
            }
        }
        self.show_position()?;
        let score = self.final_score().unwrap_or(Score::DRAW);
        let winner = match score.outcome() {
            Outcome::Win => format!("{} wins", self.now.player),
            Outcome::Loss => format!("{} wins", self.now.player.opponent()),
            Outcome::Draw => "draw".to_owned(),
        };
        match score.get().unsigned_abs() {
            ..=1 => say!("result: {winner}"),
            points => say!("result: {winner} by {points}"),
        }
        Ok(())
    }

    /// Asks until the position changes. False if the person leaves instead.
    fn take_turn(&mut self) -> Result<bool> {
        self.show_position()?;
        let legal = self.game.moves(&self.now.position).into_iter();
        let legal = listed(legal.map(|mv| self.name(&mv)));
        say!("moves: {legal}");
        while let Some(entry) = ask(self.now.player)? {
            match entry.to_lowercase().as_str() {
                "quit" => break,
                "hint" => self.hint()?,
                "undo" if self.undo() => return Ok(true),
                "undo" => say!("try again: you have no move to take back"),
                _ => match parse_moves_within(
                    self.game,
                    &self.now.position,
                    &entry,
                    &self.for_playing,
                ) {
                    Ok(mut moves) if moves.len() == 1 => {
                        self.make(moves.remove(0));
                        return Ok(true);
                    }
                    Ok(moves) if moves.is_empty() => say!("try again: {COMMANDS}"),
                    Ok(_) => say!("try again: one move at a time"),
                    Err(Error::Parse(_)) => say!("try again: {entry} is not one of {legal}"),
                    Err(error) => return Err(error.into()),
                },
            }
        }
        Ok(false)
    }

    fn make(&mut self, mv: AnyMove) {
        let before = self.now.clone();
        self.now.position = self.game.play(&before.position, &mv);
        if !self.game.keeps_turn(&before.position, &mv) {
            self.now.player = before.player.opponent();
        }
        self.history.push((before, mv));
    }

    /// Takes back a person's last move, and the perfect player's answer. False if there is none.
    fn undo(&mut self) -> bool {
        let by_person = |(turn, _): &(Turn, _)| self.seat.holds(turn.player);
        let Some(last) = self.history.iter().rposition(by_person) else {
            return false;
        };
        self.now = self.history[last].0.clone();
        self.history.truncate(last);
        true
    }

    fn hint(&mut self) -> Result {
        self.solver.set_limits(&self.for_advice);
        let solution = self.solver.solution(&self.now.position);
        match checked(self.solver.game(), solution) {
            Ok(solution) => {
                let best = listed(solution.best_moves().iter().map(|mv| self.name(mv)));
                say!("hint: {} with {best}", solution.value());
            }
            Err(Error::Limit(limit)) => say!("hint: none, as {limit} (see --help)"),
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn review(self) -> Result {
        let advised = *self.solver.game();
        drop(self.solver);
        let moves: Vec<_> = self.history.into_iter().map(|(_, mv)| mv).collect();
        if moves.is_empty() {
            say!("mistakes: 0");
            return Ok(());
        }
        say!(
            "record: {}",
            format_moves(self.game, &self.game.start(), &moves)?
        );
        match checked(advised, annotate_within(advised, &moves, &self.for_advice)) {
            Ok(notes) => common::say_mistakes(self.game, &moves, &notes)?,
            Err(Error::Limit(limit)) => say!("mistakes: unknown, as {limit} (see --help)"),
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// The result for the player to move, if the game is over.
    fn final_score(&self) -> Option<Score> {
        let (game, position) = (self.game, &self.now.position);
        let is_stuck = || game.moves(position).into_iter().next().is_none();
        (game.ending(position)).or_else(|| is_stuck().then_some(Score::LOSS))
    }

    fn show_position(&self) -> Result {
        say!();
        if let Some(board) = self.game.picture(&self.now.position) {
            for row in board.to_string().lines() {
                say!("    {row}");
            }
        }
        let name = self.game.position_name(&self.now.position);
        if !name.is_empty() {
            say!("position: {name}");
        }
        Ok(())
    }

    fn name(&self, mv: &AnyMove) -> String {
        self.game.move_name(&self.now.position, mv)
    }
}

fn listed(names: impl Iterator<Item = String>) -> String {
    let mut names: Vec<_> = names.take(MOST_MOVES_LISTED + 1).collect();
    if let Some(spare) = names.get_mut(MOST_MOVES_LISTED) {
        "…".clone_into(spare);
    }
    names.join(", ")
}

/// The next entry of a player, or `None` at the end of input.
fn ask(player: Player) -> Result<Option<String>> {
    common::clear_progress();
    write!(io::stdout(), "{player} to move> ")?;
    io::stdout().flush()?;
    let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
    let length = (&mut stdin)
        .take(MOST_ENTRY_BYTES)
        .read_until(b'\n', &mut line)?;
    if length as u64 == MOST_ENTRY_BYTES {
        return Err(format!("an entry must be shorter than {MOST_ENTRY_BYTES} bytes").into());
    }
    let entry = String::from_utf8_lossy(&line);
    let entry = entry.trim_start_matches('\u{feff}').trim();
    // A terminal shows what was typed. Without one, this makes the output read the same.
    if !stdin.is_terminal() || length == 0 {
        say!("{entry}");
    }
    Ok((length > 0).then(|| entry.to_owned()))
}
