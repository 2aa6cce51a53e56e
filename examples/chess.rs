//! Someone else's rules plug in with a few lines: chess, from the crate `cozy-chess`.

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use cozy_chess::{Board, BoardBuilder, Color, Move, Piece, Square};
use treeplay::adapters::DepthLimit;
use treeplay::graph::ValueTable;
use treeplay::{Game, Limits, Outcome, Score, census};

/// Chess from a given board. Endless play is a draw, which stands in for the rules on repetition
/// and on fifty moves.
struct Chess(Board);

impl Game for Chess {
    type Position = Board;
    type Move = Move;

    fn start(&self) -> Board {
        self.0.clone()
    }

    fn moves(&self, board: &Board) -> impl IntoIterator<Item = Move> {
        let mut moves = Vec::new();
        board.generate_moves(|of_one_piece| {
            moves.extend(of_one_piece);
            false
        });
        moves
    }

    fn play(&self, board: &Board, mv: &Move) -> Board {
        let mut board = board.clone();
        board.play_unchecked(*mv);
        // With its move counters, the same position would count as new each time it came back.
        board.set_halfmove_clock(0);
        board.set_fullmove_number(1);
        board
    }

    /// Checkmate needs no rule, since a player with no move loses. Stalemate does.
    fn ending(&self, board: &Board) -> Option<Score> {
        let is_stalemate = board.checkers().is_empty() && !board.generate_moves(|_| true);
        (is_stalemate || board.occupied().len() == 2).then_some(Score::DRAW)
    }
}

/// White's king and `piece` against Black's king, with White to move, if that is legal.
fn endgame(piece: Piece, [white_king, helper, black_king]: [Square; 3]) -> Option<Board> {
    let mut board = BoardBuilder::empty();
    *board.square_mut(white_king) = Some((Piece::King, Color::White));
    *board.square_mut(helper) = Some((piece, Color::White));
    *board.square_mut(black_king) = Some((Piece::King, Color::Black));
    let board = board.build().ok()?;
    (board.occupied().len() == 3).then_some(board)
}

fn longest_mate(piece: Piece, name: &str, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let start = endgame(piece, [Square::E1, Square::D1, Square::E8]).ok_or("illegal board")?;
    let table = ValueTable::within(Chess(start), &showing_progress())?;

    let placements = (0..64 * 64 * 64).map(|n| [n / 4096, n / 64 % 64, n % 64].map(Square::index));
    let boards = placements.filter_map(|squares| endgame(piece, squares));
    let valued = boards.filter_map(|board| Some((table.value(&board)?, board)));
    let wins = valued.filter(|(value, _)| value.outcome() == Outcome::Win);
    let (_, mut board) = wins.min_by_key(|(value, _)| *value).ok_or("no win")?;

    let hardest = board.to_string();
    let mut line = Vec::new();
    while let Some(&mv) = table.best_moves(&board).unwrap_or_default().first() {
        line.push(mv.to_string());
        board = table.game().play(&board, &mv);
    }
    writeln!(out, "{name}, positions: {}", table.positions())?;
    writeln!(
        out,
        "{name}, longest mate: {} moves",
        line.len().div_ceil(2)
    )?;
    writeln!(out, "{name}, from: {hardest}")?;
    writeln!(out, "{name}, line: {}", line.join(" "))?;
    Ok(())
}

/// Each report puts the cursor back, so the next line of output covers it.
fn showing_progress() -> Limits {
    Limits::new().on_progress(|progress| {
        if progress.elapsed().as_secs() >= 1 && io::stderr().is_terminal() {
            eprint!("{} steps\r", progress.steps());
        }
    })
}

fn report(out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    for plies in 1..=3 {
        let opening = DepthLimit::new(Chess(Board::default()), plies);
        writeln!(
            out,
            "nodes at depth {plies}: {}",
            census(&opening)?.leaves()
        )?;
    }
    longest_mate(Piece::Queen, "king and queen", out)?;
    longest_mate(Piece::Rook, "king and rook", out)
}

fn main() -> ExitCode {
    let usage = "Counts the first plies of chess, and solves two endgames\n\nUsage: chess";
    let result = match std::env::args_os().nth(1) {
        None => report(&mut io::stdout()),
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
