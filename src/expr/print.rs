//! From an expression to its text.

use std::fmt;

use super::expression::Expr;
use super::notation::{Brackets, Notation, Symbols};
use crate::count::Count;
use crate::error::{Limit, Result};
use crate::limits::{Limits, Meter};
use crate::store::{List, Step, Walk};
use crate::tree::{Below, Parts, Tree, without_limits};

/// Up to this many equal factors are written out, and more as a power.
const MOST_REPEATS: usize = 3;
/// A part of at most this many nodes is no longer than a name, and clearer.
const MOST_UNNAMED_NODES: u64 = 4;

impl Expr {
    /// Up to this many letters and digits, `Display` and [`written`](Expr::written) use no names.
    pub const MOST_LETTERS_IN_FULL: u64 = 1000;
    /// The most letters and digits that [`unfolded`](Expr::unfolded) writes.
    pub const MOST_UNFOLDED_LETTERS: u64 = 1 << 24;

    /// The text that `Display` gives, in any notation: [`unfolded`](Expr::unfolded) if that is
    /// short, and else [`shared`](Expr::shared).
    pub fn written(&self, notation: Notation) -> String {
        without_limits(|limits| self.written_within(notation, limits))
    }

    /// [`written`](Expr::written), within limits.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::Error::Limit) when one of `limits` is met.
    pub fn written_within(&self, notation: Notation, limits: &Limits) -> Result<String> {
        let meter = &mut Meter::start(limits);
        let parts = Parts::of(&self.shape, meter)?;
        if unfolded_letters(&parts, meter)? <= Self::MOST_LETTERS_IN_FULL {
            Writer::new(&parts, notation, &|_| false, meter)?.whole(meter)
        } else {
            Writer::sharing(&parts, notation, meter)?.whole(meter)
        }
    }

    /// The text with no named parts. It can be as long as the unfolded tree.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::Error::Limit) past [`Expr::MOST_UNFOLDED_LETTERS`], before any is written.
    pub fn unfolded(&self, notation: Notation) -> Result<String> {
        self.unfolded_within(notation, &Limits::new())
    }

    /// [`unfolded`](Expr::unfolded), within limits.
    ///
    /// # Errors
    ///
    /// As for [`unfolded`](Expr::unfolded), and
    /// [`Limit`](crate::Error::Limit) when one of `limits` is met.
    pub fn unfolded_within(&self, notation: Notation, limits: &Limits) -> Result<String> {
        let meter = &mut Meter::start(limits);
        let parts = Parts::of(&self.shape, meter)?;
        if unfolded_letters(&parts, meter)? > Self::MOST_UNFOLDED_LETTERS {
            let (what, most) = (
                "letters in an unfolded expression",
                Self::MOST_UNFOLDED_LETTERS,
            );
            return Err(Limit::Size { what, most }.into());
        }
        Writer::new(&parts, notation, &|_| false, meter)?.whole(meter)
    }

    /// The text with a name for each part that repeats, and powers for all equal factors. Its
    /// length follows the distinct subtrees, not the nodes.
    ///
    /// ```
    /// use treeplay::Expr;
    /// use treeplay::expr::Notation;
    ///
    /// let expr: Expr = "x^(x^x*x^x) * x^x^(x^x*x^x)".parse()?;
    /// assert_eq!(expr.shared(Notation::Text), "a1 = (x^x)^2; x^a1 * x^x^a1");
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    pub fn shared(&self, notation: Notation) -> String {
        without_limits(|limits| {
            let meter = &mut Meter::start(limits);
            Writer::sharing(&Parts::of(&self.shape, meter)?, notation, meter)?.whole(meter)
        })
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written(Notation::Text))
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expr({self})")
    }
}

/// The letters and digits of the unfolded text, saturated. Long numbers count a little high.
fn unfolded_letters(parts: &Parts<'_>, meter: &mut Meter) -> Result<u64> {
    parts.fold(meter, |_, below: Below<'_, u64>, _| {
        let factors = below.map(|(run, &exponent)| {
            let factor = exponent.saturating_add(1);
            match run.saturated_copies() {
                copies @ ..=MOST_REPEATS => factor.saturating_mul(copies as u64),
                _ => factor.saturating_add(run.copies.0.bits() / 3),
            }
        });
        Ok(factors.fold(0, u64::saturating_add))
    })
}

/// `x` to the power of a part.
#[derive(Clone, Copy)]
struct Factor<'t> {
    exponent: usize,
    /// How often it occurs, if that is written as a power.
    copies: Option<&'t Count>,
}

pub(super) struct Writer<'a, 't> {
    parts: &'a Parts<'t>,
    symbols: &'static Symbols,
    /// The number in each part's name, if it has one.
    names: List<Option<u32>>,
    most_repeats: usize,
    text: List<u8>,
}

impl<'a, 't> Writer<'a, 't> {
    /// A writer that names the parts which `is_named` picks, but never the whole.
    pub(super) fn new(
        parts: &'a Parts<'t>,
        notation: Notation,
        is_named: &dyn Fn(usize) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut numbers = 1..;
        let name = |part| (part != parts.whole() && is_named(part)).then(|| numbers.next())?;
        Ok(Self {
            parts,
            symbols: notation.symbols(),
            names: List::collect((0..parts.len()).map(name), meter)?,
            most_repeats: MOST_REPEATS,
            text: List::new(meter.budget()),
        })
    }

