//! The x-expression of a tree, and its algebra.

mod digits;
mod evaluate;
mod expand;
mod expression;
mod lex;
mod notation;
mod parse;
mod print;

pub(crate) use digits::multiply;
pub use evaluate::Step;
pub use expression::Expr;
pub use notation::Notation;

#[cfg(doctest)]
#[doc = include_str!("../../docs/trees.md")]
struct Manual;
