//! An expression, and the algebra of expressions.

use crate::error::Result;
use crate::limits::Limits;
use crate::tree::{Tree, product_operators};

/// The x-expression of a tree's shape. A leaf is `1`, and any other node is the product, over its
/// branches, of `x` to the power of the subtree's expression.
///
/// An expression is always in normal form, so it stands for exactly one unordered rooted tree, and
/// `==` decides whether the laws of powers turn one text into another. At x = 0 it tells who wins
/// the climb of that tree.
///
/// # Text
///
/// [`parse`](str::parse) reads `1`, `x`, products by `*`, `·`, `\cdot` or juxtaposition, `^` (which
/// binds to the right), round or curly brackets, and whole numbers in exponents: `a^3` is `a*a*a`.
/// Parts may be named first, by a letter other than x and any digits: `a1 = x*x; x^a1 * a1^a1`.
///
/// [`Display`](std::fmt::Display) writes the smallest factor first, and more than three equal factors as
/// a power. Past [`Expr::MOST_LETTERS_IN_FULL`] it names the parts that repeat. Both parse back.
///
/// ```
/// use treeplay::Expr;
///
/// let expr: Expr = "(x · x^x)^x".parse()?;
/// assert_eq!(expr.to_string(), "x^x * x^(x*x)");
/// assert_eq!(expr.at_zero(), 1);
/// assert_eq!(expr.at(3)?, 531_441);
/// assert_eq!(expr.tree().nodes(), 6);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Expr {
    /// Every leaf is a loss, and no branch keeps the turn.
    pub(super) shape: Tree,
}

impl Tree {
    /// The x-expression of the tree's [`shape`](Tree::shape).
    ///
    /// It is blind to scores and extra turns; [`climb_for`](Tree::climb_for) turns those into shape.
    pub fn expression(&self) -> Expr {
        Expr {
            shape: self.shape(),
        }
    }

    /// [`expression`](Tree::expression), within limits.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::Error::Limit) when one of `limits` is met.
    pub fn expression_within(&self, limits: &Limits) -> Result<Expr> {
        self.shape_within(limits).map(|shape| Expr { shape })
    }
}

impl Expr {
    /// `1`, the expression of a leaf.
    pub fn one() -> Self {
        Self {
            shape: Tree::leaf(),
        }
    }

    /// `x`, the expression of a single branch.
    pub fn x() -> Self {
        Self {
            shape: Tree::node([Tree::leaf()]),
        }
    }

    /// The one shape that has this expression.
    pub fn tree(&self) -> &Tree {
        &self.shape
    }

    /// `x^a * x^b`, the expression of a [`Choice`](crate::adapters::Choice). It is not `a * b`.
    #[must_use]
    pub fn choice(&self, other: &Self) -> Self {
        Self {
            shape: self.shape.choice(&other.shape),
        }
    }

    /// `a^b`, the expression of an [`Exponential`](crate::adapters::Exponential).
    ///
    /// This is no operator, because Rust's `^` binds less tightly than `*`.
    ///
    /// ```
    /// use treeplay::Expr;
    ///
    /// let x = Expr::x();
    /// assert_eq!((&x * &x).pow(&x).to_string(), "x^x * x^x");
    /// ```
    #[must_use]
    pub fn pow(&self, exponent: &Self) -> Self {
        Self {
            shape: self.shape.pow(&exponent.shape),
        }
    }

    fn merged_with(&self, other: &Self) -> Self {
        Self {
            shape: &self.shape * &other.shape,
        }
    }
}

product_operators!(
    Expr,
    "`a*b`, the expression of a [`Product`](crate::adapters::Product)."
);
