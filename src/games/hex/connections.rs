//! Virtual connections: a small H-search (Anshelevich) that works inwards from both edges.
//!
//! A *point* is an empty cell, or a group of the player's stones under the number of its first
//! cell. A *link* joins a point to an edge even if the opponent moves first, and a *half link* if
//! the player does. Each is known by its *carrier*: the empty cells that it needs.

use super::board::{Board, View};
use crate::games::word::Word;

const MOST_LINKS: usize = 4;
const MOST_HALF_LINKS: usize = 8;

/// Carriers, none of which holds an earlier one.
#[derive(Clone, Copy)]
struct Carriers<const N: usize> {
    list: [u64; N],
    count: usize,
}

impl<const N: usize> Carriers<N> {
    const NONE: Self = Self {
        list: [0; N],
        count: 0,
    };

    #[inline(always)]
    fn all(&self) -> &[u64] {
        &self.list[..self.count]
    }

    #[inline(always)]
    fn has_one_within(&self, carrier: u64) -> bool {
        self.all().iter().any(|known| known & !carrier == 0)
    }

    #[inline(always)]
    fn push(&mut self, carrier: u64) {
        if let Some(free) = self.list.get_mut(self.count) {
            (*free, self.count) = (carrier, self.count + 1);
        }
    }
}

/// The points of a position, and which are next to which.
struct Points {
    empty: u64,
    /// The points that touch each point, directly or through a group.
    near: [u64; 64],
}

impl Points {
    /// Also returns the empty cells that touch each edge. A group on an edge is part of it.
    fn new(board: &Board, View { own, empty, edges }: View) -> (Self, [u64; 2]) {
        let anchored = edges.map(|edge| board.connected(own, edge));
        let mut near = board.neighbours.map(|cells| cells & empty);
        let mut rest = own & !(anchored[0] | anchored[1]);
        while rest != 0 {
            let first = rest & rest.wrapping_neg();
            let group = board.connected(rest, first);
            let liberties = board.around(group) & empty;
            near[first.first() as usize] = liberties;
            for cell in liberties.indices() {
                near[cell as usize] |= first | liberties ^ 1 << cell;
            }
            rest ^= group;
        }
        let shores = [0, 1].map(|end| (edges[end] | board.around(anchored[end])) & empty);
        (Self { empty, near }, shores)
    }

    #[inline(always)]
    fn near(&self, point: u32) -> u64 {
        self.near[point as usize % 64]
    }
}

/// What is known about the ways to one edge.
struct Side {
    links: [Carriers<MOST_LINKS>; 64],
    half_links: [Carriers<MOST_HALF_LINKS>; 64],
    /// How many links of each point have been extended.
    extended: [u8; 64],
    /// The points that have a link that has not.
    waiting: u64,
    /// The points that need no carrier.
    shore: u64,
}

impl Side {
    #[inline(always)]
    fn new(shore: u64) -> Self {
        let mut links = [Carriers::NONE; 64];
        shore
            .indices()
            .for_each(|cell| links[cell as usize].push(0));
        Self {
            links,
            half_links: [Carriers::NONE; 64],
            extended: [0; 64],
            waiting: shore,
            shore,
        }
    }

    /// Carries a link one step further: to the neighbours of its point, and over its bridges.
    #[inline]
    fn extend(&mut self, points: &Points, point: u32, carrier: u64) {
        let (own, near) = (1 << point, points.near(point));
        let (stone, barred) = (own & points.empty, carrier | own | self.shore);
        let mut add = |target: u32, carrier: u64| match stone {
            0 => self.add_link(target as usize % 64, carrier),
            _ => self.add_half_link(target as usize % 64, carrier | stone),
        };
        (near & !barred)
            .indices()
            .for_each(|next| add(next, carrier));

        let (piers, mut once, mut twice) = (near & points.empty & !barred, 0, 0);
        for pier in piers.indices() {
            twice |= once & points.near(pier);
            once |= points.near(pier);
        }
        for target in (twice & !near & !barred).indices() {
            let shared = points.near(target) & piers;
            let rest = shared & (shared - 1);
            add(target, carrier | shared ^ rest & rest.wrapping_sub(1));
        }
    }

    #[inline(always)]
    fn add_link(&mut self, point: usize, carrier: u64) {
        if !self.links[point].has_one_within(carrier) {
            self.links[point].push(carrier);
            self.waiting |= 1 << point;
        }
    }

    /// Half links make a link if no one cell spoils them all.
    #[inline(always)]
    fn add_half_link(&mut self, point: usize, carrier: u64) {
        let (links, halves) = (&self.links[point], &self.half_links[point]);
        if links.count == MOST_LINKS
            || links.has_one_within(carrier)
            || halves.has_one_within(carrier)
        {
            return;
        }
        let (mut common, mut union, mut is_paired) = (carrier, carrier, false);
        for index in 0..halves.count {
            let other = self.half_links[point].list[index];
            if other & carrier == 0 {
                self.add_link(point, other | carrier);
                is_paired = true;
            } else if common & other != common {
                (common, union) = (common & other, union | other);
            }
        }
        if common == 0 && !is_paired {
            self.add_link(point, union);
        }
        self.half_links[point].push(carrier);
    }
}

impl Board {
    /// Offers carriers within which the player joins the edges by moving first, until one is taken.
    pub(super) fn find_win(
        &self,
        view: View,
        mut is_taken: impl FnMut(u64) -> bool,
    ) -> Option<u64> {
        let (points, shores) = Points::new(self, view);
        let (mut one, mut other) = (Side::new(shores[0]), Side::new(shores[1]));
        let (mut side, mut opposite) = (&mut one, &mut other);
        while side.waiting | opposite.waiting != 0 {
            for point in std::mem::take(&mut side.waiting).indices() {
                let index = point as usize;
                while let Some(&link) = side.links[index]
                    .all()
                    .get(usize::from(side.extended[index]))
                {
                    side.extended[index] += 1;
                    for &rest in opposite.links[index].all() {
                        let carrier = link | rest | 1 << point & points.empty;
                        if link & rest == 0 && is_taken(carrier) {
                            return Some(carrier);
                        }
                    }
                    side.extend(&points, point, link);
                }
            }
            std::mem::swap(&mut side, &mut opposite);
        }
        None
    }
}
