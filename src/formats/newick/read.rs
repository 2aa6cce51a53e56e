//! Reading Newick.

use super::{NHX, SCORE_KEY, TURN_KEPT, TURN_KEY, ends_bare_label};
use crate::error::{Error, Result, excerpt};
use crate::formats::file_game::{Branch, FileGame, Word};
use crate::formats::input::Input;
use crate::limits::Limits;
use crate::store::List;
use crate::value::Score;

impl FileGame {
    /// Reads one tree in Newick format, as a game in which a move climbs one branch.
    ///
    /// A move is named by the label of the node that it leads to. Branch lengths are checked and
    /// dropped. Who reaches a leaf has won, unless the file has the comments that
    /// [`newick`](Self::newick) writes; [`StuckLoses`](crate::adapters::StuckLoses) ignores those.
    ///
    /// # Errors
    ///
    /// [`Error::Parse`] with the line and column of the fault, and
    /// [`Error::Limit`] past [`MOST_NODES`](Self::MOST_NODES) or the default
    /// memory limit.
    pub fn from_newick(text: &str) -> Result<Self> {
        Self::from_newick_within(text, &Limits::new())
    }

    /// [`from_newick`](Self::from_newick), within limits.
    ///
    /// # Errors
    ///
    /// As for [`from_newick`](Self::from_newick).
    pub fn from_newick_within(text: &str, limits: &Limits) -> Result<Self> {
        let mut reader = Reader {
            input: Input::new(text, limits)?,
            notes: Notes::default(),
        };
        reader.tree()?;
        reader.end()?;
        let heading = reader.input.builder.plain_heading()?;
        reader.input.builder.finish(heading, None)
    }
}

struct Reader<'a> {
    input: Input<'a>,
    notes: Notes,
}

/// What the comments of the current node have said.
#[derive(Default)]
struct Notes {
    /// The score, and the offset of its comment.
    score: Option<(Score, usize)>,
    keeps_turn: bool,
}

/// A node whose `)` is still to come.
struct Open {
    node: u32,
    bracket: usize,
    first_branch: usize,
}

