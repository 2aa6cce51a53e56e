//! One strategy of a proof, as a game.

use super::strategies::Proof;
use crate::game::Game;
use crate::picture::Picture;
use crate::value::{Player, Score};

/// A game in which one player has only the moves of a [`Proof`]. Its tree is that player's strategy,
/// so that is how a proof is drawn, counted or exported.
///
/// A position is one of the game's, and the player who is to move in it.
///
/// ```
/// use treeplay::draw::{Drawing, Options};
/// use treeplay::games::NumberGame;
/// use treeplay::proof::{Following, prove};
/// use treeplay::{Game, Player};
///
/// let game = NumberGame::new(12)?;
/// let proof = prove(&game)?;
/// let strategy = Following::new(&game, &proof, Player::First);
/// assert_eq!(Vec::from_iter(strategy.moves(&strategy.start())), [2]);
/// println!("{}", Drawing::of(&strategy, &Options::new().merge_positions(true))?.text());
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Debug)]
pub struct Following<'p, G: Game> {
    game: G,
    proof: &'p Proof<G::Position>,
    player: Player,
}

impl<'p, G: Game> Following<'p, G> {
    /// `game`, in which `player` follows its `proof`, and has no move where that names none.
    pub const fn new(game: G, proof: &'p Proof<G::Position>, player: Player) -> Self {
        Self {
            game,
            proof,
            player,
        }
    }
}

impl<G: Game> Game for Following<'_, G> {
    type Position = (G::Position, Player);
    type Move = G::Move;

    fn start(&self) -> Self::Position {
        (self.game.start(), Player::First)
    }

    fn moves(&self, (position, mover): &Self::Position) -> impl IntoIterator<Item = G::Move> {
        let is_bound = *mover == self.player;
        let named = is_bound.then(|| self.proof.move_of(self.player, &self.game, position));
        let all = (!is_bound).then(|| self.game.moves(position));
        named.flatten().into_iter().chain(all.into_iter().flatten())
    }

    fn play(&self, (position, mover): &Self::Position, mv: &G::Move) -> Self::Position {
        let next = match self.game.keeps_turn(position, mv) {
            true => *mover,
            false => mover.opponent(),
        };
        (self.game.play(position, mv), next)
    }

    fn ending(&self, (position, _): &Self::Position) -> Option<Score> {
        self.game.ending(position)
    }

    fn keeps_turn(&self, (position, _): &Self::Position, mv: &G::Move) -> bool {
        self.game.keeps_turn(position, mv)
    }

    fn move_name(&self, (position, _): &Self::Position, mv: &G::Move) -> String {
        self.game.move_name(position, mv)
    }

    fn has_one_letter_moves(&self) -> bool {
        self.game.has_one_letter_moves()
    }

    fn position_name(&self, (position, _): &Self::Position) -> String {
        self.game.position_name(position)
    }

    fn picture(&self, (position, _): &Self::Position) -> Option<Picture> {
        self.game.picture(position)
    }
}
