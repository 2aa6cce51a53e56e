//! Finding the plainest evidence that two minimal automata differ.

use super::automaton::{Automaton, NONE};
use super::difference::{Difference, Sight};
use super::frontier::{Frontiers, Lines};
use super::meaning::Meaning;
use crate::count::Count;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

/// The entries whose key only one tally has, each with its side.
fn one_sided<K: Ord + Copy>(
    tallies: &[List<(K, Lines)>; 2],
) -> impl Iterator<Item = (usize, (K, Lines))> {
    (0..2).flat_map(|side| {
        let mut others = tallies[1 - side].iter().peekable();
        let entries = tallies[side].iter().filter(move |entry| {
            while others.next_if(|other| other.0 < entry.0).is_some() {}
            others.peek().is_none_or(|other| other.0 != entry.0)
        });
        entries.map(move |&entry| (side, entry))
    })
}

/// Why the roots have different `classes`: a line if one can show it, else a count, else a subgame.
pub(super) fn in_play(
    automata: [&Automaton; 2],
    classes: &[List<u32>],
    meaning: Meaning,
    within: Option<usize>,
    meter: &mut Meter,
) -> Result<Difference<u32, u32>, Limit> {
    let mut frontiers = Frontiers::new(automata, meter)?;
    let mut met = List::filled(false, classes[0].len() + classes[1].len(), meter)?;
    let (mut count, mut subgame) = (None, (0, NONE, 0));
    let mut sights = [List::new(meter.budget()), List::new(meter.budget())];
    let mut kinds = [List::new(meter.budget()), List::new(meter.budget())];
    loop {
        let plies = frontiers.plies;
        for (side, frontier) in frontiers.sides.iter().enumerate() {
            frontier.tally(|it| frontier.sight(it, meaning), &mut sights[side], meter)?;
        }
        if let Some((side, (sight, end))) = one_sided(&sights).min_by_key(|it| it.1.0.state()) {
            let line = frontiers.line(side, end.line, meter)?;
            return Ok(Difference::Line { line, sight });
        }
        if meaning == Meaning::Tree && count.is_none() {
            count = unequal_count(&sights, plies);
        }
        for (side, frontier) in frontiers.sides.iter().enumerate() {
            let kind = |it: &Lines| (classes[side][it.node as usize], it.to_move);
            frontier.tally(kind, &mut kinds[side], meter)?;
        }
        // The deeper the subgame, the smaller; but going round a cycle gains nothing.
        for (side, ((class, _), end)) in one_sided(&kinds) {
            if !std::mem::replace(&mut met[class as usize], true) && plies > subgame.2 {
                subgame = (side, end.line, plies);
            }
        }
        if !frontiers.advance(meter)? {
            break;
        }
    }
    let (side, line, plies) = subgame;
    Ok(count.unwrap_or(Difference::Subgame {
        line: frontiers.line(side, line, meter)?,
        meaning,
        within: within.map(|within| within - plies),
    }))
}

/// The first sight that the tallies, which have the same ones, count differently.
fn unequal_count([a, b]: &[List<(Sight, Lines)>; 2], plies: usize) -> Option<Difference<u32, u32>> {
    let counts = (a.iter().zip(b)).map(|(a, b)| (a.0, [a.1.count, b.1.count]));
    let unequal = counts.filter(|(_, lines)| lines[0] != lines[1] && !lines.contains(&u128::MAX));
    let (sight, lines) = unequal.min_by_key(|(sight, _)| sight.state())?;
    Some(Difference::LineCount {
        plies,
        sight,
        counts: lines.map(|lines| Count(lines.into())),
    })
}

/// Why two automata with the same tree have no renaming.
pub(super) fn in_moves(
    [a, b]: [&Automaton; 2],
    within: Option<usize>,
    meter: &mut Meter,
) -> Result<Difference<u32, u32>, Limit> {
    Ok(if a.labels != b.labels {
        let counts = [a.labels as usize, b.labels as usize];
        Difference::MoveCount { within, counts }
    } else if let Some(difference) = unequal_use([a, b], meter)? {
        difference
    } else if within.is_none() && a.nodes() != b.nodes() {
        let counts = [a.nodes() as usize, b.nodes() as usize];
        Difference::FutureCount { counts }
    } else {
        Difference::NoRenaming { within }
    })
}

fn unequal_use(
    automata: [&Automaton; 2],
    meter: &mut Meter,
) -> Result<Option<Difference<u32, u32>>, Limit> {
    let mut frontiers = Frontiers::new(automata, meter)?;
    loop {
        let [a, b] = &frontiers.sides;
        let uses = [a.uses(meter)?, b.uses(meter)?];
        for &lines in uses.iter().flatten().filter(|&&lines| lines < u128::MAX) {
            meter.tick()?;
            let counts = uses.each_ref().map(|uses| {
                uses.partition_point(|&it| it <= lines) - uses.partition_point(|&it| it < lines)
            });
            if counts[0] != counts[1] {
                let (ply, lines) = (frontiers.plies + 1, Count(lines.into()));
                return Ok(Some(Difference::MoveUse { ply, lines, counts }));
            }
        }
        if !frontiers.advance(meter)? {
            return Ok(None);
        }
    }
}
