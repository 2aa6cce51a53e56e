//! The size of proofs, and the time to check one against the time to make it and to solve the game.

use std::time::{Duration, Instant};

use treeplay::adapters::WithoutHints;
use treeplay::games::{ConnectFour, Hex, Kalah, LineGame, Quixo};
use treeplay::tablebase::{Builder, Consulting, Tablebase};
use treeplay::{Error, Game, Limit, Limits, Result, Solver, proof};

/// What a search with no hints is given.
const PATIENCE: Duration = Duration::from_secs(60);

/// The answer, and the median seconds of five runs, or of those that begin within five seconds.
fn timed<T>(job: impl Fn() -> T) -> (T, f64) {
    let mut times = Vec::new();
    loop {
        let began = Instant::now();
        let answer = job();
        times.push(began.elapsed().as_secs_f64());
        if times.len() == 5 || times.iter().sum::<f64>() > 5.0 {
            times.sort_by(f64::total_cmp);
            return (answer, times[times.len() / 2]);
        }
    }
}

fn measure<G: Game>(name: &str, game: &G) -> Result<()> {
    let (proof, proving) = timed(|| proof::prove(game));
    let (bytes, positions) = proof.map(|it| (it.to_bytes(), it.positions()))?;
    let (score, checking) = timed(|| proof::check(game, &bytes));
    let score = score?;
    println!(
        "{name}: score {score}, {positions} positions, {} bytes, {:.2} for each",
        bytes.len(),
        bytes.len() as f64 / positions as f64
    );
    let ratio = proving / checking;
    println!("  check: {checking:.3} s; prove: {proving:.3} s, {ratio:.1} times as long");

    let limits = Limits::new().time(PATIENCE);
    let solver = || Solver::within(WithoutHints::new(game), &limits);
    let (plain, solving) = timed(|| solver().score(&game.start()));
    let ratio = solving / checking;
    match plain {
        Err(Error::Limit(limit @ (Limit::Time(_) | Limit::Memory(_)))) => {
            println!(
                "  solve with no hints: {limit} after {solving:.0} s, {ratio:.0} times as long"
            );
        }
        plain => {
            assert_eq!(plain?, score);
            println!("  solve with no hints: {solving:.3} s, {ratio:.1} times as long");
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    measure("m,n,k 4,4,4", &LineGame::mnk(4, 4, 4)?)?;
    measure("Connect Four 6x5", &ConnectFour::new(6, 5)?)?;
    measure("Kalah(6,3)", &Kalah::new(6, 3)?)?;
    measure("Hex 5x5", &Hex::new(5)?)?;
    let (quixo, folder) = (Quixo::new(4)?, tempfile::tempdir().unwrap());
    measure("Quixo 4x4", &quixo)?;

    let path = folder.path().join("quixo.table");
    Builder::new(&quixo).build(&path)?;
    let table = Tablebase::open(&quixo, &path)?;
    let (proof, proving) = timed(|| proof::prove(&Consulting::new(&quixo, &table)));
    println!("  prove with its table: {proving:.3} s");
    proof.map(drop)
}
