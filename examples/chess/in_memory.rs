//! What the plain rules can answer with no hint and no file.

use cozy_chess::{Board, BoardBuilder, Color, Piece, Square};
use treeplay::adapters::DepthLimit;
use treeplay::graph::ValueTable;
use treeplay::{Game, Limits, Outcome, census_within};

use crate::common::Result;
use crate::whole_game::Chess;

pub fn report(limits: &Limits) -> Result {
    for plies in 1..=3 {
        let opening = DepthLimit::new(Chess(Board::default()), plies);
        let nodes = census_within(&opening, limits)?;
        say!("nodes at depth {plies}: {}", nodes.leaves());
    }
    longest_mate(Piece::Queen, "king and queen", limits)?;
    longest_mate(Piece::Rook, "king and rook", limits)
}

fn longest_mate(piece: Piece, name: &str, limits: &Limits) -> Result {
    let start = endgame(piece, [Square::E1, Square::D1, Square::E8]).ok_or("illegal board")?;
    let table = ValueTable::within(Chess(start), limits)?;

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
    say!("{name}, positions: {}", table.positions());
    say!("{name}, longest mate: {} moves", line.len().div_ceil(2));
    say!("{name}, from: {hardest}");
    say!("{name}, line: {}", line.join(" "));
    Ok(())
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
