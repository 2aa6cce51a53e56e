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
        if let Some(place) = raw.rfind('"')
            && self.stray_backslash.is_none()
            && has_run_on(raw, self.cursor.rest())
        {
            self.stray_backslash = Some(offset + place);
        }
        match self.sign('"')? {
            true => Ok(Some(raw)),
            false => Err(self.error_at(offset, "this quote is never closed")),
        }
    }

    /// After a string has run on, all that follows is misread, so a fault there is not the cause.
    pub(super) fn cause_of(&self, error: Error) -> Error {
        match (self.stray_backslash, error) {
            (Some(offset), Error::Parse(fault)) => {
                let reason = format!(
                    "a backslash before the closing quote keeps this string open; \
                     remove it, or put a blank after it (reading failed at {fault})"
                );
                self.error_at(offset, reason)
            }
            (_, error) => error,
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

/// Whether a string with `\"` in it seems to stop at the opening quote of the next one, or nowhere.
/// `rest` begins where it stops.
fn has_run_on(raw: &str, rest: &str) -> bool {
    let Some(after) = rest.strip_prefix('"') else {
        return true;
    };
    let is_glued = after.starts_with(|letter| letter == '"' || !ends_word(letter));
    is_glued || (raw.ends_with(is_blank) && raw.matches('"').count() % 2 == 1)
}

fn ends_word(letter: char) -> bool {
    is_blank(letter) || matches!(letter, '{' | '}' | '"' | ',')
}
