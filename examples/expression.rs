//! Writes the x-expression of a game's tree, or puts an expression in normal form, and evaluates it.

#[macro_use]
mod common;

use std::process::ExitCode;

use common::{AnyGame, LimitFlags};
use treeplay::expr::Notation;
use treeplay::{Expr, Limits, Player, Score, Tree};

/// Writes the x-expression of a game's tree, and evaluates it. The winner is that of the climb, in
/// which who cannot move loses
#[derive(clap::Parser)]
#[command(name = "expression", after_help = common::GAMES)]
struct Args {
    /// A game such as number:12, an expression such as "x^x * x", or - to read one from stdin
    #[arg(value_name = "GAME|EXPR")]
    subject: String,

    /// The value of x
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    at: u64,

    /// Reshape the tree so that the first player wins the climb only by forcing this in the game
    #[arg(long, value_enum, ignore_case = true)]
    goal: Option<Goal>,

    /// Show the evaluation at 0 step by step
    #[arg(long)]
    steps: bool,

    /// Write LaTeX
    #[arg(long)]
    latex: bool,

    /// Never name the parts that repeat, however long the text gets
    #[arg(long)]
    unfold: bool,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Goal {
    Win,
    Draw,
}

fn read_tree(subject: &str, limits: &Limits) -> common::Result<Tree> {
    if let Some(game) = AnyGame::find(subject, limits)? {
        return Ok(Tree::within(&game, limits)?);
    }
    let expr = match subject {
        "-" => Expr::parse_within(&common::read_text("-", limits)?, limits),
        text => Expr::parse_within(text, limits),
    };
    match expr {
        Ok(expr) => Ok(expr.tree().clone()),
        Err(treeplay::Error::Parse(fault)) => {
            Err(format!("neither a game (see --help) nor an expression: {fault}").into())
        }
        Err(error) => Err(error.into()),
    }
}

fn run(args: Args) -> common::Result {
    let limits = &args.limits.limits();
    let mut tree = read_tree(&args.subject, limits)?;
    match args.goal {
        None => {}
        Some(Goal::Win) => tree = tree.climb_for_within(Score::WIN, limits)?,
        Some(Goal::Draw) => tree = tree.climb_for_within(Score::DRAW, limits)?,
    }
    let expr = tree.expression_within(limits)?;
    let notation = match args.latex {
        true => Notation::Latex,
        false => Notation::Text,
    };
    let text = match args.unfold {
        true => expr.unfolded_within(notation, limits)?,
        false => expr.written_within(notation, limits)?,
    };
    let value = expr.at_within(args.at, limits)?.to_string_within(limits)?;
    let nodes = expr.tree().nodes_within(limits)?.to_string_within(limits)?;
    let winner = match expr.at_within(0, limits)? == 0 {
        true => Player::First,
        false => Player::Second,
    };
    let steps = match args.steps {
        true => expr.steps_at_zero_within(notation, limits)?,
        false => Vec::new(),
    };

    say!("expression: {text}");
    say!("nodes: {nodes}");
    for step in steps {
        say!("step: {step}");
    }
    say!("winner: {winner}");
    say!("x: {}", args.at);
    say!("value: {value}");
    Ok(())
}

fn main() -> ExitCode {
    common::main(run)
}
