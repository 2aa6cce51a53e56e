//! The checker. With `format.rs` and `memory.rs` it is all that a sceptic has to read.

use super::format::Reader;
use super::memory::{Stack, Visits};
use crate::error::{Error, Result, quote};
use crate::game::Game;
use crate::limits::{Limits, Meter};
use crate::value::{Player, Score};

/// The score of the game's start under best play, if `bytes` prove it.
///
/// It calls `start`, `moves`, `play`, `ending` and `keeps_turn`, and no hint, and shares no code
/// with the solver. Whatever the bytes, it returns this game's true score or an error.
///
/// ```
/// use treeplay::games::Subtraction;
/// use treeplay::{Score, proof};
///
/// let game = Subtraction::new([1, 2], 9)?;
/// let bytes = proof::prove(&game)?.to_bytes();
/// assert_eq!(proof::check(&game, &bytes)?, Score::LOSS);
/// assert!(proof::check(&Subtraction::new([1, 2], 10)?, &bytes).is_err());
/// # Ok::<(), treeplay::Error>(())
/// ```
///
/// # Why it is sound
///
/// The bytes claim a score *s*. The first player must then secure at least *s*, and the second at
/// least -*s*. The two scores add up to 0, so if both can, neither can get more.
///
/// For each player the checker walks from the start. A *turn* is a position and who is to move in
/// it. On that player's turn it follows the one move that the bytes name, and on the opponent's it
/// follows every move. It goes on from each turn once, telling them apart by `Eq`. So when the walk
/// ends, the moves that it followed are a strategy, and it has seen every turn that can arise from
/// that. Then:
///
/// 1. Play that ends does so in a turn that the walk has seen, and each ending was compared with the
///    claim.
/// 2. Play that never ends scores 0, which is enough unless the player claims to win.
/// 3. Such play stays among finitely many turns, so it goes round a cycle. A depth-first walk meets
///    every graph that has a cycle by coming back to a turn on its current line. If the player claims
///    to win, that is an error.
///
/// The bytes supply only *s* and the moves, and the argument holds for any. It trusts that equal
/// positions have the same future, and that the rules give the same answer each time.
///
/// # Errors
///
/// [`Error::WrongProof`] if a strategy fails; [`Error::File`] if the bytes are no proof, damaged or
/// of a later version; also if the default [`Limits`] are reached, or the game scores `i32::MIN`.
pub fn check<G: Game>(game: &G, bytes: &[u8]) -> Result<Score> {
    check_within(game, bytes, &Limits::new())
}

/// [`check`] within the given limits. It holds the positions of one strategy at a time.
///
/// # Errors
///
/// As for [`check`].
pub fn check_within<G: Game>(game: &G, bytes: &[u8], limits: &Limits) -> Result<Score> {
    replay(game, bytes, &mut Meter::start(limits), &mut drop)
}

/// Hands each strategy to `keep` once it is found to hold.
pub(super) fn replay<G: Game>(
    game: &G,
    bytes: &[u8],
    meter: &mut Meter,
    keep: &mut dyn FnMut(Visits<G::Position>),
) -> Result<Score> {
    let (score, mut reader) = Reader::open(bytes, meter.budget())?;
    for player in [Player::First, Player::Second] {
        let mut walk = Walk::new(game, player, score, meter);
        if let Some(flaw) = walk.run(&mut |_, meter| reader.choice(meter), meter)? {
            return Err(walk.refute(flaw));
        }
        keep(walk.own);
    }
    reader.finish(meter)?;
    Ok(score)
}

/// A position, and whether the player whose strategy is walked is to move in it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Turn<P> {
    pub(super) position: P,
    pub(super) is_own: bool,
}

/// Why a strategy fails, at the end of the walk's line.
#[derive(Clone, Copy)]
pub(super) enum Flaw {
    /// Play ends there, and the player gets this.
    Scores(Score),
    Repeats,
    NoMove,
}

/// Picks one of the walk's `moves`, by its place among them.
pub(super) type Choose<'a, 'g, G> = dyn FnMut(&Walk<'g, G>, &mut Meter) -> Result<Option<u32>> + 'a;

/// A depth-first walk over all play in which one player follows a strategy.
pub(super) struct Walk<'g, G: Game> {
    pub(super) game: &'g G,
    pub(super) player: Player,
    /// What the player claims to get at least.
    pub(super) claim: Score,
    /// The turns from the start to the current one.
    pub(super) line: Stack<Turn<G::Position>>,
    /// The moves of the current turn.
    pub(super) moves: Stack<G::Move>,
    /// The turns still to come, each with the length of the line before it.
    pending: Stack<(Turn<G::Position>, usize)>,
    /// The turns that the walk has gone on from: the player's, and the opponent's.
    pub(super) own: Visits<G::Position>,
    opposing: Visits<G::Position>,
}

