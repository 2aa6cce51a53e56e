//! Sorts nodes into classes that offer the same choices, in the plainest way.

use crate::error::Limit;
use crate::graph::{Edge, Graph, NodeId, Predecessors};
use crate::hash::FastMap;
use crate::limits::Meter;
use crate::nimber::Nimber;
use crate::store::Interner;
use crate::value::Score;

type Class = u32;

/// What keeps a position from having a nimber, in words.
type Obstacle = &'static str;

/// A node's final score, or else its distinct moves with classes for targets.
#[derive(PartialEq, Eq, Hash)]
struct Offer {
    score: Option<Score>,
    options: Box<[Edge]>,
}

impl Offer {
    fn new(score: Option<Score>, options: impl Iterator<Item = Edge>) -> Self {
        let mut options: Vec<_> = options.collect();
        options.sort_unstable();
        options.dedup();
        let options = options.into();
        Self { score, options }
    }

    fn of(graph: &Graph, node: NodeId, classes: &[Class]) -> Self {
        let option = |edge: &Edge| Edge::new(classes[edge.target() as usize], edge.keeps_turn());
        Self::new(
            graph.final_score(node),
            graph.edges(node).iter().map(option),
        )
    }

    fn nimber(&self, earlier: &[Result<Nimber, Obstacle>]) -> Result<Nimber, Obstacle> {
        match self.score {
            None | Some(Score::LOSS) => {}
            Some(Score::DRAW) => return Err("a draw"),
            Some(Score::WIN) => return Err("an ending that the player to move wins"),
            Some(_) => return Err("a score with points"),
        }
        let nimbers = self.options.iter().map(|option| match option.keeps_turn() {
            true => Err("an extra turn"),
            false => earlier[option.target() as usize],
        });
        Ok(Nimber::mex(nimbers.collect::<Result<Vec<_>, _>>()?))
    }
}

/// The class of each node of a complete graph.
pub(super) struct Choices {
    classes: Vec<Class>,
    /// The classes from which play must end, each after its options. Sums add to them.
    offers: Interner<Offer>,
    /// One for each class of nodes from which play must end. The others have higher numbers.
    nimbers: Vec<Result<Nimber, Obstacle>>,
    sums: FastMap<[Class; 2], Class>,
}

impl Choices {
    pub(super) fn of(graph: &Graph, meter: &mut Meter) -> Result<Self, Limit> {
        let mut choices = Self {
            classes: meter.filled(0, graph.len())?,
            offers: Interner::new(meter.budget()),
            nimbers: Vec::new(),
            sums: FastMap::default(),
        };
        let endless = choices.sort_finite(graph, meter)?;
        choices.sort_endless(graph, &endless, meter)?;
        Ok(choices)
    }

    /// Classes each node once all its targets are. Returns the nodes that can reach a cycle.
    fn sort_finite(&mut self, graph: &Graph, meter: &mut Meter) -> Result<Vec<NodeId>, Limit> {
        let predecessors = Predecessors::new(graph, meter)?;
        let (mut awaited, mut nodes) = (Vec::new(), Vec::new());
        for node in graph.nodes() {
            meter.tick()?;
            meter.push(&mut awaited, graph.edges(node).len() as u32)?;
            if graph.edges(node).is_empty() {
                meter.push(&mut nodes, node)?;
            }
        }
        while let Some(node) = nodes.pop() {
            meter.advance(1 + (graph.edges(node).len() + predecessors.of(node).len()) as u64)?;
            let class = self
                .offers
                .add(Offer::of(graph, node, &self.classes), meter)?;
            self.classes[node as usize] = class;
            if class as usize == self.nimbers.len() {
                let nimber = self.offers[..][class as usize].nimber(&self.nimbers);
                meter.push(&mut self.nimbers, nimber)?;
            }
            for parent in predecessors.of(node).iter().map(|edge| edge.target()) {
                awaited[parent as usize] -= 1;
                if awaited[parent as usize] == 0 {
                    meter.push(&mut nodes, parent)?;
                }
            }
        }
        for node in graph.nodes().filter(|&node| awaited[node as usize] > 0) {
            meter.tick()?;
            meter.push(&mut nodes, node)?;
        }
        meter.free(awaited);

        Ok(nodes)
    }

    /// Begins with one class for all these nodes, and splits it by their offers until nothing does.
    fn sort_endless(
        &mut self,
        graph: &Graph,
        nodes: &[NodeId],
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let first = self.nimbers.len() as Class;
        let mut places = meter.filled(0, nodes.len())?;
        let mut count = 1;
        loop {
            for (&node, place) in nodes.iter().zip(&places) {
                meter.tick()?;
                self.classes[node as usize] = first + place;
            }
            let mut offers = Interner::new(meter.budget());
            for (&node, place) in nodes.iter().zip(&mut places) {
                meter.advance(graph.edges(node).len() as u64)?;
                *place = offers.add(Offer::of(graph, node, &self.classes), meter)?;
            }
            if offers[..].len() <= count {
                return Ok(());
            }
            count = offers[..].len();
        }
    }

    pub(super) fn are_alike(&self, a: NodeId, b: NodeId) -> bool {
        self.classes[a as usize] == self.classes[b as usize]
    }

    pub(super) fn nimber(&self, node: NodeId) -> Result<Nimber, Obstacle> {
        let nimber = self.nimbers.get(self.classes[node as usize] as usize);
        nimber.copied().unwrap_or(Err("a position that repeats"))
    }

    /// Whether `whole` offers the same choices as the sum of `parts`. All must have nimbers.
    pub(super) fn is_sum(
        &mut self,
        whole: NodeId,
        parts: &[NodeId],
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let nothing = Offer::new(Some(Score::LOSS), std::iter::empty());
        let mut total = self.offers.add(nothing, meter)?;
        for &part in parts {
            total = self.sum([total, self.classes[part as usize]], meter)?;
        }
        Ok(total == self.classes[whole as usize])
    }

    fn sum(&mut self, goal: [Class; 2], meter: &mut Meter) -> Result<Class, Limit> {
        let mut wanted = Vec::new();
        meter.push(&mut wanted, goal)?;
        while let Some(&pair @ [a, b]) = wanted.last() {
            meter.tick()?;
            if self.sums.contains_key(&pair) {
                wanted.pop();
                continue;
            }
            let options = |class: Class| self.offers[..][class as usize].options.iter();
            let after_a = options(a).map(|option| [option.target(), b]);
            let after = after_a.chain(options(b).map(|option| [a, option.target()]));
            let height = wanted.len();
            for next in after.clone().filter(|next| !self.sums.contains_key(next)) {
                meter.tick()?;
                meter.push(&mut wanted, next)?;
            }
            if wanted.len() == height {
                let score = after.clone().next().is_none().then_some(Score::LOSS);
                let offer = Offer::new(score, after.map(|next| Edge::new(self.sums[&next], false)));
                meter.charge(3 * size_of::<([Class; 2], Class)>())?;
                self.sums.insert(pair, self.offers.add(offer, meter)?);
            }
        }
        meter.free(wanted);
        Ok(self.sums[&goal])
    }
}
