//! The adapter that plays only one of each set of symmetric positions.

use std::fmt;

use super::diagram::{Diagram, NONE};
use super::explore::{Explicit, Exploration, Growing};
use super::group::Group;
use super::lockstep::walk;
use super::search::{Changes, images};
use super::support::{Sets, collect};
use super::verify::one_to_one;
use crate::error::{Error, Result};
use crate::forward::forward;
use crate::game::Game;
use crate::hash::{FastMap, hash_of};
use crate::limits::{Limits, Meter};
use crate::store::Positions;

/// A game folded by symmetries: each move leads to one chosen image of the position it would reach.
///
/// It has the same start and the same tree as the game, and so the same values, with fewer
/// positions. Its lines are not lines of the game, since the board may turn after any move. But its
/// positions are the game's: ask about any one, and the best moves are best moves there.
/// All hints are kept.
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::iso::Folded;
///
/// let folded = Folded::new(LineGame::tic_tac_toe())?;
/// let counts = treeplay::census(&folded)?;
/// assert_eq!(counts.positions(), 765);
/// assert_eq!(counts.nodes(), 549_946);
/// # Ok::<(), treeplay::Error>(())
/// ```
pub struct Folded<G: Game, F = fn(&<G as Game>::Position) -> [<G as Game>::Position; 0]> {
    game: G,
    fold: Fold<G::Position, F>,
}

enum Fold<P, F> {
    Table {
        positions: Box<Positions<P>>,
        /// For each node, its place among the `chosen`.
        orbits: Vec<u32>,
        chosen: Vec<P>,
    },
    Images(F),
}

impl<G: Game> Folded<G> {
    /// Discovers the game's [`symmetries`](super::symmetries), and folds it by all of them.
    ///
    /// This visits every position and keeps a table of them, so it pays where the folded game is
    /// then used much. For a game too large for that, there is [`by_images`](Self::by_images).
    ///
    /// # Errors
    /// If the game does not fit within the limits, or a position lists a move twice.
    pub fn new(game: G) -> Result<Self> {
        Self::within(game, &Limits::new())
    }

    /// [`new`](Self::new) within the given limits.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn within(game: G, limits: &Limits) -> Result<Self> {
        Self::with_table(game, limits, |diagram, _, meter| {
            Ok(Group::of(diagram, meter)?.generators)
        })
    }

    /// Folds the game by the given symmetries and all their products, which it checks.
    ///
    /// Each pairs moves with their images; a move that is left out stays as it is. Like
    /// [`new`](Self::new), this visits every position.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or if one of the symmetries is none.
    pub fn by_renamings(
        game: G,
        symmetries: impl IntoIterator<Item: AsRef<[(G::Move, G::Move)]>>,
    ) -> Result<Self> {
        Self::by_renamings_within(game, symmetries, &Limits::new())
    }

    /// [`by_renamings`](Self::by_renamings) within the given limits.
    ///
    /// # Errors
    /// As for [`by_renamings`](Self::by_renamings).
    pub fn by_renamings_within(
        game: G,
        symmetries: impl IntoIterator<Item: AsRef<[(G::Move, G::Move)]>>,
        limits: &Limits,
    ) -> Result<Self> {
        Self::with_table(game, limits, |_, moves, meter| {
            let labels: FastMap<_, u32> = moves.iter().zip(0..).collect();
            let mut generators = Vec::new();
            for pairs in symmetries {
                let pairs = pairs.as_ref();
                meter.advance(1 + pairs.len() as u64)?;
                one_to_one(pairs)?;
                let label = |mv| labels.get(mv).copied().unwrap_or(NONE);
                let changes = pairs.iter().map(|(mv, image)| (label(mv), label(image)));
                let changes = collect(changes.filter(|(label, image)| label != image), meter)?;
                if !is_permutation(&changes) {
                    let reason = "does not map the game's moves one to one onto themselves";
                    return Err(no_symmetry(generators.len(), reason));
                }
                meter.push(&mut generators, changes)?;
            }
            Ok(generators)
        })
    }

    fn with_table(
        game: G,
        limits: &Limits,
        generators: impl FnOnce(&Diagram, &[G::Move], &mut Meter) -> Result<Vec<Changes>>,
    ) -> Result<Self> {
        let meter = &mut Meter::start(limits);
        let explicit = Explicit::new(&game);
        let exploration = Exploration::whole(&explicit, meter)?;
        let generators = generators(exploration.diagram(), exploration.moves(), meter)?;
        let (orbits, firsts) = orbits(exploration.diagram(), &generators, meter)?;
        let fold = Fold::Table {
            chosen: exploration.positions(&firsts, meter)?,
            positions: Box::new(exploration.into_positions()),
            orbits,
        };
        Ok(Self { game, fold })
    }
}

