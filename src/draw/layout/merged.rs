//! The layout of a graph, after Sugiyama: each row is sorted by where its slots' neighbours stand,
//! to avoid crossings, and then each slot is drawn towards them, to straighten the branches.

use super::slot::{Route, SPACING, Slot};
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

const SORTING_ROUNDS: usize = 4;
const STRAIGHTENING_ROUNDS: usize = 24;

/// The centre of each slot.
pub(super) fn centres(
    slots: &[Slot],
    routes: &[Route],
    meter: &mut Meter,
) -> Result<List<f64>, Limit> {
    let row_count = slots.iter().map(|slot| slot.row + 1).max().unwrap_or(0);
    let members = || {
        slots
            .iter()
            .enumerate()
            .map(|(index, slot)| (slot.row, index))
    };
    let links = || (routes.iter().flat_map(Route::links)).map(|link| (slots[link[1]].row, link));
    let mut rows = by_row(members, row_count, meter)?;
    let mut graph = Graph {
        slots,
        links: by_row(links, row_count + 1, meter)?,
        centres: List::filled(0.0, slots.len(), meter)?,
        pulls: List::filled(Pull::default(), slots.len(), meter)?,
        blocks: List::new(meter.budget()),
    };

    let (onwards, back) = (0..row_count, (0..row_count).rev());
    let sweep = onwards
        .map(|row| (row, Side::Before))
        .chain(back.map(|row| (row, Side::After)));
    for (row, side) in sweep
        .clone()
        .cycle()
        .take((2 * SORTING_ROUNDS + 1) * row_count)
    {
        meter.advance(rows[row].len() as u64)?;
        graph.pull(row, &rows[row], &[side]);
        rows[row].sort_by(|&a, &b| graph.wish(a).total_cmp(&graph.wish(b)));
        graph.settle(&rows[row])?;
    }
    for (row, _) in sweep.cycle().take(2 * STRAIGHTENING_ROUNDS * row_count) {
        meter.advance(rows[row].len() as u64)?;
        graph.pull(row, &rows[row], &[Side::Before, Side::After]);
        graph.settle(&rows[row])?;
    }
    Ok(graph.centres)
}

/// The items of each row, with no room to spare.
fn by_row<T, I: Iterator<Item = (usize, T)>>(
    items: impl Fn() -> I,
    row_count: usize,
    meter: &mut Meter,
) -> Result<List<List<T>>, Limit> {
    let mut lengths = List::filled(0, row_count, meter)?;
    items().for_each(|(row, _)| lengths[row] += 1);
    let mut rows = List::with_capacity(row_count, meter.budget())?;
    for &length in &lengths {
        rows.push(List::with_capacity(length, meter.budget())?)?;
    }
    for (row, item) in items() {
        meter.tick()?;
        rows[row].push(item)?;
    }
    Ok(rows)
}

#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

/// The sum of some neighbours' centres, and their number.
#[derive(Clone, Copy, Default)]
struct Pull {
    sum: f64,
    count: f64,
}

impl Pull {
    fn mean(self) -> f64 {
        self.sum / self.count
    }
}

struct Graph<'a> {
    slots: &'a [Slot],
    /// For each row, the pieces of branches that come from the row before it.
    links: List<List<[usize; 2]>>,
    centres: List<f64>,
    pulls: List<Pull>,
    /// Those of the row that is being settled.
    blocks: List<Pull>,
}

impl Graph<'_> {
    fn pull(&mut self, row: usize, members: &[usize], sides: &[Side]) {
        for &slot in members {
            self.pulls[slot] = Pull::default();
        }
        for side in sides {
            let (links, own_end) = match side {
                Side::Before => (&self.links[row], 1),
                Side::After => (&self.links[row + 1], 0),
            };
            for link in links {
                let pull = &mut self.pulls[link[own_end]];
                pull.sum += self.centres[link[1 - own_end]];
                pull.count += 1.0;
            }
        }
    }

    /// Where a slot would like to stand.
    fn wish(&self, slot: usize) -> f64 {
        match self.pulls[slot] {
            Pull { count: 0.0, .. } => self.centres[slot],
            pull => pull.mean(),
        }
    }

    /// Moves a row's slots as near to their wishes as their order allows, by least squares: slots
    /// that would collide form a block, which stands at the mean of their wishes.
    fn settle(&mut self, members: &[usize]) -> Result<(), Limit> {
        self.blocks.clear();
        let mut packed_width = 0.0;
        for &slot in members {
            let width = self.slots[slot].size.width as f64;
            let packed_centre = packed_width + width / 2.0;
            packed_width += width + SPACING;
            let mut block = Pull {
                sum: self.wish(slot) - packed_centre,
                count: 1.0,
            };
            self.centres[slot] = packed_centre;
            while let Some(&left) = self.blocks.last().filter(|left| left.mean() > block.mean()) {
                self.blocks.pop();
                block.sum += left.sum;
                block.count += left.count;
            }
            self.blocks.push(block)?;
        }
        let shifts = (self.blocks.iter())
            .flat_map(|block| std::iter::repeat_n(block.mean(), block.count as usize));
        for (&slot, shift) in members.iter().zip(shifts) {
            self.centres[slot] += shift;
        }
        Ok(())
    }
}
