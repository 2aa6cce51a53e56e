//! A short lesson on four games, in which every answer is computed as you run it.
//!
//! Each chapter asks the library its questions and adds the answers to a [`Lesson`], which is then
//! printed, and written as a web page with pictures and a game to play.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod algebra;
mod climbing;
mod disguise;
mod fifteen;
mod lesson;
mod number;
mod page;
mod square;
mod strategies;
mod terminal;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use lesson::Lesson;

/// A short lesson on the 15 game, tic-tac-toe, tree climbing and the number game
#[derive(clap::Parser)]
#[command(name = "tour")]
struct Args {
    /// Where to write the lesson as a web page [default: target/tour.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn main() -> ExitCode {
    common::main(|args: Args| {
        let mut lesson = Lesson::default();
        fifteen::teach(&mut lesson)?;
        let square = disguise::teach(&mut lesson)?;
        strategies::teach(&mut lesson, &square)?;
        climbing::teach(&mut lesson, &square)?;
        number::teach(&mut lesson)?;
        algebra::teach(&mut lesson)?;

        let path = args.out.unwrap_or_else(default_path);
        let saved = save(&path, &page::html(&lesson));
        common::say_lines(terminal::text(&lesson))?;
        saved?;
        say!();
        say!("Open this page in a browser to see the trees, and to play both boards at once.");
        say!("page: {}", path.display());
        Ok(())
    })
}

fn default_path() -> PathBuf {
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    Path::new(&package).join("target").join("tour.html")
}

fn save(path: &Path, page: &str) -> common::Result {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.map_err(|error| common::error_at(path, error))?;
    common::save(path, &|file| Ok(file.write_all(page.as_bytes())?))
}
