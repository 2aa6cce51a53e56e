//! What a checkpoint keeps of the search: its table, and what it has learned about the order of moves.

use super::order::{MoveOrder, Race};
use super::track::Track;
use crate::error::{Error, Limit, Result};
use crate::limits::{Budget, Meter};
use crate::solve::checkpoint::{Extent, Kind, Reader, Writer, field};
use crate::solve::table::{Shelved, Table};
use crate::store::List;

const IGNORES_POINTS: u8 = 1;
const IS_WIDE: u8 = 2;

/// The costliest facts are one for so many nodes of this run, or of all runs if that gives more.
/// So a young run saves little and often, and gets on even if every run is killed early.
const OWN_NODES_PER_FACT: u64 = 32;
const NODES_PER_FACT: u64 = 256;
const FEW_FACTS: u64 = 1 << 16;

/// The numbers of the order begin with this one. Change it whenever they change their meaning.
const ORDER_SCHEME: f32 = 1.0;
/// No sum of counts below this overflows.
const LARGEST_NUMBER: f32 = 1e15;

/// How the facts of a checkpoint are to be taken.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    /// Whether they are about the game in which every score is just a win, a draw or a loss.
    pub(super) ignores_points: bool,
    /// Whether the table has had to give up its entries of one word. It would lose them again.
    pub(super) is_wide: bool,
}

impl Mode {
    /// `None` if the checkpoint has nothing of the search.
    pub(super) fn read(reader: &mut Reader, meter: &mut Meter) -> Result<Option<Self>> {
        let mut mode = None;
        reader.each(Kind::Mode, meter, &mut |_, flags, _| {
            mode = Some(Self {
                ignores_points: flags[0] & IGNORES_POINTS != 0,
                is_wide: flags[0] & IS_WIDE != 0,
            });
            Ok(())
        })?;
        Ok(mode)
    }
}

/// What the first thread has learned. It is only advice, so its counts may be rounded.
pub(super) struct Experience<'a> {
    pub(super) track: &'a mut Track,
    pub(super) order: &'a mut MoveOrder,
    pub(super) race: &'a mut Race,
}

impl Experience<'_> {
    /// Writes all that a checkpoint keeps of the search.
    pub(super) fn write(
        &mut self,
        table: &Table,
        ignores_points: bool,
        shelved: &Shelved<'_>,
        writer: &mut Writer<'_>,
    ) -> Result<()> {
        let flags = u8::from(ignores_points) * IGNORES_POINTS
            + u8::from(!table.is_address_exact()) * IS_WIDE;
        writer.put(Kind::Mode, 0, &[flags])?;
        let mut written = Ok(());
        let mut write = |number: &mut f32| {
            let kept = number.clamp(-LARGEST_NUMBER, LARGEST_NUMBER);
            if written.is_ok() {
                written = writer.put(Kind::Order, 0, &kept.to_le_bytes());
            }
        };
        write(&mut { ORDER_SCHEME });
        write(&mut f32::from(self.order.has_model()));
        write(&mut (self.track.nodes as f32));
        write(&mut (self.track.re_searches_left as f32));
        self.race.clone().for_each_number(&mut write);
        self.order.for_each_number(&mut write);
        written?;
        let Track {
            nodes,
            inherited_nodes,
            ..
        } = *self.track;
        let most = match writer.extent() {
            Extent::All => u64::MAX,
            Extent::Costliest => ((nodes - inherited_nodes) / OWN_NODES_PER_FACT)
                .max(nodes / NODES_PER_FACT)
                .max(FEW_FACTS),
        };
        table.write(most, shelved, writer)
    }

    /// Takes over what a checkpoint has learned, unless that is of another scheme or too large.
    pub(super) fn read(
        &mut self,
        reader: &mut Reader,
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut numbers = List::new(budget);
        let read = reader.each(Kind::Order, meter, &mut |_, mut bytes, _| {
            numbers.push(f32::from_le_bytes(field(&mut bytes)))
        });
        if !matches!(read, Err(Error::Limit(Limit::Memory(_)))) {
            read?;
        }
        let is_sane = numbers.iter().all(|it| it.abs() <= LARGEST_NUMBER);
        if let [ORDER_SCHEME, has_model, nodes, re_searches, ref rest @ ..] = numbers[..]
            && is_sane
        {
            let inherited = (nodes as u64).saturating_sub(self.track.nodes);
            self.track.nodes += inherited;
            self.track.inherited_nodes += inherited;
            self.track.re_searches_left = re_searches as u64;
            if has_model != 0.0 {
                self.order.start_learning(meter);
            }
            let mut rest = rest.iter();
            let mut read = |number: &mut f32| *number = rest.next().copied().unwrap_or(*number);
            self.race.for_each_number(&mut read);
            self.order.for_each_number(&mut read);
        }
        Ok(())
    }
}
