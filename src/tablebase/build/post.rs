//! The messages between shards, and their way from a thread to an inbox.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use bytemuck::{Pod, Zeroable, bytes_of};

use super::lot::SHARDS;
use super::seat::{Carrier, Letter};
use crate::error::Result;
use crate::limits::Budget;
use crate::store::List;
use crate::tablebase::spool::{Key, Ledger, Need, Queue, Record, Spool};
use crate::value::{Outcome, Value};

pub(super) const CHANNELS: usize = 10;
/// Not a power of two, or all pigeonholes would compete for the same lines of the cache.
const PIGEONHOLE_BYTES: usize = 2048 + 64;

/// One kind of message: a position's place, and data `D`.
#[derive(Clone, Copy)]
pub(super) struct Channel<D> {
    pub(super) number: usize,
    data: PhantomData<D>,
}

/// The [`rank`](Value::rank) of a value.
pub(super) type Rank = i64;

/// Below the worth of any move.
pub(super) const NO_MOVE: Rank = Rank::MIN;

/// What is known of a position whose value is still open.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Prospect {
    /// The worth of its best move so far.
    pub(super) best: Rank,
    /// The moves whose worth has not arrived.
    pub(super) unheard: u32,
}

/// Where a move is made.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Origin<K> {
    place: K,
    shard_and_turn: u8,
}

impl<K: Key> Origin<K> {
    #[inline(always)]
    pub(super) fn new(place: K, shard: usize, keeps_turn: bool) -> Self {
        let shard_and_turn = (shard as u8) << 1 | u8::from(keeps_turn);
        Self {
            place,
            shard_and_turn,
        }
    }

    #[inline(always)]
    pub(super) fn place(self) -> K {
        self.place
    }

    #[inline(always)]
    pub(super) fn shard(self) -> usize {
        usize::from(self.shard_and_turn >> 1) % SHARDS
    }

    #[inline(always)]
    pub(super) fn keeps_turn(self) -> bool {
        self.shard_and_turn & 1 == 1
    }
}

impl<D> Channel<D> {
    const fn new(number: usize) -> Self {
        let data = PhantomData;
        Self { number, data }
    }
}

/// This position can be reached, and play goes on.
pub(super) const FOUND: Channel<()> = Channel::new(0);
/// A move of this position is worth so much.
pub(super) const NEWS: Channel<Rank> = Channel::new(1);
/// This position is to be solved.
pub(super) const SEEDS: Channel<Prospect> = Channel::new(2);
/// This position has this value, which earlier stages will ask for.
pub(super) const SOLVED: Channel<Rank> = Channel::new(3);
/// The table's entry for this key, sent to the shard that compresses its range.
pub(super) const ENTRIES: Channel<Rank> = Channel::new(4);

/// This position can be reached, and is over with this outcome.
pub(super) const fn ended(outcome: Outcome) -> Channel<()> {
    Channel::new(5 + outcome as usize)
}

/// A move from an earlier stage leads here: tell its origin what it is worth.
pub(super) const fn questions<K>() -> Channel<Origin<K>> {
    Channel::new(8)
}

/// A move within the stage leads here: tell its origin once the value is known.
pub(super) const fn moves<K>() -> Channel<Origin<K>> {
    Channel::new(9)
}

/// The size of a channel's messages, if there is such a channel.
fn message_bytes<K: Key>(channel: usize) -> Option<usize> {
    fn sized<K: Key, D>(channel: Channel<D>) -> (usize, usize) {
        (channel.number, size_of::<Record<K, D>>())
    }
    let all: [_; CHANNELS] = [
        sized::<K, _>(FOUND),
        sized::<K, _>(NEWS),
        sized::<K, _>(SEEDS),
        sized::<K, _>(SOLVED),
        sized::<K, _>(ENTRIES),
        sized::<K, _>(ended(Outcome::Loss)),
        sized::<K, _>(ended(Outcome::Draw)),
        sized::<K, _>(ended(Outcome::Win)),
        sized::<K, _>(questions::<K>()),
        sized::<K, _>(moves::<K>()),
    ];
    (all.into_iter()).find_map(|(number, bytes)| (number == channel).then_some(bytes))
}

pub(super) fn need_of(channel: usize) -> Need {
    match channel == ENTRIES.number {
        true => Need::Later,
        false => Need::Soon,
    }
}

/// What a move into a position of this value is worth.
#[inline(always)]
pub(super) fn worth(after: Rank, keeps_turn: bool) -> Rank {
    Value::from_rank(after).before_move(keeps_turn).rank()
}

/// The messages that were sent in this round, by shard and channel.
pub(super) struct Post<'a> {
    carrier: &'a dyn Carrier,
    boxes: Vec<Mutex<[Queue; CHANNELS]>>,
    /// A bit for each shard that may have any.
    addressed: AtomicU64,
}

