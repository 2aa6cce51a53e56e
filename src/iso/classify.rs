//! Sorting many games into classes, each game on its own.

use super::automaton::Automaton;
use super::colouring::mix;
use super::explore::explore;
use super::incidence::Incidence;
use super::meaning::Meaning;
use super::quotient::{canonical, minimal};
use super::refine::PartitionPair;
use super::rules::StuckEnds;
use super::search::find_renaming;
use crate::error::{Limit, Result};
use crate::game::Game;
use crate::hash::hash_of;
use crate::limits::{Budget, Charge, Limits, Meter};
use crate::store::{List, Map};

/// What a game takes in its class, with the spare room of a growing vector.
const GAME_BYTES: usize = 32;
/// Up to this many labels that refinement cannot tell apart are tried one by one for a fingerprint.
const MOST_TRIED: usize = 64;

/// Sorts games, of any types, into classes of the same game.
///
/// Each game is explored once and reduced to a fingerprint. It is then compared, exactly, with just
/// the classes that have its fingerprint: as a rule none or one.
///
/// ```
/// use treeplay::games::{LineGame, Nim};
/// use treeplay::iso::{Classifier, Meaning};
///
/// let mut classifier = Classifier::new(Meaning::Renaming);
/// classifier.add(&LineGame::tic_tac_toe())?;
/// classifier.add(&Nim::new([3, 4]))?;
/// assert_eq!(classifier.add(&LineGame::fifteen())?, 0);
/// assert_eq!(classifier.classes(), [vec![0, 2], vec![1]]);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Debug)]
pub struct Classifier {
    meaning: Meaning,
    limits: Limits,
    /// For each fingerprint, its classes and a minimal automaton of each.
    known: Map<u64, List<(usize, Automaton)>>,
    classes: List<Vec<usize>>,
    games: usize,
    /// For the games in the `classes`.
    members: Charge,
}

impl Classifier {
    /// A classifier by this meaning of "the same", with no games yet.
    pub fn new(meaning: Meaning) -> Self {
        Self::within(meaning, &Limits::new())
    }

    /// [`new`](Self::new) with limits: that of time for each game, that of memory for all.
    pub fn within(meaning: Meaning, limits: &Limits) -> Self {
        let budget = &Budget::new(limits);
        Self {
            meaning,
            limits: limits.clone(),
            known: Map::new(budget),
            classes: List::new(budget),
            games: 0,
            members: Charge::new(budget),
        }
    }

    /// Adds a game, and returns its class. Classes are numbered from 0 as they first appear.
    ///
    /// # Errors
    /// If the game does not fit within the limits, or a position lists a move twice. The classifier
    /// is then as it was.
    pub fn add<G: Game>(&mut self, game: &G) -> Result<usize> {
        let meter = &mut Meter::resume(&self.limits, self.members.budget());
        let automaton = explore(&mut StuckEnds::new(game).rules(meter)?, meter)?;
        Ok(self.add_automaton(automaton, meter)?)
    }

    /// For each class its games, numbered from 0 in the order in which they were added.
    pub fn classes(&self) -> &[Vec<usize>] {
        &self.classes
    }

    fn add_automaton(&mut self, whole: Automaton, meter: &mut Meter) -> Result<usize, Limit> {
        let automaton = match self.meaning {
            Meaning::Renaming => minimal(&whole, self.meaning, meter)?,
            Meaning::Tree | Meaning::Choices => canonical(&whole, self.meaning, meter)?,
        };
        drop(whole);
        let fingerprint = match self.meaning {
            Meaning::Renaming => fingerprint(&automaton, meter)?,
            Meaning::Tree | Meaning::Choices => hash_of(&automaton.contents()),
        };
        self.members.set_exactly((self.games + 1) * GAME_BYTES)?;
        let class = match self.find(&automaton, fingerprint, meter)? {
            Some(class) => class,
            None => {
                self.classes.reserve(1)?;
                self.remember(fingerprint, self.classes.len(), &automaton, meter)?;
                self.classes.push(Vec::new())?;
                self.classes.len() - 1
            }
        };
        self.classes[class].push(self.games);
        self.games += 1;
        Ok(class)
    }

