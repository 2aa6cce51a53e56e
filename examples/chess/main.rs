//! Chess, as an example of how to plug in a game and how to table its endings.
//!
//! | To copy | Read |
//! |---|---|
//! | someone else's rules as a `Game` | `whole_game.rs`, then `in_memory.rs` |
//! | a game with all the hints of a tablebase | `ending.rs`, then `build` below |

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod ending;
mod in_memory;
mod material;
mod position;
mod whole_game;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use common::{LimitFlags, Result};
use cozy_chess::Color;
use ending::Ending;
use material::Material;
use position::Position;
use treeplay::tablebase::{Builder, Tablebase};
use treeplay::{Outcome, Value};

/// Counts the first plies of chess and solves two endgames, or builds the table of an ending
#[derive(clap::Parser)]
#[command(name = "chess")]
struct Args {
    /// Three or four men, White's first, such as KQK, KPK, KBNK or KQKR
    #[arg(requires = "file")]
    material: Option<Material>,

    /// Where to put its table. A build that was stopped goes on when it is called again
    file: Option<PathBuf>,

    /// Build on this many threads [default: one for each core]
    #[arg(long, value_name = "N", requires = "material", value_parser = common::threads)]
    threads: Option<usize>,

    #[command(flatten)]
    limits: LimitFlags,
}

fn main() -> ExitCode {
    common::main(|args: Args| match (&args.material, &args.file) {
        (Some(material), Some(file)) => build(material, file, &args),
        _ => in_memory::report(&args.limits.limits()),
    })
}

/// Tables every position with this material, and all that captures and promotions lead to.
fn build(material: &Material, file: &Path, args: &Args) -> Result {
    let game = Ending::new(material.positions().next().ok_or("no legal position")?);
    let mut builder = Builder::new(&game).limits(&args.limits.limits());
    if let Some(threads) = args.threads {
        builder = builder.threads(threads);
    }
    builder.roots(material.positions()).build(file)?;

    let table = Tablebase::open_within(&game, file, &args.limits.without_time())?;
    say!("positions: {}", table.positions());
    say!("bytes: {}", table.bytes());
    let Some(hardest) = slowest_win(&table, material)? else {
        say!("longest mate: none");
        return Ok(());
    };
    let line = table
        .principal_line(&hardest)?
        .ok_or("the table has a gap")?;
    let names = Vec::from_iter(line.iter().map(ToString::to_string));
    say!("longest mate: {} moves", line.len().div_ceil(2));
    say!("from: {hardest}");
    say!("line: {}", names.join(" "));
    Ok(())
}

/// The position with this material from which White, to move, takes longest to mate.
fn slowest_win(table: &Tablebase<&Ending>, material: &Material) -> Result<Option<Position>> {
    let mut slowest: Option<(Value, Position)> = None;
    for position in material.positions().filter(|it| it.to_move == Color::White) {
        let value = table.value(&position)?.ok_or("the table has a gap")?;
        if value.outcome() == Outcome::Win && slowest.is_none_or(|(least, _)| value < least) {
            slowest = Some((value, position));
        }
    }
    Ok(slowest.map(|(_, position)| position))
}
