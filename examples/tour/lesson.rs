//! What the lesson says, apart from how a terminal or a browser shows it.

use std::fmt::Display;

use treeplay::draw::{Drawing, Options};
use treeplay::expr::Notation;
use treeplay::{Expr, Game, Outcome, Player, Result, Value};

pub const TITLE: &str = "Four games, solved exactly";
pub const OPENING: &str = "The 15 game, tic-tac-toe, tree climbing and the number game. The library \
    is given their rules, and computes every answer below.";

#[derive(Default)]
pub struct Lesson {
    pub blocks: Vec<Block>,
}

pub enum Block {
    Question(String),
    Prose(String),
    Fact(String, String),
    /// A fact about expressions, as text and as HTML.
    Formula(String, [String; 2]),
    /// Rows of cells, the headings first.
    Table(Vec<Vec<String>>),
    /// The rows of a board.
    Square(Vec<Vec<String>>),
    /// A picture that is small enough for a terminal too.
    Outline(Figure),
    /// How to read the pictures that follow, on the page only.
    Guide(String),
    /// Pictures side by side, on the page only.
    Figures(Vec<Figure>),
    /// The data of the playable boards as JSON, on the page only.
    Boards(String),
}

pub struct Figure {
    /// It heads the caption, and names the picture for a screen reader.
    pub title: String,
    pub caption: String,
    pub drawing: Drawing,
}

impl Figure {
    pub fn of(game: &impl Game, options: Options, title: String, caption: String) -> Result<Self> {
        let drawing = Drawing::of(game, &options.alt_text(&format!("Tree of moves: {title}")))?;
        Ok(Self {
            title,
            caption,
            drawing,
        })
    }
}

impl Lesson {
    pub fn add(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub fn ask(&mut self, question: impl Display) {
        self.add(Block::Question(question.to_string()));
    }

    pub fn say(&mut self, prose: impl Display) {
        self.add(Block::Prose(prose.to_string()));
    }

    pub fn fact(&mut self, key: impl Display, answer: impl Display) {
        self.add(Block::Fact(key.to_string(), answer.to_string()));
    }

    pub fn formula(&mut self, key: impl Display, written: impl Fn(Notation) -> String) {
        let forms = [Notation::Text, Notation::Html].map(written);
        self.add(Block::Formula(key.to_string(), forms));
    }

    pub fn table(&mut self, headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let headings = headings.iter().map(ToString::to_string).collect();
        self.add(Block::Table([headings].into_iter().chain(rows).collect()));
    }

    pub fn show(&mut self, guide: impl Display, figures: Vec<Figure>) {
        self.add(Block::Guide(guide.to_string()));
        self.add(Block::Figures(figures));
    }
}

pub fn joined(items: impl IntoIterator<Item: Display>, between: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(between)
}

/// As `1, 2 or 3`.
pub fn either(items: &[impl Display]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", joined(most, ", ")),
        _ => joined(items, ""),
    }
}

pub fn yes_or_no(answer: bool) -> &'static str {
    if answer { "yes" } else { "no" }
}

/// The result of a game that is worth `value` to the first player.
pub fn verdict(value: Value) -> String {
    let winner = match value.outcome() {
        Outcome::Draw => return "a draw".to_owned(),
        Outcome::Win => "first",
        Outcome::Loss => "second",
    };
    match value.plies() {
        Some(plies @ 2..) => format!("the {winner} player wins in {plies} moves"),
        _ => format!("the {winner} player wins"),
    }
}

/// Who wins the climb of an expression's tree.
pub fn winner(expr: &Expr) -> Player {
    [Player::First, Player::Second][usize::from(expr.at_zero())]
}

/// A count with commas between its thousands.
pub fn grouped(count: impl Display) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    joined(groups.map(String::from_utf8_lossy), ",")
}

/// Gathers the items that have the same key, in the order in which the keys first occur.
pub fn gathered<K: PartialEq, T>(items: impl IntoIterator<Item = (K, T)>) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for (key, item) in items {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
}
