//! Sorted records, of which a change touches only the pages that it concerns.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::record::{Key, Record, records};
use super::{Blob, Buffer, Ledger, MOST_BLOB_BYTES, Need, Spool};
use crate::error::Result;
use crate::limits::Budget;

const LEAST_PAGE_BYTES: usize = 8 << 10;
/// Pages grow with their number, so that both stay near the square root of the whole.
const BYTES_PER_OTHER_PAGE: usize = 512;

/// One thread's room for a page from disk, and for one in the making.
pub(crate) struct PageBuffers {
    old: Buffer,
    new: Buffer,
}

impl PageBuffers {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            old: Buffer::new(budget),
            new: Buffer::new(budget),
        }
    }
}

#[derive(Default)]
struct Page<K> {
    /// No key here is lower, and none in an earlier page is higher.
    first: K,
    /// A number by which the owner finds the pages that need it, without reading the others.
    mark: i64,
    blob: Blob,
}

/// Records with data `D`, in the order of their keys. Every batch of changes is sorted too.
pub(crate) struct Pages<K, D> {
    pages: Vec<Page<K>>,
    bytes: u64,
    data: std::marker::PhantomData<D>,
}

impl<K, D> Default for Pages<K, D> {
    fn default() -> Self {
        Self {
            pages: Vec::new(),
            bytes: 0,
            data: std::marker::PhantomData,
        }
    }
}

impl<K: Key, D: Pod> Pages<K, D> {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn highest_mark(&self) -> Option<i64> {
        self.pages.iter().map(|page| page.mark).max()
    }

    pub(crate) fn last_mark(&self) -> Option<i64> {
        self.pages.last().map(|page| page.mark)
    }

    /// The first page from `start` on whose mark is at least `least`.
    pub(crate) fn next_marked(&self, least: i64, start: usize) -> Option<usize> {
        (start..self.pages.len()).find(|&index| self.pages[index].mark >= least)
    }

    /// Adds a batch of records as they are. The pages that change get the highest mark.
    pub(crate) fn insert(
        &mut self,
        batch: &[Record<K, D>],
        buffers: &mut PageBuffers,
        spool: &Spool,
    ) -> Result<()> {
        self.merge(
            batch,
            buffers,
            spool,
            |_| i64::MAX,
            |mut old, added, new| {
                let mut len = 0;
                for (count, record) in added.iter().enumerate() {
                    if old.is_empty() {
                        return Ok(len + copy(&added[count..], &mut new[len..]));
                    }
                    len += copy(skip_below(&mut old, record.key()), &mut new[len..]);
                    new[len] = *record;
                    len += 1;
                }
                Ok(len + copy(old, &mut new[len..]))
            },
        )
    }

    /// Has `merge` make a new page of each old one and its share of the batch. It has room for
    /// both, and returns how much of that it used.
    pub(crate) fn merge<M: Pod>(
        &mut self,
        mut batch: &[Record<K, M>],
        buffers: &mut PageBuffers,
        spool: &Spool,
        mark: impl Fn(&[Record<K, D>]) -> i64,
        mut merge: impl FnMut(&[Record<K, D>], &[Record<K, M>], &mut [Record<K, D>]) -> Result<usize>,
    ) -> Result<()> {
        let size = size_of::<Record<K, D>>();
        while !batch.is_empty() {
            let (index, share) = self.share_of(batch);
            let share = &share[..share.len().min(MOST_BLOB_BYTES / size)];
            batch = &batch[share.len()..];
            let replaced = index..self.pages.len().min(index + 1);
            let old = match self.pages.get(index) {
                Some(page) => spool.read(&page.blob, &mut buffers.old)?,
                None => &[],
            };
            let new = cast_slice_mut(buffers.new.first(old.len() + share.len() * size)?);
            let len = merge(records(old), share, new)?;
            self.bytes += (len * size - old.len()) as u64;
            if let Some(page) = self.pages.get_mut(index) {
                spool.discard(std::mem::take(&mut page.blob));
            }
            let most =
                (self.pages.len() * BYTES_PER_OTHER_PAGE).clamp(LEAST_PAGE_BYTES, MOST_BLOB_BYTES);
            let most = most.max(share.len() * size) / size;
            let pages = new[..len]
                .chunks(len.div_ceil(len.div_ceil(most)))
                .map(|page| {
                    Ok(Page {
                        first: page[0].key(),
                        mark: mark(page),
                        blob: spool.put(cast_slice(page), Need::Soon)?,
                    })
                });
            self.pages
                .splice(replaced, pages.collect::<Result<Vec<_>>>()?);
        }
        Ok(())
    }

