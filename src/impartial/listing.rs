//! The first look at a position's options, where most of a search's time goes.

use super::knowledge::{Goal, Knowledge};
use super::rules;
use super::stacks::{Board, Place, Stacks, Sum, Tally};
use crate::error::Result;
use crate::game::{Game, describe};
use crate::limits::Meter;
use crate::store::{DeepList, PositionMap};
use crate::value::Value;

/// How many options are taken apart while the table fetches an earlier one.
const LOOKAHEAD: usize = 2;

pub(super) type Table<P> = PositionMap<P, Knowledge>;

/// What is shown each new finding: a position's key, and the bits of what is known of its nimber.
pub(crate) type Witness<'a> = dyn FnMut(u128, u32) -> Result<()> + 'a;

/// The [`Board`] of one game.
pub(super) struct Lister<'a, 'w, G: Game> {
    pub(super) game: &'a G,
    /// The position that the question is about.
    pub(super) root: &'a G::Position,
    pub(super) table: &'a mut Table<G::Position>,
    pub(super) positions: DeepList<G::Position>,
    pub(super) uses_bounds: bool,
    pub(super) witness: Option<&'a mut Witness<'w>>,
}

/// Splits a position, and stacks the parts that neither the table nor the rules can solve. With
/// `LATER` it stacks them all.
#[inline(always)]
fn take_apart<G: Game, const LATER: bool>(
    game: &G,
    table: &Table<G::Position>,
    position: &G::Position,
    positions: &mut DeepList<G::Position>,
    stacks: &mut Stacks,
    meter: &mut Meter,
) -> Result<Sum> {
    let mut sum = Sum {
        solved: 0,
        open: stacks.parts.len()..0,
        promised: false,
        weight: 0,
    };
    if rules::is_over(game, position)? {
    } else if let Some(nimber) = game.nimber(position) {
        sum.solved = nimber.get();
    } else if let Some(parts) = game.split(position) {
        sum.promised = true;
        for (count, part) in parts.into_iter().enumerate() {
            if count > 0 {
                meter.tick()?;
                Meter::allow_moves(count)?;
            }
            sum.solved ^= solve_or_stack::<G, LATER>(game, table, &part, positions, stacks)?;
        }
    } else {
        sum.solved = solve_or_stack::<G, LATER>(game, table, position, positions, stacks)?;
    }
    sum.open.end = stacks.parts.len();
    Ok(sum)
}

/// A part's nimber if it is known. If not, the part is stacked and counts as 0 for now.
#[inline(always)]
fn solve_or_stack<G: Game, const LATER: bool>(
    game: &G,
    table: &Table<G::Position>,
    part: &G::Position,
    positions: &mut DeepList<G::Position>,
    stacks: &mut Stacks,
) -> Result<u64> {
    let canonical = game.canonical(part);
    let position = canonical.as_ref().unwrap_or(part);
    let mut known = Knowledge::default();
    if LATER {
        table.prefetch(game.key(position));
    } else {
        known = table.get(game.key(position), position);
        if let Some(nimber) = known.nimber() {
            return Ok(nimber);
        }
    }
    let position = canonical.unwrap_or_else(|| part.clone());
    if !LATER && let Some(nimber) = rules::nimber_by_rule(game, &position)? {
        return Ok(nimber);
    }
    positions.push(position)?;
    stacks.push_part(known)?;
    Ok(0)
}

/// The game and the table are arguments of their own, so that the loop need not reload them.
#[inline(never)]
fn list_all<G: Game>(
    game: &G,
    table: &Table<G::Position>,
    position: &G::Position,
    promised: bool,
    positions: &mut DeepList<G::Position>,
    stacks: &mut Stacks,
    meter: &mut Meter,
) -> Result<Tally> {
    let mut tally = Tally::default();
    for mv in game.moves(position) {
        tally.count_move(meter)?;
        let option = rules::play(game, position, &mv)?;
        let sum = take_apart::<G, false>(game, table, &option, positions, stacks, meter)?;
        match sum.nimber() {
            Some(nimber) => tally.note(nimber, &mut stacks.large)?,
            None => stacks.push_option(sum, promised, &tally)?,
        }
    }
    Ok(tally)
}

