//! Finding every position that can be reached.

use super::key_set::members;
use super::link::link;
use super::{OUTCOMES, Shard};
use crate::error::Result;
use crate::tablebase::build::layout::{Layout, shard_of};
use crate::tablebase::build::post::{self, Outbox, Route};
use crate::tablebase::build::rules::Neighbour;
use crate::tablebase::build::worker::{Context, Hands, Progress, Stop, Worker, keep_distinct};
use crate::tablebase::spool::{Appender, Key, Record};
use crate::value::{Outcome, Value};

impl<K: Key> Shard<K> {
    pub(super) fn discover(&mut self, context: &Context<'_>, worker: &mut Worker) -> Progress {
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

    pub(super) fn count(&mut self, context: &Context<'_>, worker: &mut Worker) -> Progress {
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
    ) -> Progress {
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

    /// Tells the owner of a position that it can be reached.
    #[inline(always)]
    pub(in crate::tablebase::build) fn report(
        position: &Neighbour,
        layout: &Layout,
        outbox: &mut Outbox,
        route: Route<'_>,
    ) -> Progress {
        let place: K = layout.place(position).ok_or(Stop::TooWide)?;
        let channel = position
            .ending
            .map_or(post::FOUND, |score| post::ended(score.outcome()));
        let sent: Result<()> = outbox.send(shard_of(place), channel, Record::new(place, ()), route);
        Ok(sent?)
    }
}

#[inline]
fn expand<K: Key>(position: Record<K, ()>, context: &Context<'_>, hands: &mut Hands) -> Progress {
    let Hands {
        meter,
        outbox,
        tally,
        neighbours,
    } = hands;
    let (layout, place) = (&context.layout, position.key());
    let (key, stage) = (layout.key(place), layout.stage(place));
    context.rules.children(key, neighbours, meter)?;
    tally.figures.open += 1;
    match neighbours.is_empty() {
        true => tally.over.offer(key),
        false => tally.open.offer(key),
    }
    keep_distinct(neighbours);
    let (mut best, mut open) = (None, 0);
    for index in 0..neighbours.len() {
        let child = neighbours[index];
        Shard::<K>::report(&child, layout, outbox, context.route)?;
        if let Some(score) = child.ending {
            tally.figures.stake = tally.figures.stake.max(score.get().unsigned_abs());
            best = best.max(Some(Value::new(score, 0).before_move(child.keeps_turn)));
        } else {
            tally.figures.leap = tally.figures.leap.max(child.stage.saturating_sub(stage));
            neighbours[open] = child;
            open += 1;
        }
    }
    neighbours.truncate(open);
    match layout.is_staged {
        true => Ok(()),
        false => link(place, best, context, hands),
    }
}
