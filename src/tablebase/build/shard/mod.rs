//! The positions that one shard owns, and its part in each phase.

mod compress;
mod discover;
mod key_set;
mod link;
mod spread;

use bytemuck::{Pod, cast_slice};

use super::lot::WORD_BITS;
use super::post::{self, CHANNELS, Channel, Origin, Prospect, Rank};
use super::round::{Holdings, Phase, Round};
use super::stop::Flow;
use super::worker::{Context, Hands, POSITIONS_PER_LOOK, Worker};
use crate::error::Result;
use crate::tablebase::spool::{
    Inbox, Key, Ledger, Need, PageBuffers, Pages, Queue, Record, Spool, records,
};
use crate::value::Outcome;
pub(super) use compress::Output;
pub(super) use discover::report;
use key_set::KeySet;

const OUTCOMES: [Outcome; 3] = [Outcome::Loss, Outcome::Draw, Outcome::Win];
/// Looking through a page costs about so many times less than handling messages of its size.
const PAGE_DISCOUNT: u64 = 16;

#[derive(Default)]
pub(super) struct Shard<K> {
    inboxes: Inboxes,
    /// Positions whose neighbours are to be told: places, and while values spread their ranks too.
    agenda: Inbox,
    /// The positions with no ending whose stage is not yet begun.
    seen: KeySet<K>,
    /// The final ones, by outcome.
    ended: [KeySet<K>; 3],
    /// The positions of this stage that have no value yet. A page's mark is its best win.
    open: Pages<K, Prospect>,
    /// The moves into those, unless the game can take moves back.
    moves: Pages<K, Origin<K>>,
    /// The values of later stages.
    solved: Pages<K, Rank>,
    pub(super) output: Output,
}

#[derive(Default)]
struct Inboxes([Inbox; CHANNELS]);

impl Inboxes {
    fn bytes<D>(&self, channel: Channel<D>) -> u64 {
        self.0[channel.number].bytes()
    }

    /// Hands the messages of a channel to `take`, in sorted batches.
    fn drain<K: Key, D: Pod>(
        &mut self,
        channel: Channel<D>,
        context: &Context<'_>,
        worker: &mut Worker,
        mut take: impl FnMut(&[Record<K, D>], &mut PageBuffers, &mut Hands) -> Result<()>,
    ) -> Flow {
        let inbox = &mut self.0[channel.number];
        // Keys alone go into sets, which need not have them in order within a word.
        let lowest_bit = if size_of::<D>() == 0 { WORD_BITS } else { 0 };
        while !inbox.is_empty() {
            context.may_go_on(&mut worker.hands.meter)?;
            let batch = inbox.next_batch(lowest_bit, &mut worker.sorter, context.route.spool)?;
            take(batch, &mut worker.pages, &mut worker.hands)?;
        }
        Ok(())
    }
}

impl<K: Key> Shard<K> {
    pub(super) fn receive(&mut self, channel: usize, messages: Queue, spool: &Spool) -> Result<()> {
        (self.inboxes.0[channel].queue).append(messages, post::need_of(channel), spool)
    }

    /// About how many bytes of messages its work in this round is worth; 0 if it has none.
    pub(super) fn workload(&self, round: Round) -> u64 {
        let (inboxes, stage) = (&self.inboxes, round.stage);
        let sweep = |is_due: bool, bytes: u64| u64::from(is_due) * bytes.div_ceil(PAGE_DISCOUNT);
        self.agenda.bytes()
            + match round.phase {
                Phase::Discover => inboxes.bytes(post::FOUND),
                Phase::ListMoves => sweep(self.seen.last_stage() == Some(stage), self.seen.bytes()),
                Phase::Spread => {
                    let is_due = self.open.highest_mark() >= Some(round.horizon);
                    inboxes.bytes(post::NEWS) + sweep(is_due, self.open.bytes())
                }
                Phase::Answer => {
                    let all = inboxes.0.iter().map(Inbox::bytes).sum::<u64>();
                    all - inboxes.bytes(post::ENTRIES)
                }
                Phase::Close => self.open.bytes() + self.moves.bytes(),
                Phase::Count | Phase::Compress => {
                    1 + inboxes.0.iter().map(Inbox::bytes).sum::<u64>()
                }
                Phase::Write => 0,
            }
    }

    /// Does what is left of its work in this round.
    pub(super) fn work(&mut self, context: &Context<'_>, worker: &mut Worker) -> Flow {
        match context.round.phase {
            Phase::Discover => self.discover(context, worker),
            Phase::Count => self.count(context, worker),
            Phase::ListMoves => self.list_moves(context, worker),
            Phase::Answer => self.answer(context, worker),
            Phase::Spread => self.spread(context, worker),
            Phase::Close => self.close(context, worker),
            Phase::Compress => self.compress(context, worker),
            Phase::Write => Ok(()),
        }
    }

    pub(super) fn holdings(&self) -> Holdings {
        Holdings {
            has_mail: self.inboxes.bytes(post::FOUND) + self.inboxes.bytes(post::NEWS) > 0,
            best_win: self.open.highest_mark().filter(|&mark| mark > 0),
            stage: self.seen.last_stage(),
        }
    }

    /// Hands each position of the agenda to `expand`, which asks the rules before it sends anything.
    fn work_off<D: Pod>(
        &mut self,
        context: &Context<'_>,
        worker: &mut Worker,
        expand: impl Fn(Record<K, D>, &Context<'_>, &mut Hands) -> Flow,
    ) -> Flow {
        let (agenda, spool, hands) = (
            &mut self.agenda.queue,
            context.route.spool,
            &mut worker.hands,
        );
        while !agenda.is_empty() {
            let chunk = records::<K, D>(agenda.pop(&mut worker.chunk, spool)?);
            for (index, &position) in chunk.iter().enumerate() {
                hands.neighbours.clear();
                let may_go_on = match index % POSITIONS_PER_LOOK == POSITIONS_PER_LOOK - 1 {
                    true => context.may_go_on(&mut hands.meter),
                    false => hands.meter.tick().map_err(Into::into),
                };
                if let Err(stop) = may_go_on.and_then(|()| expand(position, context, hands)) {
                    agenda.push(cast_slice(&chunk[index..]), Need::Soon, spool)?;
                    return Err(stop);
                }
            }
        }
        Ok(())
    }

    pub(super) fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        for inbox in self.inboxes.0.iter_mut().chain([&mut self.agenda]) {
            inbox.enter(ledger)?;
        }
        for set in self.ended.iter_mut().chain([&mut self.seen]) {
            set.enter(ledger)?;
        }
        self.open.enter(ledger)?;
        self.moves.enter(ledger)?;
        self.solved.enter(ledger)?;
        self.output.enter(ledger)
    }
}
