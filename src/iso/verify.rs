//! Checking and using a renaming. This shares no code with the search that finds one.

use std::fmt::Debug;
use std::hash::Hash;

use super::answer::Answer;
use crate::error::{Error, Result, quote};
use crate::game::{Game, checked_ending};
use crate::limits::{Limits, Meter};
use crate::store::{DeepList, Interner, List};
use crate::value::Score;

/// What [`verify`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Verification<A, B> {
    /// The pairs are a renaming.
    Holds,
    /// They are not.
    Fails {
        /// A shortest line that shows it: legal in the first game and, renamed, in the second.
        line: Vec<A>,
        /// What differs after it.
        fault: Fault<A, B>,
    },
}

impl<A, B> Verification<A, B> {
    /// Whether the pairs are a renaming.
    pub fn holds(&self) -> bool {
        matches!(self, Self::Holds)
    }
}

/// How two positions differ that a claimed renaming makes correspond.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Fault<A, B> {
    /// The final scores in the two games, with `None` where play goes on. Being stuck is a loss.
    Endings(Option<Score>, Option<Score>),
    /// This move is legal in the first game, and has no legal counterpart in the second.
    OnlyInA(A),
    /// This move is legal in the second game, and has no legal counterpart in the first.
    OnlyInB(B),
    /// Of this move and its counterpart, just one keeps the turn.
    Turn(A),
}

/// Checks a claimed renaming by playing the two games side by side, with no hint and no shortcut.
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::iso::verify;
///
/// let (board, numbers) = (LineGame::tic_tac_toe(), LineGame::fifteen());
/// let magic: Vec<_> = (1..).zip([8, 1, 6, 3, 5, 7, 4, 9, 2]).collect();
/// assert!(verify(&board, &numbers, &magic)?.holds());
/// let plain: Vec<_> = (1..).zip(1..=9).collect();
/// assert!(!verify(&board, &numbers, &plain)?.holds());
/// # Ok::<(), treeplay::Error>(())
/// ```
///
/// # Errors
/// If a move is in two pairs, or a limit is reached.
pub fn verify<A: Game, B: Game>(
    a: &A,
    b: &B,
    renaming: &[(A::Move, B::Move)],
) -> Result<Verification<A::Move, B::Move>> {
    verify_within(a, b, renaming, &Limits::new())
}

/// [`verify`] within the given limits.
///
/// # Errors
/// As for [`verify`].
pub fn verify_within<A: Game, B: Game>(
    a: &A,
    b: &B,
    renaming: &[(A::Move, B::Move)],
    limits: &Limits,
) -> Result<Verification<A::Move, B::Move>> {
    let meter = &mut Meter::start(limits);
    let (ours, theirs) = one_to_one(renaming, meter)?;
    let (mut a, mut b) = (Side::new(a, ours, meter)?, Side::new(b, theirs, meter)?);
    let Some((line, fault)) = first_fault(&mut a, &mut b, renaming.len(), meter)? else {
        return Ok(Verification::Holds);
    };
    let fault = match fault {
        Fault::Endings(ours, theirs) => Fault::Endings(ours, theirs),
        Fault::OnlyInA(place) => Fault::OnlyInA(a.moves[place].clone()),
        Fault::OnlyInB(place) => Fault::OnlyInB(b.moves[place].clone()),
        Fault::Turn(place) => Fault::Turn(a.moves[place].clone()),
    };
    let line = Answer::new(meter).list(&line, &|&mv| renaming[mv as usize].0.clone())?;
    Ok(Verification::Fails { line, fault })
}

/// A line, as places in the renaming, and its fault, with places among the moves at its end.
type Failure = (List<u32>, Fault<usize, usize>);

/// Plays two games side by side, breadth first.
fn first_fault(
    a: &mut dyn Play,
    b: &mut dyn Play,
    pairs: usize,
    meter: &mut Meter,
) -> Result<Option<Failure>> {
    let mut seen = Interner::new(meter.budget());
    seen.add((0, 0), meter)?;
    // For each pair of positions after the first, the pair and the move that led to it.
    let mut origins = List::new(meter.budget());
    let mut unmatched = List::filled(false, pairs, meter)?;
    let (mut ours, mut theirs) = (List::new(meter.budget()), List::new(meter.budget()));
    let mut next = 0;
    let fault = 'pairs: loop {
        let Some(&(here, there)) = seen.get(next) else {
            return Ok(None);
        };
        let our_score = a.score_or_moves(here, &mut ours, meter)?;
        let their_score = b.score_or_moves(there, &mut theirs, meter)?;
        if our_score != their_score {
            break Fault::Endings(our_score, their_score);
        }
        for &mv in theirs.iter().flatten() {
            unmatched[mv as usize] = true;
        }
        for (place, mv) in ours.iter().enumerate() {
            let Some(mv) = mv.filter(|&mv| std::mem::take(&mut unmatched[mv as usize])) else {
                break 'pairs Fault::OnlyInA(place);
            };
            if a.keeps_turn(here, mv) != b.keeps_turn(there, mv) {
                break 'pairs Fault::Turn(place);
            }
            let after = (a.play(here, mv, meter)?, b.play(there, mv, meter)?);
            if seen.insert(after, meter)? {
                origins.push((next as u32, mv))?;
            }
        }
        let is_unmatched = |mv: &Option<u32>| mv.is_none_or(|mv| unmatched[mv as usize]);
        if let Some(place) = theirs.iter().position(is_unmatched) {
            break Fault::OnlyInB(place);
        }
        next += 1;
    };
    let origin = |pair: usize| Some(origins[pair.checked_sub(1)?]);
    let steps = std::iter::successors(origin(next), |&(pair, _)| origin(pair as usize));
    let mut line = List::collect(steps.map(|(_, mv)| mv), meter)?;
    line.reverse();
    Ok(Some((line, fault)))
}

