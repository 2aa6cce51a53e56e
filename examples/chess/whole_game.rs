//! Someone else's rules plug in with a few lines: chess, from the crate `cozy-chess`.

use cozy_chess::{Board, Move};
use treeplay::{Game, Score};

/// Chess from a given board. Endless play is a draw, which stands in for the rules on repetition
/// and on fifty moves.
pub struct Chess(pub Board);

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
