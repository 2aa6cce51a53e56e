//! What a drawing shows.

use std::sync::Arc;

/// What a [`Drawing`](super::Drawing) shows. By default: the whole tree, with boards or names in
/// its nodes, moves on its branches, and the result of best play everywhere.
///
/// ```
/// use treeplay::draw::Options;
///
/// let options = Options::new().depth(2).fold_symmetry(true).players("X", "O");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Options {
    pub(super) depth: Option<u32>,
    pub(super) merge_positions: bool,
    pub(super) fold_symmetry: bool,
    pub(super) strategy_only: bool,
    pub(super) root_at_bottom: bool,
    pub(super) values: bool,
    pub(super) positions: bool,
    pub(super) move_names: bool,
    pub(super) cut_marks: bool,
    pub(super) legend: bool,
    pub(super) players: [String; 2],
    pub(super) alt_text: Arc<str>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            depth: None,
            merge_positions: false,
            fold_symmetry: false,
            strategy_only: false,
            root_at_bottom: false,
            values: true,
            positions: true,
            move_names: true,
            cut_marks: true,
            legend: true,
            players: ["first".to_owned(), "second".to_owned()],
            alt_text: "The moves of a game".into(),
        }
    }
}

impl Options {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops this many plies from the root.
    ///
    /// A node where play goes on is marked with the number of nodes that are cut off there. In a
    /// game that is endless or too large to count in 32 MiB, it is marked with its number of moves.
    pub fn depth(mut self, plies: u32) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Draws equal positions once, so that lines of play meet, and may go round in circles.
    ///
    /// If both players can then be the one to move at a node, all results are shown for the player
    /// to move, and the legend says so.
    pub fn merge_positions(mut self, merge: bool) -> Self {
        self.merge_positions = merge;
        self
    }

    /// Draws one of the moves that lead to the same [`canonical`](crate::Game::canonical) position,
    /// marked with their number. Merged positions are then merged with their mirror images too.
    pub fn fold_symmetry(mut self, fold: bool) -> Self {
        self.fold_symmetry = fold;
        self
    }

    /// Draws only a winning strategy: one best move of the winner, and every reply. In a drawn game
    /// it is a strategy with which the player at the root never loses.
    pub fn strategy_only(mut self, only: bool) -> Self {
        self.strategy_only = only;
        self
    }

    /// Lets the tree grow upwards.
    pub fn root_at_bottom(mut self, bottom: bool) -> Self {
        self.root_at_bottom = bottom;
        self
    }

    /// Whether to solve the game and mark values and best moves. Turn it off for a game that is too
    /// hard to solve: finished games still show their results.
    pub fn values(mut self, show: bool) -> Self {
        self.values = show;
        self
    }

    /// Whether nodes show their position, as a board if the game has a
    /// [`picture`](crate::Game::picture), and otherwise by its name. If not, a node is only its mark.
    pub fn positions(mut self, show: bool) -> Self {
        self.positions = show;
        self
    }

    /// Whether branches show the names of their moves.
    pub fn move_names(mut self, show: bool) -> Self {
        self.move_names = show;
        self
    }

    /// Whether a node at the greatest [`depth`](Self::depth) says how much is cut off there. If
    /// not, nodes are narrower, and the rest of the game is not counted.
    pub fn cut_marks(mut self, show: bool) -> Self {
        self.cut_marks = show;
        self
    }

    /// Whether the drawing explains its marks.
    pub fn legend(mut self, show: bool) -> Self {
        self.legend = show;
        self
    }

    /// What to call the player to move at the root, and the other one.
    pub fn players(mut self, at_root: &str, other: &str) -> Self {
        self.players = [at_root, other].map(crate::error::excerpt);
        self
    }

    /// What a screen reader calls the SVG image. By default: "The moves of a game".
    ///
    /// ```
    /// use treeplay::draw::{Drawing, Options};
    /// use treeplay::games::Nim;
    ///
    /// let drawing = Drawing::of(&Nim::new([2]), &Options::new().alt_text("Nim with one heap"))?;
    /// assert!(drawing.svg().to_string().contains(r#"aria-label="Nim with one heap""#));
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    pub fn alt_text(mut self, text: &str) -> Self {
        self.alt_text = text.into();
        self
    }
}
