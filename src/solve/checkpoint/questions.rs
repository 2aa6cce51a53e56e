//! How far each question has come. No table can forget this, whichever engine found it.

use super::format::{Kind, Reader, Writer, field};
use crate::error::Result;
use crate::limits::{Budget, Meter};
use crate::store::Map;
use crate::{Bounds, Score, Value};

/// Beyond the first few, there may be one note for so many bytes of the memory.
const FEW: usize = 64;
const MEMORY_PER_NOTE: u64 = 2048;

/// What is known of a position that was asked about.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Note {
    pub(in crate::solve) proved: Bounds,
    pub(in crate::solve) nimbers: Shortfall,
    pub(in crate::solve) analysis: Shortfall,
}

impl Note {
    pub(in crate::solve) const BLANK: Self = Self {
        proved: Bounds::UNKNOWN,
        nimbers: Shortfall(0),
        analysis: Shortfall(0),
    };
}

/// The memory in which an engine has pushed the search's table out, or 0. If every run let it do
/// that again, the search would never get on.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Shortfall(u64);

impl Shortfall {
    pub(in crate::solve) fn of(budget: &Budget) -> Self {
        Self(memory(budget))
    }

    /// Whether there is hardly more memory now.
    pub(in crate::solve) fn holds_in(self, budget: &Budget) -> bool {
        self.0 > 0 && self.0 >= memory(budget) / 8 * 7
    }
}

fn memory(budget: &Budget) -> u64 {
    budget.used().saturating_add(budget.left()) as u64
}

/// A note for each position, by its key.
pub(in crate::solve) struct Questions {
    notes: Map<u128, Note>,
    budget: Budget,
}

impl Questions {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            notes: Map::new(budget),
            budget: budget.clone(),
        }
    }

    pub(in crate::solve) fn get(&self, key: u128) -> Note {
        self.notes.get(&key).copied().unwrap_or(Note::BLANK)
    }

    /// A new note is dropped if there is no room for it, which costs only time.
    pub(in crate::solve) fn set(&mut self, key: u128, note: Note) {
        let most = (memory(&self.budget) / MEMORY_PER_NOTE).max(FEW as u64);
        if (self.notes.len() as u64) < most || self.notes.get(&key).is_some() {
            let _ = self.notes.insert(key, note, &mut Meter::unlimited());
        }
    }

    pub(super) fn write(&self, writer: &mut Writer<'_>) -> Result<()> {
        let mut fields = Vec::new();
        for (&key, note) in self.notes.iter() {
            fields.clear();
            for value in [note.proved.lower(), note.proved.upper()] {
                fields.extend(value.score().get().to_le_bytes());
                fields.extend(value.plies().unwrap_or(0).to_le_bytes());
            }
            fields.extend(note.nimbers.0.to_le_bytes());
            fields.extend(note.analysis.0.to_le_bytes());
            writer.put(Kind::Question, key, &fields)?;
        }
        Ok(())
    }

    pub(super) fn read(&mut self, reader: &mut Reader, meter: &mut Meter) -> Result<()> {
        reader.each(Kind::Question, meter, &mut |key, mut fields, _| {
            let fields = &mut fields;
            let [lower, upper] = [(); 2].map(|()| {
                let score = Score::new(i32::from_le_bytes(field(fields)));
                Value::new(score, u32::from_le_bytes(field(fields)))
            });
            let [nimbers, analysis] =
                [(); 2].map(|()| Shortfall(u64::from_le_bytes(field(fields))));
            let proved = Bounds::between(lower, upper);
            self.set(
                key,
                Note {
                    proved,
                    nimbers,
                    analysis,
                },
            );
            Ok(())
        })
    }
}
