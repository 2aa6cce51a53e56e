//! A drawing as lines of text.

use std::fmt::{self, Write};

use super::diagram::{Branch, Diagram, Mark, glyph};
use crate::error::Limit;
use crate::limits::Meter;
use crate::output::Stop;
use crate::store::{List, Step, Walk};
use crate::value::Value;

/// Deeper nodes are indented no further, and say their depth, so that a long line of play does not
/// take room in proportion to its square.
const MOST_INDENTS: usize = 40;

pub(super) fn write(diagram: &Diagram, f: &mut dyn Write, meter: &mut Meter) -> Result<(), Stop> {
    let mut entries = outline(diagram, meter)?;
    if diagram.options.root_at_bottom {
        entries.reverse();
    }
    for entry in &entries {
        meter.tick()?;
        entry.write(f, diagram)?;
    }
    for (mark, meaning) in diagram.legend() {
        // The lines spell the other marks out.
        if let Mark::BestMove = mark {
            writeln!(f, "* {meaning}")?;
        }
    }
    Ok(())
}

/// A node's line, with its board.
#[derive(Clone, Copy, Default)]
struct Entry<'a> {
    /// The branch to it; none for the root.
    branch: Option<&'a Branch>,
    depth: usize,
    /// A bit for each of the first nodes on the way to it: whether that has more branches to show.
    stems: u64,
    is_last: bool,
    /// A node is numbered if more than one way leads to it.
    number: Option<usize>,
    is_repeat: bool,
}

/// The entries from the root on, depth first.
fn outline<'a>(diagram: &'a Diagram, meter: &mut Meter) -> Result<List<Entry<'a>>, Limit> {
    let mut ways = List::filled(0_usize, diagram.nodes.len(), meter)?;
    for target in diagram.branches.iter().map(|it| it.target).chain([0]) {
        ways[target] += 1;
    }
    let mut numbers = List::filled(None, diagram.nodes.len(), meter)?;
    let (mut entries, mut numbered) = (List::new(meter.budget()), 0);
    let mut add = |mut entry: Entry<'a>, walk: &mut Walk<_, _>| {
        let node = entry.node();
        entry.is_repeat = numbers[node].is_some();
        if ways[node] > 1 && !entry.is_repeat {
            numbered += 1;
            numbers[node] = Some(numbered);
        }
        entry.number = numbers[node];
        if !entry.is_repeat {
            walk.enter(entry.stems, diagram.branches_of(node).iter())?;
        }
        entries.push(entry)
    };
    let mut walk = Walk::new(meter.budget());
    add(Entry::default(), &mut walk)?;
    while let Some(step) = walk.step(meter)? {
        let Step::Child(branch) = step else { continue };
        let depth = walk.path().len();
        let (stems, rest) = &walk.path()[depth - 1];
        let is_last = rest.len() == 0;
        let entry = Entry {
            branch: Some(branch),
            depth,
            stems: stems | u64::from(!is_last) << (depth - 1).min(MOST_INDENTS),
            is_last,
            ..Entry::default()
        };
        add(entry, &mut walk)?;
    }
    Ok(entries)
}

impl Entry<'_> {
    fn node(&self) -> usize {
        self.branch.map_or(0, |branch| branch.target)
    }

    fn write(&self, f: &mut dyn Write, diagram: &Diagram) -> fmt::Result {
        let node = &diagram.nodes[self.node()];
        let mut board = String::new();
        if let Some(picture) = node.board.as_ref().filter(|_| !self.is_repeat) {
            let own = u64::from(!node.branches.is_empty()) << self.depth.min(MOST_INDENTS);
            let stems = stems(self.stems | own, self.depth + 1);
            for row in picture.to_string().lines() {
                writeln!(board, "{}", format!("{stems}{row}").trim_end())?;
            }
        }
        let line = self.line(diagram);
        match diagram.options.root_at_bottom {
            true => writeln!(f, "{board}{}", line.trim_end()),
            false => write!(f, "{}\n{board}", line.trim_end()),
        }
    }

    fn line(&self, diagram: &Diagram) -> String {
        let node = &diagram.nodes[self.node()];
        let lead = self.branch.map(|branch| self.lead(branch, diagram));
        let number = self.number.map(|number| format!("#{number}"));
        if self.is_repeat {
            return joined([lead, number], "  → ");
        }
        let arrow = if lead.is_some() { "→ " } else { "" };
        let name = (node.board.is_none() && !node.name.is_empty())
            .then(|| format!("{arrow}{}", node.name));
        let verdict = |it: Value| format!("{} {}", glyph(it.outcome()), diagram.sentence(it));
        let (verdict, cut) = (diagram.verdict(node).map(verdict), diagram.cut_mark(node));
        match joined([lead, name, verdict, cut, number], "  ") {
            line if line.is_empty() => "start".to_owned(),
            line => line,
        }
    }

    /// What stands before the node that a branch leads to.
    fn lead(&self, branch: &Branch, diagram: &Diagram) -> String {
        let fork = match self.is_last {
            true if diagram.options.root_at_bottom => '┌',
            true => '└',
            false => '├',
        };
        let best = if diagram.is_best(branch) { '*' } else { '─' };
        let words = [
            Some(format!("{}{fork}{best}", stems(self.stems, self.depth - 1))),
            (self.depth > MOST_INDENTS).then(|| format!("(ply {})", self.depth)),
            Some(diagram.label(branch, &branch.name)).filter(|label| !label.is_empty()),
            branch.keeps_turn.then(|| "(moves again)".to_owned()),
        ];
        joined(words, " ")
    }
}

fn stems(bits: u64, levels: usize) -> String {
    let stem = |level| {
        if bits >> level & 1 == 0 {
            "   "
        } else {
            "│  "
        }
    };
    (0..levels.min(MOST_INDENTS)).map(stem).collect()
}

fn joined<const N: usize>(parts: [Option<String>; N], gap: &str) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join(gap)
}
