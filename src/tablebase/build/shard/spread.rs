//! Values spread backwards through a stage.
//!
//! A position is settled once it has heard of all its moves, or has a win that no later news can
//! beat. The second is retrograde analysis, by falling stakes and rising plies, and deals with
//! cycles. The first lets a game without them finish in as many rounds as it has plies.

use super::Shard;
use crate::error::Result;

use crate::tablebase::build::post::{self, Origin, Prospect, Rank, worth};
use crate::tablebase::build::stop::Flow;
use crate::tablebase::build::worker::{Context, Hands, Worker, keep_distinct};
use crate::tablebase::spool::{Appender, Key, Queue, Record, skip_below};
use crate::value::Value;

type Open<K> = Record<K, Prospect>;

impl<K: Key> Shard<K> {
    pub(super) fn spread(&mut self, context: &Context<'_>, worker: &mut Worker) -> Flow {
        let spool = context.route.spool;
        self.inboxes
            .drain(post::NEWS, context, worker, |batch, buffers, hands| {
                self.open.edit_for(batch, buffers, spool, |page, news| {
                    hear(page, news);
                    settle_certain(page, &mut self.agenda.queue, context, hands)
                })
            })?;
        let mut start = 0;
        while let Some(index) = self.open.next_marked(context.round.horizon, start) {
            context.may_go_on(&mut worker.hands.meter)?;
            start = self.open.edit(index, &mut worker.pages, spool, |page| {
                settle_certain(page, &mut self.agenda.queue, context, &mut worker.hands)
            })?;
        }
        match context.layout.takes_back {
            true => self.work_off(context, worker, take_back),
            false => self.follow_stored_moves(context, worker),
        }
    }

    fn follow_stored_moves(&mut self, context: &Context<'_>, worker: &mut Worker) -> Flow {
        let (spool, hands) = (context.route.spool, &mut worker.hands);
        while !self.agenda.is_empty() {
            context.may_go_on(&mut hands.meter)?;
            let batch = self
                .agenda
                .next_batch::<K, Rank>(0, &mut worker.sorter, spool)?;
            self.moves
                .edit_for(batch, &mut worker.pages, spool, |page, mut settled| {
                    let mut kept = 0;
                    for index in 0..page.len() {
                        let Record {
                            key: target,
                            data: origin,
                        } = page[index];
                        skip_below(&mut settled, target);
                        if let Some(after) = settled.first().filter(|it| it.key() == target) {
                            tell(origin, after.data, context, hands)?;
                        } else {
                            page[kept] = page[index];
                            kept += 1;
                        }
                    }
                    Ok((kept, 0))
                })?;
        }
        Ok(())
    }

    pub(super) fn close(&mut self, context: &Context<'_>, worker: &mut Worker) -> Flow {
        let (spool, hands) = (context.route.spool, &mut worker.hands);
        self.moves.drop_while(|_| true, spool);
        while self.open.bytes() > 0 {
            context.may_go_on(&mut hands.meter)?;
            self.open.edit(0, &mut worker.pages, spool, |page| {
                (page.iter()).try_for_each(|open| record(open.key, Value::DRAW, context, hands))?;
                Ok((0, 0))
            })?;
        }
        Ok(())
    }
}

/// News for a position that is settled, or cannot be reached, finds no one.
fn hear<K: Key>(page: &mut [Open<K>], news: &[Record<K, Rank>]) {
    let mut index = 0;
    for item in news {
        while page.get(index).is_some_and(|open| open.key() < item.key()) {
            index += 1;
        }
        if let Some(open) = page.get_mut(index).filter(|open| open.key() == item.key()) {
            let Prospect { best, unheard } = open.data;
            open.data = Prospect {
                best: best.max(item.data),
                unheard: unheard.saturating_sub(1),
            };
        }
    }
}

/// Takes the positions whose value is certain out of a page. Returns how many stay, and its mark.
fn settle_certain<K: Key>(
    page: &mut [Open<K>],
    agenda: &mut Queue,
    context: &Context<'_>,
    hands: &mut Hands,
) -> Result<(usize, Rank)> {
    let mut agenda = Appender::new(agenda, context.route.spool);
    let (mut kept, mut best_win) = (0, 0);
    for index in 0..page.len() {
        let open = page[index];
        let Prospect { best, unheard } = open.data;
        if unheard > 0 && best < context.round.horizon {
            page[kept] = open;
            (kept, best_win) = (kept + 1, best.max(best_win));
            continue;
        }
        record(open.key, Value::from_rank(best), context, hands)?;
        if context.figures.inner_moves > 0 {
            agenda.push(Record::new(open.key, best))?;
        }
    }
    agenda.finish()?;
    Ok((kept, best_win))
}

/// Sends a value to the table, and keeps it for the earlier stages.
#[inline]
fn record<K: Key>(place: K, value: Value, context: &Context<'_>, hands: &mut Hands) -> Result<()> {
    let (route, key) = (context.route, context.layout.key(place));
    if context.layout.is_staged && context.figures.leap > 0 {
        let solved = Record::new(place, value.rank());
        hands
            .outbox
            .send(hands.shard, post::SOLVED, solved, route)?;
    }
    // The rules settle a position with no move at once, so it has no entry.
    if value == Value::loss_in(0) {
        hands.tally.counts.count(value.outcome(), 1);
        return Ok(());
    }
    hands.tally.counts.count_entry(value);
    let is_below = |range: usize| context.splitters.get(range).is_none_or(|&end| key < end);
    // Positions come in the order of their keys, so the range is mostly that of the last.
    if !is_below(hands.range) || hands.range > 0 && is_below(hands.range - 1) {
        hands.range = context.splitters.partition_point(|&end| end <= key);
    }
    let range = hands.range;
    (hands.outbox).send(
        range,
        post::ENTRIES,
        Record::new(K::narrow(key), value.rank()),
        route,
    )
}

#[inline]
fn take_back<K: Key>(settled: Record<K, Rank>, context: &Context<'_>, hands: &mut Hands) -> Flow {
    let key = context.layout.key(settled.key);
    context
        .rules
        .parents(key, &mut hands.neighbours, &mut hands.meter)?;
    keep_distinct(&mut hands.neighbours);
    for index in 0..hands.neighbours.len() {
        let parent = hands.neighbours[index];
        // What does not fit the layout was not discovered.
        if let Some(place) = context.layout.place::<K>(&parent) {
            let origin = Origin::new(place, parent.lot.shard(), parent.keeps_turn);
            tell(origin, settled.data, context, hands)?;
        }
    }
    Ok(())
}

/// Sends the origin of a move the news that it leads to a position of this value.
#[inline(always)]
pub(super) fn tell<K: Key>(
    origin: Origin<K>,
    after: Rank,
    context: &Context<'_>,
    hands: &mut Hands,
) -> Result<()> {
    let (worth, figures) = (worth(after, origin.keeps_turn()), &mut hands.tally.figures);
    figures.urgency = figures.urgency.max(worth.abs());
    let news = Record::new(origin.place(), worth);
    (hands.outbox).send(origin.shard(), post::NEWS, news, context.route)
}
