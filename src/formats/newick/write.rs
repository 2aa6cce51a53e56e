//! Writing Newick.

use std::fmt::{self, Write};
use std::io;

use super::{NHX, SCORE_KEY, TURN_KEPT, TURN_KEY, is_reserved};
use crate::error::Result;
use crate::formats::file_game::{Branch, FileGame};
use crate::limits::{Limits, Meter};
use crate::output::{Stop, Unlimited, write_within};
use crate::store::{Step, Walk};
use crate::value::Score;

impl FileGame {
    /// The tree in Newick format, each node labelled with the move that leads to it.
    ///
    /// The format has no field for results or turns, so they go in NHX comments, which other
    /// readers skip. `[&&NHX:game_score=0]` is the score of the player to move at a leaf, if it is
    /// not -1. `[&&NHX:game_turn=kept]` says that the move to this node keeps the turn.
    pub fn newick(&self) -> impl fmt::Display {
        Unlimited(self, write)
    }

    /// Writes [`newick`](Self::newick) to `out`, within limits.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`](crate::Error::Limit) or [`Error::Io`](crate::Error::Io), perhaps after a part
    /// is written.
    pub fn write_newick_within(&self, out: &mut dyn io::Write, limits: &Limits) -> Result<()> {
        write_within(self, write, out, limits)
    }
}

fn write(game: &FileGame, f: &mut dyn Write, meter: &mut Meter) -> Result<(), Stop> {
    let target = |branch: Branch| &game.tree.nodes[branch.target as usize];
    let children = |branch| game.branches(target(branch)).iter().enumerate();
    let trunk = Branch::new(game.tree.nodes[0].name, 0, false);
    let mut walk = Walk::new(meter.budget());
    walk.enter(trunk, children(trunk))?;
    while let Some(step) = walk.step(meter)? {
        match step {
            Step::Child((place, &branch)) => {
                f.write_char(if place == 0 { '(' } else { ',' })?;
                walk.enter(branch, children(branch))?;
            }
            Step::Leave(branch) => {
                if !target(branch).branches.is_empty() {
                    f.write_char(')')?;
                }
                write_label(f, game.word(branch.label))?;
                write_notes(f, target(branch).ending, branch.keeps_turn)?;
            }
        }
    }
    Ok(f.write_str(";\n")?)
}

fn write_label(f: &mut dyn Write, label: &str) -> fmt::Result {
    // Readers disagree on underscores, and NEXUS readers on more punctuation than Newick has.
    let needs_quotes =
        |letter: char| is_reserved(letter) || letter.is_control() || "_#\"{}=\\".contains(letter);
    if !label.contains(needs_quotes) {
        return f.write_str(label);
    }
    // Two of these in a row leave a doubled quote between them.
    label
        .split('\'')
        .try_for_each(|piece| write!(f, "'{piece}'"))
}

fn write_notes(f: &mut dyn Write, ending: Option<Score>, keeps_turn: bool) -> fmt::Result {
    let score = ending.filter(|&score| score != Score::LOSS);
    if score.is_none() && !keeps_turn {
        return Ok(());
    }
    write!(f, "[{NHX}")?;
    if let Some(score) = score {
        write!(f, ":{SCORE_KEY}={score}")?;
    }
    if keeps_turn {
        write!(f, ":{TURN_KEY}={TURN_KEPT}")?;
    }
    f.write_char(']')
}
