//! Multiplying out what a text says, within limits: a short text can stand for a huge normal form.

use num_bigint::BigUint;

use super::expression::Expr;
use crate::count::Count;
use crate::error::Limit;
use crate::limits::{Budget, Charge, Meter};
use crate::store::List;
use crate::tree::{Draft, Forest, Run, Tree};

impl Expr {
    /// How many factors the parser writes down while it multiplies a text out, beyond four for each
    /// byte of the text. Text in normal form never comes near it, however long or deep it is.
    pub const MOST_EXPANSION: u64 = 1 << 22;
    /// The most decimal digits in a number that the parser reads or computes.
    pub const MOST_DIGITS: u64 = 10_000;
}

const TOO_MANY_FACTORS: Limit = Limit::Size {
    what: "factors from multiplying out an expression",
    most: Expr::MOST_EXPANSION,
};
const TOO_MANY_DIGITS: Limit = Limit::Size {
    what: "digits in a number of an expression",
    most: Expr::MOST_DIGITS,
};
/// The bits of the largest number with [`Expr::MOST_DIGITS`] digits.
const MOST_BITS: u64 = (Expr::MOST_DIGITS as f64 * std::f64::consts::LOG2_10) as u64 + 1;

/// A whole number times a product of trees. Only an exponent may have a number other than 1.
struct Term {
    /// `None` for 1.
    number: Option<Box<Number>>,
    /// Where its factors begin. They end where those of the next term begin.
    first_factor: usize,
}

struct Number {
    value: BigUint,
    /// Where the text has the first number other than 1.
    offset: usize,
    _digits: Charge,
}

impl Number {
    fn new(value: BigUint, offset: usize, budget: &Budget) -> Result<Option<Box<Self>>, Limit> {
        if value == BigUint::ONE {
            return Ok(None);
        }
        allow_bits(value.bits())?;
        let _digits = budget.charge(size_of::<Self>() + value.bits() as usize / 8)?;
        Ok(Some(Box::new(Self {
            value,
            offset,
            _digits,
        })))
    }
}

/// A stack of terms, on whose top the parser multiplies and raises.
pub(super) struct Expander {
    terms: List<Term>,
    /// None of them is a leaf.
    factors: List<Tree>,
    products: Products,
    draft: Draft,
    x: Tree,
}

impl Expander {
    pub(super) fn for_text(text: &str, meter: &mut Meter) -> Result<Self, Limit> {
        let mut forest = Forest::new(meter.budget());
        let one = forest.share(Tree::leaf(), meter)?;
        let (x, budget) = (forest.share(Tree::node([one]), meter)?, meter.budget());
        Ok(Self {
            terms: List::new(budget),
            factors: List::new(budget),
            products: Products {
                forest,
                draft: Draft::new(budget),
                factors_left: Expr::MOST_EXPANSION + 4 * text.len() as u64,
            },
            draft: Draft::new(budget),
            x,
        })
    }

    /// The terms on the stack.
    pub(super) fn len(&self) -> usize {
        self.terms.len()
    }

    pub(super) fn push_one(&mut self) -> Result<(), Limit> {
        self.push(None, None)
    }

    pub(super) fn push_x(&mut self) -> Result<(), Limit> {
        self.push_tree(self.x.clone())
    }

    pub(super) fn push_tree(&mut self, tree: Tree) -> Result<(), Limit> {
        self.push(None, Some(tree))
    }

    pub(super) fn push_number(&mut self, digits: &str, offset: usize) -> Result<(), Limit> {
        let digits = digits.trim_start_matches('0');
        if digits.len() as u64 > Expr::MOST_DIGITS {
            return Err(TOO_MANY_DIGITS);
        }
        // Nothing is left of a 0.
        let value = digits.parse().unwrap_or_default();
        self.push(Number::new(value, offset, self.terms.budget())?, None)
    }

    fn push(&mut self, number: Option<Box<Number>>, tree: Option<Tree>) -> Result<(), Limit> {
        let first_factor = self.factors.len();
        self.factors.extend(tree.filter(|tree| !tree.is_leaf()))?;
        self.terms.push(Term {
            number,
            first_factor,
        })
    }

    fn pop(&mut self) -> Term {
        self.terms.pop().expect("an operand was pushed")
    }

