//! A thermograph as SVG.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::xml::Escaped;
use crate::error::excerpt;
use crate::partizan::{Dyadic, Side, Thermograph};

/// The longer side of the plot, in pixels. Both axes have one scale, so that walls slope at 45°.
const PLOT: f64 = 360.0;
const LEAST_PLOT_WIDTH: f64 = 200.0;
const MAST: f64 = 56.0;
const MARGIN: f64 = 28.0;
const LETTER: f64 = 7.3;
const LINE: f64 = 16.0;

/// A viewer that knows no style sheets shows the colours below, on white.
const DARK_THEME: &str = "@media (prefers-color-scheme:dark){\
    .thermograph{color:#e6eaf0}.thermograph rect{fill:#14181e}\
    .thermograph polyline{stroke:#62a9f7}.thermograph polyline+polyline{stroke:#f59a57}}";
const INK: &str = "currentColor";
const FAINT: &str = "#a3acb9";
const WALL_COLOURS: [&str; 2] = ["#1769c4", "#c9500a"];

/// A thermograph as an SVG document under a title. It follows its viewer's light or dark theme.
///
/// As is the custom, temperature rises upwards and values fall from left to right, so that Left's
/// wall is on the left. Corners are labelled exactly, as far as the labels have room.
///
/// ```
/// use treeplay::partizan::Conway;
///
/// let value: Conway = "{4|1||-1}".parse()?;
/// let svg = treeplay::draw::thermograph(&value.thermograph()?, &value.to_string()).to_string();
/// assert!(svg.starts_with("<svg") && svg.contains("temperature 7/4"));
/// # Ok::<(), treeplay::Error>(())
/// ```
pub fn thermograph(thermograph: &Thermograph, title: &str) -> impl fmt::Display + use<> {
    Plot::new(thermograph, excerpt(title))
}

struct Plot {
    title: String,
    caption: String,
    mean: Dyadic,
    /// The corners of each wall, up to the foot of the mast.
    walls: [Vec<(Dyadic, Dyadic)>; 2],
    /// The temperatures and the values to label, the most important first.
    marks: [Vec<Dyadic>; 2],
    scale: f64,
    /// Where the mean at temperature 0 is drawn.
    origin: (f64, f64),
    /// Where the axis of values starts and ends.
    axis: (f64, f64),
    width: f64,
}

fn text_width(text: &impl ToString) -> f64 {
    text.to_string().width() as f64 * LETTER
}

impl Plot {
    fn new(thermograph: &Thermograph, title: String) -> Self {
        let (temperature, mean) = (thermograph.temperature(), thermograph.mean());
        let foot = (temperature.max(Dyadic::ZERO), mean);
        let walls = Side::BOTH.map(|side| thermograph.wall(side).chain([foot]).collect::<Vec<_>>());
        let stops = [walls[0][0], walls[1][0]];
        let corners = [foot].into_iter().chain(stops).chain(walls.concat());
        let (temperatures, values): (Vec<_>, Vec<_>) = corners.unzip();

        let reach = stops.map(|(_, stop)| distance(stop, mean).abs());
        let extent = (reach[0] + reach[1]).max(foot.0.to_f64());
        let scale = if extent > 0.0 { PLOT / extent } else { 1.0 };
        let widest = |marks: &[Dyadic]| marks.iter().map(text_width).fold(0.0, f64::max);
        let walls_width = (reach[0] + reach[1]) * scale;
        let padding = ((LEAST_PLOT_WIDTH - walls_width) / 2.0).max(MARGIN + widest(&values) / 2.0);
        let axis_start = MARGIN + widest(&temperatures);
        let axis_end = axis_start + walls_width + 2.0 * padding;
        let caption = format!("temperature {temperature}, mean {mean}");
        let heading = MARGIN + text_width(&title).max(text_width(&caption));
        Self {
            origin: (
                axis_start + padding + reach[0] * scale,
                MARGIN + 2.0 * LINE + MAST + foot.0.to_f64() * scale,
            ),
            axis: (axis_start, axis_end),
            width: axis_end.max(heading) + MARGIN,
            marks: [temperatures, values],
            title,
            caption,
            mean,
            walls,
            scale,
        }
    }

