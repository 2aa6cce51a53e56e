//! A place in a text, for every reader.

use crate::error::{ParseError, excerpt};

/// Reads a text from left to right, and makes the errors that point into it.
#[derive(Clone, Debug)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    /// The bytes that have been passed.
    #[inline]
    pub(crate) fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// What is still to be read.
    #[inline]
    pub(crate) fn rest(&self) -> &'a str {
        self.rest
    }

    /// What has been passed since `offset`.
    pub(crate) fn since(&self, offset: usize) -> &'a str {
        &self.text[offset..self.offset()]
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    /// Passes the next letter if it is `wanted`.
    #[inline]
    pub(crate) fn next_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let letter = self.peek().filter(|&letter| wanted(letter))?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    /// Passes `letter` if it comes next.
    #[inline]
    pub(crate) fn eat(&mut self, letter: char) -> bool {
        self.next_if(|next| next == letter).is_some()
    }

    /// Passes `word` if it comes next.
    pub(crate) fn eat_str(&mut self, word: &str) -> bool {
        let rest = self.rest.strip_prefix(word);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Passes the letters that are `wanted`, up to the first that is not.
    #[inline]
    pub(crate) fn take_while(&mut self, wanted: impl FnMut(char) -> bool) -> &'a str {
        let start = self.offset();
        self.rest = self.rest.trim_start_matches(wanted);
        self.since(start)
    }

    pub(crate) fn digits(&mut self) -> &'a str {
        self.take_while(|letter| letter.is_ascii_digit())
    }

    pub(crate) fn skip_blanks(&mut self) {
        self.take_while(is_blank);
    }

    pub(crate) fn error_at(&self, offset: usize, reason: impl Into<String>) -> ParseError {
        ParseError::at(self.text, offset, reason)
    }

    /// The error that `wanted` does not stand at `offset`, but `found`, which is empty at the end of
    /// the `whole`: the "file", or the "text".
    pub(crate) fn expected(
        &self,
        offset: usize,
        wanted: &str,
        found: &str,
        whole: &str,
    ) -> ParseError {
        let reason = match found {
            "" => format!("expected {wanted}, found the end of the {whole}"),
            found => format!("expected {wanted}, found `{}`", excerpt(found)),
        };
        self.error_at(offset, reason)
    }
}

/// A byte order mark counts, since it may stand wherever texts were joined.
#[inline]
pub(crate) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}