impl<G: Game, F, I> Folded<G, F>
where
    F: Fn(&G::Position) -> I,
    I: IntoIterator<Item = G::Position>,
{
    /// Folds the game by symmetries of its positions, with no table, so at any size.
    ///
    /// `images` lists all other images of a position. Each must have the same tree as the position.
    /// That is not checked; on a small board, [`compare`](super::compare) the folded game with the
    /// game.
    ///
    /// ```
    /// use treeplay::games::Nim;
    /// use treeplay::iso::Folded;
    ///
    /// let nim = Nim::new([3, 3]);
    /// let folded = Folded::by_images(&nim, |heaps| [vec![heaps[1], heaps[0]]]);
    /// assert_eq!(treeplay::census(&folded)?.positions(), 10);
    /// assert!(treeplay::iso::compare(&nim, &folded)?.same_tree());
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    pub fn by_images(game: G, images: F) -> Self {
        let fold = Fold::Images(images);
        Self { game, fold }
    }

    /// The image of a position that the folded game uses for all of them.
    #[inline]
    pub fn representative(&self, position: G::Position) -> G::Position {
        match &self.fold {
            Fold::Table {
                positions,
                orbits,
                chosen,
            } => match positions.find(&self.game, &position) {
                Some(node) => chosen[orbits[node as usize] as usize].clone(),
                None => position,
            },
            Fold::Images(images) => {
                let images = images(&position).into_iter();
                let ranked = |image: G::Position| {
                    let key = self.game.key(&image);
                    (key.unwrap_or_else(|| hash_of(&image).into()), image)
                };
                let lower = |best: (u128, _), next: (u128, _)| {
                    // Positions have no order, so their text settles a collision of hashes.
                    let is_lower = next.0 < best.0
                        || next.0 == best.0
                            && next != best
                            && format!("{next:?}") < format!("{best:?}");
                    if is_lower { next } else { best }
                };
                let own = ranked(position);
                images.map(ranked).fold(own, lower).1
            }
        }
    }
}

fn is_permutation(changes: &[(u32, u32)]) -> bool {
    let (mut labels, mut images): (Vec<u32>, Vec<u32>) = changes.iter().copied().unzip();
    labels.sort_unstable();
    images.sort_unstable();
    labels == images && labels.last() != Some(&NONE)
}

fn no_symmetry(index: usize, reason: &str) -> Error {
    Error::invalid_parameter("symmetry", format!("number {} {reason}", index + 1))
}

/// The number of each node's orbit, and the first node of each orbit.
fn orbits(
    diagram: &Diagram,
    generators: &[Changes],
    meter: &mut Meter,
) -> Result<(Vec<u32>, Vec<u32>)> {
    let mut alike = Sets::new(diagram.nodes(), meter)?;
    for (index, changes) in generators.iter().enumerate() {
        let join = |node, image| _ = alike.join(node, image);
        if !walk(
            [diagram; 2],
            &mut images(diagram.labels, changes),
            join,
            meter,
        )? {
            return Err(no_symmetry(
                index,
                "changes the game; `iso::verify` finds where",
            ));
        }
    }
    let (mut orbits, mut firsts) = (meter.filled(0, diagram.nodes() as usize)?, Vec::new());
    for node in 0..diagram.nodes() {
        meter.tick()?;
        let first = alike.find(node);
        if first == node {
            orbits[node as usize] = firsts.len() as u32;
            meter.push(&mut firsts, node)?;
        }
        orbits[node as usize] = orbits[first as usize];
    }
    Ok((orbits, firsts))
}

impl<G: Game, F, I> Game for Folded<G, F>
where
    F: Fn(&G::Position) -> I,
    I: IntoIterator<Item = G::Position>,
{
    type Position = G::Position;
    type Move = G::Move;

    #[inline]
    fn play(&self, position: &G::Position, mv: &G::Move) -> G::Position {
        self.representative(self.game.play(position, mv))
    }

    forward!(start, moves, ending, keeps_turn, names_and_picture);
    forward!(canonical_and_key, bounds_and_shortlist, split_and_nimber);
}

impl<G: Game + fmt::Debug, F> fmt::Debug for Folded<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Folded")
            .field("game", &self.game)
            .finish_non_exhaustive()
    }
}