    fn x(&self, value: Dyadic) -> f64 {
        self.origin.0 - distance(value, self.mean) * self.scale
    }

    fn y(&self, temperature: Dyadic) -> f64 {
        self.origin.1 - temperature.to_f64() * self.scale
    }

    fn write_axes(&self, f: &mut fmt::Formatter<'_>, top: f64) -> fmt::Result {
        let ((start, end), ground) = (self.axis, self.origin.1);
        let axes = format!("M{start:.1} {top:.1}V{ground:.1}H{end:.1}");
        writeln!(f, r#"<path d="{axes}" fill="none" stroke="{INK}"/>"#)?;
        let guide = format!(r#"stroke="{FAINT}" stroke-dasharray="2 3""#);
        for (mark, y) in spaced(&self.marks[0], |t| (self.y(t), LINE)) {
            if mark > Dyadic::ZERO {
                writeln!(f, r#"<path d="M{start:.1} {y:.1}H{end:.1}" {guide}/>"#)?;
            }
            let (x, y) = (start - 6.0, y + 4.0);
            writeln!(
                f,
                r#"<text x="{x:.1}" y="{y:.1}" text-anchor="end">{mark}</text>"#
            )?;
        }
        for (mark, x) in spaced(&self.marks[1], |v| (self.x(v), text_width(&v) + LETTER)) {
            writeln!(f, r#"<path d="M{x:.1} {ground:.1}v5" stroke="{INK}"/>"#)?;
            let y = ground + LINE + 3.0;
            writeln!(
                f,
                r#"<text x="{x:.1}" y="{y:.1}" text-anchor="middle">{mark}</text>"#
            )?;
        }
        Ok(())
    }
}

/// Subtracts before it rounds, so that a small thermograph far from 0 keeps its shape.
fn distance(value: Dyadic, from: Dyadic) -> f64 {
    (value.checked_sub(from)).map_or(value.to_f64() - from.to_f64(), Dyadic::to_f64)
}

/// The marks that no earlier one overlaps, and their places. `room` gives a place and a size.
fn spaced(marks: &[Dyadic], room: impl Fn(Dyadic) -> (f64, f64)) -> Vec<(Dyadic, f64)> {
    let mut shown: Vec<(Dyadic, f64, f64)> = Vec::new();
    for &mark in marks {
        let (place, size) = room(mark);
        if (shown.iter()).all(|other| (place - other.1).abs() >= (size + other.2) / 2.0) {
            shown.push((mark, place, size));
        }
    }
    shown
        .iter()
        .map(|&(mark, place, _)| (mark, place))
        .collect()
}

impl fmt::Display for Plot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.width.ceil(), (self.origin.1 + LINE + MARGIN).ceil());
        let (title, caption) = (Escaped(&self.title), &self.caption);
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" class="thermograph" color="#1f2630" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="12" fill="{INK}">
<title>Thermograph of {title}: {caption}</title>
<style>{DARK_THEME}</style>
<rect width="100%" height="100%" rx="8" fill="#fff"/>
<text x="{MARGIN}" y="{MARGIN}" font-weight="700">{title}</text>
<text x="{MARGIN}" y="{}">{caption}</text>"##,
            MARGIN + LINE
        )?;
        let top = MARGIN + 2.0 * LINE;
        self.write_axes(f, top)?;
        let stroke =
            r#"fill="none" stroke-width="2.5" stroke-linejoin="round" stroke-linecap="round""#;
        for (wall, colour) in self.walls.iter().zip(WALL_COLOURS) {
            f.write_str(r#"<polyline points=""#)?;
            for &(temperature, value) in wall {
                write!(f, "{:.1},{:.1} ", self.x(value), self.y(temperature))?;
            }
            writeln!(f, r#"" stroke="{colour}" {stroke}/>"#)?;
        }
        let mast = format!("M{:.1} {}V{top}m-5 8l5-8 5 8", self.origin.0, top + MAST);
        writeln!(f, r#"<path d="{mast}" stroke="{INK}" {stroke}/>"#)?;
        f.write_str("</svg>\n")
    }
}
