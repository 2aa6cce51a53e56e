//! The exact test of a renaming: playing two automata side by side.

use super::automaton::{Automaton, NONE};
use super::union_find::UnionFind;
use crate::error::Limit;
use crate::limits::Meter;
use crate::store::List;

/// Whether `images`, which gives each label of `a` its own label of `b`, is a renaming.
///
/// Labels that `images` lacks are guessed on the way, in the order of their edges. So `true` is
/// always proof, and `false` is proof only if nothing was lacking.
pub(super) fn is_renaming(
    automata: [&Automaton; 2],
    images: &mut List<u32>,
    meter: &mut Meter,
) -> Result<bool, Limit> {
    hopcroft_karp(automata, images, |_, _| {}, meter)
}

/// [`is_renaming`], which tells `meet` of enough pairs of nodes to link all that correspond.
///
/// It skips a pair that follows from earlier ones, so it takes linear time however differently the
/// two games store their positions.
pub(super) fn hopcroft_karp(
    [a, b]: [&Automaton; 2],
    images: &mut List<u32>,
    mut meet: impl FnMut(u32, u32),
    meter: &mut Meter,
) -> Result<bool, Limit> {
    if a.labels != b.labels {
        return Ok(false);
    }
    images.lengthen(a.labels as usize, || NONE, meter)?;
    let mut taken = List::filled(false, b.labels as usize, meter)?;
    for &image in images.iter().filter(|&&image| image != NONE) {
        taken[image as usize] = true;
    }
    // For each label, where among all edges of `b` it was last seen.
    let mut places = List::filled(NONE, b.labels as usize, meter)?;
    let mut partners = List::filled(NONE, a.nodes() as usize, meter)?;
    let (images, places, partners) = (&mut **images, &mut *places, &mut *partners);
    let mut alike_in_b = None;
    let mut pairs = List::with_capacity(a.nodes() as usize, meter.budget())?;
    pairs.push((a.root, b.root))?;
    partners[a.root as usize] = b.root;

    let mut next = 0;
    while let Some(&(node, partner)) = pairs.get(next) {
        next += 1;
        meet(node, partner);
        let (ours, theirs) = (a.edges(node), b.edges(partner));
        if a.ending(node) != b.ending(partner) || ours.len() != theirs.len() {
            return Ok(false);
        }
        meter.advance(1 + ours.len() as u64)?;
        let first = b.span(partner).start as u32;
        for (place, edge) in (first..).zip(theirs) {
            places[edge.label() as usize] = place;
        }
        let mut guesses = theirs.iter().map(|edge| edge.label());
        for edge in ours {
            let image = &mut images[edge.label() as usize];
            if *image == NONE {
                let Some(guess) = guesses.find(|&label| !taken[label as usize]) else {
                    return Ok(false);
                };
                (*image, taken[guess as usize]) = (guess, true);
            }
            let answer = theirs.get(places[*image as usize].wrapping_sub(first) as usize);
            let Some(answer) = answer.filter(|it| it.keeps_turn() == edge.keeps_turn()) else {
                return Ok(false);
            };
            let known = &mut partners[edge.target() as usize];
            if *known == answer.target() {
                continue;
            } else if *known == NONE {
                *known = answer.target();
            } else {
                let alike = match &mut alike_in_b {
                    Some(alike) => alike,
                    None => alike_in_b.insert(UnionFind::new(b.nodes(), meter)?),
                };
                if alike.join(*known, answer.target()).is_none() {
                    continue;
                }
            }
            pairs.push((edge.target(), answer.target()))?;
        }
    }
    Ok(true)
}
