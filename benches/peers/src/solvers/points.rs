//! Margins in games of points, against a solver that is built for them.

use treeplay::games::{DotsAndBoxes, Kalah};
use treeplay::{Game, Limits, Solver};

use super::MIB;
use super::purpose_built::PurposeBuilt;
use super::threads;
use crate::harness::{Case, Run};

const MEMORY: usize = 256 * MIB;

pub fn cases() -> Vec<Case> {
    let kalah = |pits, seeds| Kalah::new(pits, seeds).unwrap();
    vec![
        margin("kalah 5,4", kalah(5, 4), &[8, 32]),
        margin("kalah 6,3", kalah(6, 3), &[4, 16]),
        margin("kalah 6,4", kalah(6, 4), &[256]),
        margin("dots 3x3", DotsAndBoxes::new(3, 3).unwrap(), &[1, 2]),
        threads::case("dots 3x4", |threads| {
            ours(&DotsAndBoxes::new(3, 4).unwrap(), threads)
        }),
        threads::case("kalah 5,4", move |threads| ours(&kalah(5, 4), threads)),
    ]
}

/// The score of the start, set-up included.
fn ours<G: Game<Position: Send + Sync> + Sync>(game: &G, threads: usize) -> Run {
    let mut nodes = None;
    let run = Run::time(|| {
        let mut solver = Solver::within(game, &Limits::new().memory(MEMORY)).with_threads(threads);
        let score = solver.score(&game.start()).unwrap();
        nodes = Some(solver.nodes());
        score
    });
    Run { nodes, ..run }
}

/// The peer does best with a table sized to the game, up to the memory that we have.
fn margin<G>(name: &str, game: G, table_mebibytes: &[usize]) -> Case
where
    G: Game<Position: Copy + Send + Sync> + Sync + 'static,
{
    let game = &*Box::leak(Box::new(game));
    let mut case = Case::new(format!("margin of {name}"), move || ours(game, 1));
    for &mebibytes in table_mebibytes {
        case = case.against(format!("purpose-built, {mebibytes} MiB"), move || {
            let mut nodes = None;
            let run = Run::time(|| {
                let mut solver = PurposeBuilt::new(game, mebibytes * MIB);
                let score = solver.score(&game.start());
                nodes = Some(solver.nodes);
                score
            });
            Run { nodes, ..run }
        });
    }
    case
}
