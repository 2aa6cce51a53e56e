//! The public face of a picture: how it is made, and the forms that it is written in.

use std::sync::Arc;
use std::{fmt, io};

use super::diagram::{self, Diagram};
use super::options::Options;
use super::subject::{self, Subject};
use super::{annotate, dot, layers, select, svg, text};
use crate::error::Result;
use crate::game::Game;
use crate::limits::{Limits, Meter};
use crate::output::{Unlimited, write_within};

/// A picture of a game, ready to be written as SVG, as Graphviz DOT or as text.
///
/// ▲ marks a win for the player to move at the root, ▼ a win for the other one, and ● a draw. To
/// draw from another position, wrap the game in [`StartAt`](crate::adapters::StartAt). Clones share
/// the picture, which counts against [shared](Limits::shared) limits while it lives.
///
/// ```
/// use treeplay::draw::{Drawing, Options};
/// use treeplay::games::LineGame;
///
/// let options = Options::new().depth(1).fold_symmetry(true);
/// let drawing = Drawing::of(&LineGame::tic_tac_toe(), &options)?;
/// assert_eq!(drawing.nodes(), 4); // The empty board; a corner, a side, the centre.
/// assert!(drawing.svg().to_string().starts_with("<svg"));
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing(Arc<Diagram>);

impl Drawing {
    /// The most nodes in a picture. A merged position counts once for each branch into it.
    pub const MOST_NODES: usize = diagram::MOST_NODES;

    /// The most rows of nodes that the branches of a merged picture may pass by, all together.
    pub const MOST_DETOURS: usize = diagram::MOST_DETOURS;

    /// The most cells of a board that is drawn. A larger position is shown by its name.
    pub const MOST_CELLS: usize = diagram::MOST_CELLS;

    /// Draws a game from its start.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`](crate::Error::Limit) if the picture is too large, which is found out before
    /// anything but a strategy is solved, or if the game cannot be solved within the default
    /// [`Limits`].
    pub fn of<G: Game>(game: &G, options: &Options) -> Result<Self> {
        Self::within(game, options, &Limits::new())
    }

    /// [`of`](Self::of), within limits.
    ///
    /// # Errors
    ///
    /// As for [`of`](Self::of).
    pub fn within<G: Game>(game: &G, options: &Options, limits: &Limits) -> Result<Self> {
        let meter = &mut Meter::start(limits);
        let subject = subject::of(game, options, meter)?;
        Self::build(subject, options, meter)
    }

    fn build(
        mut subject: Box<dyn Subject + '_>,
        options: &Options,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut diagram = select::diagram(&mut *subject, options, meter)?;
        diagram.drop_repeated_names();
        layers::assign(&mut diagram, meter)?;
        if options.values {
            annotate::values(&mut diagram, &mut *subject, meter)?;
        }
        if options.cut_marks {
            annotate::cut_nodes(&mut diagram, subject, meter)?;
        }
        Ok(Self(Arc::new(diagram)))
    }

    /// The number of nodes that are drawn.
    pub fn nodes(&self) -> usize {
        self.0.nodes.len()
    }

    /// The picture as an SVG image, which follows its viewer's light or dark theme. It may also
    /// stand inside an HTML page.
    pub fn svg(&self) -> impl fmt::Display {
        Unlimited(&*self.0, svg::write)
    }

    /// The picture in Graphviz's DOT language.
    pub fn dot(&self) -> impl fmt::Display {
        Unlimited(&*self.0, dot::write)
    }

    /// The picture as lines of text, for a terminal.
    pub fn text(&self) -> impl fmt::Display {
        Unlimited(&*self.0, text::write)
    }

    /// Lays [`svg`](Self::svg) out and writes it to `out`, within limits.
    ///
    /// ```
    /// use treeplay::draw::{Drawing, Options};
    /// use treeplay::games::Nim;
    /// use treeplay::Limits;
    ///
    /// let limits = Limits::new().memory(16 << 20).shared();
    /// let drawing = Drawing::within(&Nim::new([3]), &Options::new(), &limits)?;
    /// let mut file = Vec::new();
    /// drawing.write_svg_within(&mut file, &limits)?;
    /// assert!(file.starts_with(b"<svg"));
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Limit`](crate::Error::Limit) or [`Error::Io`](crate::Error::Io), perhaps after a part
    /// is written.
    pub fn write_svg_within(&self, out: &mut dyn io::Write, limits: &Limits) -> Result<()> {
        write_within(&*self.0, svg::write, out, limits)
    }

    /// Writes [`dot`](Self::dot) to `out`, within limits.
    ///
    /// # Errors
    ///
    /// As for [`write_svg_within`](Self::write_svg_within).
    pub fn write_dot_within(&self, out: &mut dyn io::Write, limits: &Limits) -> Result<()> {
        write_within(&*self.0, dot::write, out, limits)
    }

    /// Writes [`text`](Self::text) to `out`, within limits.
    ///
    /// # Errors
    ///
    /// As for [`write_svg_within`](Self::write_svg_within).
    pub fn write_text_within(&self, out: &mut dyn io::Write, limits: &Limits) -> Result<()> {
        write_within(&*self.0, text::write, out, limits)
    }
}
