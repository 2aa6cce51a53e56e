//! The Newick format: `(subtree, …)label:length`, and `;` after the root.

mod read;
mod write;

/// How an NHX comment begins. Its fields follow, each as `:key=value`.
const NHX: &str = "&&NHX";
const SCORE_KEY: &str = "game_score";
const TURN_KEY: &str = "game_turn";
const TURN_KEPT: &str = "kept";

/// Whether the grammar keeps a letter out of bare labels.
fn is_reserved(letter: char) -> bool {
    crate::cursor::is_blank(letter)
        || matches!(letter, '(' | ')' | '[' | ']' | '\'' | ':' | ';' | ',')
}
