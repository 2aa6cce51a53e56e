//! Gambit's `.efg` format: a heading, then the nodes of a game tree in preorder.

mod labels;
mod read;
mod tokens;
mod write;

/// The label of an outcome after a last move that keeps the turn.
const TURN_KEPT: &str = "turn kept";

/// Whether a string is written with one more blank at its end, to part a backslash from the quote.
fn is_padded(string: &str) -> bool {
    string.trim_end_matches(' ').ends_with('\\')
}
