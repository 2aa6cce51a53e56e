//! Gives the nimber of an impartial game, or the Conway value of a partizan game or of a text.

#[macro_use]
mod common;

use std::path::PathBuf;
use std::process::ExitCode;

use common::{AnyGame, LimitFlags};
use treeplay::impartial::{NimSequence, grundy_within};
use treeplay::partizan::{Conway, Side, value_within};
use treeplay::{Limits, Nimber, draw};

/// Gives the nimber of an impartial game, or the Conway value of a partizan game or of a text
#[derive(clap::Parser)]
#[command(name = "value", after_help = common::GAMES)]
struct Args {
    /// A game such as domineering:4x5, a value such as '{2|1||0} + ^*', or - to read a value
    /// from stdin
    #[arg(value_name = "GAME|TEXT", allow_hyphen_values = true)]
    subject: String,

    /// Draw the value's thermograph as SVG
    #[arg(long, value_name = "FILE")]
    thermograph: Option<PathBuf>,

    /// Print arrows and stars in Unicode
    #[arg(long)]
    unicode: bool,

    #[command(flatten)]
    limits: LimitFlags,
}

/// Only games that take a long search get a search of their own, and only in a build for speed.
fn nimber(game: &AnyGame, limits: &Limits) -> treeplay::Result<Nimber> {
    if !cfg!(debug_assertions) {
        match game {
            AnyGame::Cram(game) => return grundy_within(game, limits),
            AnyGame::Chomp(game) => return grundy_within(game, limits),
            AnyGame::Wythoff(game) => return grundy_within(game, limits),
            _ => {}
        }
    }
    grundy_within(game, limits)
}

enum Answer {
    /// With the nim sequence, if the game is played on heaps by an octal code.
    Impartial(Nimber, Option<NimSequence>),
    Partizan(Conway),
}

fn evaluate(subject: &str, limits: &Limits) -> common::Result<Answer> {
    Ok(Answer::Partizan(match AnyGame::find(subject, limits)? {
        Some(AnyGame::Domineering(game)) => value_within(game.inner(), limits)?,
        Some(AnyGame::ToadsAndFrogs(game)) => value_within(game.inner(), limits)?,
        Some(AnyGame::Hackenbush(game)) => value_within(game.inner(), limits)?,
        Some(game) => {
            let sequence = match &game {
                AnyGame::Octal(game) => Some(game.sequence().clone()),
                AnyGame::Subtraction(game) => Some(game.sequence().clone()),
                _ => None,
            };
            return Ok(Answer::Impartial(nimber(&game, limits)?, sequence));
        }
        None if subject == "-" => Conway::parse_within(&common::read_text("-", limits)?, limits)?,
        None if subject.contains(':') => {
            return Err(format!("there is no game {subject:?} (see --help)").into());
        }
        None if subject.starts_with("--") && subject[2..].starts_with(char::is_alphabetic) => {
            return Err(format!("there is no flag {subject:?} (see --help)").into());
        }
        None => Conway::parse_within(subject, limits)?,
    }))
}

fn run(args: Args) -> common::Result {
    let limits = args.limits.limits();
    let text = |value: &Conway| match args.unicode {
        true => format!("{value:#}"),
        false => value.to_string(),
    };
    (args.thermograph.as_deref()).map_or(Ok(()), common::expect_to_save)?;
    let answer = evaluate(&args.subject, &limits)?;
    let value = match &answer {
        Answer::Impartial(nimber, _) => Conway::from(*nimber),
        Answer::Partizan(value) => value.clone(),
    };
    let thermograph = value.thermograph_within(&limits)?;
    let written = text(&value);
    if let Some(path) = &args.thermograph {
        let svg = draw::thermograph(&thermograph, &written).to_string();
        common::save(path, &|file| Ok(file.write_all(svg.as_bytes())?))?;
    }

    say!("value: {written}");
    say!("result: {}", value.outcome_class());
    if let Answer::Impartial(_, Some(sequence)) = &answer {
        match sequence.period() {
            Some(period) => say!("period: {} from heap {}", period.length(), period.start()),
            None => say!("period: none is proved by the heaps up to this one"),
        }
    }
    if let Answer::Partizan(_) = answer {
        say!("temperature: {}", thermograph.temperature());
        say!("mean: {}", thermograph.mean());
        say!("left stop: {}", value.stop(Side::Left));
        say!("right stop: {}", value.stop(Side::Right));
        say!("birthday: {}", value.birthday());
        say!("reduced: {}", text(&value.reduced_within(&limits)?));
        let weight = value.atomic_weight_within(&limits)?;
        say!(
            "atomic weight: {}",
            weight.as_ref().map_or("none".into(), text)
        );
    }
    Ok(())
}

fn main() -> ExitCode {
    common::main(run)
}
