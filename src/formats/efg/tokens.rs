//! The words, numbers, strings and lists of an `.efg` file.

use super::is_padded;
use crate::cursor::is_blank;
use crate::error::{Error, Result};
use crate::formats::file_game::Word;
use crate::formats::input::Input;
use crate::formats::payoff::{BadNumber, Payoff};

/// Each method passes the blanks after what it reads, so the offset is always that of a token.
impl<'a> Input<'a> {
    fn word<T>(&mut self, wanted: &str, meaning: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        let offset = self.cursor.offset();
        let meaning = meaning(self.take_until(ends_word)?);
        self.skip_blanks()?;
        meaning.ok_or_else(|| self.expected_at(offset, wanted))
    }

    /// The index of the word among `choices`, in any letter case.
    pub(super) fn one_of(&mut self, choices: &[&str], wanted: &str) -> Result<usize> {
        self.word(wanted, |word| {
            (choices.iter()).position(|choice| choice.eq_ignore_ascii_case(word))
        })
    }

    pub(super) fn number(&mut self, wanted: &str) -> Result<u64> {
        self.word(wanted, |word| word.parse().ok())
    }

    pub(super) fn payoff(&mut self) -> Result<Payoff> {
        let offset = self.cursor.offset();
        let payoff = Payoff::parse(self.take_until(ends_word)?);
        self.skip_blanks()?;
        payoff.map_err(|fault| self.bad_number(offset, fault))
    }

    pub(super) fn bad_number(&self, offset: usize, fault: BadNumber) -> Error {
        match fault {
            BadNumber::Malformed => {
                self.expected_at(offset, "a payoff such as -3, 8/5 or 1.6, or `}`")
            }
            BadNumber::TooLong => {
                let most = Payoff::MOST_DIGITS;
                self.error_at(offset, format!("a payoff may have at most {most} digits"))
            }
        }
    }

    pub(super) fn string(&mut self, wanted: &str) -> Result<Word> {
        let string = self.optional_string()?;
        string.ok_or_else(|| self.expected(&format!("{wanted} in \"quotes\"")))
    }

    pub(super) fn optional_string(&mut self) -> Result<Option<Word>> {
        let Some(raw) = self.raw_string()? else {
            return Ok(None);
        };
        let unpadded = &raw[..raw.len() - usize::from(is_padded(raw))];
        Ok(Some(self.label(unpadded, "\\\"", "\"")?))
    }

    /// What stands between quotes, if they come next.
    pub(super) fn raw_string(&mut self) -> Result<Option<&'a str>> {
        let offset = self.cursor.offset();
        if !self.cursor.eat('"') {
            return Ok(None);
        }
        let mut previous = '"';
        let raw = self.take_until(|letter| {
            std::mem::replace(&mut previous, letter) != '\\' && letter == '"'
        })?;
        match self.sign('"')? {
            true => Ok(Some(raw)),
            false => Err(self.error_at(offset, "this quote is never closed")),
        }
    }

    /// Calls `item` for each item of a list in braces. A comma may follow each.
    pub(super) fn list(
        &mut self,
        wanted: &str,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if !self.sign('{')? {
            return Err(self.expected(&format!("`{{` and {wanted}")));
        }
        while !self.sign('}')? {
            item(self)?;
            self.sign(',')?;
        }
        Ok(())
    }

    fn sign(&mut self, sign: char) -> Result<bool> {
        let found = self.cursor.eat(sign);
        self.skip_blanks()?;
        Ok(found)
    }
}

fn ends_word(letter: char) -> bool {
    is_blank(letter) || matches!(letter, '{' | '}' | '"' | ',')
}