    fn remember(
        &mut self,
        fingerprint: u64,
        class: usize,
        automaton: &Automaton,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let none = || List::new(self.members.budget());
        let alike = self.known.get_or_insert_with(fingerprint, none, meter)?;
        alike.reserve_exact(1)?;
        alike.push((class, automaton.copy(meter)?))
    }

    /// A copy on a budget of its own, which may be overdrawn.
    fn copy(&self) -> Result<Self, Limit> {
        let mut copy = Self::within(self.meaning, &Limits::none());
        let meter = &mut Meter::resume(&copy.limits, copy.members.budget());
        for (&fingerprint, alike) in self.known.iter() {
            for (class, automaton) in alike {
                copy.remember(fingerprint, *class, automaton, meter)?;
            }
        }
        copy.classes.extend_from_slice(&self.classes)?;
        copy.members.set_exactly(self.members.bytes())?;
        (copy.games, copy.limits) = (self.games, self.limits.clone());
        meter.budget().set_limits(&self.limits);
        Ok(copy)
    }

    fn find(
        &self,
        automaton: &Automaton,
        fingerprint: u64,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Limit> {
        for (class, other) in self.known.get(&fingerprint).into_iter().flatten() {
            let is_same = match self.meaning {
                Meaning::Renaming => find_renaming([automaton, other], meter)?.is_some(),
                Meaning::Tree | Meaning::Choices => automaton.contents() == other.contents(),
            };
            if is_same {
                return Ok(Some(*class));
            }
        }
        Ok(None)
    }
}

impl Clone for Classifier {
    fn clone(&self) -> Self {
        self.copy().expect("no limit is set")
    }
}

/// A hash of a minimal automaton that no renaming changes.
///
/// Refinement alone sees no difference between regular structures, so it also individualises one
/// label.
fn fingerprint(automaton: &Automaton, meter: &mut Meter) -> Result<u64, Limit> {
    let incidence = Incidence::new(automaton, meter)?;
    let mut pair = PartitionPair::identity(&incidence, meter)?;
    let endings = automaton.endings.iter().map(|&it| mix(it as u64, 0));
    let mut fingerprint = endings.fold(pair.trace, u64::wrapping_add);
    let rank = |label| {
        (
            pair.candidates(label).len(),
            pair.left.partition.cell_of(label),
        )
    };
    let open = (0..automaton.labels).filter(|&label| (2..=MOST_TRIED).contains(&rank(label).0));
    if let Some(label) = open.min_by_key(|&label| rank(label)) {
        let (before, cell) = (pair.checkpoint(), pair.candidates(label).to_vec());
        for label in cell {
            pair.individualise(label, label, meter)?;
            fingerprint = fingerprint.wrapping_add(pair.trace);
            pair.undo(before);
        }
    }
    Ok(fingerprint)
}

#[cfg(test)]
mod tests {
    use super::{Classifier, Meaning};
    use crate::games::LineGame;

    #[test]
    fn different_games_have_different_fingerprints_and_so_are_never_compared() {
        for meaning in Meaning::ALL {
            let mut classifier = Classifier::new(meaning);
            let pairs: Vec<_> = (1..=5).flat_map(|b| (1..b).map(move |a| [a, b])).collect();
            for chosen in 0..1_u32 << pairs.len() {
                let lines = (0..).zip(&pairs).filter(|(bit, _)| chosen >> bit & 1 == 1);
                let game = LineGame::new(5, lines.map(|(_, &line)| line)).unwrap();
                classifier.add(&game).unwrap();
            }
            assert_eq!(classifier.known.len(), classifier.classes().len());
            if meaning == Meaning::Renaming {
                assert_eq!(classifier.classes().len(), 34, "the graphs on five points");
            }
        }
    }
}