impl<'a> Post<'a> {
    pub(super) fn new(carrier: &'a dyn Carrier) -> Self {
        Self {
            carrier,
            boxes: (0..SHARDS).map(|_| Mutex::default()).collect(),
            addressed: AtomicU64::new(u64::MAX),
        }
    }

    fn send(&self, letter: Letter<'_>, spool: &Spool) -> Result<()> {
        let seat = self.carrier.seat();
        match seat.owner_of(letter.shard) {
            owner if owner == seat.process => self.keep(letter, spool),
            owner => self.carrier.send(owner, letter),
        }
    }

    /// Takes a letter from another process, unless it makes no sense.
    pub(super) fn take<K: Key>(&self, letter: Letter<'_>, spool: &Spool) -> Result<bool> {
        let is_sound = self.carrier.seat().owns(letter.shard)
            && message_bytes::<K>(letter.channel)
                .is_some_and(|bytes| letter.bytes.len().is_multiple_of(bytes));
        if is_sound {
            self.keep(letter, spool)?;
        }
        Ok(is_sound)
    }

    fn keep(&self, letter: Letter<'_>, spool: &Spool) -> Result<()> {
        (self.addressed).fetch_or(1 << letter.shard, Ordering::Relaxed);
        let mut queues = self.boxes[letter.shard]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        queues[letter.channel].push(letter.bytes, need_of(letter.channel), spool)
    }

    /// Hands over all messages, with their shard and channel.
    pub(super) fn deliver(
        &mut self,
        mut to: impl FnMut(usize, usize, Queue) -> Result<()>,
    ) -> Result<()> {
        let addressed = std::mem::take(self.addressed.get_mut());
        for shard in (0..SHARDS).filter(|shard| addressed >> shard & 1 == 1) {
            let queues = self.boxes[shard]
                .get_mut()
                .unwrap_or_else(PoisonError::into_inner);
            for (channel, queue) in queues.iter_mut().enumerate() {
                if !queue.is_empty() {
                    to(shard, channel, std::mem::take(queue))?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        let boxes = self.boxes.iter_mut().map(Mutex::get_mut);
        (boxes.flat_map(|queues| queues.unwrap_or_else(PoisonError::into_inner)))
            .try_for_each(|queue| queue.enter(ledger))
    }
}

/// A thread's pigeonholes, one for each shard and channel, so that it seldom takes a lock.
pub(super) struct Outbox {
    holes: List<[u8; PIGEONHOLE_BYTES]>,
    filled: [[u16; SHARDS]; CHANNELS],
}

/// Where full pigeonholes go.
#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    pub(super) post: &'a Post<'a>,
    pub(super) spool: &'a Spool,
}

impl Outbox {
    pub(super) const BYTES: usize = CHANNELS * SHARDS * PIGEONHOLE_BYTES;

    pub(super) fn new(budget: &Budget) -> Result<Self> {
        let mut holes = List::with_capacity(CHANNELS * SHARDS, budget)?;
        holes.extend_exact(std::iter::repeat_n(
            [0; PIGEONHOLE_BYTES],
            CHANNELS * SHARDS,
        ))?;
        let filled = [[0; SHARDS]; CHANNELS];
        Ok(Self { holes, filled })
    }

    #[inline(always)]
    pub(super) fn send<K: Key, D: Pod>(
        &mut self,
        shard: usize,
        channel: Channel<D>,
        message: Record<K, D>,
        route: Route<'_>,
    ) -> Result<()> {
        let (size, filled) = (
            size_of_val(&message),
            &mut self.filled[channel.number][shard],
        );
        let (start, end) = (usize::from(*filled), usize::from(*filled) + size);
        self.holes[channel.number * SHARDS + shard][start..end].copy_from_slice(bytes_of(&message));
        *filled = end as u16;
        match end + size > PIGEONHOLE_BYTES {
            true => self.empty(shard, channel.number, route),
            false => Ok(()),
        }
    }

    pub(super) fn flush(&mut self, route: Route<'_>) -> Result<()> {
        for channel in 0..CHANNELS {
            if self.filled[channel] != [0; SHARDS] {
                for shard in 0..SHARDS {
                    if self.filled[channel][shard] > 0 {
                        self.empty(shard, channel, route)?;
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn empty(&mut self, shard: usize, channel: usize, route: Route<'_>) -> Result<()> {
        let len = std::mem::take(&mut self.filled[channel][shard]).into();
        let bytes = &self.holes[channel * SHARDS + shard][..len];
        let letter = Letter {
            shard,
            channel,
            bytes,
        };
        route.post.send(letter, route.spool)
    }
}
