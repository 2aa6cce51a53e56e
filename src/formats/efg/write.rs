//! Writing `.efg`.

use std::fmt::{self, Write};
use std::io;

use super::TURN_KEPT;
use super::labels::{Labels, Prose};
use crate::error::{Limit, Result};
use crate::formats::file_game::{Branch, FileGame, Word};
use crate::formats::payoff::Payoff;
use crate::limits::{Limits, Meter};
use crate::output::{Stop, Unlimited, write_within};
use crate::store::{DeepList, Interner, List, Step, Walk};
use crate::value::{Player, Score};

impl FileGame {
    /// The game in Gambit's `.efg` format, as both Gambit and OpenSpiel read it.
    ///
    /// The format has no turn at a leaf, so where the last move keeps the turn, the outcome is
    /// labelled `turn kept`, which [`from_efg`](Self::from_efg) heeds.
    ///
    /// A label that either program would refuse is written as the nearest that both take: `"`
    /// becomes `'`, blanks and control characters become one blank between words, and `_` follows
    /// a last backslash. If another move, player or node has that label, it is numbered, as
    /// `label#2`. So is the name of a node that comes again, since Gambit wants those to differ.
    ///
    /// ```
    /// use treeplay::formats::FileGame;
    ///
    /// let game = FileGame::from_newick(r#"('say "yes"',' wait',wait);"#)?;
    /// assert!(game.efg().to_string().contains(r#"{ "say 'yes'" "wait#2" "wait" }"#));
    /// # Ok::<(), treeplay::Error>(())
    /// ```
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
    let players = Labels::of_players(game, meter)?;
    let [first, second] = game.tree.heading.players.map(|name| players.get(name));
    let [title, comment] = [game.title(), game.word(game.tree.heading.comment)].map(Prose);
    writeln!(
        f,
        "EFG 2 R {title} {{ \"{first}\" \"{second}\" }}\n{comment}\n"
    )?;

    let mut information_sets = [0_usize; 2];
    let (moves, nodes) = (
        Labels::of_moves(game, meter)?,
        Labels::of_nodes(game, meter)?,
    );
    let mut names = NodeNames::of(game, &nodes, meter)?;
    let mut endings = Interner::new(meter.budget());
    let mut outcomes = DeepList::new(meter.budget());
    let trunk = [Branch::new(Word::EMPTY, 0, false)];
    let mut walk = Walk::new(meter.budget());
    walk.enter((), trunk.iter())?;
    while let Some(step) = walk.step(meter)? {
        let Step::Child(branch) = step else { continue };
        let node = &game.tree.nodes[branch.target as usize];
        let name = names.next(node.name);
        if node.branches.is_empty() {
            let score = match (node.ending.unwrap_or(Score::LOSS), node.mover) {
                (score, Player::First) => score,
                (score, Player::Second) => -score,
            };
            let index = endings.add((score, branch.keeps_turn), meter)? as usize;
            if index == outcomes.len() {
                outcomes.push(outcome(game, index + 1, score, branch.keeps_turn))?;
            }
            // In full at every leaf and never 0, because OpenSpiel reads nothing else.
            writeln!(f, "t {name} {}", outcomes[index])?;
            continue;
        }
        let seat = game.seat(node.mover);
        information_sets[seat] += 1;
        let set = information_sets[seat];
        write!(f, "p {name} {} {set} \"\" {{", seat + 1)?;
        for branch in game.branches(node) {
            meter.tick()?;
            write!(f, " \"{}\"", moves.get(branch.name))?;
        }
        f.write_str(" } 0\n")?;
        walk.enter((), game.branches(node).iter())?;
    }
    Ok(())
}

/// Gambit refuses a file in which two nodes have one name, so a name that comes again is numbered.
struct NodeNames<'a> {
    labels: &'a Labels<'a>,
    /// The number that each word had last; 0 before it is first written.
    numbers: List<u32>,
    /// The names of nodes that already read like `name#2`.
    taken: Interner<(&'a str, u32)>,
}

impl<'a> NodeNames<'a> {
    fn of(game: &FileGame, labels: &'a Labels<'a>, meter: &mut Meter) -> Result<Self, Limit> {
        let mut taken = Interner::new(meter.budget());
        for node in &game.tree.nodes {
            meter.tick()?;
            if let Some((name, digits)) = labels.get(node.name).rsplit_once('#')
                && let Ok(number) = digits.parse()
                && !digits.starts_with(['0', '+'])
            {
                taken.add((name, number), meter)?;
            }
        }
        let numbers = List::filled(0, game.tree.words.len(), meter)?;
        Ok(Self {
            labels,
            numbers,
            taken,
        })
    }

    fn next(&mut self, name: Word) -> NodeName<'a> {
        let (text, number) = (self.labels.get(name), &mut self.numbers[name.0 as usize]);
        *number += 1;
        if *number == 1 || text.is_empty() {
            return NodeName(text, None);
        }
        while self.taken.find(&(text, *number)).is_some() {
            *number += 1;
        }
        NodeName(text, Some(*number))
    }
}

struct NodeName<'a>(&'a str, Option<u32>);

impl fmt::Display for NodeName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(text, Some(number)) => write!(f, "\"{text}#{number}\""),
            Self(text, None) => write!(f, "\"{text}\""),
        }
    }
}

/// The outcome in which the player who opens the game scores `score`.
fn outcome(game: &FileGame, id: usize, score: Score, keeps_turn: bool) -> String {
    let payoffs = game.payoffs_of(Player::First, score);
    let [first, second] = payoffs.expect("the score of a leaf stands for a payoff");
    let [first, second] = [&first, &second].map(spelled);
    let label = if keeps_turn { TURN_KEPT } else { "" };
    format!("{id} \"{label}\" {{ {first}, {second} }}")
}

/// OpenSpiel reads a fraction only if its terms fit an `i32`, but any decimal.
fn spelled(payoff: &Payoff) -> String {
    let terms = [payoff.0.numer(), payoff.0.denom()];
    match payoff.0.is_integer() || terms.iter().all(|&term| i32::try_from(term).is_ok()) {
        true => payoff.to_string(),
        false => (payoff.to_decimal()).unwrap_or_else(|| payoff.to_string()),
    }
}
