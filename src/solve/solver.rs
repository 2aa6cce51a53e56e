//! The questions that a solver answers.

use std::fmt;
use std::path::Path;

use super::alpha_beta::AlphaBeta;
use super::checkpoint::{Checkpoint, Extent, Rules, Writer};
use super::engine::Asked;
use super::portfolio::{Portfolio, Question};
use super::retrograde::Retrograde;
use super::solution::Solution;
use super::{nimbers, window};
use crate::game::{checked_ending, final_score};
use crate::impartial::Nimbers;
use crate::limits::{Budget, HAS_SYSTEM, Meter};
use crate::store::{DeepList, Interner, List};
use crate::{Bounds, Error, Game, Limit, Limits, Outcome, Result, Score, Value};

/// Answers questions about the positions of one game, and keeps what it learns between them.
///
/// Its table starts small and grows up to the memory limit. A full table makes search slower, never
/// wrong. The time limit holds for each question, and the solver stays usable after any error.
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::{Game, Outcome, Solver, Value};
///
/// let game = LineGame::fifteen();
/// let mut solver = Solver::new(&game);
/// assert_eq!(solver.outcome(&game.start())?, Outcome::Draw);
///
/// // After an opening 2, only 5 holds the draw.
/// let position = game.play(&game.start(), &2);
/// assert_eq!(solver.best_moves(&position)?, [5]);
/// assert_eq!(solver.value(&game.play(&position, &9))?, Value::win_in(5));
/// # Ok::<(), treeplay::Error>(())
/// ```
pub struct Solver<G: Game> {
    game: G,
    limits: Limits,
    budget: Budget,
    search: AlphaBeta<G>,
    nimbers: Nimbers<G::Position>,
    retrograde: Retrograde<G::Position>,
    is_too_large_to_analyse: bool,
    /// The position that was last asked about, and what is proved of it. The tables may lose that.
    latest: Option<(G::Position, Bounds)>,
    checkpoint: Option<Box<Checkpoint>>,
}

impl<G: Game> Solver<G> {
    /// A solver with the default [`Limits`]. It takes the game itself or a reference to it.
    pub fn new(game: G) -> Self {
        Self::within(game, &Limits::new())
    }

    /// A solver with the given limits.
    pub fn within(game: G, limits: &Limits) -> Self {
        let budget = Budget::new(limits);
        Self {
            game,
            limits: limits.clone(),
            search: AlphaBeta::new(&budget),
            nimbers: Nimbers::new(&budget).using_bounds(),
            retrograde: Retrograde::new(),
            is_too_large_to_analyse: false,
            latest: None,
            checkpoint: None,
            budget,
        }
    }

    /// Searches on this many threads, from 1 to [`Limits::MOST_THREADS`]. Other numbers count as
    /// the nearest of those. The answers are the same as with one, which is all that
    /// `wasm32-unknown-unknown` has.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self
    where
        G: Sync,
        G::Position: Send + Sync,
    {
        let most = if HAS_SYSTEM { Limits::MOST_THREADS } else { 1 };
        (self.search).set_threads(threads.clamp(1, most), &self.budget);
        self
    }

    /// Sets the limits for later questions. What was learned stays, if it fits the memory limit.
    pub fn set_limits(&mut self, limits: &Limits) {
        let left = self.budget.left();
        if !self.budget.set_limits(limits) {
            self.forget();
        } else if self.budget.left() > left {
            self.is_too_large_to_analyse = false;
            self.search.allow_growth();
        }
        self.limits = limits.clone();
    }

