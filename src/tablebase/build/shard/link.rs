//! Setting up a stage: its positions, the moves between them, and the worth of those that leave it.

use super::Shard;
use super::key_set::members;
use super::spread::tell;

use crate::tablebase::build::post::{self, NO_MOVE, Origin, Prospect, Rank};
use crate::tablebase::build::stop::Flow;
use crate::tablebase::build::worker::{Context, Hands, Worker, keep_distinct};
use crate::tablebase::spool::{Appender, Key, Record, skip_below};
use crate::value::Value;

impl<K: Key> Shard<K> {
    pub(super) fn list_moves(&mut self, context: &Context<'_>, worker: &mut Worker) -> Flow {
        let spool = context.route.spool;
        loop {
            self.work_off(context, worker, relist)?;
            if self.seen.last_stage() != Some(context.round.stage) {
                return Ok(());
            }
            let mut agenda = Appender::new(&mut self.agenda.queue, spool);
            self.seen
                .take_last(&context.layout, &mut worker.pages, spool, |word| {
                    members(word).try_for_each(|place| agenda.push(place))
                })?;
            agenda.finish()?;
        }
    }

    pub(super) fn answer(&mut self, context: &Context<'_>, worker: &mut Worker) -> Flow {
        let (layout, spool) = (&context.layout, context.route.spool);
        let farthest = context.round.stage.saturating_add(context.figures.leap);
        self.solved
            .drop_while(|place| layout.stage(place) > farthest, spool);
        self.inboxes
            .drain(post::SOLVED, context, worker, |batch, buffers, _| {
                self.solved.insert(batch, buffers, spool)
            })?;
        self.inboxes.drain(
            post::questions::<K>(),
            context,
            worker,
            |batch, buffers, hands| {
                self.solved
                    .look_up(batch, buffers, spool, |mut page, questions| {
                        for question in questions {
                            let origin = question.data;
                            skip_below(&mut page, question.key());
                            let Some(answer) = page.first().filter(|it| it.key() == question.key())
                            else {
                                return Err(context.rules.changed(layout.key(origin.place())));
                            };
                            tell(origin, answer.data, context, hands)?;
                        }
                        Ok(())
                    })
            },
        )?;
        self.inboxes
            .drain(post::SEEDS, context, worker, |batch, buffers, _| {
                self.open.insert(batch, buffers, spool)
            })?;
        self.inboxes
            .drain(post::moves::<K>(), context, worker, |batch, buffers, _| {
                self.moves.insert(batch, buffers, spool)
            })
    }
}

/// Moves are made a second time, since keeping those of all stages would take too much disk.
#[inline]
fn relist<K: Key>(position: Record<K, ()>, context: &Context<'_>, hands: &mut Hands) -> Flow {
    let Hands {
        meter, neighbours, ..
    } = hands;
    let key = context.layout.key(position.key);
    let best = context
        .rules
        .open_children(key, context.unbeatable, neighbours, meter)?;
    link(
        position.key,
        best.map_or(NO_MOVE, Value::rank),
        context,
        hands,
    )
}

/// Opens a position whose open children are at hand. Its `best` other move ends the game.
#[inline]
pub(super) fn link<K: Key>(place: K, best: Rank, context: &Context<'_>, hands: &mut Hands) -> Flow {
    let Hands {
        shard,
        outbox,
        tally,
        neighbours,
        ..
    } = hands;
    let (layout, route) = (&context.layout, context.route);
    if layout.takes_back {
        keep_distinct(neighbours);
    }
    let mut inner_moves = neighbours.len();
    if layout.is_staged || !layout.takes_back {
        for child in &*neighbours {
            let is_inner = !layout.is_staged || child.stage == context.round.stage;
            inner_moves -= usize::from(!is_inner);
            if is_inner && layout.takes_back {
                continue;
            }
            let Some(target) = layout.place::<K>(child) else {
                return Err(context.rules.changed(layout.key(place)).into());
            };
            let channel = if is_inner {
                post::moves()
            } else {
                post::questions()
            };
            let origin = Origin::new(place, *shard, child.keeps_turn);
            outbox.send(
                child.lot.shard(),
                channel,
                Record::new(target, origin),
                route,
            )?;
        }
    }
    tally.figures.inner_moves += inner_moves as u64;
    let is_stuck = best == NO_MOVE && neighbours.is_empty();
    let prospect = Prospect {
        best: if is_stuck {
            Value::loss_in(0).rank()
        } else {
            best
        },
        unheard: neighbours.len() as u32,
    };
    Ok(outbox.send(*shard, post::SEEDS, Record::new(place, prospect), route)?)
}
