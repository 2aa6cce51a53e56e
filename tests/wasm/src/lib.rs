//! A library built on ours, for a target with no clock and no threads. `run.mjs` asks it questions.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use treeplay::draw::{Drawing, Options};
use treeplay::games::{ConnectFour, Cram, Domineering, LineGame, NumberGame, Quixo};
use treeplay::impartial::grundy;
use treeplay::tablebase::Tablebase;
use treeplay::{Error, Limit, Limits, Solver, census, census_within, iso, partizan, solve_within};

/// Dependencies have exported this name, and then a program with its own did not link.
#[unsafe(no_mangle)]
pub extern "C" fn is_prime(number: u64) -> bool {
    let game = NumberGame::new(number).unwrap();
    census(&game).unwrap().positions() == 2
}

#[unsafe(no_mangle)]
pub extern "C" fn best_openings() -> usize {
    let mut solver = Solver::new(LineGame::fifteen()).with_threads(4);
    let start = treeplay::Game::start(solver.game());
    solver.best_moves(&start).unwrap().len()
}

#[unsafe(no_mangle)]
pub extern "C" fn checks_a_proof() -> bool {
    let bytes = include_bytes!("../../stored/fifteen.v1.proof");
    treeplay::proof::check(&LineGame::fifteen(), bytes) == Ok(treeplay::Score::DRAW)
}

#[unsafe(no_mangle)]
pub extern "C" fn positions() -> u32 {
    census(&LineGame::fifteen()).unwrap().positions() as u32
}

#[unsafe(no_mangle)]
pub extern "C" fn is_tic_tac_toe() -> bool {
    let sameness = iso::compare(&LineGame::fifteen(), &LineGame::tic_tac_toe());
    sameness.unwrap().same_tree()
}

#[unsafe(no_mangle)]
pub extern "C" fn nimber_of_cram() -> u32 {
    grundy(&Cram::new(3, 6).unwrap()).unwrap().get() as u32
}

#[unsafe(no_mangle)]
pub extern "C" fn domineering_is_a_switch() -> bool {
    let value = partizan::value(&Domineering::new(2, 2).unwrap());
    value.unwrap() == "{1|-1}".parse().unwrap()
}

#[unsafe(no_mangle)]
pub extern "C" fn nodes_drawn() -> usize {
    let drawing = Drawing::of(&LineGame::fifteen(), &Options::new().depth(1)).unwrap();
    drawing.svg().to_string().matches("<g><title>").count()
}

#[unsafe(no_mangle)]
pub extern "C" fn refuses_a_time_limit() -> bool {
    let limits = Limits::new().time(Duration::from_secs(60));
    solve_within(&LineGame::fifteen(), &limits) == Err(Error::Limit(Limit::NoClock))
}

#[unsafe(no_mangle)]
pub extern "C" fn can_be_cancelled() -> bool {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = Limits::new().cancel_flag(flag.clone());
    let limits = limits.on_progress(move |_| flag.store(true, Ordering::Relaxed));
    census_within(&ConnectFour::new(7, 6).unwrap(), &limits) == Err(Error::Limit(Limit::Cancelled))
}

#[unsafe(no_mangle)]
pub extern "C" fn plies_by_table() -> u32 {
    let (game, bytes) = (
        Quixo::new(3).unwrap(),
        include_bytes!("../../stored/quixo-3.v1.table"),
    );
    let table = Tablebase::from_bytes(&game, bytes).unwrap();
    table.verify().unwrap();
    let value = table.value(&treeplay::Game::start(&game)).unwrap();
    value.unwrap().plies().unwrap()
}
