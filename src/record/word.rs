//! Which move's name stands at the start of a text.

use crate::cursor::{Cursor, is_blank};

pub(super) fn is_separator(letter: char) -> bool {
    letter == ',' || is_blank(letter)
}

/// The next move of a text, and the name that fits it best so far.
pub(super) struct Word<'a> {
    rest: &'a str,
    /// What stands in quotes at the start of `rest`, and the bytes that it takes with them.
    quoted: Option<(String, usize)>,
    one_letter: bool,
    best: Option<Fit>,
    pub(super) tied: bool,
}

/// How well a name fits. A greater fit is a better one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    in_quotes: bool,
    length: usize,
    same_case: bool,
}

impl<'a> Word<'a> {
    pub(super) fn at(rest: &'a str, one_letter: bool) -> Self {
        Self {
            rest,
            quoted: unquote(rest),
            one_letter,
            best: None,
            tied: false,
        }
    }

    /// Whether `name` fits better than all before it.
    pub(super) fn prefers(&mut self, name: &str) -> bool {
        let fit = self.fit_in_quotes(name).max(self.fit_bare(name));
        if fit.is_none() || fit < self.best {
            return false;
        }
        self.tied = fit == self.best;
        self.best = fit;
        !self.tied
    }

    fn fit_in_quotes(&self, name: &str) -> Option<Fit> {
        let (inner, length) = self.quoted.as_ref()?;
        (prefix_length(inner, name)? == inner.len()).then_some(Fit {
            length: *length,
            in_quotes: true,
            same_case: inner == name,
        })
    }

    fn fit_bare(&self, name: &str) -> Option<Fit> {
        let length = prefix_length(self.rest, name).filter(|&length| length > 0)?;
        let ends = self.one_letter || self.rest[length..].chars().next().is_none_or(is_separator);
        ends.then_some(Fit {
            length,
            in_quotes: false,
            same_case: self.rest.starts_with(name),
        })
    }

    /// The bytes of the move, if exactly one name fits best.
    pub(super) fn length(&self) -> Option<usize> {
        self.best.filter(|_| !self.tied).map(|fit| fit.length)
    }

    pub(super) fn as_written(&self) -> &str {
        let length = match (&self.quoted, self.one_letter) {
            (Some((_, length)), _) => Some(*length),
            (None, true) => self.rest.chars().next().map(char::len_utf8),
            (None, false) => self.rest.find(is_separator),
        };
        &self.rest[..length.unwrap_or(self.rest.len())]
    }
}

/// The bytes at the start of `text` that spell `name` in any letter case.
fn prefix_length(text: &str, name: &str) -> Option<usize> {
    let mut letters = text.chars();
    for wanted in name.chars() {
        let found = letters.next()?;
        if found != wanted && !found.to_lowercase().eq(wanted.to_lowercase()) {
            return None;
        }
    }
    Some(text.len() - letters.as_str().len())
}

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// What stands in quotes at the start of `text`, and the bytes that it takes with them.
fn unquote(text: &str) -> Option<(String, usize)> {
    let mut cursor = Cursor::new(text);
    cursor.next_if(|letter| letter == '"')?;
    let mut inner = String::new();
    loop {
        inner.push_str(cursor.take_while(|letter| letter != '"'));
        cursor.next_if(|letter| letter == '"')?;
        if !cursor.eat('"') {
            return Some((inner, cursor.offset()));
        }
        inner.push('"');
    }
}
