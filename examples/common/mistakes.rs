//! The mistakes in a record of play, in words.

use treeplay::Game;
use treeplay::strategy::Annotation;

use super::Result;

/// Prints how many mistakes `notes` found in `moves`, and a line for each.
pub fn say_mistakes<G: Game>(game: &G, moves: &[G::Move], notes: &Annotation<G::Move>) -> Result {
    say!("mistakes: {}", notes.mistakes().len());
    let (mut position, mut played) = (game.start(), 0);
    for mistake in notes.mistakes() {
        for mv in &moves[played..mistake.ply() - 1] {
            position = game.play(&position, mv);
        }
        played = mistake.ply() - 1;
        let name = |mv| game.move_name(&position, mv);
        let holding: Vec<_> = mistake.holding_moves().iter().map(name).collect();
        say!(
            "ply {}: {} by the {} player turns a {} into a {}; held by {}",
            mistake.ply(),
            name(mistake.played()),
            mistake.player(),
            mistake.before(),
            mistake.after(),
            holding.join(", "),
        );
    }
    Ok(())
}
