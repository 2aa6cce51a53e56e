//! Finding every position that can be reached.

use std::hint::select_unpredictable;

use super::key_set::members;
use super::link::link;
use super::{OUTCOMES, Shard};

use crate::tablebase::build::layout::Layout;
use crate::tablebase::build::post::{self, NO_MOVE, Outbox, Route, worth};
use crate::tablebase::build::rules::Neighbour;
use crate::tablebase::build::stop::{Flow, Stop};
use crate::tablebase::build::worker::{Context, Hands, Worker};
use crate::tablebase::spool::{Appender, Key, Record};
use crate::value::{Outcome, Value};

impl<K: Key> Shard<K> {
    pub(super) fn discover(&mut self, context: &Context<'_>, worker: &mut Worker) -> Flow {
        let spool = context.route.spool;
        self.inboxes
            .drain(post::FOUND, context, worker, |batch, buffers, _| {
                let mut agenda = Appender::new(&mut self.agenda.queue, spool);
                self.seen
                    .insert(batch, &context.layout, buffers, spool, |word| {
                        members(word).try_for_each(|place| agenda.push(place))
                    })?;
                agenda.finish()
            })?;
        self.work_off(context, worker, expand)?;
        for outcome in OUTCOMES {
            // Nothing waits for final positions, so they wait until they outweigh their set.
            if self.inboxes.bytes(post::ended(outcome)) > self.ended[outcome as usize].bytes() {
                self.count_ended(outcome, context, worker)?;
            }
        }
        Ok(())
    }

    pub(super) fn count(&mut self, context: &Context<'_>, worker: &mut Worker) -> Flow {
        for outcome in OUTCOMES {
            self.count_ended(outcome, context, worker)?;
            self.ended[outcome as usize].clear(context.route.spool);
        }
        if !context.layout.is_staged {
            self.seen.clear(context.route.spool);
        }
        Ok(())
    }

    fn count_ended(
        &mut self,
        outcome: Outcome,
        context: &Context<'_>,
        worker: &mut Worker,
    ) -> Flow {
        let (set, layout) = (&mut self.ended[outcome as usize], &context.layout);
        self.inboxes.drain(
            post::ended(outcome),
            context,
            worker,
            |batch, buffers, hands| {
                set.insert(batch, layout, buffers, context.route.spool, |word| {
                    hands
                        .tally
                        .counts
                        .count(outcome, { word.data }.count_ones().into());
                    members(word).for_each(|place| hands.tally.over.offer(layout.key(place)));
                    Ok(())
                })
            },
        )
    }
}

/// Tells the owner of a position that it can be reached.
#[inline(always)]
pub(in crate::tablebase::build) fn report<K: Key>(
    position: &Neighbour,
    layout: &Layout,
    outbox: &mut Outbox,
    route: Route<'_>,
) -> Flow {
    let Some(place) = layout.place::<K>(position) else {
        return Err(Stop::TooWide);
    };
    let ended = post::ended(position.score.outcome());
    let channel = select_unpredictable(position.is_over, ended, post::FOUND);
    Ok(outbox.send(position.lot.shard(), channel, Record::new(place, ()), route)?)
}

#[inline]
fn expand<K: Key>(position: Record<K, ()>, context: &Context<'_>, hands: &mut Hands) -> Flow {
    let Hands {
        meter,
        outbox,
        tally,
        neighbours,
        ..
    } = hands;
    let (layout, place) = (&context.layout, position.key());
    let (key, stage) = (layout.key(place), layout.stage(place));
    if context.rules.children(key, neighbours, meter)? != stage && layout.is_staged {
        return Err(context.rules.changed(key).into());
    }
    match neighbours.is_empty() {
        true => tally.over.offer(key),
        false => tally.open.offer(key),
    }
    // Whether a move ends the game is hard to predict, so nothing here branches on it.
    let (mut stake, mut latest) = (0, stage);
    for child in &*neighbours {
        report::<K>(child, layout, outbox, context.route)?;
        stake = stake.max(child.score.get().unsigned_abs());
        latest = latest.max(select_unpredictable(child.is_over, 0, child.stage));
    }
    let figures = &mut tally.figures;
    figures.open += 1;
    figures.stake = figures.stake.max(stake);
    figures.leap = figures.leap.max(latest - stage);
    if layout.is_staged {
        return Ok(());
    }
    let (children, mut open, mut best) = (&mut neighbours[..], 0, NO_MOVE);
    for index in 0..children.len() {
        let child = children[index];
        let worth = worth(Value::new(child.score, 0).rank(), child.keeps_turn);
        best = best.max(select_unpredictable(child.is_over, worth, NO_MOVE));
        children[open] = child;
        open += usize::from(!child.is_over);
    }
    neighbours.truncate(open);
    link(place, best, context, hands)
}
