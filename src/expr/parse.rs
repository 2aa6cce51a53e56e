//! From text to an expression, with a stack of open brackets instead of recursion.

use std::str::FromStr;

use super::expand::Expander;
use super::expression::Expr;
use super::lex::{Lexer, Name, Token};
use crate::error::{Error, Result, excerpt};
use crate::limits::{Limits, Meter};
use crate::store::{List, Map};
use crate::tree::Tree;

impl FromStr for Expr {
    type Err = Error;

    /// Fails with [`Error::Parse`], or with [`Error::Limit`] past [`Expr::MOST_EXPANSION`] or
    /// [`Expr::MOST_DIGITS`].
    fn from_str(text: &str) -> Result<Self> {
        Self::parse_within(text, &Limits::new())
    }
}

impl Expr {
    /// [`parse`](str::parse), within limits.
    ///
    /// # Errors
    ///
    /// As for [`from_str`](Self::from_str), and [`Error::Limit`] when one of `limits` is met.
    pub fn parse_within(text: &str, limits: &Limits) -> Result<Self> {
        let mut meter = Meter::start(limits);
        let mut parser = Parser {
            lexer: Lexer::new(text),
            expander: Expander::for_text(text, &mut meter)?,
            names: Map::new(meter.budget()),
            open: List::new(meter.budget()),
            meter,
        };
        while let Some(name) = parser.name_being_defined()? {
            let part = parser.expression_until(Token::Semicolon)?;
            parser.names.insert(name, part, &mut parser.meter)?;
        }
        let whole = parser.expression_until(Token::End)?;
        drop(parser.names);
        let shape = parser.expander.finish(whole);
        Ok(Self { shape })
    }
}

/// For the whole and for each open bracket, the expander holds the product so far, and above it the
/// operands of the last factor, `a^b^c`, which is folded from the right once it ends.
struct Parser<'a> {
    lexer: Lexer<'a>,
    expander: Expander,
    names: Map<Name<'a>, Tree>,
    open: List<Bracket>,
    meter: Meter,
}

#[derive(Clone, Copy)]
struct Bracket {
    closer: char,
    opened_at: usize,
    /// The place of its product among the expander's terms.
    product: usize,
}

impl<'a> Parser<'a> {
    /// Reads `name =`, if that comes next.
    fn name_being_defined(&mut self) -> Result<Option<Name<'a>>> {
        let mut ahead = self.lexer.clone();
        let (Token::Name(name), offset) = ahead.next_token()? else {
            return Ok(None);
        };
        if !matches!(ahead.next_token(), Ok((Token::Equals, _))) {
            return Ok(None);
        }
        if self.names.get(&name).is_some() {
            return Err(self.name_error(name, offset, "is defined twice"));
        }
        self.lexer = ahead;
        Ok(Some(name))
    }

    fn expression_until(&mut self, end: Token<'a>) -> Result<Tree> {
        self.expander.push_one()?;
        let mut wants_operand = true;
        loop {
            self.meter.tick()?;
            let ((token, offset), open) = (self.lexer.next_token()?, self.open.last().copied());
            if !wants_operand && token != Token::Power {
                self.finish_tower(open.map_or(0, |open| open.product))?;
            }
            if self.operand(token, offset)? {
                wants_operand = false;
                continue;
            }
            match (token, open) {
                (Token::Open(closer), _) => {
                    self.open.push(Bracket {
                        closer,
                        opened_at: offset,
                        product: self.expander.len(),
                    })?;
                    self.expander.push_one()?;
                    wants_operand = true;
                }
                _ if wants_operand => {
                    let reason = "expected x, a number, a name or an opening bracket";
                    return Err(self.lexer.error(offset, reason));
                }
                (Token::Times | Token::Power, _) => wants_operand = true,
                // Its product becomes an operand, just where it stands.
                (Token::Close(bracket), Some(open)) if bracket == open.closer => {
                    self.open.pop();
                }
                (_, None) if token == end => {
                    self.refuse_number(0)?;
                    return Ok(self.expander.pop_tree(&mut self.meter)?);
                }
                _ => return Err(self.misplaced(token, offset, open)),
            }
        }
    }

    /// Pushes the token if it is an operand, and says whether it is.
    fn operand(&mut self, token: Token<'a>, offset: usize) -> Result<bool> {
        match token {
            Token::X => self.expander.push_x()?,
            Token::Digits(digits) => self.expander.push_number(digits, offset)?,
            Token::Name(name) => match self.names.get(&name) {
                Some(part) => self.expander.push_tree(part.clone())?,
                None => return Err(self.name_error(name, offset, "is not defined")),
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn finish_tower(&mut self, product: usize) -> Result<()> {
        for base in (product + 1..self.expander.len() - 1).rev() {
            self.meter.tick()?;
            if !self.expander.top_is_number() {
                self.refuse_number(base)?;
            }
            self.expander.raise(&mut self.meter)?;
        }
        Ok(self.expander.multiply()?)
    }

    fn refuse_number(&self, term: usize) -> Result<()> {
        let reason = "a number other than 1 can only count the factors of a power, as in x^3";
        match self.expander.number_offset(term) {
            Some(offset) => Err(self.lexer.error(offset, reason)),
            None => Ok(()),
        }
    }

    fn misplaced(&self, token: Token<'a>, offset: usize, open: Option<Bracket>) -> Error {
        let (offset, reason) = match (token, open) {
            (Token::End, Some(open)) => (open.opened_at, "this bracket is never closed".into()),
            (_, Some(open)) => (offset, format!("expected '{}'", open.closer)),
            (Token::Close(bracket), None) => (offset, format!("this '{bracket}' closes nothing")),
            (Token::End, None) => (offset, "expected ';' and the expression itself".into()),
            (Token::Semicolon, None) => (offset, "only a definition ends in ';'".into()),
            (_, None) => (offset, "only a name other than x can be defined".into()),
        };
        self.lexer.error(offset, reason)
    }

    fn name_error(&self, (letter, digits): Name<'a>, offset: usize, fault: &str) -> Error {
        let reason = format!("the name {letter}{} {fault}", excerpt(digits));
        self.lexer.error(offset, reason)
    }
}
