//! Products and powers of games, and their two laws.

use treeplay::draw::Options;
use treeplay::expr::Notation;
use treeplay::games::TreeClimbing;
use treeplay::{Expr, Result, Tree};

use crate::lesson::{Figure, Lesson, grouped, winner};

/// The laws are tried on all trees with up to this many nodes.
const MOST_NODES: usize = 5;

pub fn teach(lesson: &mut Lesson) -> Result<()> {
    lesson.ask("Do games obey the laws of powers?");
    lesson.say(
        "Games multiply like their expressions. In the product of a and b, the first player picks \
         one of them by making its first move. In a to the power of b, the first player opens a, \
         and the second may go on in it, or open b instead.",
    );
    operations(lesson)?;
    laws(lesson)
}

fn operations(lesson: &mut Lesson) -> Result<()> {
    let (a, b): (Expr, Expr) = ("x * x^x".parse()?, "x^(x*x)".parse()?);
    let bare = Options::new().root_at_bottom(true).legend(false);
    let bare = bare.positions(false).move_names(false);
    let mut figures = Vec::new();
    for (name, title, expr) in [
        ("a", "The game a", &a),
        ("b", "The game b", &b),
        ("product", "a times b", &(&a * &b)),
        ("power", "a to the power of b", &a.pow(&b)),
    ] {
        lesson.formula(name, |notation| expr.written(notation));
        let caption = format!("The {} player wins.", winner(expr));
        let climb = TreeClimbing::new(expr.tree().clone());
        figures.push(Figure::of(&climb, bare.clone(), title.to_owned(), caption)?);
    }
    lesson.show(
        "Each tree is climbed from its root, at the bottom. ▲ marks a node from which the first \
         player wins, and ▼ one from which the second does. The product joins a and b at their \
         roots. The power is a, with a copy of b rooted at each node just above its root.",
        figures,
    );
    Ok(())
}

fn laws(lesson: &mut Lesson) -> Result<()> {
    let mut trees = Vec::new();
    for nodes in 1..=MOST_NODES {
        trees.extend(Tree::all(nodes)?);
    }
    lesson.say(format!(
        "A law holds if its two sides are the same tree. There are {} trees of up to {MOST_NODES} \
         nodes to try as a, b and c.",
        trees.len()
    ));
    try_law(
        lesson,
        &trees,
        [
            "a^c * b^c = (a*b)^c",
            "a<sup>c</sup> · b<sup>c</sup> = (a·b)<sup>c</sup>",
        ],
        |a, b, c| a.pow(c) * b.pow(c) == (a * b).pow(c),
    );
    try_law(
        lesson,
        &trees,
        [
            "(a^b)^c = a^(b*c)",
            "(a<sup>b</sup>)<sup>c</sup> = a<sup>b·c</sup>",
        ],
        |a, b, c| a.pow(b).pow(c) == a.pow(&(b * c)),
    );
    Ok(())
}

fn try_law(
    lesson: &mut Lesson,
    trees: &[Tree],
    [text, html]: [&str; 2],
    holds: fn(&Tree, &Tree, &Tree) -> bool,
) {
    let pairs = trees.iter().flat_map(|a| trees.iter().map(move |b| (a, b)));
    let triples = pairs.flat_map(|(a, b)| trees.iter().map(move |c| (a, b, c)));
    let held = triples.filter(|(a, b, c)| holds(a, b, c)).count();
    let key = format!(
        "true in {} of {} cases",
        grouped(held),
        grouped(trees.len().pow(3))
    );
    lesson.formula(key, |notation| match notation {
        Notation::Html => html.to_owned(),
        _ => text.to_owned(),
    });
}
