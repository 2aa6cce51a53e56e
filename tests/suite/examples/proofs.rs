//! Writing a proof, and checking it.

use std::fs;

use super::programs::{run, scratch};
use super::tables::fresh;

#[test]
fn a_proof_is_written_with_any_help_and_checked_with_none() {
    fresh("proofs");
    run("tablebase build quixo:3 proofs/table").says(&[]);
    for (game, help, outcome, score) in [
        ("fifteen", "", "draw", 0),
        ("kalah:3,2", " --threads 2", "win", 4),
        ("nim:1,2,3", "", "loss", -1),
        ("quixo:3", " --table proofs/table", "win", 1),
    ] {
        let written = run(&format!("prove {game} --out proofs/proof{help}")).says(&[]);
        let bytes = fs::read(scratch("proofs/proof")).unwrap().len();
        let output = format!("outcome: {outcome}\nscore: {score}\nbytes: {bytes}\n");
        let checked = run(&format!("prove {game} --check proofs/proof")).says(&[]);
        assert_eq!([&written.stdout, &checked.stdout], [&output; 2]);
    }
    for (call, cause) in [
        ("prove fifteen", "--out"),
        (
            "prove fifteen --out proofs/proof --check proofs/proof",
            "--check",
        ),
        (
            "prove fifteen --check proofs/proof",
            "proofs/proof: the proof fails in position",
        ),
        (
            "prove fifteen --check proofs/table",
            "proofs/table: it is not a proof",
        ),
        ("prove fifteen --check proofs/absent", "proofs/absent"),
        // These are refused before the work, which would not end.
        ("prove connect4:7x6 --out absent/proof", "absent/proof: "),
        ("prove connect4:7x6 --out proofs", "proofs: is a directory"),
        (
            "prove quixo:3 --table proofs/table --out ./proofs/table",
            "would replace the table",
        ),
        (
            "prove connect4:7x6 --out proofs/proof --timeout 0.05",
            "time limit",
        ),
    ] {
        run(call).refuses(cause);
    }
    run("prove quixo:3 --check proofs/proof").says(&["score: 1"]);
}
