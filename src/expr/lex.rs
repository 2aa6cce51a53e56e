//! The words of an expression's text.

use crate::cursor::Cursor;
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    X,
    Digits(&'a str),
    Name(Name<'a>),
    Times,
    Power,
    /// An opening bracket, with the one that must close it.
    Open(char),
    Close(char),
    Equals,
    Semicolon,
    End,
}

/// A letter and its digits, which may be none.
pub(super) type Name<'a> = (char, &'a str);

#[derive(Clone)]
pub(super) struct Lexer<'a>(Cursor<'a>);

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self(Cursor::new(text))
    }

    /// The next token, and the byte at which it begins.
    pub(super) fn next_token(&mut self) -> Result<(Token<'a>, usize)> {
        self.0.skip_blanks();
        let offset = self.0.offset();
        let Some(letter) = self.0.next_if(|letter| !letter.is_ascii_digit()) else {
            return Ok(match self.0.digits() {
                "" => (Token::End, offset),
                digits => (Token::Digits(digits), offset),
            });
        };
        let token = match letter {
            'x' | 'X' => Token::X,
            '*' | '·' | '⋅' | '×' => Token::Times,
            '\\' if self.0.eat_str("cdot") => Token::Times,
            '^' => Token::Power,
            '(' => Token::Open(')'),
            '{' => Token::Open('}'),
            ')' | '}' => Token::Close(letter),
            '=' => Token::Equals,
            ';' => Token::Semicolon,
            'a'..='z' | 'A'..='Z' => Token::Name((letter, self.subscript()?)),
            _ => return Err(self.error(offset, format!("unexpected {letter:?}"))),
        };
        Ok((token, offset))
    }

    pub(super) fn error(&self, offset: usize, reason: impl Into<String>) -> Error {
        self.0.error_at(offset, reason).into()
    }

    /// The digits of `a1`, `a_1` or `a_{1}`.
    fn subscript(&mut self) -> Result<&'a str> {
        let is_lowered = self.0.eat('_');
        let is_bracketed = is_lowered && self.0.eat('{');
        let digits = self.0.digits();
        if is_lowered && digits.is_empty() {
            return Err(self.error(self.0.offset(), "expected the digits of a name"));
        }
        if is_bracketed && !self.0.eat('}') {
            return Err(self.error(self.0.offset(), "expected '}'"));
        }
        Ok(digits)
    }
}
