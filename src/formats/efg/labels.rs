//! Labels that both Gambit and OpenSpiel take.

use std::fmt::{self, Write};

use super::is_padded;
use crate::error::Limit;
use crate::formats::file_game::{FileGame, Word};
use crate::limits::Meter;
use crate::store::{Interner, List, Map};

/// The labels of one kind: of players, of moves or of nodes. Different words get different labels,
/// and a word gets the same one everywhere, so that a move stays the same move.
pub(super) struct Labels<'a> {
    game: &'a FileGame,
    /// For each word that cannot stand as it is, the number of its substitute.
    changed: Map<Word, u32>,
    substitutes: Interner<Box<str>>,
}

impl<'a> Labels<'a> {
    pub(super) fn of_players(game: &'a FileGame, meter: &mut Meter) -> Result<Self, Limit> {
        // OpenSpiel takes a player named `}` for the end of the list.
        let is_fit = |name: &str| is_fit(name) && name != "}";
        let mut names = game.tree.heading.players.into_iter();
        Self::new(game, &mut names, is_fit, meter)
    }

    /// By their names, since OpenSpiel takes two actions with one label for the same action.
    pub(super) fn of_moves(game: &'a FileGame, meter: &mut Meter) -> Result<Self, Limit> {
        let mut names = game.tree.branches.iter().map(|branch| branch.name);
        Self::new(game, &mut names, is_fit, meter)
    }

    pub(super) fn of_nodes(game: &'a FileGame, meter: &mut Meter) -> Result<Self, Limit> {
        let mut names = game.tree.nodes.iter().map(|node| node.name);
        Self::new(game, &mut names, is_fit, meter)
    }

    fn new(
        game: &'a FileGame,
        words: &mut dyn Iterator<Item = Word>,
        is_fit: fn(&str) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut is_seen = List::filled(false, game.tree.words.len(), meter)?;
        let (mut fit, mut unfit) = (List::new(meter.budget()), List::new(meter.budget()));
        for word in words {
            meter.tick()?;
            if !std::mem::replace(&mut is_seen[word.0 as usize], true) {
                match is_fit(game.word(word)) {
                    true => fit.push(word)?,
                    false => unfit.push(word)?,
                }
            }
        }
        let mut labels = Self {
            game,
            changed: Map::new(meter.budget()),
            substitutes: Interner::new(meter.budget()),
        };
        if unfit.is_empty() {
            return Ok(labels);
        }
        // A substitute never displaces a label that can stand.
        let mut kept = Interner::new(meter.budget());
        for &word in &fit {
            meter.tick()?;
            kept.add(game.word(word), meter)?;
        }
        let mut last_numbers = Map::new(meter.budget());
        for &word in &unfit {
            let _copies = meter.budget().charge(2 * game.word(word).len())?;
            let mut nearest = tidied(game.word(word));
            if nearest.is_empty() || !is_fit(&nearest) {
                nearest.push('_');
            }
            let number = last_numbers.get_or_insert_with(nearest.clone(), || 0_u32, meter)?;
            let substitute = loop {
                meter.tick()?;
                *number += 1;
                let label = match *number {
                    1 => nearest.clone(),
                    _ => format!("{nearest}#{number}"),
                };
                if kept.find(&&*label).is_none() && labels.substitutes.find(&*label).is_none() {
                    break labels.substitutes.add(label.into(), meter)?;
                }
            };
            labels.changed.insert(word, substitute, meter)?;
        }
        Ok(labels)
    }

    pub(super) fn get(&self, word: Word) -> &str {
        match self.changed.get(&word) {
            Some(&substitute) => &self.substitutes[substitute as usize],
            None => self.game.word(word),
        }
    }
}

fn is_fit(label: &str) -> bool {
    !label.contains(|letter| letter == '"' || is_control(letter))
        && !label.ends_with('\\')
        && (label.is_empty() || !label.split(is_gap).any(str::is_empty))
}

/// With `'` for `"`, and one blank for each run of blanks and control characters between words.
fn tidied(label: &str) -> String {
    let mut tidy = String::with_capacity(label.len());
    for word in label.split(is_gap).filter(|word| !word.is_empty()) {
        tidy.extend((!tidy.is_empty()).then_some(' '));
        tidy.extend(word.chars().map(unquoted));
    }
    tidy
}

/// OpenSpiel has no escape for a quote.
fn unquoted(letter: char) -> char {
    if letter == '"' { '\'' } else { letter }
}

/// To Gambit, Unicode's separators of lines and paragraphs are control characters too.
fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}')
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control()
}

/// A title or a comment in its quotes. Unlike a label, it may have any blanks and line breaks.
pub(super) struct Prose<'a>(pub(super) &'a str);

impl fmt::Display for Prose<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        (self.0.chars()).try_for_each(|letter| f.write_char(unquoted(letter)))?;
        f.write_str(if is_padded(self.0) { " \"" } else { "\"" })
    }
}
