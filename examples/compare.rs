//! Decides whether two games are the same, and shows why.

#[macro_use]
mod common;

use std::process::ExitCode;

use common::{AnyGame, LimitFlags};
use treeplay::iso::{Meaning, compare_within, renamings_within};

/// Decides whether two games are the same, in three meanings, and shows why
#[derive(clap::Parser)]
#[command(name = "compare", after_help = common::GAMES)]
struct Args {
    /// The first game, such as tictactoe
    a: String,

    /// The second game, such as fifteen
    b: String,

    /// Also count all renamings
    #[arg(long)]
    count: bool,

    #[command(flatten)]
    limits: LimitFlags,
}

/// Each meaning, with the keys of its verdict and of its witness.
const KEYS: [(Meaning, &str, &str); 3] = [
    (Meaning::Renaming, "renaming", "witness"),
    (Meaning::Tree, "same tree", "witness for the tree"),
    (Meaning::Choices, "same choices", "witness for the choices"),
];

fn run(args: Args) -> common::Result {
    let limits = args.limits.limits();
    let a = AnyGame::named(&args.a, &limits)?;
    let b = AnyGame::named(&args.b, &limits)?;
    let sameness = compare_within(&a, &b, &limits)?;
    for (meaning, key, _) in KEYS {
        let verdict = if sameness.holds(meaning) { "yes" } else { "no" };
        say!("{key}: {verdict}");
    }
    // One piece of evidence often backs several verdicts.
    let mut witnesses = KEYS
        .map(|(it, _, key)| (key, sameness.explain(it)))
        .to_vec();
    witnesses.dedup_by(|later, earlier| later.1 == earlier.1);
    for (key, witness) in witnesses {
        say!("{key}: {witness}");
    }
    if args.count {
        // It counts against the memory limit while it lives.
        drop(sameness);
        let renamings = renamings_within(&a, &b, &limits)?;
        say!(
            "renamings: {}",
            renamings.count().to_string_within(&limits)?
        );
    }
    Ok(())
}

fn main() -> ExitCode {
    common::main(run)
}
