//! A drawing as SVG.

mod card;
mod legend;
mod lettering;

use std::fmt::{self, Write};

use self::card::Card;
use self::legend::Legend;
use super::diagram::{Branch, Diagram};
use super::layout::{Layout, Route, Size};
use super::xml::Escaped;
use crate::limits::Meter;
use crate::output::Stop;
use crate::store::List;

const STYLE: &str = include_str!("style.css");
const MARGIN: i64 = 12;
const LABEL_HEIGHT: i64 = 16;

pub(super) fn write(diagram: &Diagram, f: &mut dyn Write, meter: &mut Meter) -> Result<(), Stop> {
    let card = |node| Card::new(diagram, node);
    let label = |branch: &Branch| diagram.label(branch, &lettering::shortened(&branch.name));
    let cards = List::collect(diagram.nodes.iter().map(|it| card(it).size), meter)?;
    let labels = List::collect(
        diagram.branches.iter().map(|it| label_size(&label(it))),
        meter,
    )?;
    let layout = Layout::new(diagram, &cards, &labels, meter)?;
    let legend = Legend::new(diagram, layout.size.width);
    let inner_width = layout.size.width.max(legend.size.width);
    let canvas = Canvas {
        diagram,
        left: MARGIN + (inner_width - layout.size.width) / 2,
        layout,
    };

    let width = inner_width + 2 * MARGIN;
    let height = canvas.layout.size.height + legend.size.height + 2 * MARGIN;
    let name = Escaped(&diagram.options.alt_text);
    writeln!(
        f,
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="treeplay" role="img" aria-label="{name}" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;
    writeln!(f, "<style>\n{STYLE}</style>")?;
    writeln!(
        f,
        r#"<rect class="paper" width="{width}" height="{height}" rx="8"/>"#
    )?;

    // Best moves are painted over the others.
    for best in [false, true] {
        let routes = diagram.branches.iter().zip(&canvas.layout.routes);
        for (branch, route) in routes.filter(|(branch, _)| diagram.is_best(branch) == best) {
            meter.advance(route.between.len() as u64)?;
            canvas.write_branch(f, branch, route)?;
            canvas.write_label(f, branch, route, &label(branch))?;
        }
    }
    for (slot, node) in diagram.nodes.iter().enumerate() {
        meter.tick()?;
        card(node).write(f, diagram, canvas.centre(slot))?;
    }
    let legend_left = MARGIN + (inner_width - legend.size.width) / 2;
    legend.write(f, legend_left, MARGIN + canvas.layout.size.height)?;
    Ok(f.write_str("</svg>\n")?)
}

fn label_size(label: &str) -> Size {
    match label {
        "" => Size::default(),
        _ => Size {
            width: lettering::width(label, lettering::NORMAL) + 4,
            height: LABEL_HEIGHT,
        },
    }
}

/// A layout, and where it lies in the image.
struct Canvas<'a> {
    diagram: &'a Diagram,
    layout: Layout,
    left: i64,
}

impl Canvas<'_> {
    fn y(&self, from_root: i64) -> i64 {
        match self.diagram.options.root_at_bottom {
            true => MARGIN + self.layout.size.height - from_root,
            false => MARGIN + from_root,
        }
    }

    fn centre(&self, slot: usize) -> [i64; 2] {
        let slot = &self.layout.slots[slot];
        [self.left + slot.x, self.y(self.layout.y(slot))]
    }

    fn best_class(&self, branch: &Branch) -> &'static str {
        let is_best = self.diagram.is_best(branch);
        if is_best { " best" } else { "" }
    }

    fn write_branch(&self, f: &mut dyn Write, branch: &Branch, route: &Route) -> fmt::Result {
        let best = self.best_class(branch);
        let again = if branch.keeps_turn { " again" } else { "" };
        write!(f, r#"<path class="branch{best}{again}" d=""#)?;
        if route.first == branch.target {
            // It runs against the grain, so it has a lane of its own at its ends, and an arrow.
            const LANE: i64 = 6;
            self.write_route(f, route, LANE)?;
            if branch.source == branch.target {
                self.write_route(f, route, -LANE)?;
            }
            let target = &self.layout.slots[branch.target];
            let tip = self.layout.y(target) + target.size.height / 2 + 1;
            let (x, tip, tail) = (self.left + target.x + LANE, self.y(tip), self.y(tip + 6));
            write!(
                f,
                r#""/><path class="branch{best}" d="M{} {tail} {x} {tip} {} {tail}"#,
                x - 4,
                x + 4
            )?;
        } else {
            self.write_route(f, route, 0)?;
        }
        f.write_str("\"/>\n")
    }

    /// The path from the centre of the first slot to that of the last. Cards hide its ends, which
    /// lie `lane` pixels to the right.
    fn write_route(&self, f: &mut dyn Write, route: &Route, lane: i64) -> fmt::Result {
        let nodes = self.diagram.nodes.len();
        let x = |slot| self.centre(slot)[0] + if slot < nodes { lane } else { 0 };
        let row = |slot: usize| self.layout.rows[self.layout.slots[slot].row].map(|y| self.y(y));
        let (first, last) = (route.first, route.last.unwrap_or(route.between.start));
        write!(f, "M{} {}", x(first), self.centre(first)[1])?;
        for pair in route.links() {
            let (from, to) = (x(pair[0]), x(pair[1]));
            if from != to {
                let (start, end) = (row(pair[0])[1], row(pair[1])[0]);
                let middle = (start + end) / 2;
                write!(f, "V{start}C{from} {middle} {to} {middle} {to} {end}")?;
            }
        }
        write!(f, "V{}", self.centre(last)[1])
    }

    fn write_label(
        &self,
        f: &mut dyn Write,
        branch: &Branch,
        route: &Route,
        label: &str,
    ) -> fmt::Result {
        if label.is_empty() {
            return Ok(());
        }
        let ([x, y], Size { width, height }) = (self.centre(route.label), label_size(label));
        let best = self.best_class(branch);
        write!(f, r#"<g class="label{best}">"#)?;
        if self.diagram.options.move_names && !label.starts_with(&branch.name) {
            write!(f, "<title>{}</title>", Escaped(&branch.name))?;
        }
        let (left, top, baseline) = (x - width / 2, y - height / 2, y + 4);
        writeln!(
            f,
            r#"<rect x="{left}" y="{top}" width="{width}" height="{height}"/><text x="{x}" y="{baseline}">{}</text></g>"#,
            Escaped(label)
        )
    }
}
