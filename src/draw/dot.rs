//! A drawing in Graphviz's DOT language.

use std::fmt::{self, Write};

use super::diagram::{Diagram, Mark, Node, glyph};
use crate::limits::Meter;
use crate::output::Stop;
use crate::value::Outcome;

pub(super) fn write(diagram: &Diagram, f: &mut dyn Write, meter: &mut Meter) -> Result<(), Stop> {
    let upwards = diagram.options.root_at_bottom;
    let direction = if upwards { "BT" } else { "TB" };
    let legend = diagram
        .legend()
        .into_iter()
        .map(|(mark, meaning)| match mark {
            Mark::Outcome(outcome) => format!("{} {meaning}", glyph(outcome)),
            Mark::BestMove => format!("bold: {meaning}"),
            Mark::KeepsTurn => format!("dashed: {meaning}"),
        });
    let legend = Quoted(&Vec::from_iter(legend).join("   ")).to_string();
    let font = r#"fontname="monospace", fontsize=11"#;
    writeln!(f, "digraph game {{")?;
    writeln!(f, "  graph [rankdir={direction}, {font}, label={legend}];")?;
    if diagram.is_tree() {
        writeln!(f, "  ordering=out;")?;
    }
    writeln!(
        f,
        r#"  node [shape=box, style="rounded,filled", fillcolor=white, width=0.3, height=0.3, {font}];"#
    )?;
    writeln!(f, "  edge [color=gray55, arrowsize=0.6, {font}];")?;
    for (index, node) in diagram.nodes.iter().enumerate() {
        meter.tick()?;
        write!(f, "  {index} [label={}", Quoted(&label(diagram, node)))?;
        if let Some(verdict) = diagram.verdict(node) {
            let (ink, tint) = match verdict.outcome() {
                Outcome::Win => ("#1769c4", "#e0edfc"),
                Outcome::Loss => ("#c9500a", "#fde9da"),
                Outcome::Draw => ("#7d8794", "#eceff3"),
            };
            write!(f, r#", color="{ink}", fillcolor="{tint}""#)?;
        }
        writeln!(f, "];")?;
    }
    for branch in &diagram.branches {
        meter.tick()?;
        // Graphviz would set the label right against its line.
        let label = Quoted(&format!(" {} ", diagram.label(branch, &branch.name))).to_string();
        let (source, target) = (branch.source, branch.target);
        write!(f, "  {source} -> {target} [label={label}")?;
        if diagram.is_best(branch) {
            f.write_str(", color=black, penwidth=2")?;
        }
        if branch.keeps_turn {
            f.write_str(", style=dashed")?;
        }
        writeln!(f, "];")?;
    }
    Ok(writeln!(f, "}}")?)
}

fn label(diagram: &Diagram, node: &Node) -> String {
    let position = (node.board.as_ref()).map_or_else(|| node.name.clone(), ToString::to_string);
    let verdict = diagram.verdict(node).map(|verdict| {
        let line = format!("{} {}", glyph(verdict.outcome()), diagram.caption(verdict));
        line.trim_end().to_owned()
    });
    let lines = [Some(position), verdict, diagram.cut_mark(node)];
    Vec::from_iter(lines.into_iter().flatten().filter(|line| !line.is_empty())).join("\n")
}

struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|letter| match letter {
            '"' | '\\' => write!(f, "\\{letter}"),
            '\n' => f.write_str("\\n"),
            // Graphviz reads entities even in a plain label.
            '&' => f.write_str("&amp;"),
            // It would copy these into its SVG, where they may not stand.
            '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(letter),
        })?;
        f.write_char('"')
    }
}
