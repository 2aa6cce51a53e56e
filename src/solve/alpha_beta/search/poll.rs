//! What a search does only every few nodes.

use super::{Origin, Search};
use crate::Bounds;
use crate::solve::alpha_beta::deferred::NODES_PER_READ;
use crate::solve::alpha_beta::path::{Path, Stop};
use crate::solve::alpha_beta::records::Experience;
use crate::solve::alpha_beta::repetition::check_for_repetition;
use crate::solve::alpha_beta::track::Track;
use crate::solve::checkpoint::NODES_PER_OFFER;

impl Search<'_> {
    /// Runs after a frame is entered. If the table has settled a node on the path, returns from
    /// there with its result.
    #[inline(never)]
    pub(super) fn poll(&mut self) -> Result<Option<Bounds>, Stop> {
        self.next_poll = self.track.nodes + NODES_PER_READ;
        self.track.cache.grow_if_crowded(self.stack, self.meter)?;
        if self.track.path.frames.len() >= self.next_repetition_check {
            self.next_repetition_check *= 2;
            check_for_repetition(&self.track.path, self.stack, self.meter)?;
        }
        if self.track.nodes >= self.track.stop_at {
            return Err(Stop::Interrupted);
        }
        if self.is_heat {
            return Ok(None);
        }
        if self.track.nodes >= self.next_offer {
            self.offer_to_save()?;
        }
        self.run_any_heats()?;
        let (now, path, cache) = (
            self.track.nodes,
            &mut self.track.path,
            &mut self.track.cache,
        );
        let mut settled = self
            .deferred
            .probe(path, self.table, cache, self.stack, self.meter)?;
        if let Some(peer) = self.peer.as_mut().filter(|_| settled.is_none()) {
            settled = peer.synchronise(path, self.table, self.stack, now)?;
        }
        let Some((depth, bounds)) = settled else {
            self.deferred.prefetch(path, self.table, now);
            return Ok(None);
        };
        cache.store(&path.nodes[path.frames[depth].node], bounds, self.stack);
        while self.track.path.frames.len() > depth {
            self.pop();
        }
        Ok(Some(bounds))
    }

    #[cold]
    fn offer_to_save(&mut self) -> Result<(), Stop> {
        self.next_offer = self.track.nodes + NODES_PER_OFFER;
        let (Some(checkpoint), Some(race)) = (&mut self.checkpoint, &mut self.race) else {
            return Ok(());
        };
        let (track, order, stack) = (&mut *self.track, &mut *self.order, &*self.stack);
        let mut experience = Experience { track, order, race };
        Ok(checkpoint.save_if_due(&mut |writer| {
            let shelved = &|entry| stack.shelved(entry);
            experience.write(self.table, stack.ignores_points(), shelved, writer)
        })?)
    }

    /// Lets the policies race on the top frame, if that is due. A new policy starts the test again,
    /// since the moves nearest to the root matter most.
    fn run_any_heats(&mut self) -> Result<(), Stop> {
        let (Path { frames, nodes }, now) = (&self.track.path, self.track.nodes);
        let (Some(race), [.., frame]) = (&mut self.race, &frames[..]) else {
            return Ok(());
        };
        if frame.has_shortlist || !race.wants(self.order.effort(frame), now) {
            return Ok(());
        }
        let (root, holder, mut spent) = (nodes[frame.node], self.order.policy, 0);
        let threshold = frame.threshold;
        let origin = Origin {
            depth: frame.depth,
            side: frame.side,
            slots: frame.slots,
        };
        self.order.start_learning(self.meter);
        let has_points = root.is_banked || self.order.has_seen_points();
        self.order.policy = race.run_heats(holder, has_points, now, &mut |policy, most_nodes| {
            let mut track = Track::new(self.meter.budget());
            (track.stop_at, self.order.policy) = (most_nodes, policy);
            // Only the count of nodes is kept, so here an address may stand for a position.
            let is_done = track.cache.prepare(true, self.stack, self.meter).is_ok() && {
                let mut heat =
                    Search::new(&mut track, self.order, self.table, self.stack, self.meter);
                heat.is_heat = true;
                heat.run(root, origin, threshold).is_ok()
            };
            spent += track.nodes;
            if is_done { track.nodes } else { most_nodes }
        });
        self.track.nodes += spent;
        for frame in &mut self.track.path.frames {
            frame.nodes_before += spent;
        }
        (self.order.policy == holder)
            .then_some(())
            .ok_or(Stop::Interrupted)
    }
}
