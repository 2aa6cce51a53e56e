//! Bringing the blocks of all shards to the process that writes the table.

use super::seat::{Letter, Seat};
use super::shard::Output;
use super::stop::Flow;
use super::worker::{Context, Worker};
use crate::error::Result;
use crate::tablebase::format::Branch;
use crate::tablebase::spool::{Need, Queue, Spool};

/// The queues of an output by their channel, each with the size of its records.
fn queues(output: &mut Output) -> [(&mut Queue, usize); 2] {
    [
        (&mut output.blocks, 1),
        (&mut output.branches, size_of::<Branch>()),
    ]
}

/// Sends what is left of the outputs.
pub(super) fn hand_in(
    outputs: &mut [&mut Output],
    context: &Context<'_>,
    worker: &mut Worker,
) -> Flow {
    for (shard, output) in outputs.iter_mut().enumerate() {
        for (channel, (queue, record)) in queues(output).into_iter().enumerate() {
            while !queue.is_empty() {
                context.may_go_on(&mut worker.hands.meter)?;
                let chunk = queue.pop(&mut worker.chunk, context.route.spool)?;
                for bytes in chunk.chunks(Letter::MOST_BYTES / record * record) {
                    let letter = Letter {
                        shard,
                        channel,
                        bytes,
                    };
                    context.crew.send(Seat::LEADER, letter)?;
                }
            }
        }
    }
    Ok(())
}

/// Adds a letter of [`hand_in`] to its output. They come in order, since a shard has one owner.
pub(super) fn take(outputs: &mut [&mut Output], letter: Letter<'_>, spool: &Spool) -> Result<bool> {
    let queue = (outputs.get_mut(letter.shard))
        .and_then(|output| queues(output).into_iter().nth(letter.channel));
    match queue {
        Some((queue, record)) if letter.bytes.len().is_multiple_of(record) => {
            queue.push(letter.bytes, Need::Soon, spool).map(|()| true)
        }
        _ => Ok(false),
    }
}