/// Any game, with its positions numbered from 0 for the start, and its moves by their pairs.
trait Play {
    /// Lists the legal moves, with `None` for one that is in no pair. Gives the final score if
    /// there are none.
    fn score_or_moves(
        &mut self,
        position: u32,
        moves: &mut List<Option<u32>>,
        meter: &mut Meter,
    ) -> Result<Option<Score>>;

    fn keeps_turn(&self, position: u32, mv: u32) -> bool;

    fn play(&mut self, position: u32, mv: u32, meter: &mut Meter) -> Result<u32>;
}

struct Side<'a, G: Game> {
    game: &'a G,
    paired: Interner<&'a G::Move>,
    positions: Interner<G::Position>,
    /// Those that were listed last.
    moves: DeepList<G::Move>,
}

impl<'a, G: Game> Side<'a, G> {
    fn new(game: &'a G, paired: Interner<&'a G::Move>, meter: &mut Meter) -> Result<Self> {
        let mut positions = Interner::new(meter.budget());
        positions.add(game.start(), meter)?;
        let moves = DeepList::new(meter.budget());
        Ok(Self {
            game,
            paired,
            positions,
            moves,
        })
    }
}

impl<G: Game> Play for Side<'_, G> {
    fn score_or_moves(
        &mut self,
        position: u32,
        moves: &mut List<Option<u32>>,
        meter: &mut Meter,
    ) -> Result<Option<Score>> {
        meter.tick()?;
        moves.clear();
        let position = &self.positions[position as usize];
        if let Some(score) = checked_ending(self.game, position)? {
            return Ok(Some(score));
        }
        self.moves.set_to_moves(self.game.moves(position), meter)?;
        for mv in &self.moves {
            meter.tick()?;
            moves.push(self.paired.find(mv))?;
        }
        Ok(moves.is_empty().then_some(Score::LOSS))
    }

    fn keeps_turn(&self, position: u32, mv: u32) -> bool {
        (self.game).keeps_turn(&self.positions[position as usize], self.paired[mv as usize])
    }

    fn play(&mut self, position: u32, mv: u32, meter: &mut Meter) -> Result<u32> {
        meter.tick()?;
        let after = (self.game).play(&self.positions[position as usize], self.paired[mv as usize]);
        Ok(self.positions.add(after, meter)?)
    }
}

/// Turns a record of play of one game into the record of the other.
///
/// ```
/// let square_to_number: Vec<_> = ('a'..).zip([8, 1, 6, 3, 5, 7, 4, 9, 2]).collect();
/// assert_eq!(treeplay::iso::translate(&square_to_number, &['e', 'a'])?, [5, 8]);
/// # Ok::<(), treeplay::Error>(())
/// ```
///
/// # Errors
/// If a move is in two pairs, or a move of the record is in none.
pub fn translate<A, B>(renaming: &[(A, B)], record: &[A]) -> Result<Vec<B>>
where
    A: Eq + Hash + Debug,
    B: Clone + Eq + Hash + Debug,
{
    let (paired, _) = one_to_one(renaming, &mut Meter::unlimited())?;
    let renamed = |(ply, mv): (_, &A)| match paired.find(mv) {
        Some(pair) => Ok(renaming[pair as usize].1.clone()),
        None => Err(Error::IllegalMove {
            ply,
            name: quote(mv),
            reason: "the renaming does not have it".into(),
        }),
    };
    (1..).zip(record).map(renamed).collect()
}

/// The moves of each game, numbered by their pairs, if no move is in two of them.
pub(super) fn one_to_one<'p, A, B>(
    pairs: &'p [(A, B)],
    meter: &mut Meter,
) -> Result<(Interner<&'p A>, Interner<&'p B>)>
where
    A: Eq + Hash + Debug,
    B: Eq + Hash + Debug,
{
    let (mut firsts, mut seconds) = (Interner::new(meter.budget()), Interner::new(meter.budget()));
    for (mv, image) in pairs {
        meter.tick()?;
        if !firsts.insert(mv, meter)? {
            return Err(in_two_pairs(mv, "first"));
        } else if !seconds.insert(image, meter)? {
            return Err(in_two_pairs(image, "second"));
        }
    }
    Ok((firsts, seconds))
}

fn in_two_pairs(mv: &dyn Debug, place: &str) -> Error {
    let name = quote(mv);
    let reason = format!("the move {name} is {place} in two pairs");
    Error::invalid_parameter("renaming", reason)
}