    /// Shows `visit` the share of the batch that belongs in each page, with that page.
    pub(crate) fn look_up<M: Pod>(
        &self,
        mut batch: &[Record<K, M>],
        buffers: &mut PageBuffers,
        spool: &Spool,
        mut visit: impl FnMut(&[Record<K, D>], &[Record<K, M>]) -> Result<()>,
    ) -> Result<()> {
        while !batch.is_empty() {
            let (index, share) = self.share_of(batch);
            batch = &batch[share.len()..];
            let page = self
                .pages
                .get(index)
                .map(|page| spool.read(&page.blob, &mut buffers.old));
            visit(records(page.transpose()?.unwrap_or_default()), share)?;
        }
        Ok(())
    }

    /// [`edit`](Self::edit)s every page that may hold a key of the batch, with its share of that.
    pub(crate) fn edit_for<M: Pod>(
        &mut self,
        mut batch: &[Record<K, M>],
        buffers: &mut PageBuffers,
        spool: &Spool,
        mut change: impl FnMut(&mut [Record<K, D>], &[Record<K, M>]) -> Result<(usize, i64)>,
    ) -> Result<()> {
        // Equal keys may fill several pages, so the first key of one concerns the one before too.
        let mut index = 0;
        while let Some(least) = batch.first().map(Record::key)
            && index < self.pages.len()
        {
            index += self.pages[index + 1..].partition_point(|page| page.first < least);
            let next = self.pages.get(index + 1).map(|page| page.first);
            let up_to = |is_within: fn(&K, &K) -> bool| {
                batch.partition_point(|record| {
                    next.is_none_or(|next| is_within(&record.key(), &next))
                })
            };
            let (share, rest) = (&batch[..up_to(K::le)], &batch[up_to(K::lt)..]);
            index = self.edit(index, buffers, spool, |page| change(page, share))?;
            batch = rest;
        }
        Ok(())
    }

    /// Lets `change` rewrite a page. It returns how many of the first records stay, and their mark.
    /// Returns the index that the next page has now, as a page that is emptied goes.
    pub(crate) fn edit(
        &mut self,
        index: usize,
        buffers: &mut PageBuffers,
        spool: &Spool,
        mut change: impl FnMut(&mut [Record<K, D>]) -> Result<(usize, i64)>,
    ) -> Result<usize> {
        let page = &mut self.pages[index];
        self.bytes -= u64::from(page.blob.len);
        let blob = spool.edit(
            std::mem::take(&mut page.blob),
            &mut buffers.old,
            &mut |bytes| {
                let kept;
                (kept, page.mark) = change(cast_slice_mut(bytes))?;
                Ok(kept * size_of::<Record<K, D>>())
            },
        )?;
        let Some(blob) = blob else {
            self.pages.remove(index);
            return Ok(index);
        };
        (self.bytes, page.blob) = (self.bytes + u64::from(blob.len), blob);
        Ok(index + 1)
    }

    /// Drops the last pages, for as long as their first key is `unwanted`.
    pub(crate) fn drop_while(&mut self, unwanted: impl Fn(K) -> bool, spool: &Spool) {
        while let Some(page) = self.pages.pop_if(|page| unwanted(page.first)) {
            self.bytes -= u64::from(page.blob.len);
            spool.discard(page.blob);
        }
    }

    /// The page that the batch begins in, and the records that belong there.
    fn share_of<'a, M: Pod>(&self, batch: &'a [Record<K, M>]) -> (usize, &'a [Record<K, M>]) {
        let next = (self
            .pages
            .partition_point(|page| page.first <= batch[0].key()))
        .max(1);
        let len = self.pages.get(next).map_or(batch.len(), |page| {
            batch.partition_point(|record| record.key() < page.first)
        });
        (next - 1, &batch[..len])
    }

    pub(crate) fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        ledger.number(&mut self.bytes)?;
        ledger.list(&mut self.pages, |ledger, page| {
            ledger.number(&mut page.first)?;
            ledger.number(&mut page.mark)?;
            ledger.blob(&mut page.blob)
        })
    }
}

/// Takes off the first records, whose keys are below `key`, and returns them.
#[inline(always)]
pub(crate) fn skip_below<'a, K: Key, D: Pod>(
    records: &mut &'a [Record<K, D>],
    key: K,
) -> &'a [Record<K, D>] {
    let count = records.iter().position(|record| record.key() >= key);
    let skipped;
    (skipped, *records) = records.split_at(count.unwrap_or(records.len()));
    skipped
}

#[inline(always)]
fn copy<T: Copy>(from: &[T], to: &mut [T]) -> usize {
    to[..from.len()].copy_from_slice(from);
    from.len()
}