    pub(super) fn top_is_number(&self) -> bool {
        self.terms[self.len() - 1].first_factor == self.factors.len()
    }

    /// Where a term's number comes from, unless it is 1.
    pub(super) fn number_offset(&self, term: usize) -> Option<usize> {
        Some(self.terms[term].number.as_ref()?.offset)
    }

    /// Takes the top term off: its number, and the product of its trees.
    fn pop_product(&mut self, meter: &mut Meter) -> Result<(Option<Box<Number>>, Tree), Limit> {
        let term = self.pop();
        let tree = self
            .products
            .of(&self.factors[term.first_factor..], meter)?;
        self.factors.truncate(term.first_factor);
        Ok((term.number, tree))
    }

    pub(super) fn pop_tree(&mut self, meter: &mut Meter) -> Result<Tree, Limit> {
        Ok(self.pop_product(meter)?.1)
    }

    /// Replaces the top two terms by their product. Their factors already stand side by side.
    pub(super) fn multiply(&mut self) -> Result<(), Limit> {
        let (right, left) = (self.pop(), self.pop());
        let number = match (left.number, right.number) {
            (Some(a), Some(b)) => Number::new(a.value * b.value, a.offset, self.terms.budget())?,
            (a, b) => a.or(b),
        };
        self.terms.push(Term { number, ..left })
    }

    /// Replaces the top two terms by their power. The base may have a number other than 1 only if
    /// the exponent is a number and nothing else.
    pub(super) fn raise(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let times = self.terms[self.len() - 1].number.as_ref();
        if times.is_some_and(|times| times.value == BigUint::ZERO) {
            let (_, base) = (self.pop(), self.pop());
            self.factors.truncate(base.first_factor);
            return self.push_one();
        }
        let ((times, upper), (base, lower)) = (self.pop_product(meter)?, self.pop_product(meter)?);
        let times = times.map_or(BigUint::ONE, |times| times.value);
        for run in lower.runs() {
            let subtree = self
                .products
                .of(&[run.branch.subtree().clone(), upper.clone()], meter)?;
            let copies = Count(&run.copies.0 * &times);
            self.products.spend(&copies.0, meter)?;
            self.draft.push(Run::new(subtree, copies))?;
        }
        let number = match base {
            Some(base) if base.value > BigUint::ONE => {
                let times = u32::try_from(times).map_err(|_| TOO_MANY_DIGITS)?;
                allow_bits((base.value.bits() - 1) * u64::from(times))?;
                let power = base.value.pow(times);
                self.products.spend(&power, meter)?;
                Number::new(power, base.offset, meter.budget())?
            }
            zero_or_one => zero_or_one,
        };
        let power = self.products.forest.node(&mut self.draft, meter)?;
        self.push(number, Some(power))
    }

    pub(super) fn finish(self, result: Tree) -> Tree {
        self.products.forest.finish(result)
    }
}

/// Multiplies trees, and counts the factors that this writes down.
struct Products {
    forest: Forest,
    draft: Draft,
    factors_left: u64,
}

impl Products {
    /// All factors come from the forest, and so does the product.
    fn of(&mut self, factors: &[Tree], meter: &mut Meter) -> Result<Tree, Limit> {
        match factors {
            [only] => Ok(only.clone()),
            [one, other] | [other, one] if one.is_leaf() => Ok(other.clone()),
            _ => {
                for run in factors.iter().flat_map(Tree::runs) {
                    self.spend(&run.copies.0, meter)?;
                    self.draft.push(run.clone())?;
                }
                self.forest.node(&mut self.draft, meter)
            }
        }
    }

    /// Pays for writing a factor down so many times over. A long number takes the room of several.
    fn spend(&mut self, copies: &BigUint, meter: &mut Meter) -> Result<(), Limit> {
        allow_bits(copies.bits())?;
        let left = self.factors_left.checked_sub(1 + copies.bits() / 128);
        self.factors_left = left.ok_or(TOO_MANY_FACTORS)?;
        meter.tick()
    }
}

fn allow_bits(bits: u64) -> Result<(), Limit> {
    (bits <= MOST_BITS).then_some(()).ok_or(TOO_MANY_DIGITS)
}
