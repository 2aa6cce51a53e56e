//! All renamings between two games, and from a game to itself.

use std::hash::Hash;
use std::sync::Arc;

use super::answer::Answer;
use super::automaton::Automaton;
use super::decide::decide;
use super::explore::{Exploration, explore};
use super::group::Group;
use super::meaning::Meaning;
use super::rules::{Rules, StuckEnds};
use crate::count::Count;
use crate::error::Result;
use crate::game::Game;
use crate::limits::{Limits, Meter};
use crate::store::List;

/// Finds all renamings of `a` into `b`.
///
/// ```
/// use treeplay::games::LineGame;
///
/// let squares = treeplay::iso::renamings(&LineGame::tic_tac_toe(), &LineGame::fifteen())?;
/// assert_eq!(*squares.count(), 8);
/// assert!(squares.iter().all(|square| square.contains(&(5, 5))));
/// # Ok::<(), treeplay::Error>(())
/// ```
///
/// # Errors
/// As for [`compare`](super::compare).
pub fn renamings<A: Game, B: Game>(a: &A, b: &B) -> Result<Renamings<A::Move, B::Move>> {
    renamings_within(a, b, &Limits::new())
}

/// [`renamings`] within the given limits.
///
/// # Errors
/// As for [`compare`](super::compare).
pub fn renamings_within<A: Game, B: Game>(
    a: &A,
    b: &B,
    limits: &Limits,
) -> Result<Renamings<A::Move, B::Move>> {
    let meter = &mut Meter::start(limits);
    let (a, b) = (StuckEnds::new(a), StuckEnds::new(b));
    let (mut a, mut b) = (a.rules(meter)?, b.rules(meter)?);
    let first = first_renaming(&mut a, &mut b, meter)?;
    let (a, b) = (a.into_moves(), b.into_moves());
    Renamings::new(first, (&a, &b), meter)
}

/// The automaton of the first game, and the labels of one renaming.
type First = Option<(Automaton, List<(u32, u32)>)>;

fn first_renaming(a: &mut dyn Rules, b: &mut dyn Rules, meter: &mut Meter) -> Result<First> {
    let mut games = [Exploration::new(a, meter)?, Exploration::new(b, meter)?];
    let decision = decide(&mut games, Meaning::Renaming, meter)?;
    if decision.refutes(Meaning::Renaming) {
        return Ok(None);
    }
    let [a, _] = games;
    Ok(Some((a.automaton, decision.pairs(meter)?)))
}

fn first_symmetry(rules: &mut dyn Rules, meter: &mut Meter) -> Result<First> {
    let automaton = explore(rules, meter)?;
    let identity = List::collect((0..automaton.labels).map(|it| (it, it)), meter)?;
    Ok(Some((automaton, identity)))
}

/// Finds a game's symmetries: its renamings into itself.
///
/// ```
/// use treeplay::games::LineGame;
///
/// let symmetries = treeplay::iso::symmetries(&LineGame::tic_tac_toe())?;
/// assert_eq!(*symmetries.count(), 8);
/// # Ok::<(), treeplay::Error>(())
/// ```
///
/// # Errors
/// If the game does not fit within the limits, or a position lists a move twice.
pub fn symmetries<G: Game>(game: &G) -> Result<Renamings<G::Move, G::Move>> {
    symmetries_within(game, &Limits::new())
}

/// [`symmetries`] within the given limits.
///
/// # Errors
/// As for [`symmetries`].
pub fn symmetries_within<G: Game>(
    game: &G,
    limits: &Limits,
) -> Result<Renamings<G::Move, G::Move>> {
    let meter = &mut Meter::start(limits);
    let game = StuckEnds::new(game);
    let mut rules = game.rules(meter)?;
    let first = first_symmetry(&mut rules, meter)?;
    let moves = rules.into_moves();
    Renamings::new(first, (&moves, &moves), meter)
}

/// All renamings of a game with moves `A` into one with moves `B`, counted but not listed.
///
/// They are the symmetries of the first game, each followed by the [`first`](Self::first) renaming.
///
/// ```
/// use treeplay::games::LineGame;
///
/// let no_lines: [[u8; 1]; 0] = [];
/// let symmetries = treeplay::iso::symmetries(&LineGame::new(7, no_lines)?)?;
/// assert_eq!(*symmetries.count(), 5040);
/// assert!(symmetries.generators().len() < 7);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Renamings<A, B> {
    pairs: Vec<(A, B)>,
    group: Arc<Group>,
}

impl<A: Clone + Hash, B: Clone + Hash> Renamings<A, B> {
    fn new(first: First, moves: (&[A], &[B]), meter: &mut Meter) -> Result<Self> {
        let Some((automaton, labels)) = first else {
            let (generators, order) = (List::new(meter.budget()), Count::default());
            let (pairs, group) = (Vec::new(), Arc::new(Group { generators, order }));
            return Ok(Self { pairs, group });
        };
        let group = Arc::new(Group::of(&automaton, meter)?);
        let pairs = Answer::new(meter).pairs(moves, &labels)?;
        Ok(Self { pairs, group })
    }
}

impl<A: Clone, B: Clone> Renamings<A, B> {
    /// How many renamings there are.
    pub fn count(&self) -> &Count {
        &self.group.order
    }

    /// One renaming, if there is any. For a game's symmetries it is the identity.
    pub fn first(&self) -> Option<&[(A, B)]> {
        (*self.count() != 0).then_some(&self.pairs)
    }

    /// Symmetries of the first game of which all others are products. Fewer than it has moves.
    ///
    /// Each pairs every move with its image. There are none if there is no renaming.
    pub fn generators(&self) -> impl ExactSizeIterator<Item = Vec<(A, A)>> {
        self.group.generators.iter().map(|generator| {
            let own = |label: u32| self.pairs[label as usize].0.clone();
            let labels = 0..self.pairs.len() as u32;
            let mut pairs: Vec<_> = labels.map(|label| (own(label), own(label))).collect();
            for &(label, image) in generator {
                pairs[label as usize].1 = own(image);
            }
            pairs
        })
    }

    /// Every renaming, one at a time, [`first`](Self::first) first.
    ///
    /// It remembers those that it has given, so look at [`count`](Self::count) before taking all.
    pub fn iter(&self) -> impl Iterator<Item = Vec<(A, B)>> {
        let elements = self.first().map(|it| self.group.elements(it.len() as u32));
        elements.into_iter().flatten().map(|images| {
            let pair = |((mv, _), image): (&(A, B), u32)| {
                (mv.clone(), self.pairs[image as usize].1.clone())
            };
            self.pairs.iter().zip(images).map(pair).collect()
        })
    }
}
