//! Any bytes are refused, or prove the true score of a game that the input describes too.
#![no_main]

use miniz_oxide::deflate::compress_to_vec_zlib;
use treeplay::{Game, Score, proof, solve};

/// Four bytes for each of eight positions. The first is an ending or the number of moves, and each
/// of the others is a move: its target, and whether it keeps the turn.
struct Graph<'a>(&'a [u8; 32]);

impl Game for Graph<'_> {
    type Position = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }
    fn moves(&self, position: &usize) -> impl IntoIterator<Item = usize> {
        1..=usize::from(self.0[4 * position] % 4)
    }
    fn play(&self, position: &usize, mv: &usize) -> usize {
        usize::from(self.0[4 * position + mv] % 8)
    }
    fn ending(&self, position: &usize) -> Option<Score> {
        let byte = i32::from(self.0[4 * position]);
        (byte >= 192).then(|| Score::new(byte % 5 - 2))
    }
    fn keeps_turn(&self, position: &usize, mv: &usize) -> bool {
        self.0[4 * position + mv] >= 192
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((graph, rest @ [claim, choices @ ..])) = input.split_first_chunk() else {
        return;
    };
    let game = Graph(graph);
    let score = solve(&game).unwrap().value().score();
    let honest = proof::prove(&game).unwrap().to_bytes();
    assert_eq!(proof::check(&game, &honest), Ok(score));

    let claim = (i32::from(*claim) % 5 - 2).to_le_bytes();
    let packed = [&honest[..16], &claim, &compress_to_vec_zlib(choices, 0)].concat();
    for bytes in [rest, &[&honest[..20], rest].concat(), &packed] {
        assert!(proof::check(&game, bytes).map_or(true, |it| it == score));
    }
});
