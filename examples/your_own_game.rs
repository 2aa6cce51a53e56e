//! A game of your own, from its rules to its answers. Copy this file and change the rules.
//!
//! The game here is Hexapawn: three pawns a side on a board of three by three. They move and capture
//! as in chess. Who reaches the far row wins, and who cannot move loses.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use treeplay::draw::{Drawing, Options};
use treeplay::{Cell, Game, Picture, Player, Score, Solver, census, laws, record};

const SIZE: usize = 3;

/// The rules. A game with parameters would keep them here.
struct Hexapawn;

/// All that the rest of the game depends on, and no more: equal positions are solved only once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Board {
    /// By row, then column. The first player starts in row 0.
    pawns: [[Option<Player>; SIZE]; SIZE],
    to_move: Player,
}

/// A move from one row and column to another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Step {
    from: (usize, usize),
    to: (usize, usize),
}

impl Game for Hexapawn {
    type Position = Board;
    type Move = Step;

    fn start(&self) -> Board {
        let mut pawns = [[None; SIZE]; SIZE];
        pawns[0] = [Some(Player::First); SIZE];
        pawns[SIZE - 1] = [Some(Player::Second); SIZE];
        let to_move = Player::First;
        Board { pawns, to_move }
    }

    /// A player with no move has lost. That needs no rule of its own.
    fn moves(&self, board: &Board) -> impl IntoIterator<Item = Step> {
        let mut steps = Vec::new();
        for (row, column) in (0..SIZE * SIZE).map(|square| (square / SIZE, square % SIZE)) {
            if board.pawns[row][column] != Some(board.to_move) {
                continue;
            }
            let ahead = match board.to_move {
                Player::First => row + 1,
                Player::Second => row - 1,
            };
            for target in column.saturating_sub(1)..SIZE.min(column + 2) {
                let captured = (target != column).then_some(board.to_move.opponent());
                if board.pawns[ahead][target] == captured {
                    let (from, to) = ((row, column), (ahead, target));
                    steps.push(Step { from, to });
                }
            }
        }
        steps
    }

    fn play(&self, board: &Board, &Step { from, to }: &Step) -> Board {
        let mut pawns = board.pawns;
        pawns[to.0][to.1] = pawns[from.0][from.1].take();
        let to_move = board.to_move.opponent();
        Board { pawns, to_move }
    }

    /// A score is always for the player to move. If a pawn has arrived, it is the opponent's.
    fn ending(&self, board: &Board) -> Option<Score> {
        let has_arrived = board.pawns[SIZE - 1].contains(&Some(Player::First))
            || board.pawns[0].contains(&Some(Player::Second));
        has_arrived.then_some(Score::LOSS)
    }

    // The rest are hints. They make a game faster or prettier, and you may leave them all out.

    /// A board and its mirror image play alike, so both stand for the same one of the two.
    fn canonical(&self, board: &Board) -> Option<Board> {
        let mut mirrored = board.clone();
        mirrored.pawns.iter_mut().for_each(|row| row.reverse());
        (mirrored.pawns < board.pawns).then_some(mirrored)
    }

    fn move_name(&self, _: &Board, step: &Step) -> String {
        let name = |(row, column)| format!("{}{}", char::from(b'a' + column as u8), row + 1);
        format!("{}-{}", name(step.from), name(step.to))
    }

    fn picture(&self, board: &Board) -> Option<Picture> {
        Some(Picture::from_fn(SIZE, SIZE, |column, row| {
            board.pawns[SIZE - 1 - row][column].map_or(Cell::Empty, Cell::Piece)
        }))
    }
}

fn report(game: &impl Game, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    // A wrong hint would give wrong answers. This finds it, and names the position.
    laws::check(game)?;
    writeln!(out, "hints: agree with the rules")?;

    let counts = census(game)?;
    writeln!(out, "positions: {}", counts.positions())?;
    writeln!(out, "complete games: {}", counts.leaves())?;

    // One solver answers many questions, and keeps what it learns.
    let (mut solver, start) = (Solver::new(game), game.start());
    writeln!(out, "for the first player: {}", solver.value(&start)?)?;
    for (mv, value) in solver.move_values(&start)? {
        writeln!(out, "opening {}: {value}", game.move_name(&start, &mv))?;
    }
    let line = solver.principal_line(&start)?;
    writeln!(
        out,
        "best play: {}",
        record::format_moves(game, &start, &line)?
    )?;

    // `svg()` in place of `text()` gives a picture for a browser.
    let options = Options::new()
        .strategy_only(true)
        .fold_symmetry(true)
        .depth(2);
    write!(out, "\n{}", Drawing::of(game, &options)?.text())?;
    Ok(())
}

fn main() -> ExitCode {
    let usage = "Solves Hexapawn, as a model for a game of your own\n\nUsage: your_own_game";
    let result = match std::env::args_os().nth(1) {
        None => report(&Hexapawn, &mut io::stdout()),
        Some(flag) if flag == "--help" || flag == "-h" => {
            writeln!(io::stdout(), "{usage}").map_err(Into::into)
        }
        Some(other) => Err(format!("unexpected argument {other:?} (see --help)").into()),
    };
    // A reader such as `head` may stop early, and that is no fault.
    if let Err(error) = result
        && error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe)
    {
        eprintln!("error: {error}");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}
