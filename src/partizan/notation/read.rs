//! Reads a value. Open brackets lie on a stack, so that a text may nest to any depth.

use super::tokens::{Token, Tokens};
use crate::error::{Result, excerpt};
use crate::partizan::Side;
use crate::partizan::arena::{Arena, Id};
use crate::store::{List, Map};

pub(super) fn read(text: &str, arena: &mut Arena) -> Result<Id> {
    let budget = &arena.meter.budget().clone();
    let mut reader = Reader {
        tokens: Tokens::new(text),
        arena,
        names: Map::new(budget),
        group: Group::OUTERMOST,
        outer: List::new(budget),
        signs: List::new(budget),
        items: List::new(budget),
        bars: List::new(budget),
    };
    while let Some(name) = reader.definition()? {
        let value = reader.sum_up_to(Token::Mark(';'))?;
        reader.names.insert(name, value, &mut reader.arena.meter)?;
    }
    reader.sum_up_to(Token::End)
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    None,
    Round,
    Curly,
    /// The brackets of `Tiny` or `Miny`, which is added to a value.
    Tiny(Side, Id),
}

/// An open bracket. Its parts lie on the reader's stacks, from the places given here.
#[derive(Clone, Copy)]
struct Group {
    bracket: Bracket,
    offset: usize,
    /// The terms of the item that is being read.
    sum: Option<Id>,
    /// Whether `+-` stands before it, so that it may be a bare list.
    is_switch: bool,
    signs: usize,
    items: usize,
    bars: usize,
}

impl Group {
    const OUTERMOST: Self = Self {
        bracket: Bracket::None,
        offset: 0,
        sum: None,
        is_switch: false,
        signs: 0,
        items: 0,
        bars: 0,
    };
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Minus,
    PlusMinus,
}

/// A run of bars whose right side is not complete yet.
#[derive(Clone, Copy)]
struct Bars {
    length: usize,
    /// Where the right side's items start.
    split: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Term,
    /// The start of one side's options, of which there may be none.
    TermOrNothing,
    Operator,
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    arena: &'a mut Arena,
    names: Map<&'a str, Id>,
    group: Group,
    outer: List<Group>,
    signs: List<Sign>,
    items: List<Id>,
    bars: List<Bars>,
}

