//! Chooses the positions and moves that a picture shows, breadth first.

use std::ops::Range;

use super::diagram::{Branch, Cut, Diagram, MOST_CELLS, MOST_NODES, Node};
use super::options::Options;
use super::subject::Subject;
use crate::error::{Limit, Result, excerpt};
use crate::limits::{Charge, Limits, Meter, heap_bytes};
use crate::output::{Distinct, Rules};
use crate::picture::Picture;
use crate::store::List;
use crate::value::{Outcome, Score, Value};

/// The nodes and branches. Only finished games have their values.
pub(super) fn diagram(
    subject: &mut dyn Subject,
    options: &Options,
    meter: &mut Meter,
) -> Result<Diagram> {
    let other_wins = options.strategy_only && subject.outcome(0)? == Outcome::Loss;
    let mut selection = Selection {
        diagram: Diagram {
            nodes: List::new(meter.budget()),
            branches: List::new(meter.budget()),
            owned: Charge::new(meter.budget()),
            options: options.clone(),
            for_mover: false,
        },
        merged: Distinct::new(meter.budget()),
        options,
        meter,
    };
    let folded = selection.folded(0, subject.rules())?;
    selection.node_for(Node::default(), folded, subject.rules())?;

    let mut index = 0;
    while let Some(node) = selection.diagram.nodes.get_mut(index) {
        selection.meter.tick()?;
        let rules = subject.rules();
        let ending = rules.ending(node.position)?;
        let moves = match ending {
            Some(_) => 0..0,
            None => rules.moves(node.position, Limits::MOST_MOVES + 1, selection.meter)?,
        };
        Meter::allow_moves(moves.len())?;
        if moves.is_empty() {
            node.value = Some(Value::new(ending.unwrap_or(Score::LOSS), 0));
        } else if Some(node.depth) == options.depth {
            node.cut = Some(Cut::Moves(moves.len() as u64));
        } else if options.strategy_only && node.other_moves == other_wins {
            let best = subject.best_move(node.position)?;
            selection.expand(index, best, subject.rules())?;
        } else {
            selection.expand(index, moves, rules)?;
        }
        subject.rules().truncate_moves(0);
        index += 1;
    }
    Ok(selection.diagram)
}

struct Selection<'a> {
    diagram: Diagram,
    /// The position of each node, if they are merged. In a strategy, it matters who is to move there.
    merged: Distinct,
    options: &'a Options,
    meter: &'a mut Meter,
}

impl Selection<'_> {
    fn expand(&mut self, source: usize, moves: Range<usize>, rules: &mut dyn Rules) -> Result<()> {
        let Node {
            position,
            depth,
            other_moves,
            ..
        } = self.diagram.nodes[source];
        let first = self.diagram.branches.len();
        let mut alike = Distinct::new(self.meter.budget());
        for mv in moves {
            self.meter.tick()?;
            let (next, keeps_turn) = rules.play(position, mv)?;
            let folded = self.folded(next, rules)?;
            if self.options.fold_symmetry
                && let Some(twin) = alike.find_or_add((folded, keeps_turn), rules, self.meter)?
            {
                self.diagram.branches[first + twin].folded += 1;
                rules.truncate_positions(next);
                continue;
            }
            if self.diagram.branches.len() + 1 == MOST_NODES {
                return Err(Limit::Picture(MOST_NODES).into());
            }
            let node = Node {
                position: next,
                depth: depth + 1,
                other_moves: other_moves == keeps_turn,
                ..Node::default()
            };
            let target = self.node_for(node, folded, rules)?;
            if self.diagram.nodes[target].position != next && !self.options.fold_symmetry {
                rules.truncate_positions(next);
            }
            let name = excerpt(&rules.move_name(position, mv));
            self.diagram.owned.add(heap_bytes(&name))?;
            self.diagram.branches.push(Branch {
                source,
                target,
                name,
                folded: 1,
                keeps_turn,
            })?;
        }
        self.diagram.nodes[source].branches = first..self.diagram.branches.len();
        Ok(())
    }

    fn folded(&self, position: usize, rules: &mut dyn Rules) -> Result<usize, Limit> {
        match self.options.fold_symmetry {
            true => rules.canonical(position),
            false => Ok(position),
        }
    }

    /// Adds the node, unless it is merged with an earlier one.
    fn node_for(&mut self, mut node: Node, folded: usize, rules: &dyn Rules) -> Result<usize> {
        let key = (folded, node.other_moves && self.options.strategy_only);
        if self.options.merge_positions
            && let Some(known) = self.merged.find_or_add(key, rules, self.meter)?
        {
            self.diagram.for_mover |= self.diagram.nodes[known].other_moves != node.other_moves;
            return Ok(known);
        }
        if self.options.positions {
            let fits =
                |board: &Picture| (1..=MOST_CELLS).contains(&(board.columns() * board.rows()));
            node.name = excerpt(&rules.position_name(node.position));
            node.board = rules.picture(node.position).filter(fits);
            (self.diagram.owned).add(heap_bytes(&node.name) + heap_bytes(&node.board))?;
        }
        self.diagram.nodes.push(node)?;
        Ok(self.diagram.nodes.len() - 1)
    }
}
