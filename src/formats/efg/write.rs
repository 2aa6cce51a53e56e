//! Writing `.efg`.

use std::fmt::{self, Write};
use std::io;

use super::{TURN_KEPT, is_padded};
use crate::error::{Limit, Result};
use crate::formats::file_game::{Branch, FileGame, Word};
use crate::limits::{Limits, Meter};
use crate::output::{Stop, Unlimited, write_within};
use crate::store::{DeepList, Interner, List, Step, Walk};
use crate::value::{Player, Score};

impl FileGame {
    /// The game in Gambit's `.efg` format.
    ///
    /// The format has no turn at a leaf, so where the last move keeps the turn, the outcome is
    /// labelled `turn kept`. Nor can it end a string in a backslash, so a blank is put after one.
    /// [`from_efg`](Self::from_efg) undoes both. Gambit wants the names of nodes to differ, so one
    /// that comes again is written as `name#2`.
    pub fn efg(&self) -> impl fmt::Display {
        Unlimited(self, write)
    }

    /// Writes [`efg`](Self::efg) to `out`, within limits.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`](crate::Error::Limit) or [`Error::Io`](crate::Error::Io), perhaps after a part
    /// is written.
    pub fn write_efg_within(&self, out: &mut dyn io::Write, limits: &Limits) -> Result<()> {
        write_within(self, write, out, limits)
    }
}

fn write(game: &FileGame, f: &mut dyn Write, meter: &mut Meter) -> Result<(), Stop> {
    let [first, second] = game.players().map(Quoted::new);
    let [title, comment] = [game.title(), game.word(game.tree.heading.comment)].map(Quoted::new);
    writeln!(f, "EFG 2 R {title} {{ {first} {second} }}\n{comment}\n")?;

    let mut information_sets = [0_usize; 2];
    let mut names = NodeNames::of(game, meter)?;
    let mut endings = Interner::new(meter.budget());
    let mut outcomes = DeepList::new(meter.budget());
    let trunk = [Branch::new(Word::EMPTY, 0, false)];
    let mut walk = Walk::new(meter.budget());
    walk.enter((), trunk.iter())?;
    while let Some(step) = walk.step(meter)? {
        let Step::Child(branch) = step else { continue };
        let node = &game.tree.nodes[branch.target as usize];
        let name = names.next(game, node.name);
        if node.branches.is_empty() {
            let score = match (node.ending.unwrap_or(Score::LOSS), node.mover) {
                (score, Player::First) => score,
                (score, Player::Second) => -score,
            };
            let index = endings.add((score, branch.keeps_turn), meter)? as usize;
            if index == outcomes.len() {
                outcomes.push(outcome(game, index + 1, score, branch.keeps_turn))?;
            }
            // Repeated in full at every leaf, because not every reader looks an outcome up.
            writeln!(f, "t {name} {}", outcomes[index])?;
            continue;
        }
        let seat = game.seat(node.mover);
        information_sets[seat] += 1;
        let set = information_sets[seat];
        write!(f, "p {name} {} {set} \"\" {{", seat + 1)?;
        for branch in game.branches(node) {
            meter.tick()?;
            write!(f, " {}", Quoted::new(game.word(branch.label)))?;
        }
        f.write_str(" } 0\n")?;
        walk.enter((), game.branches(node).iter())?;
    }
    Ok(())
}

/// Gambit refuses a file in which two nodes have one name, so a name that comes again is numbered.
struct NodeNames<'a> {
    /// The number that each word had last; 0 before it is first written.
    numbers: List<u32>,
    /// The names of nodes that already read like `name#2`.
    taken: Interner<(&'a str, u32)>,
}

impl<'a> NodeNames<'a> {
    fn of(game: &'a FileGame, meter: &mut Meter) -> Result<Self, Limit> {
        let mut taken = Interner::new(meter.budget());
        for node in &game.tree.nodes {
            meter.tick()?;
            if let Some((name, digits)) = game.word(node.name).rsplit_once('#')
                && let Ok(number) = digits.parse()
                && !digits.starts_with(['0', '+'])
            {
                taken.add((name, number), meter)?;
            }
        }
        let numbers = List::filled(0, game.tree.words.len(), meter)?;
        Ok(Self { numbers, taken })
    }

    fn next(&mut self, game: &'a FileGame, name: Word) -> Quoted<'a> {
        let (text, number) = (game.word(name), &mut self.numbers[name.0 as usize]);
        *number += 1;
        if *number == 1 || text.is_empty() {
            return Quoted::new(text);
        }
        while self.taken.find(&(text, *number)).is_some() {
            *number += 1;
        }
        let number = Some(*number);
        Quoted { text, number }
    }
}

/// The outcome in which the player who opens the game scores `score`.
fn outcome(game: &FileGame, id: usize, score: Score, keeps_turn: bool) -> String {
    let payoffs = game.payoffs_of(Player::First, score);
    let [first, second] = payoffs.expect("the score of a leaf stands for a payoff");
    let label = if keeps_turn { TURN_KEPT } else { "" };
    format!("{id} \"{label}\" {{ {first}, {second} }}")
}

struct Quoted<'a> {
    text: &'a str,
    number: Option<u32>,
}

impl<'a> Quoted<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, number: None }
    }
}

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for (index, piece) in self.text.split('"').enumerate() {
            f.write_str(if index == 0 { "" } else { "\\\"" })?;
            f.write_str(piece)?;
        }
        match self.number {
            Some(number) => write!(f, "#{number}\""),
            None if is_padded(self.text) => f.write_str(" \""),
            None => f.write_char('"'),
        }
    }
}