impl<'g, G: Game> Walk<'g, G> {
    /// The `score` is that of the first player, and not `i32::MIN`.
    pub(super) fn new(game: &'g G, player: Player, score: Score, meter: &Meter) -> Self {
        let budget = meter.budget();
        Self {
            game,
            player,
            claim: seen_by(player == Player::First, score),
            line: Stack::new(budget),
            moves: Stack::new(budget),
            pending: Stack::new(budget),
            own: Visits::new(budget),
            opposing: Visits::new(budget),
        }
    }

    /// The current turn, once the walk has begun.
    pub(super) fn turn(&self) -> &Turn<G::Position> {
        &self.line[self.line.len() - 1]
    }

    /// Ends at the first flaw, or once every turn is seen.
    pub(super) fn run(
        &mut self,
        choose: &mut Choose<'_, 'g, G>,
        meter: &mut Meter,
    ) -> Result<Option<Flaw>> {
        let (position, is_own) = (self.game.start(), self.player == Player::First);
        self.pending.push((Turn { position, is_own }, 0))?;
        while let Some((turn, depth)) = self.pending.pop() {
            meter.tick()?;
            self.line.truncate(depth);
            self.line.push(turn)?;
            if let Some(flaw) = self.visit(depth, choose, meter)? {
                return Ok(Some(flaw));
            }
        }
        Ok(None)
    }

    fn visit(
        &mut self,
        depth: usize,
        choose: &mut Choose<'_, 'g, G>,
        meter: &mut Meter,
    ) -> Result<Option<Flaw>> {
        let turn = &self.line[depth];
        if let Some(score) = self.game.ending(&turn.position) {
            return self.judge(turn, score);
        }
        if let Some(is_harmless) = self.may_return_to(turn, depth) {
            return Ok((!is_harmless).then_some(Flaw::Repeats));
        }
        self.moves.truncate(0);
        for mv in self.game.moves(&turn.position) {
            self.moves.push(mv)?;
            meter.tick_move(self.moves.len())?;
        }
        if self.moves.is_empty() {
            return self.judge(turn, Score::LOSS);
        }

        let followed = if turn.is_own {
            let choice = choose(self, meter)?.filter(|&it| (it as usize) < self.moves.len());
            let Some(choice) = choice else {
                return Ok(Some(Flaw::NoMove));
            };
            self.own.add(&turn.position, depth, choice)?;
            &self.moves[choice as usize..=choice as usize]
        } else {
            self.opposing.add(&turn.position, depth, 0)?;
            &self.moves[..]
        };
        for mv in followed.iter().rev() {
            meter.tick()?;
            self.pending.push((after(self.game, turn, mv), depth + 1))?;
        }
        Ok(None)
    }

    /// Holds an ending, which scores so much for the one to move, against the claim.
    fn judge(&self, turn: &Turn<G::Position>, score: Score) -> Result<Option<Flaw>> {
        if score.get() == i32::MIN {
            let position = quote(&turn.position);
            return Err(Error::InvalidScore { position });
        }
        let score = seen_by(turn.is_own, score);
        Ok((score < self.claim).then_some(Flaw::Scores(score)))
    }

    /// Whether the claim allows a move from the line's first `depth` turns to one that the walk has
    /// gone on from. `None` if it has not.
    #[inline]
    pub(super) fn may_return_to(&self, turn: &Turn<G::Position>, depth: usize) -> Option<bool> {
        let visits = if turn.is_own {
            &self.own
        } else {
            &self.opposing
        };
        let visit = visits.get(&turn.position)?;
        let is_on_line = || self.line[..depth].get(visit.depth as usize) == Some(turn);
        Some(self.claim <= Score::DRAW || !is_on_line())
    }

    #[cold]
    fn refute(&self, flaw: Flaw) -> Error {
        let (player, claim, plies) = (self.player, self.claim, self.line.len() - 1);
        let failure = match flaw {
            Flaw::Scores(score) => format!("gets {score}"),
            Flaw::Repeats => "lets play go round for ever".into(),
            Flaw::NoMove => "is given no legal move".into(),
        };
        Error::WrongProof {
            position: quote(&self.turn().position),
            reason: format!(
                "the {player} player is to secure {claim}, but at ply {plies} {failure}"
            ),
        }
    }
}

#[inline]
pub(super) fn after<G: Game>(
    game: &G,
    turn: &Turn<G::Position>,
    mv: &G::Move,
) -> Turn<G::Position> {
    Turn {
        position: game.play(&turn.position, mv),
        is_own: turn.is_own == game.keeps_turn(&turn.position, mv),
    }
}

/// A score of the one to move, as that player sees it or else the other.
#[inline]
pub(super) fn seen_by(the_mover: bool, score: Score) -> Score {
    if the_mover { score } else { -score }
}