    fn sharing(parts: &'a Parts<'t>, notation: Notation, meter: &mut Meter) -> Result<Self, Limit> {
        let uses = parts.uses(meter)?;
        let is_named =
            |part: usize| uses[part] > 1 && parts.tree(part).saturated_nodes() > MOST_UNNAMED_NODES;
        Ok(Self {
            most_repeats: 1,
            ..Self::new(parts, notation, &is_named, meter)?
        })
    }

    /// The definitions, and then the whole.
    fn whole(mut self, meter: &mut Meter) -> Result<String> {
        for part in 0..self.parts.len() {
            if self.names[part].is_some() {
                self.write_line(part, meter)?;
                self.write(&["; "])?;
            }
        }
        self.write_line(self.parts.whole(), meter)?;
        Ok(self.take_text())
    }

    /// A part, then the same as powers of 0, given the value of each part there, then its value.
    pub(super) fn step(&mut self, part: usize, values: &[u8], meter: &mut Meter) -> Result<String> {
        self.write_line(part, meter)?;
        let [before, after] = self.symbols.simple_exponent;
        for (is_first, factor) in self.factors(part) {
            meter.tick()?;
            let gap = if is_first {
                " = "
            } else {
                self.symbols.wide_times
            };
            let [open, close] = factor.copies.map_or(["", ""], |_| ["(", ")"]);
            let value = values[factor.exponent].to_string();
            self.write(&[gap, open, "0", before, &value, after, close])?;
            self.write_copies(factor)?;
        }
        self.write(&[" = ", &values[part].to_string()])?;
        Ok(self.take_text())
    }

    /// Writes a part as a product, after `name = ` if it has a name.
    fn write_line(&mut self, part: usize, meter: &mut Meter) -> Result<(), Limit> {
        if let Some(number) = self.names[part] {
            self.write_name(number)?;
            self.write(&[" = "])?;
        }
        if self.parts.tree(part).is_leaf() {
            return self.write(&["1"]);
        }
        let mut walk = Walk::new(meter.budget());
        walk.enter(None, self.factors(part))?;
        while let Some(step) = walk.step(meter)? {
            match step {
                Step::Child((is_first, factor)) => {
                    self.write(&[match (is_first, walk.path().len()) {
                        (true, _) => "",
                        (_, 1) => self.symbols.wide_times,
                        _ => self.symbols.times,
                    }])?;
                    self.write(&[self.brackets(factor)[0], "x", self.raisers(factor)[0]])?;
                    match self.names[factor.exponent] {
                        Some(number) => {
                            self.write_name(number)?;
                            self.close(factor)?;
                        }
                        None => walk.enter(Some(factor), self.factors(factor.exponent))?,
                    }
                }
                Step::Leave(Some(factor)) => self.close(factor)?,
                Step::Leave(None) => {}
            }
        }
        Ok(())
    }

    /// The factors of a part as they are written, and whether each is the first. A walk holds one
    /// of these for each level, so it is smaller than adapters would make it.
    fn factors(&self, part: usize) -> impl Iterator<Item = (bool, Factor<'t>)> + use<'a, 't> {
        let (parts, most_repeats, mut place, mut repeats) = (self.parts, self.most_repeats, 0, 0);
        std::iter::from_fn(move || {
            let ((run, exponent), is_first) = (parts.run(part, place)?, place + repeats == 0);
            let copies = (run.saturated_copies() > most_repeats).then_some(&run.copies);
            repeats += 1;
            if copies.is_some() || repeats == run.saturated_copies() {
                (place, repeats) = (place + 1, 0);
            }
            Some((is_first, Factor { exponent, copies }))
        })
    }

    /// What stands round a whole factor.
    fn brackets(&self, factor: Factor<'t>) -> Brackets {
        match factor.copies.is_some() && !self.parts.tree(factor.exponent).is_leaf() {
            true => ["(", ")"],
            false => ["", ""],
        }
    }

    /// What stands round its exponent.
    fn raisers(&self, factor: Factor<'t>) -> Brackets {
        let tree = self.parts.tree(factor.exponent);
        if tree.is_leaf() {
            ["", ""]
        } else if self.names[factor.exponent].is_some() || is_one_factor(tree) {
            self.symbols.simple_exponent
        } else {
            self.symbols.exponent
        }
    }

    fn close(&mut self, factor: Factor<'t>) -> Result<(), Limit> {
        self.write(&[self.raisers(factor)[1], self.brackets(factor)[1]])?;
        self.write_copies(factor)
    }

    fn write_copies(&mut self, factor: Factor<'t>) -> Result<(), Limit> {
        let [before, after] = self.symbols.simple_exponent;
        (factor.copies).map_or(Ok(()), |it| self.write(&[before, &it.to_string(), after]))
    }

    fn write_name(&mut self, number: u32) -> Result<(), Limit> {
        let [before, after] = self.symbols.name;
        self.write(&[before, &number.to_string(), after])
    }

    fn write(&mut self, pieces: &[&str]) -> Result<(), Limit> {
        (pieces.iter()).try_for_each(|piece| self.text.extend_from_slice(piece.as_bytes()))
    }

    fn take_text(&mut self) -> String {
        String::from_utf8(self.text.take().into_vec()).expect("every piece is ASCII")
    }
}

fn is_one_factor(tree: &Tree) -> bool {
    matches!(tree.runs(), [run] if run.copies == 1)
}
