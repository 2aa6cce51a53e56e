//! What both readers do with their [`Cursor`]: pass text within limits, and keep its labels.

use std::cell::OnceCell;

use super::builder::Builder;
use super::file_game::Word;
use crate::cursor::{Cursor, is_blank};
use crate::error::{Error, Limit};
use crate::limits::{Limits, Meter};

/// A text that is being read, and the game that is built from it.
pub(super) struct Input<'a> {
    text: &'a str,
    pub(super) cursor: Cursor<'a>,
    pub(super) builder: Builder,
    /// Whether the file was saved with CRLF line ends, in its labels too.
    only_crlf: OnceCell<bool>,
    /// The first backslash that seems to have swallowed the closing quote of an `.efg` string.
    pub(super) stray_backslash: Option<usize>,
}

impl<'a> Input<'a> {
    pub(super) fn new(text: &'a str, limits: &Limits) -> Result<Self, Limit> {
        Ok(Self {
            text,
            cursor: Cursor::new(text),
            builder: Builder::new(Meter::start(limits))?,
            only_crlf: OnceCell::new(),
            stray_backslash: None,
        })
    }

    /// Passes the text up to the first letter that `stops` it, in steps, since a label or a comment
    /// may fill the file.
    pub(super) fn take_until(
        &mut self,
        mut stops: impl FnMut(char) -> bool,
    ) -> Result<&'a str, Limit> {
        const STEP: usize = 4096;
        let start = self.cursor.offset();
        loop {
            self.builder.meter.tick()?;
            let mut left = STEP;
            self.cursor.take_while(|letter| {
                left -= 1;
                left > 0 && !stops(letter)
            });
            if left > 0 {
                return Ok(self.cursor.since(start));
            }
        }
    }

    #[inline]
    pub(super) fn skip_blanks(&mut self) -> Result<(), Limit> {
        if self.cursor.peek().is_some_and(is_blank) {
            self.take_until(|letter| !is_blank(letter))?;
        }
        Ok(())
    }

    /// Keeps a label in which `escape` stands for `meaning`, with the line ends that it had before
    /// the file was saved.
    pub(super) fn label(&mut self, raw: &str, escape: &str, meaning: &str) -> Result<Word, Limit> {
        if !raw.contains(escape) && !raw.contains('\r') {
            return self.builder.word(raw);
        }
        let _copies = self.builder.meter.budget().charge(2 * raw.len())?;
        let label = raw.replace(escape, meaning);
        let only_crlf = || {
            let mut line_ends = self.text.match_indices('\n');
            line_ends.all(|(end, _)| self.text[..end].ends_with('\r'))
        };
        match label.contains('\r') && *self.only_crlf.get_or_init(only_crlf) {
            true => self.builder.word(&label.replace("\r\n", "\n")),
            false => self.builder.word(&label),
        }
    }

    pub(super) fn error_at(&self, offset: usize, reason: impl Into<String>) -> Error {
        self.cursor.error_at(offset, reason).into()
    }

    /// The error that `wanted` does not stand at `offset`.
    pub(super) fn expected_at(&self, offset: usize, wanted: &str) -> Error {
        let letters = self.text[offset..].chars().take(24);
        let found = String::from_iter(letters.take_while(|&letter| !is_blank(letter)));
        self.cursor.expected(offset, wanted, &found, "file").into()
    }

    pub(super) fn expected(&self, wanted: &str) -> Error {
        self.expected_at(self.cursor.offset(), wanted)
    }
}
