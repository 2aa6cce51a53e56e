//! Reading Newick.

use super::{NHX, SCORE_KEY, TURN_KEPT, TURN_KEY, is_reserved};
use crate::cursor::is_blank;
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
    /// Beyond the grammar, a label may stand in double quotes, a bare one may have an apostrophe or
    /// a no-break space inside, and a line of counts such as `4 1` may come before the tree.
    ///
    /// # Errors
    ///
    /// [`Error::Parse`] with the line and column of the fault, and
    /// [`Error::Limit`] past [`MOST_NODES`](Self::MOST_NODES) or the default
    /// memory limit. A second tree is a fault; [`all_from_newick`](Self::all_from_newick) reads
    /// such a file.
    pub fn from_newick(text: &str) -> Result<Self> {
        Self::from_newick_within(text, &Limits::new())
    }

    /// [`from_newick`](Self::from_newick), within limits.
    ///
    /// # Errors
    ///
    /// As for [`from_newick`](Self::from_newick).
    pub fn from_newick_within(text: &str, limits: &Limits) -> Result<Self> {
        let mut reader = Reader::new(text, limits)?;
        let game = reader.game()?;
        if reader.is_at_end() {
            return Ok(game);
        }
        Err(reader.input.expected(
            "the end of the file after one tree (`FileGame::all_from_newick` reads several)",
        ))
    }

    /// Reads every tree of a Newick file, each as [`from_newick`](Self::from_newick) would. There
    /// is at least one.
    ///
    /// ```
    /// use treeplay::formats::FileGame;
    /// use treeplay::{Value, solve};
    ///
    /// let trees = FileGame::all_from_newick("(oak,elm);\n((oak,elm));\n")?;
    /// assert_eq!(trees.len(), 2);
    /// assert_eq!(solve(&trees[1])?.value(), Value::loss_in(2));
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`from_newick`](Self::from_newick), at the first fault in any tree.
    pub fn all_from_newick(text: &str) -> Result<Vec<Self>> {
        Self::all_from_newick_within(text, &Limits::new())
    }

    /// [`all_from_newick`](Self::all_from_newick), within limits that hold for all trees together.
    ///
    /// # Errors
    ///
    /// As for [`all_from_newick`](Self::all_from_newick).
    pub fn all_from_newick_within(text: &str, limits: &Limits) -> Result<Vec<Self>> {
        let mut reader = Reader::new(text, limits)?;
        let mut games = List::new(reader.input.builder.meter.budget());
        loop {
            games.push(reader.game()?)?;
            if reader.is_at_end() {
                return Ok(games.into_vec());
            }
            reader.input.builder.start()?;
        }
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

impl<'a> Reader<'a> {
    fn new(text: &'a str, limits: &Limits) -> Result<Self> {
        Ok(Self {
            input: Input::new(text, limits)?,
            notes: Notes::default(),
        })
    }

    fn is_at_end(&self) -> bool {
        self.input.cursor.peek().is_none()
    }

    /// Reads a tree, and passes the blanks and comments after it.
    fn game(&mut self) -> Result<FileGame> {
        self.skip()?;
        if self.is_at_end() {
            return Err(self.input.expected("a Newick tree such as `(a,b);`"));
        }
        self.skip_counts()?;
        self.tree()?;
        if !self.input.cursor.eat(';') {
            return Err(self.stray("the `;` that ends a Newick tree"));
        }
        self.skip()?;
        let heading = self.input.builder.plain_heading()?;
        self.input.builder.finish(heading, None)
    }

    /// Passes a line that counts the trees, or the leaves and the trees. Only the `(` after it
    /// tells it from a leaf whose label is a number.
    fn skip_counts(&mut self) -> Result<()> {
        let start = self.input.cursor.clone();
        let line = (self.input).take_until(|letter| !matches!(letter, '0'..='9' | ' ' | '\t'))?;
        if matches!(self.input.cursor.peek(), Some('\n' | '\r'))
            && line.split_ascii_whitespace().nth(2).is_none()
        {
            self.skip()?;
            if self.input.cursor.peek() == Some('(') {
                return Ok(());
            }
        }
        self.input.cursor = start;
        Ok(())
    }

    fn tree(&mut self) -> Result<()> {
        let budget = self.input.builder.meter.budget();
        let (mut open, mut branches) = (List::new(budget), List::new(budget));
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

    /// Reads what follows a node's branches, and gives the branch that leads to it.
    fn close(&mut self, node: u32, is_leaf: bool) -> Result<Branch> {
        self.skip()?;
        let label = self.label()?;
        self.input.builder.nodes[node as usize].name = label;
        self.skip()?;
        if self.input.cursor.eat(':') {
            self.skip()?;
            let offset = self.input.cursor.offset();
            let length = self.input.take_until(is_reserved)?;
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
        if self.input.cursor.eat('\'') {
            let quoted = self.quoted('\'', offset)?;
            return Ok(self.input.label(quoted, "''", "'")?);
        }
        if self.input.cursor.eat('"') {
            let quoted = self.quoted('"', offset)?;
            // The grammar allows double quotes in a bare label, as in `"Big"_oak`.
            let goes_on = (self.input.cursor.peek()).is_some_and(|letter| !is_reserved(letter));
            if !goes_on || quoted.contains(ends_bare_label) {
                return Ok(self.input.label(quoted, "\"\"", "\"")?);
            }
        }
        self.input.take_until(ends_bare_label)?;
        let bare = self.input.cursor.since(offset).trim_end_matches(is_blank);
        let reason = if bare.eq_ignore_ascii_case("#NEXUS") {
            "this is a NEXUS file; save its trees alone, in Newick format"
        } else if opens_curly_quote(bare) && self.input.cursor.rest().starts_with(", ") {
            "a curly quote does not keep a label together; use 'straight quotes'"
        } else {
            return Ok(self.input.label(bare, "_", " ")?);
        };
        Err(self.input.error_at(offset, reason))
    }

    /// What stands between the `quote` at `offset` and the next one that is not doubled.
    fn quoted(&mut self, quote: char, offset: usize) -> Result<&'a str> {
        loop {
            self.input.take_until(|letter| letter == quote)?;
            let quoted = self.input.cursor.since(offset + 1);
            if !self.input.cursor.eat(quote) {
                return Err(self.never_closed(offset, "quote"));
            }
            if !self.input.cursor.eat(quote) {
                return Ok(quoted);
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
            Some(letter) if !is_reserved(letter) => (self.input).expected(&format!(
                "{wanted} (a label with a blank needs 'single quotes', and a quote in those is doubled)"
            )),
            _ => self.input.expected(wanted),
        }
    }
}

/// People leave apostrophes in bare labels, and typeset spaces such as the no-break one.
fn ends_bare_label(letter: char) -> bool {
    let is_typeset_space = matches!(
        letter,
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}'
    );
    is_reserved(letter) && letter != '\'' && !is_typeset_space
}

/// Whether a label begins a quotation as word processors set it, and does not end it.
fn opens_curly_quote(label: &str) -> bool {
    (label.strip_prefix(['“', '„'])).is_some_and(|rest| !rest.contains(['”', '“']))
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