    /// Keeps the solver's work in a file, and goes on from what is there already.
    ///
    /// From now on the file is saved every so often during a question, in a few percent of the
    /// time, and whenever a limit or a cancel stops one. A question also returns the error of a save
    /// that fails. Of the limits, only the memory holds for loading and saving.
    ///
    /// The game needs [`key`](Game::key). The file may come from a solver with other memory and
    /// threads. Unfinished retrograde analysis, which a game with cycles may need, is not kept.
    ///
    /// ```
    /// use treeplay::games::Kalah;
    /// use treeplay::{Game, Solver};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("kalah.checkpoint");
    /// let game = Kalah::new(4, 3)?;
    /// let mut solver = Solver::new(&game);
    /// solver.set_checkpoint(&path)?;
    /// let score = solver.score(&game.start())?;
    /// solver.save_checkpoint()?;
    /// drop(solver);
    ///
    /// let mut later = Solver::new(&game);
    /// later.set_checkpoint(&path)?;
    /// assert_eq!((later.score(&game.start())?, later.nodes()), (score, 0));
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::File`] if the file is no checkpoint, is damaged, is of another version or game, or is
    /// in use by another solver; [`Error::Io`]; [`Error::MissingHint`]. The file is then left as it
    /// is, and the solver has no checkpoint.
    pub fn set_checkpoint(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.checkpoint = None;
        // If loading could use up the time, a job that is run again and again might never get on.
        let meter = &mut Meter::resume(&Limits::none(), &self.budget);
        let rules = Rules::of(&self.game, meter)?;
        let (mut checkpoint, mut reader) = Checkpoint::open(path.as_ref(), rules, meter)?;
        if let Some(reader) = &mut reader {
            self.forget();
            nimbers::read(
                &mut self.nimbers,
                &self.game,
                reader,
                &mut checkpoint,
                meter,
            )?;
            self.search.read(&self.game, reader, meter)?;
        }
        checkpoint.start_clock();
        self.checkpoint = Some(Box::new(checkpoint));
        Ok(())
    }

    /// Saves the work so far in the file that [`set_checkpoint`](Solver::set_checkpoint) named. See
    /// there for an example. Dropping a solver saves nothing.
    ///
    /// # Errors
    ///
    /// If no file was named, if it cannot be written, or if something else has taken its place. The
    /// old file is then still whole.
    pub fn save_checkpoint(&mut self) -> Result<()> {
        let unnamed =
            || Error::invalid_parameter("checkpoint", "`set_checkpoint` has named no file");
        let checkpoint = self.checkpoint.as_mut().ok_or_else(unnamed)?;
        checkpoint.save(Extent::All, &mut |writer| {
            self.search.write(&self.game, writer)
        })
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// How many positions search has generated the moves of, in all questions so far.
    ///
    /// That leaves out the playouts and looks ahead by which it orders moves, and the work that it
    /// has loaded from a checkpoint.
    pub fn nodes(&self) -> u64 {
        self.search.nodes()
    }

    /// What is proved of a position's value so far, with no search.
    ///
    /// After a limit error this is how far the question got. A full table may forget what it knew of
    /// any position but the one that was last asked about.
    ///
    /// ```
    /// use treeplay::games::Kalah;
    /// use treeplay::{Bounds, Game, Score, Solver};
    ///
    /// let game = Kalah::new(4, 3)?;
    /// let mut solver = Solver::new(&game);
    /// assert_eq!(solver.known(&game.start()), Bounds::scores(Score::new(-24), Score::new(24)));
    /// solver.outcome(&game.start())?;
    /// assert!(solver.known(&game.start()).lower().score() >= Score::WIN);
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    pub fn known(&self, position: &G::Position) -> Bounds {
        let game = &self.game;
        let at_the_end = final_score(game, position).map(|score| Value::new(score, 0));
        if let Some(value) = at_the_end.or_else(|| self.retrograde.known(game, position)) {
            return Bounds::exactly(value);
        }
        let bounds = (game.bounds(position, Value::DRAW)).and(self.search.known(game, position));
        let bounds = match self
            .checkpoint
            .as_ref()
            .and_then(|it| Some((it, game.key(position)?)))
        {
            Some((checkpoint, key)) => bounds.and(checkpoint.questions.get(key).proved),
            None => bounds,
        };
        match &self.latest {
            Some((asked, proved)) if asked == position => bounds.and(*proved),
            _ => bounds,
        }
    }

