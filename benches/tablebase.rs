//! The time to open a tablebase, and of a probe whose block is in the cache or is not.

use criterion::Criterion;
use treeplay::games::Quixo;
use treeplay::strategy::{Random, Strategy};
use treeplay::tablebase::{Builder, Tablebase};
use treeplay::{Game, Limits};

/// The positions of random games that are not over.
fn positions<G: Game>(game: &G, count: usize) -> Vec<G::Position> {
    let mut player = Random::new(1);
    let step = |position: &G::Position| {
        let mv = player.choices(game, position).unwrap().remove(0);
        let next = Some(game.play(position, &mv)).filter(|next| game.ending(next).is_none());
        next.or_else(|| Some(game.start()))
    };
    (std::iter::successors(Some(game.start()), step).take(count)).collect()
}

fn main() {
    let criterion = &mut Criterion::default().sample_size(20).configure_from_args();
    let (game, folder) = (Quixo::new(4).unwrap(), tempfile::tempdir().unwrap());
    let path = folder.path().join("quixo.table");
    Builder::new(&game).build(&path).unwrap();

    criterion.bench_function("open", |timer| {
        timer.iter(|| Tablebase::open(&game, &path).unwrap());
    });
    let positions = positions(&game, 100_000);
    // The cache of the first has room for the index, and for no full block.
    for (name, limits) in [
        ("cold probe", Limits::new().memory(512 << 10)),
        ("warm probe", Limits::new()),
    ] {
        let table = Tablebase::open_within(&game, &path, &limits).unwrap();
        let mut probes = positions
            .iter()
            .cycle()
            .map(|position| table.value(position).unwrap());
        criterion.bench_function(name, |timer| timer.iter(|| probes.next()));
    }
    criterion.final_summary();
}