/// Like [`list_all`], but stops at an option that has this nimber.
#[inline(never)]
fn list_until<G: Game>(
    game: &G,
    table: &Table<G::Position>,
    position: &G::Position,
    nimber: u64,
    positions: &mut DeepList<G::Position>,
    stacks: &mut Stacks,
    meter: &mut Meter,
) -> Result<Tally> {
    let mut moves = game.moves(position).into_iter().fuse();
    let (mut tally, mut next) = (Tally::default(), stacks.options.len());
    loop {
        while stacks.options.len() <= next + LOOKAHEAD
            && let Some(mv) = moves.next()
        {
            tally.count_move(meter)?;
            let option = rules::play(game, position, &mv)?;
            let sum = take_apart::<G, true>(game, table, &option, positions, stacks, meter)?;
            stacks.push_option(sum, true, &tally)?;
        }
        let Some(sum) = stacks.options.get_mut(next) else {
            return Ok(tally);
        };
        sum.look_up(&mut stacks.parts, |part| {
            let position = &positions[part.place.0];
            part.known = table.get(game.key(position), position);
            match part.known.nimber() {
                None => rules::nimber_by_rule(game, position),
                nimber => Ok(nimber),
            }
        })?;
        if let Some(found) = sum.nimber() {
            tally.note(found, &mut stacks.large)?;
            if found == nimber {
                return Ok(tally);
            }
        }
        next += 1;
    }
}

impl<G: Game> Board for Lister<'_, '_, G> {
    #[cold]
    fn take_root_apart(&mut self, stacks: &mut Stacks, meter: &mut Meter) -> Result<Sum> {
        let (game, positions) = (self.game, &mut self.positions);
        take_apart::<G, true>(game, self.table, self.root, positions, stacks, meter)
    }

    fn list_options(
        &mut self,
        place: Place,
        goal: Goal,
        stacks: &mut Stacks,
        meter: &mut Meter,
    ) -> Result<Tally> {
        let (game, position) = (self.game, &self.positions[place.0].clone());
        let (table, positions) = (&*self.table, &mut self.positions);
        if let Goal::Test(nimber) = goal {
            return list_until(game, table, position, nimber, positions, stacks, meter);
        }
        let promised = goal != Goal::Audit;
        list_all(game, table, position, promised, positions, stacks, meter)
    }

    fn truncate(&mut self, first: usize) {
        self.positions.truncate(first);
    }

    fn probe_table(&self, place: Place) -> Knowledge {
        let position = &self.positions[place.0];
        self.table.get(self.game.key(position), position)
    }

    fn store(&mut self, place: Place, known: Knowledge, meter: &mut Meter) -> Result<()> {
        let position = &self.positions[place.0];
        let key = self.game.key(position);
        self.table.set(key, position, known, meter)?;
        match (&mut self.witness, key) {
            (Some(witness), Some(key)) => witness(key, known.to_bits()),
            _ => Ok(()),
        }
    }

    fn nimber_by_rule(&self, place: Place) -> Result<Option<u64>> {
        rules::nimber_by_rule(self.game, &self.positions[place.0])
    }

    fn knowledge_by_bounds(&self, place: Place) -> Knowledge {
        let bounds = || self.game.bounds(&self.positions[place.0], Value::DRAW);
        match self.uses_bounds.then(bounds) {
            Some(bounds) if bounds.upper() < Value::DRAW => Knowledge::exactly(0),
            Some(bounds) if bounds.lower() > Value::DRAW => Knowledge::default().without(1),
            _ => Knowledge::default(),
        }
    }

    fn count_moves(&self, place: Place, meter: &mut Meter) -> Result<u32> {
        rules::count_moves(self.game, &self.positions[place.0], meter)
    }

    fn size_options(&self, at: Place, show: &mut dyn FnMut(u32), meter: &mut Meter) -> Result<()> {
        rules::size_options(self.game, &self.positions[at.0], show, meter)
    }

    fn are_equal(&self, a: Place, b: Place) -> bool {
        self.positions[a.0] == self.positions[b.0]
    }

    fn describe(&self, place: Place) -> String {
        describe(self.game, &self.positions[place.0])
    }
}
