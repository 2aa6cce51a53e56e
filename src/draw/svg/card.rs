//! One node in SVG: a card with the position, its value, and what is cut off.

use std::fmt::{self, Write};

use super::lettering::{self, NORMAL, SMALL};
use crate::draw::diagram::{Diagram, Node};
use crate::draw::layout::Size;
use crate::draw::xml::Escaped;
use crate::picture::{Cell, Picture};
use crate::value::{Outcome, Player, Value};

const PADDING: i64 = 4;
const CELL: i64 = 14;
const LINE: i64 = 14;
pub(super) const MARK_WIDTH: i64 = 10;

/// The parts of a card, from the top down.
enum Part<'a> {
    Board(&'a Picture),
    Name(String),
    Verdict(Outcome, String),
    Note(String),
}

pub(super) struct Card<'a> {
    node: &'a Node,
    verdict: Option<Value>,
    parts: Vec<Part<'a>>,
    pub(super) size: Size,
}

impl<'a> Card<'a> {
    pub(super) fn new(diagram: &Diagram, node: &'a Node) -> Self {
        let verdict = diagram.verdict(node);
        let position = match &node.board {
            Some(board) => Some(Part::Board(board)),
            None if node.name.is_empty() => None,
            None => Some(Part::Name(lettering::shortened(&node.name))),
        };
        let value =
            verdict.map(|verdict| Part::Verdict(verdict.outcome(), diagram.caption(verdict)));
        let cut = diagram.cut_mark(node).map(Part::Note);
        let parts: Vec<_> = [position, value, cut].into_iter().flatten().collect();
        let sizes = || parts.iter().map(Part::size);
        let size = Size {
            width: sizes().map(|size| size.width).fold(LINE, i64::max) + 2 * PADDING,
            height: sizes().map(|size| size.height).sum::<i64>().max(LINE) + 2 * PADDING,
        };
        Self {
            node,
            verdict,
            parts,
            size,
        }
    }

    /// Writes the card with its centre at `x`, `y`.
    pub(super) fn write(
        &self,
        f: &mut dyn Write,
        diagram: &Diagram,
        [x, y]: [i64; 2],
    ) -> fmt::Result {
        let Size { width, height } = self.size;
        let sentence = self.verdict.map(|verdict| diagram.sentence(verdict));
        let tooltip = format!("{}\n{}", self.node.name, sentence.unwrap_or_default());
        let outcome = self
            .verdict
            .map(|verdict| format!(" {}", verdict.outcome()));
        let (left, top) = (x - width / 2, y - height / 2);
        write!(
            f,
            r#"<g><title>{}</title><rect class="card{}{}" x="{left}" y="{top}" width="{width}" height="{height}" rx="5"/>"#,
            Escaped(tooltip.trim()),
            outcome.unwrap_or_default(),
            if self.node.is_final() { " final" } else { "" },
        )?;
        let mut top = top + PADDING;
        for part in &self.parts {
            part.write(f, x, top)?;
            top += part.size().height;
        }
        f.write_str("</g>\n")
    }
}

impl Part<'_> {
    fn size(&self) -> Size {
        let line = |width| Size {
            width,
            height: LINE,
        };
        match self {
            Self::Board(board) => Size {
                width: board.columns() as i64 * CELL,
                height: board.rows() as i64 * CELL + 2,
            },
            Self::Name(name) => line(lettering::width(name, NORMAL) + 4),
            Self::Verdict(_, margin) if margin.is_empty() => line(MARK_WIDTH),
            Self::Verdict(_, margin) => line(MARK_WIDTH + 4 + lettering::width(margin, SMALL)),
            Self::Note(note) => line(lettering::width(note, SMALL)),
        }
    }

    fn write(&self, f: &mut dyn Write, x: i64, top: i64) -> fmt::Result {
        let (left, baseline) = (x - self.size().width / 2, top + 11);
        let note = |f: &mut dyn Write, x: i64, text: &str| {
            write!(
                f,
                r#"<text class="note" x="{x}" y="{baseline}">{text}</text>"#
            )
        };
        match self {
            Self::Board(board) => write_board(f, board, left, top),
            Self::Name(name) => write!(
                f,
                r#"<text x="{x}" y="{baseline}">{}</text>"#,
                Escaped(name)
            ),
            Self::Verdict(outcome, margin) => {
                write_mark(f, *outcome, left + MARK_WIDTH / 2, top + LINE / 2)?;
                match margin.as_str() {
                    "" => Ok(()),
                    margin => note(f, x + MARK_WIDTH / 2 + 2, margin),
                }
            }
            Self::Note(text) => note(f, x, text),
        }
    }
}

/// ▲, ▼ or ●, with its centre at `x`, `y`.
pub(super) fn write_mark(f: &mut dyn Write, outcome: Outcome, x: i64, y: i64) -> fmt::Result {
    let shape = match outcome {
        Outcome::Win => "m0-4.5 5 9h-10z",
        Outcome::Loss => "m0 4.5 5-9h-10z",
        Outcome::Draw => "m-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0z",
    };
    write!(f, r#"<path class="mark {outcome}" d="M{x} {y}{shape}"/>"#)
}

fn write_board(f: &mut dyn Write, board: &Picture, left: i64, top: i64) -> fmt::Result {
    let (width, height) = (board.columns() as i64 * CELL, board.rows() as i64 * CELL);
    let (mut pieces, mut filled) = (String::new(), String::new());
    let mut grid = format!("M{left} {top}h{width}v{height}h-{width}z");
    for x in (left..left + width).step_by(CELL as usize).skip(1) {
        write!(grid, "M{x} {top}v{height}")?;
    }
    for y in (top..top + height).step_by(CELL as usize).skip(1) {
        write!(grid, "M{left} {y}h{width}")?;
    }
    for row in 0..board.rows() {
        for column in 0..board.columns() {
            let x = left + column as i64 * CELL + CELL / 2;
            let y = top + row as i64 * CELL + CELL / 2;
            match board.cell(column, row) {
                Some(Cell::Piece(Player::First)) => {
                    write!(pieces, "M{x} {y}m-3.5-3.5 7 7m0-7-7 7")?;
                }
                Some(Cell::Piece(Player::Second)) => {
                    write!(pieces, "M{x} {y}m-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0")?;
                }
                Some(Cell::Filled) => write!(filled, "M{x} {y}m-6-6h12v12h-12z")?,
                Some(Cell::Symbol(symbol)) => write!(
                    f,
                    r#"<text class="note" x="{x}" y="{}">{}</text>"#,
                    y + 4,
                    Escaped(symbol.encode_utf8(&mut [0; 4]))
                )?,
                Some(Cell::Empty) | None => {}
            }
        }
    }
    let paths = [("grid", grid), ("piece", pieces), ("filled", filled)];
    (paths.iter().filter(|(_, path)| !path.is_empty()))
        .try_for_each(|(class, path)| write!(f, r#"<path class="{class}" d="{path}"/>"#))
}
