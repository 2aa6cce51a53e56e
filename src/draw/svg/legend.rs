//! The lines under a picture that explain its marks.

use std::fmt::{self, Write};

use super::card::{MARK_WIDTH, write_mark};
use super::lettering::{self, NORMAL};
use crate::draw::diagram::{Diagram, Mark};
use crate::draw::layout::Size;
use crate::draw::xml::Escaped;

/// A legend may be this wide under a narrower picture.
const WIDTH_GRANTED: i64 = 240;
const LINE: i64 = 18;
const ROOM_ABOVE: i64 = 14;
const BETWEEN_ENTRIES: i64 = 16;
const BRANCH_WIDTH: i64 = 18;
const AFTER_MARK: i64 = 6;

pub(super) struct Legend {
    /// Each with its left end and the middle of its line.
    entries: Vec<(Mark, String, [i64; 2])>,
    pub(super) size: Size,
}

impl Legend {
    pub(super) fn new(diagram: &Diagram, picture_width: i64) -> Self {
        let (mut entries, mut size) = (Vec::new(), Size::default());
        let (mut x, mut y) = (0, ROOM_ABOVE + LINE / 2);
        for (mark, meaning) in diagram.legend() {
            let width = mark_width(mark) + AFTER_MARK + lettering::width(&meaning, NORMAL);
            if x > 0 && x + width > picture_width.max(WIDTH_GRANTED) {
                (x, y) = (0, y + LINE);
            }
            entries.push((mark, meaning, [x, y]));
            size.width = size.width.max(x + width);
            size.height = y + LINE / 2;
            x += width + BETWEEN_ENTRIES;
        }
        Self { entries, size }
    }

    pub(super) fn write(&self, f: &mut dyn Write, left: i64, top: i64) -> fmt::Result {
        for (mark, meaning, [x, y]) in &self.entries {
            let (x, y) = (left + x, top + y);
            let branch = |f: &mut dyn Write, class: &str| {
                write!(
                    f,
                    r#"<path class="branch {class}" d="M{x} {y}h{BRANCH_WIDTH}"/>"#
                )
            };
            f.write_str(r#"<g class="legend">"#)?;
            match *mark {
                Mark::Outcome(outcome) => write_mark(f, outcome, x + MARK_WIDTH / 2, y)?,
                Mark::BestMove => branch(f, "best")?,
                Mark::KeepsTurn => branch(f, "again")?,
            }
            let (x, y) = (x + mark_width(*mark) + AFTER_MARK, y + 4);
            writeln!(
                f,
                r#"<text x="{x}" y="{y}">{}</text></g>"#,
                Escaped(meaning)
            )?;
        }
        Ok(())
    }
}

fn mark_width(mark: Mark) -> i64 {
    match mark {
        Mark::Outcome(_) => MARK_WIDTH,
        Mark::BestMove | Mark::KeepsTurn => BRANCH_WIDTH,
    }
}
