//! Joining the blocks into one file, under an index and a header.

use super::shard::Output;
use crate::disk::OpenFile;
use crate::error::Result;
use crate::tablebase::format::{Branch, FAN_OUT, Header, Part, encode_branches};
use crate::tablebase::spool::{Buffer, Ledger, Spool};

/// How far the file has come: all blocks first, and then the nodes as they fill.
pub(super) struct Writer {
    end: u64,
    /// Where the first block lies that has no branch yet.
    next_block: u64,
    /// The unfinished node of each level, from the lowest up.
    nodes: Vec<Vec<Branch>>,
}

impl Writer {
    pub(super) fn new() -> Self {
        Self {
            end: Header::BYTES as u64,
            next_block: Header::BYTES as u64,
            nodes: Vec::new(),
        }
    }

    /// The bytes that the file must have if this is to go on.
    pub(super) fn written(&self) -> u64 {
        if self.end > Header::BYTES as u64 {
            self.end
        } else {
            0
        }
    }

    /// Writes a little more of the outputs, which are in the order of their keys. False if nothing is left.
    pub(super) fn step(
        &mut self,
        outputs: &mut [&mut Output],
        file: &OpenFile,
        buffer: &mut Buffer,
        spool: &Spool,
    ) -> Result<bool> {
        if let Some(output) = outputs.iter_mut().find(|output| !output.blocks.is_empty()) {
            self.append(output.blocks.pop(buffer, spool)?, file)?;
        } else if let Some(output) = outputs
            .iter_mut()
            .find(|output| !output.branches.is_empty())
        {
            for &(mut branch) in
                bytemuck::cast_slice::<_, Branch>(output.branches.pop(buffer, spool)?)
            {
                branch.part.offset = self.next_block;
                self.next_block += u64::from(branch.part.len);
                self.add_branch(branch, 0, file)?;
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Writes what is left of the index, the witnesses, and the header with their places.
    pub(super) fn finish(
        &mut self,
        mut header: Header,
        witnesses: &[u8],
        file: &OpenFile,
    ) -> Result<()> {
        let mut level = 0;
        while level + 1 < self.nodes.len() {
            self.close_node(level, file)?;
            level += 1;
        }
        if let Some(root) = self.nodes.last() {
            header.root = self.append(&encode_branches(root), file)?;
        }
        header.levels = self.nodes.len() as u8;
        header.witnesses = self.append(witnesses, file)?;
        header.file_bytes = self.end;
        file.write_at(0, &header.to_bytes())?;
        file.truncate(self.end)
    }

    fn add_branch(&mut self, branch: Branch, level: usize, file: &OpenFile) -> Result<()> {
        match self.nodes.get(level).map(Vec::len) {
            None => self.nodes.push(Vec::new()),
            Some(FAN_OUT) => self.close_node(level, file)?,
            Some(_) => {}
        }
        self.nodes[level].push(branch);
        Ok(())
    }

    fn close_node(&mut self, level: usize, file: &OpenFile) -> Result<()> {
        let branches = std::mem::take(&mut self.nodes[level]);
        let part = self.append(&encode_branches(&branches), file)?;
        let first = branches[0].first;
        self.add_branch(Branch { first, part }, level + 1, file)
    }

    fn append(&mut self, bytes: &[u8], file: &OpenFile) -> Result<Part> {
        let part = Part::of(bytes, self.end);
        file.write_at(self.end, bytes)?;
        self.end += bytes.len() as u64;
        Ok(part)
    }

    pub(super) fn enter(&mut self, ledger: &mut Ledger<'_>) -> Result<()> {
        ledger.number(&mut self.end)?;
        ledger.number(&mut self.next_block)?;
        ledger.list(&mut self.nodes, |ledger, node| {
            ledger.list(node, Ledger::number)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::{Budget, Limits};
    use crate::tablebase::format::{Reader, Source, encode_block};
    use crate::value::Value;

    #[test]
    fn an_index_of_any_depth_leads_to_every_block() {
        let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::new(&Limits::new()));
        let block = encode_block([(0, Value::win_in(1))].into_iter());
        for (blocks, levels) in [
            (0, 0),
            (1, 1),
            (FAN_OUT, 1),
            (FAN_OUT + 1, 2),
            (FAN_OUT * FAN_OUT + 1, 3),
        ] {
            let file = OpenFile::to_write(&folder.path().join(blocks.to_string())).unwrap();
            let mut writer = Writer::new();
            let part = writer.append(&block, &file).unwrap();
            let keys = (0..blocks as u128).map(|number| 2 * number + 1);
            for first in keys.clone() {
                writer.add_branch(Branch { first, part }, 0, &file).unwrap();
            }
            writer.finish(Header::default(), &[], &file).unwrap();

            let reader = Reader::new(Source::File(file), &budget, 1 << 20).unwrap();
            assert_eq!(reader.header().levels, levels);
            for key in keys {
                assert_eq!(reader.get(key), Ok(Some(Value::win_in(1))));
                assert_eq!(reader.get(key - 1), Ok(None));
            }
        }
    }
}
