//! The order in which to try the moves.

use super::board::{Board, View};
use crate::games::ranked::Ranked;
use crate::games::word::Word;

/// Each round fills 64 boards.
const ROUNDS: u32 = 4;

/// For each cell, one bit for each of 64 filled boards.
type Fillings = [u64; 64];

impl Board {
    /// First the cells that often decide a board filled at random, that leave the opponent few
    /// replies, and that lie near the middle. Last those that are known to lose.
    pub(super) fn ranked(&self, [mine, theirs]: [View; 2]) -> Ranked {
        let (urgent, side) = (self.must_play(theirs), self.side as i32);
        let influences = [mine, theirs].map(|view| self.influence(view));
        Ranked::new(mine.empty, |cell| {
            let influence: i32 = influences.iter().map(|all| all[cell as usize]).sum();
            if urgent >> cell & 1 == 0 {
                return influence - (1 << 16);
            }
            let replies = self.must_play(View {
                own: mine.own | 1 << cell,
                empty: mine.empty ^ 1 << cell,
                ..mine
            });
            let [y, x] = [cell as i32 / side, cell as i32 % side].map(|at| 2 * at + 1 - side);
            influence - 10 * replies.count() as i32 - (x * x + x * y + y * y)
        })
    }

    /// The cells at which the opponent may still stop the player.
    fn must_play(&self, view: View) -> u64 {
        let mut common = view.empty;
        self.find_win(view, |carrier| {
            common &= carrier;
            common == 0
        });
        common
    }

    /// The boards in which each cell touches `edge`, or a chain of `held` cells that does.
    fn touching(&self, held: &Fillings, cells: u64, edge: u64) -> Fillings {
        let mut touching = [0; 64];
        edge.indices()
            .for_each(|cell| touching[cell as usize] = u64::MAX);
        let mut waiting = edge & cells;
        while waiting != 0 {
            for cell in std::mem::take(&mut waiting).indices() {
                let chained = touching[cell as usize] & held[cell as usize];
                for next in (self.neighbours[cell as usize] & cells).indices() {
                    let known = &mut touching[next as usize];
                    waiting |= u64::from(chained & !*known != 0) << next;
                    *known |= chained;
                }
            }
        }
        touching
    }

    /// For each empty cell, in how many of some filled boards it alone would join the edges.
    fn influence(&self, View { own, empty, edges }: View) -> [i32; 64] {
        let (mut influence, mut state) = ([0; 64], 0_u64);
        for _ in 0..ROUNDS {
            let mut held = [0; 64];
            for cell in (own | empty).indices() {
                state = state.wrapping_add(0xa076_1d64_78bd_642f);
                let product = u128::from(state) * u128::from(state ^ 0xe703_7ed1_a0b4_28db);
                held[cell as usize] = match own >> cell & 1 {
                    0 => product as u64 ^ (product >> 64) as u64,
                    _ => u64::MAX,
                };
            }
            let [near, far] = edges.map(|edge| self.touching(&held, own | empty, edge));
            let ends = (edges[1] & (own | empty)).indices();
            let joined = ends.fold(0, |all, cell| {
                all | near[cell as usize] & held[cell as usize]
            });
            for cell in empty.indices().map(|cell| cell as usize) {
                influence[cell] += (near[cell] & far[cell] & !joined).count() as i32;
            }
        }
        influence
    }
}
