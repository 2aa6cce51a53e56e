//! What can be proved about a game of lines without search.
//!
//! A line is *open* for a player while the opponent holds none of its points. Its *gap* is the set
//! of its points that are still free.

use std::cmp::Reverse;

use super::game::LineGame;
use super::points::{Points, members, single};
use super::position::LinePosition;
use super::threats::Threats;
use crate::games::word::Word;
use crate::{Bounds, Value};

/// A gap of `n` points weighs `WHOLE / 2^n`, rounded up.
const WHOLE: u64 = 1 << 32;

fn weight(gap: Points) -> u64 {
    WHOLE >> gap.count_ones().min(32)
}

/// The gaps of the lines that are open against the holder of `blocked`.
fn gaps(game: &LineGame, blocked: Points, free: Points) -> impl Iterator<Item = Points> + Clone {
    let open = game.lines.iter().filter(move |&line| line & blocked == 0);
    open.map(move |line| line & free)
}

/// The claimed points that lie in no open line, so that their owner no longer matters.
pub(super) fn useless_points(game: &LineGame, position: &LinePosition) -> Points {
    let open = |line: &&Points| *line & position.mine == 0 || *line & position.theirs == 0;
    let useful = game
        .lines
        .iter()
        .filter(open)
        .fold(0, |all, line| all | line);
    (position.mine | position.theirs) & !useful
}

/// Weighs only the lines of the player who must win for the `threshold` to be reached, or missed.
pub(super) fn bounds(game: &LineGame, position: &LinePosition, threshold: Value) -> Bounds {
    let free = game.free(position);
    let mine = gaps(game, position.theirs, free);
    let theirs = gaps(game, position.mine, free);
    let my_threats = Threats::of(mine.clone());
    if my_threats.wins != 0 {
        return Bounds::exactly(Value::win_in(1));
    }
    let their_threats = Threats::of(theirs.clone());
    if their_threats.wins.several() {
        return Bounds::exactly(Value::loss_in(2));
    }
    let playable = if their_threats.wins == 0 {
        free
    } else {
        their_threats.wins
    };
    if my_threats.forks(mine.clone(), playable).next().is_some() {
        return Bounds::exactly(Value::win_in(3));
    }
    let known = Bounds::UNKNOWN
        .at_least(Value::loss_in(4))
        .at_most(Value::win_in(5));
    let turns = free.count_ones();
    if threshold > Value::DRAW {
        let claims = fewest_claims(mine, turns.div_ceil(2), WHOLE / 2);
        known.at_most(claims.map_or(Value::DRAW, |claims| Value::win_in(2 * claims - 1)))
    } else {
        let claims = fewest_claims(theirs, turns / 2, WHOLE);
        known.at_least(claims.map_or(Value::DRAW, |claims| Value::loss_in(2 * claims)))
    }
}

/// The fewest claims in which a player with so many `turns` could force a line, or `None` if the
/// opponent can block every line.
///
/// Two arguments combine. A line with two points that lie in no other line is blocked by answering
/// one with the other. The rest are all blocked if they weigh less than `needed`, which is a half
/// for the player to move and a whole for the other (Erdős and Selfridge).
fn fewest_claims(
    gaps: impl Iterator<Item = Points> + Clone,
    turns: u32,
    needed: u64,
) -> Option<u32> {
    let mut paired: Points = 0;
    loop {
        let standing = gaps.clone().filter(move |&gap| !(gap & paired).several());
        let (mut once, mut twice) = (0, 0);
        for gap in standing.clone() {
            twice |= once & gap;
            once |= gap;
        }
        let (mut pairs, mut total, mut fewest) = (0, 0, u32::MAX);
        for gap in standing {
            if (gap & !twice).several() {
                pairs |= gap & !twice;
            } else if gap.count_ones() <= turns {
                total += weight(gap);
                fewest = fewest.min(gap.count_ones());
            }
        }
        if total < needed {
            return None;
        } else if pairs == 0 {
            return Some(fewest);
        }
        paired |= pairs;
    }
}

/// A win, else a block, else a fork, else the points that no other point outdoes, the heaviest first.
///
/// A point outdoes another if it lies in every open line that the other lies in: swap the two in
/// any line of play, and the player who took the better one is never worse off.
pub(super) fn shortlist(
    game: &LineGame,
    position: &LinePosition,
) -> impl Iterator<Item = u8> + use<> {
    let free = game.free(position);
    let mine = gaps(game, position.theirs, free);
    let theirs = gaps(game, position.mine, free);
    let mut list = [0; LineGame::MOST_POINTS];

    let (my_threats, their_threats) = (Threats::of(mine.clone()), Threats::of(theirs.clone()));
    let forks = my_threats.forks(mine.clone(), free).map(|(point, _)| point);
    let urgent = [my_threats.wins, their_threats.wins]
        .into_iter()
        .chain(forks)
        .find(|&points| points != 0);
    // Against a fork, a move that neither spoils it nor forces a reply loses as fast as any can.
    let spoilers = |(point, wins): (Points, Points)| {
        if wins.count_ones() == 2 {
            point | wins
        } else {
            point
        }
    };
    let worthy = urgent.unwrap_or_else(|| {
        let forks = their_threats.forks(theirs.clone(), free);
        forks.map(spoilers).fold(free, |all, points| all & points) | my_threats.forcing
    });
    if urgent.is_some() || !worthy.several() {
        list[0] = members(worthy).chain(members(free)).next().unwrap_or(0);
        return list.into_iter().take(1);
    }

    let mut weights = [0; LineGame::MOST_POINTS + 1];
    let mut companions = [free; LineGame::MOST_POINTS + 1];
    for gap in mine.chain(theirs) {
        let weight = weight(gap);
        for point in members(gap & worthy).map(usize::from) {
            weights[point] += weight;
            companions[point] &= gap;
        }
    }
    // Dropping points one at a time keeps one of each group that outdo each other.
    let (mut kept, mut count) = (worthy, 0);
    for point in members(worthy) {
        if companions[usize::from(point)] & kept & !single(point) != 0 {
            kept &= !single(point);
        } else {
            list[count] = point;
            count += 1;
        }
    }
    list[..count].sort_unstable_by_key(|&point| (Reverse(weights[usize::from(point)]), point));
    list.into_iter().take(count)
}
