//! A set of places, as one word of bits for each run of 64 that has any.

use crate::error::Result;
use crate::tablebase::build::layout::Layout;
use crate::tablebase::build::lot::WORD_BITS;
use crate::tablebase::spool::{Key, Ledger, PageBuffers, Pages, Record, Spool};

/// The least place of its run, and a bit for each member.
pub(super) type Word<K> = Record<K, u64>;

/// A page's mark is its last stage.
#[derive(Default)]
pub(super) struct KeySet<K>(Pages<K, u64>);

impl<K: Key> KeySet<K> {
    pub(super) fn bytes(&self) -> u64 {
        self.0.bytes()
    }

    pub(super) fn last_stage(&self) -> Option<u32> {
        self.0.last_mark().map(|mark| mark as u32)
    }

    /// Adds places that are sorted by their words, and shows `on_new` those that it did not have.
    pub(super) fn insert(
        &mut self,
        places: &[Record<K, ()>],
        layout: &Layout,
        buffers: &mut PageBuffers,
        spool: &Spool,
        mut on_new: impl FnMut(Word<K>) -> Result<()>,
    ) -> Result<()> {
        let mark = |page: &[Word<K>]| mark(page, layout);
        self.0
            .merge(places, buffers, spool, mark, |old, mut places, new| {
                let (mut read, mut len) = (0, 0);
                while let Some(word) = take_word(&mut places) {
                    while let Some(&lower) = old.get(read).filter(|it| it.key() < word.key()) {
                        new[len] = lower;
                        (read, len) = (read + 1, len + 1);
                    }
                    let known = old
                        .get(read)
                        .filter(|it| it.key() == word.key())
                        .map_or(0, |it| it.data);
                    new[len] = Word::new(word.key, known | word.data);
                    (read, len) = (read + usize::from(known != 0), len + 1);
                    if word.data & !known != 0 {
                        on_new(Word::new(word.key, word.data & !known))?;
                    }
                }
                let rest = &old[read..];
                new[len..][..rest.len()].copy_from_slice(rest);
                Ok(len + rest.len())
            })
    }

    /// Takes the words of the last stage out of the first page that has any.
    pub(super) fn take_last(
        &mut self,
        layout: &Layout,
        buffers: &mut PageBuffers,
        spool: &Spool,
        mut take: impl FnMut(Word<K>) -> Result<()>,
    ) -> Result<()> {
        let stage = self.0.last_mark().unwrap_or(0);
        let Some(index) = self.0.next_marked(stage, 0) else {
            return Ok(());
        };
        self.0.edit(index, buffers, spool, |page| {
            let kept = page.partition_point(|word| i64::from(layout.stage(word.key)) < stage);
            page[kept..].iter().copied().try_for_each(&mut take)?;
            Ok((kept, mark(&page[..kept], layout)))
        })?;
        Ok(())
    }

    pub(super) fn clear(&mut self, spool: &Spool) {
        self.0.drop_while(|_| true, spool);
    }

    pub(super) fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        self.0.enter(ledger)
    }
}

fn mark<K: Key>(page: &[Word<K>], layout: &Layout) -> i64 {
    page.last().map_or(0, |word| layout.stage(word.key).into())
}

/// Takes the places of the first word off the front.
#[inline(always)]
fn take_word<K: Key>(places: &mut &[Record<K, ()>]) -> Option<Word<K>> {
    let run = places.first()?.key().into() >> WORD_BITS;
    let mut bits = 0;
    while let Some((place, rest)) = places.split_first()
        && place.key().into() >> WORD_BITS == run
    {
        bits |= 1 << (place.key().bits_from(0) % 64);
        *places = rest;
    }
    Some(Word::new(K::narrow(run << WORD_BITS), bits))
}

#[inline(always)]
pub(super) fn members<K: Key>(word: Word<K>) -> impl Iterator<Item = K> {
    let mut bits = word.data;
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(word.key.under(lowest, 0))
    })
}