impl Reader<'_> {
    fn tree(&mut self) -> Result<()> {
        let budget = self.input.builder.meter.budget();
        let (mut open, mut branches) = (List::new(budget), List::new(budget));
        self.skip()?;
        if self.input.cursor.peek().is_none() {
            return Err(self.input.expected("a Newick tree such as `(a,b);`"));
        }
        loop {
            self.skip()?;
            let node = self.input.builder.add_node()?;
            let bracket = self.input.cursor.offset();
            if self.input.cursor.eat('(') {
                open.push(Open {
                    node,
                    bracket,
                    first_branch: branches.len(),
                })?;
                continue;
            }
            let mut branch = self.close(node, true)?;
            loop {
                let Some(parent) = open.last() else {
                    return Ok(());
                };
                branches.push(branch)?;
                if self.input.cursor.eat(',') {
                    break;
                }
                if !self.input.cursor.eat(')') {
                    return Err(match self.input.cursor.peek() {
                        None | Some(';') => self.never_closed(parent.bracket, "bracket"),
                        Some(_) => self.stray("`,` or `)`"),
                    });
                }
                (self.input.builder).set_branches(
                    parent.node,
                    &mut branches,
                    parent.first_branch,
                )?;
                branch = self.close(parent.node, false)?;
                open.pop();
            }
        }
    }

    fn end(&mut self) -> Result<()> {
        if !self.input.cursor.eat(';') {
            return Err(self.stray("the `;` that ends a Newick tree"));
        }
        self.skip()?;
        match self.input.cursor.peek() {
            None => Ok(()),
            Some(_) => Err((self.input).expected("the end of the file, which holds one tree")),
        }
    }

    /// Reads what follows a node's branches, and gives the branch that leads to it.
    fn close(&mut self, node: u32, is_leaf: bool) -> Result<Branch> {
        self.skip()?;
        let label = self.label()?;
        self.input.builder.nodes[node as usize].name = label;
        self.skip()?;
        if self.input.cursor.eat(':') {
            self.skip()?;
            let offset = self.input.cursor.offset();
            let length = self.input.take_until(ends_bare_label)?;
            if length.parse::<f64>().is_err() {
                return Err(self.input.expected_at(offset, "a branch length"));
            }
            self.skip()?;
        }
        let notes = std::mem::take(&mut self.notes);
        match notes.score {
            Some((score, _)) if is_leaf => {
                self.input.builder.nodes[node as usize].ending = Some(score);
            }
            Some((_, offset)) => {
                let reason = format!("only a leaf may have a {SCORE_KEY}");
                return Err(self.input.error_at(offset, reason));
            }
            None => {}
        }
        Ok(Branch::new(label, node, notes.keeps_turn))
    }

    fn label(&mut self) -> Result<Word> {
        let offset = self.input.cursor.offset();
        if !self.input.cursor.eat('\'') {
            let bare = self.input.take_until(ends_bare_label)?;
            if bare.eq_ignore_ascii_case("#NEXUS") {
                let reason = "this is a NEXUS file; save the tree alone, in Newick format";
                return Err(self.input.error_at(offset, reason));
            }
            return Ok(self.input.label(bare, "_", " ")?);
        }
        loop {
            self.input.take_until(|letter| letter == '\'')?;
            let quoted = self.input.cursor.since(offset + 1);
            if !self.input.cursor.eat('\'') {
                return Err(self.never_closed(offset, "quote"));
            }
            if !self.input.cursor.eat('\'') {
                return Ok(self.input.label(quoted, "''", "'")?);
            }
        }
    }

    /// Passes blanks and comments, and takes note of what the comments say.
    fn skip(&mut self) -> Result<()> {
        loop {
            self.input.skip_blanks()?;
            let offset = self.input.cursor.offset();
            if !self.input.cursor.eat('[') {
                return Ok(());
            }
            let mut depth = 1_usize;
            let comment = self.input.take_until(|letter| {
                depth = depth + usize::from(letter == '[') - usize::from(letter == ']');
                depth == 0
            })?;
            if !self.input.cursor.eat(']') {
                return Err(self.never_closed(offset, "comment"));
            }
            (self.notes.read(comment, offset))
                .map_err(|reason| self.input.error_at(offset, reason))?;
        }
    }

    fn never_closed(&self, offset: usize, what: &str) -> Error {
        (self.input).error_at(offset, format!("this {what} is never closed"))
    }

    fn stray(&self, wanted: &str) -> Error {
        match self.input.cursor.peek() {
            Some(letter) if !ends_bare_label(letter) => (self.input).expected(&format!(
                "{wanted} (a label with a blank needs 'single quotes')"
            )),
            _ => self.input.expected(wanted),
        }
    }
}

impl Notes {
    fn read(&mut self, comment: &str, offset: usize) -> Result<(), String> {
        let mut fields = comment.split(':').map(str::trim);
        if !fields
            .next()
            .is_some_and(|tag| tag.eq_ignore_ascii_case(NHX))
        {
            return Ok(());
        }
        for (key, value) in fields.filter_map(|field| field.split_once('=')) {
            let (key, value) = (key.trim(), value.trim());
            let wrong = |wanted| format!("{key} must be {wanted}, not `{}`", excerpt(value));
            if key.eq_ignore_ascii_case(SCORE_KEY) {
                let points = value.parse().ok().filter(|&points| points != i32::MIN);
                let points = points.ok_or_else(|| wrong("a whole number within ±2147483647"))?;
                self.score = Some((Score::new(points), offset));
            } else if key.eq_ignore_ascii_case(TURN_KEY) {
                if !value.eq_ignore_ascii_case(TURN_KEPT) {
                    return Err(wrong(TURN_KEPT));
                }
                self.keeps_turn = true;
            }
        }
        Ok(())
    }
}
