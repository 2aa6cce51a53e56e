//! One player's lines that lack only a point or two.

use super::points::Points;
use crate::games::word::Word;

pub(super) struct Threats {
    /// The points that would complete a line.
    pub(super) wins: Points,
    /// The points that would leave a line one point short.
    pub(super) forcing: Points,
    /// The points that would do so to several lines.
    crossings: Points,
}

impl Threats {
    /// From the free points of each open line.
    #[inline]
    pub(super) fn of(gaps: impl Iterator<Item = Points>) -> Self {
        let (mut wins, mut forcing, mut crossings) = (0, 0, 0);
        for gap in gaps {
            if !gap.several() {
                wins |= gap;
            } else if is_pair(gap) {
                crossings |= forcing & gap;
                forcing |= gap;
            }
        }
        Self {
            wins,
            forcing,
            crossings,
        }
    }

    /// Each point `among` these that would make several wins at once, with those wins.
    #[inline]
    pub(super) fn forks(
        &self,
        gaps: impl Iterator<Item = Points> + Clone,
        among: Points,
    ) -> impl Iterator<Item = (Points, Points)> {
        (self.crossings & among).singles().filter_map(move |point| {
            // Two lines may lack the same two points.
            let pairs = gaps.clone().filter(|&gap| gap & point != 0 && is_pair(gap));
            let wins = pairs.fold(0, |all, gap| all | gap) ^ point;
            wins.several().then_some((point, wins))
        })
    }
}

#[inline]
fn is_pair(set: Points) -> bool {
    set.several() && !(set & (set - 1)).several()
}