    /// Who wins. This is the cheapest question.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the game scores `i32::MIN`.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome> {
        let bounds = self.run(|it, meter| it.ask(Question::Outcome, position, meter))?;
        Ok(bounds.lower().outcome())
    }

    /// The score of best play. This is cheaper than the [`value`](Solver::value), which also says
    /// how long it takes.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the game scores `i32::MIN`.
    pub fn score(&mut self, position: &G::Position) -> Result<Score> {
        let bounds = self.run(|it, meter| it.ask(Question::Score, position, meter))?;
        Ok(bounds.lower().score())
    }

    /// The score of best play, and how long it takes.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the game scores `i32::MIN`.
    pub fn value(&mut self, position: &G::Position) -> Result<Value> {
        self.run(|it, meter| it.value_of(position, meter))
    }

    /// The value together with the [best moves](Solver::best_moves).
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the game scores `i32::MIN`.
    pub fn solution(&mut self, position: &G::Position) -> Result<Solution<G::Move>> {
        self.run(|it, meter| it.find_solution(position, meter))
    }

    /// Every move that reaches the position's value, in the order of [`Game::moves`].
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the game scores `i32::MIN`.
    pub fn best_moves(&mut self, position: &G::Position) -> Result<Vec<G::Move>> {
        Ok(self.solution(position)?.best_moves)
    }

    /// What each move is worth to the player who makes it, in the order of [`Game::moves`]. The
    /// plies include the move itself.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the game scores `i32::MIN`.
    pub fn move_values(&mut self, position: &G::Position) -> Result<Vec<(G::Move, Value)>> {
        self.run(|it, meter| it.find_move_values(position, meter))
    }

    /// The line of play in which both sides always make their first best move. It runs to the end
    /// of the game or, in a draw by endless play, until a position comes back.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the game scores `i32::MIN`.
    pub fn principal_line(&mut self, position: &G::Position) -> Result<Vec<G::Move>> {
        self.run(|it, meter| it.find_principal_line(position, meter))
    }

    fn find_solution(
        &mut self,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<Solution<G::Move>> {
        let value = self.value_of(position, meter)?;
        let mut best_moves = DeepList::new(meter.budget());
        for mv in &self.legal_moves(position, meter)? {
            if self.reaches(value, position, mv, meter)? {
                best_moves.push(mv.clone())?;
            }
        }
        let best_moves = best_moves.into_vec();
        Ok(Solution { value, best_moves })
    }

    fn find_move_values(
        &mut self,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<Vec<(G::Move, Value)>> {
        let moves = self.legal_moves(position, meter)?;
        let mut values = List::with_capacity(moves.len(), meter.budget())?;
        for mv in &moves {
            let after = self.value_of(&self.game.play(position, mv), meter)?;
            values.push(after.before_move(self.game.keeps_turn(position, mv)))?;
        }
        Ok(moves
            .into_vec()
            .into_iter()
            .zip(values.into_vec())
            .collect())
    }

    fn find_principal_line(
        &mut self,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<Vec<G::Move>> {
        let mut value = self.value_of(position, meter)?;
        let (mut line, mut seen) = (DeepList::new(meter.budget()), Interner::new(meter.budget()));
        let mut position = position.clone();
        // Only a draw can go round in a circle.
        while (value != Value::DRAW || seen.insert(position.clone(), meter)?)
            && let Some(mv) = self.first_move_to_reach(value, &position, meter)?
        {
            let keeps_turn = self.game.keeps_turn(&position, &mv);
            let score = if keeps_turn {
                value.score()
            } else {
                -value.score()
            };
            value = Value::new(score, value.plies().unwrap_or(0).saturating_sub(1));
            position = self.game.play(&position, &mv);
            line.push(mv)?;
        }
        Ok(line.into_vec())
    }

    fn first_move_to_reach(
        &mut self,
        value: Value,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<Option<G::Move>> {
        let moves = self.legal_moves(position, meter)?;
        for (index, mv) in moves.iter().enumerate() {
            if index + 1 == moves.len() || self.reaches(value, position, mv, meter)? {
                return Ok(Some(mv.clone()));
            }
        }
        Ok(None)
    }

    fn legal_moves(
        &mut self,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<DeepList<G::Move>> {
        if checked_ending(&self.game, position)?.is_some() {
            return Ok(DeepList::new(meter.budget()));
        }
        loop {
            let moves = DeepList::of_moves(self.game.moves(position), meter);
            // The tables make way if the moves need the memory.
            if !matches!(moves, Err(Limit::Memory(_))) || !self.forget() {
                return Ok(moves?);
            }
        }
    }

    /// Returns whether that freed any memory.
    fn forget(&mut self) -> bool {
        let used = self.budget.used();
        self.retrograde.forget();
        self.nimbers.forget();
        self.search.forget();
        self.checkpoint
            .iter_mut()
            .for_each(|it| it.nimbers.forget());
        self.budget.used() < used
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The meter for many questions that count as one.
    pub(crate) fn meter(&self) -> Meter {
        Meter::resume(&self.limits, &self.budget)
    }

    pub(crate) fn value_of(&mut self, position: &G::Position, meter: &mut Meter) -> Result<Value> {
        Ok(self.ask(Question::Value, position, meter)?.lower())
    }

    /// Whether a position is worth at least `value`.
    pub(crate) fn is_worth(
        &mut self,
        value: Value,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<bool> {
        Ok(self.ask(Question::Reaches(value), position, meter)?.lower() >= value)
    }

    /// Whether `mv` is worth at least `value` to the player who makes it.
    pub(crate) fn reaches(
        &mut self,
        value: Value,
        position: &G::Position,
        mv: &G::Move,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (next, keeps_turn) = (
            self.game.play(position, mv),
            self.game.keeps_turn(position, mv),
        );
        let threshold = window::after_move(window::beta_of_moves(value), keeps_turn);
        Ok(self.is_worth(threshold, &next, meter)? == keeps_turn)
    }

    /// Bounds on a position's value that answer the question.
    #[inline(never)]
    fn ask(
        &mut self,
        question: Question,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<Bounds> {
        let game = &self.game;
        meter.tick()?;
        if let Some(score) = checked_ending(game, position)? {
            return Ok(Bounds::exactly(Value::new(score, 0)));
        }
        let mut in_passing = Bounds::UNKNOWN;
        let proved = match (question, &mut self.latest) {
            (Question::Reaches(_), _) => &mut in_passing,
            (_, Some((asked, proved))) if asked == position => proved,
            (_, latest) => &mut latest.insert((position.clone(), Bounds::UNKNOWN)).1,
        };
        let mut portfolio = Portfolio {
            question,
            proved,
            hint: &|threshold| game.bounds(position, threshold),
            nimbers: &mut Asked::new(game, position, &mut self.nimbers),
            search: &mut Asked::new(game, position, &mut self.search),
            retrograde: &mut Asked::new(game, position, &mut self.retrograde),
            is_too_large_to_analyse: &mut self.is_too_large_to_analyse,
            key: self.checkpoint.as_ref().and_then(|_| game.key(position)),
            checkpoint: self.checkpoint.as_deref_mut(),
        };
        portfolio.answer(meter)?;
        Ok(*proved)
    }

    /// Holds a question to the limits, and lets any checkpoint keep its work.
    fn run<T>(&mut self, question: impl FnOnce(&mut Self, &mut Meter) -> Result<T>) -> Result<T> {
        let answer = question(self, &mut self.meter());
        if let Some(checkpoint) = &mut self.checkpoint {
            let search = &mut |writer: &mut Writer<'_>| self.search.write(&self.game, writer);
            checkpoint.save_after(answer.as_ref().err(), search)?;
        }
        answer
    }
}

impl<G: Game> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("limits", &self.limits)
            .field("nodes", &self.nodes())
            .finish_non_exhaustive()
    }
}
