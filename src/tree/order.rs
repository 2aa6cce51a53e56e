//! How trees are ordered, hashed and shown.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::node::Tree;
use super::parts::without_limits;
use crate::error::Result;
use crate::limits::{Limits, Meter};
use crate::store::{Interner, Step, Walk};
use crate::value::Score;

impl Ord for Tree {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.address() == other.address() {
            return Ordering::Equal;
        }
        self.cmp_roots(other)
            .then_with(|| match unshared_subtrees(self, other).next() {
                None => Ordering::Equal,
                Some(_) => without_limits(|limits| cmp_subtrees(self, other, limits)),
            })
    }
}

/// The pairs of subtrees of two equal roots that are stored apart.
fn unshared_subtrees<'t>(a: &'t Tree, b: &'t Tree) -> impl Iterator<Item = [&'t Tree; 2]> {
    let runs = a.runs().iter().zip(b.runs());
    let pairs = runs.map(|(a, b)| [a.branch.subtree(), b.branch.subtree()]);
    pairs.filter(|[a, b]| a.address() != b.address())
}

fn cmp_subtrees(a: &Tree, b: &Tree, limits: &Limits) -> Result<Ordering> {
    let meter = &mut Meter::start(limits);
    let (mut walk, mut met) = (Walk::new(meter.budget()), Interner::new(meter.budget()));
    walk.enter((), unshared_subtrees(a, b))?;
    while let Some(step) = walk.step(meter)? {
        let Step::Child([a, b]) = step else { continue };
        let order = a.cmp_roots(b);
        if order.is_ne() {
            return Ok(order);
        }
        // A pair that was met before was equal, or the comparison would have ended.
        if !a.is_leaf() && met.insert([a.address(), b.address()], meter)? {
            walk.enter((), unshared_subtrees(a, b))?;
        }
    }
    Ok(Ordering::Equal)
}

impl PartialOrd for Tree {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Tree {}

impl Hash for Tree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint());
    }
}

/// Brackets such as `(L (W !D))`, cut short with `…`. A leaf is `L`, `D`, `W` or its points, and
/// `!` marks a branch that keeps the turn.
impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&without_limits(|limits| {
            brackets(self, &mut Meter::start(limits))
        }))
    }
}

fn brackets(whole: &Tree, meter: &mut Meter) -> Result<String> {
    const MOST_NODES: usize = 48;
    let opening = |tree: &Tree| match tree.score() {
        None => "(".to_owned(),
        Some(Score::LOSS) => "L".to_owned(),
        Some(Score::DRAW) => "D".to_owned(),
        Some(Score::WIN) => "W".to_owned(),
        Some(points) => points.to_string(),
    };
    let (mut text, mut nodes, mut walk) = (opening(whole), 1, Walk::new(meter.budget()));
    walk.enter(whole, whole.branches())?;
    while let Some(step) = walk.step(meter)? {
        match step {
            Step::Leave(tree) => text += if tree.is_leaf() { "" } else { ")" },
            Step::Child(branch) => {
                text += if text.ends_with('(') { "" } else { " " };
                text += if branch.keeps_turn { "!" } else { "" };
                if nodes == MOST_NODES {
                    return Ok(text + "…");
                }
                nodes += 1;
                text += &opening(&branch.subtree);
                walk.enter(&branch.subtree, branch.subtree.branches())?;
            }
        }
    }
    Ok(text)
}