impl<'a> Reader<'a> {
    /// Reads `name =`, if that comes next.
    fn definition(&mut self) -> Result<Option<&'a str>> {
        let mut ahead = self.tokens.clone();
        let Token::Name(name) = ahead.next(true, &mut self.arena.meter)? else {
            return Ok(None);
        };
        let offset = ahead.start;
        if !ahead.eat_equals(&mut self.arena.meter)? {
            return Ok(None);
        }
        if self.names.get(&name).is_some() {
            let reason = format!("`{}` is defined twice", excerpt(name));
            return Err(ahead.fault_at(offset, reason));
        }
        self.tokens = ahead;
        Ok(Some(name))
    }

    fn sum_up_to(&mut self, end: Token<'_>) -> Result<Id> {
        let mut next = Next::Term;
        loop {
            let token = (self.tokens).next(next != Next::Operator, &mut self.arena.meter)?;
            let bracket = self.group.bracket;
            let (after_term, side_may_end) = (next == Next::Operator, next != Next::Term);
            next = match token {
                Token::Plus => Next::Term,
                Token::Minus => self.sign(Sign::Minus)?,
                Token::PlusMinus => self.sign(Sign::PlusMinus)?,
                Token::Bars(length) if bracket == Bracket::Curly && side_may_end => {
                    self.start_side(length)?
                }
                Token::Mark('}') if bracket == Bracket::Curly && side_may_end => self.close()?,
                Token::End if bracket != Bracket::None => {
                    let offset = self.group.offset;
                    return Err(self.tokens.fault_at(offset, "this bracket is not closed"));
                }
                _ if !after_term => self.start_term(token)?,
                _ if token == end && bracket == Bracket::None => {
                    return Ok(self.group.sum.take().unwrap_or(Id::ZERO));
                }
                Token::Mark(',') if bracket == Bracket::Curly || self.group.is_switch => {
                    self.end_item()?;
                    Next::Term
                }
                Token::Mark(')') if matches!(bracket, Bracket::Round | Bracket::Tiny(..)) => {
                    self.close()?
                }
                _ => {
                    let expected = match bracket {
                        Bracket::None if end == Token::End => "`+`, `-` or the end of the text",
                        Bracket::None => "`+`, `-` or `;`",
                        Bracket::Curly => "`+`, `-`, `,`, `|` or `}`",
                        Bracket::Round | Bracket::Tiny(..) => "`+`, `-` or `)`",
                    };
                    return Err(self.tokens.unexpected(expected));
                }
            };
        }
    }

    fn sign(&mut self, sign: Sign) -> Result<Next> {
        self.signs.push(sign)?;
        Ok(Next::Term)
    }

    fn start_term(&mut self, token: Token<'a>) -> Result<Next> {
        match token {
            Token::Atom(atom) => {
                let value = self.arena.atom(atom)?;
                match self.tokens.tiny(&mut self.arena.meter)? {
                    Some(side) => self.open(Bracket::Tiny(side, value)),
                    None => self.end_term(value),
                }
            }
            Token::Name(name) => match self.names.get(&name) {
                Some(&value) => self.end_term(value),
                None => Err(self.tokens.unexpected("a value or a defined name")),
            },
            Token::Tiny(side) => self.open(Bracket::Tiny(side, Id::ZERO)),
            Token::Mark('(') => self.open(Bracket::Round),
            Token::Mark('{') => self.open(Bracket::Curly),
            _ => Err(self.tokens.unexpected("a value")),
        }
    }

    /// Applies the signs before a term, and adds it to the item.
    fn end_term(&mut self, mut value: Id) -> Result<Next> {
        for index in (self.group.signs..self.signs.len()).rev() {
            self.arena.meter.tick()?;
            value = match self.signs[index] {
                Sign::Minus => self.arena.negative(value)?,
                Sign::PlusMinus => switch(self.arena, &[value])?,
            };
        }
        self.signs.truncate(self.group.signs);
        self.group.sum = Some(self.arena.add(self.group.sum.unwrap_or(Id::ZERO), value)?);
        Ok(Next::Operator)
    }

    fn end_item(&mut self) -> Result<()> {
        if let Some(sum) = self.group.sum.take() {
            self.items.push(sum)?;
        }
        Ok(())
    }

    fn open(&mut self, bracket: Bracket) -> Result<Next> {
        let after_plus_minus = self.signs[self.group.signs..].last() == Some(&Sign::PlusMinus);
        self.outer.push(self.group)?;
        self.group = Group {
            bracket,
            offset: self.tokens.start,
            sum: None,
            is_switch: after_plus_minus && !matches!(bracket, Bracket::Tiny(..)),
            signs: self.signs.len(),
            items: self.items.len(),
            bars: self.bars.len(),
        };
        Ok(match bracket {
            Bracket::Curly => Next::TermOrNothing,
            _ => Next::Term,
        })
    }

    fn last_bars(&self) -> Option<Bars> {
        self.bars[self.group.bars..].last().copied()
    }

    fn start_side(&mut self, length: usize) -> Result<Next> {
        self.end_item()?;
        self.join_runs_below(length)?;
        if self.last_bars().is_some_and(|bars| bars.length == length) {
            let reason = "two runs of bars are equally long, so neither splits first";
            return Err(self.tokens.fault(reason));
        }
        let split = self.items.len();
        self.bars.push(Bars { length, split })?;
        Ok(Next::TermOrNothing)
    }

    /// Makes one item of the two sides of each open run of bars that is shorter than `length`.
    fn join_runs_below(&mut self, length: usize) -> Result<()> {
        while let Some(Bars { split, .. }) = self.last_bars().filter(|bars| bars.length < length) {
            self.bars.pop();
            let start = self.last_bars().map_or(self.group.items, |bars| bars.split);
            let value = (self.arena).form(&self.items[start..split], &self.items[split..])?;
            self.items.truncate(start);
            self.items.push(value)?;
        }
        Ok(())
    }

    fn close(&mut self) -> Result<Next> {
        self.end_item()?;
        let has_bars = self.last_bars().is_some();
        self.join_runs_below(usize::MAX)?;
        let items = &self.items[self.group.items..];
        let value = match self.group.bracket {
            _ if self.group.is_switch && !has_bars && !items.is_empty() => {
                self.signs.pop();
                switch(self.arena, items)?
            }
            Bracket::Curly if !has_bars => return Err(self.tokens.unexpected("`|`")),
            Bracket::Tiny(side, base) => {
                let tiny = tiny(self.arena, side, items[0])?;
                self.arena.add(base, tiny)?
            }
            _ => items[0],
        };
        self.items.truncate(self.group.items);
        self.group = self.outer.pop().unwrap_or(Group::OUTERMOST);
        self.end_term(value)
    }
}

/// The game in which Left can move to these values, and Right to their negatives.
fn switch(arena: &mut Arena, left: &[Id]) -> Result<Id> {
    let mut right = List::collect(left.iter().copied(), &mut arena.meter)?;
    for option in &mut right {
        *option = arena.negative(*option)?;
    }
    arena.form(left, &right)
}

fn tiny(arena: &mut Arena, side: Side, threat: Id) -> Result<Id> {
    let loss = arena.negative(threat)?;
    let threatening = arena.form(&[Id::ZERO], &[loss])?;
    let tiny = arena.form(&[Id::ZERO], &[threatening])?;
    match side {
        Side::Left => Ok(tiny),
        Side::Right => arena.negative(tiny),
    }
}
