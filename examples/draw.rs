//! A game as a picture, or as a file for other tools.

#[macro_use]
mod common;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use common::{AnyGame, GAMES, LimitFlags, Result};
use treeplay::adapters::{DepthLimit, StartAt};
use treeplay::draw::{Drawing, Options};
use treeplay::formats::FileGame;
use treeplay::{Error, Game, Limit, Limits, record};

/// How long a picture waits for its values, unless `--timeout` says otherwise.
const PATIENCE: Duration = Duration::from_secs(10);

/// Draws a game, or saves its tree for other tools.
#[derive(clap::Parser)]
#[command(name = "draw", after_help = GAMES)]
struct Args {
    /// The game, such as `tictactoe` or `number:12`
    game: String,

    /// The file to write: .svg, .dot, .txt, .nwk (Newick) or .efg (Gambit). Without it, print text
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Stop after this many plies. In Newick and .efg, unfinished games count as draws
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<u32>,

    /// Start after these moves, separated by commas or spaces
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,

    #[command(flatten)]
    limits: LimitFlags,

    #[command(flatten)]
    look: Look,
}

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Pictures")]
struct Look {
    /// Draw equal positions once
    #[arg(long)]
    merge: bool,

    /// Draw one of each set of symmetric moves
    #[arg(long)]
    fold: bool,

    /// Draw only one best move of the winner, and every reply
    #[arg(long)]
    strategy: bool,

    /// Put the root at the bottom
    #[arg(long)]
    upward: bool,

    /// Leave out positions and the names of moves
    #[arg(long)]
    bare: bool,

    /// Do not solve the game. This is also what happens after 10 seconds, or the timeout
    #[arg(long)]
    no_values: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Svg,
    Dot,
    Text,
    Newick,
    Efg,
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match ending.to_str() {
            Some("svg") => Self::Svg,
            Some("dot" | "gv") => Self::Dot,
            Some("txt") => Self::Text,
            Some("nwk" | "newick" | "nw" | "nhx" | "tre" | "tree") => Self::Newick,
            Some("efg") => Self::Efg,
            _ => {
                let endings = ".svg, .dot, .txt, .nwk or .efg";
                return Err(format!("{}: the name must end in {endings}", path.display()).into());
            }
        })
    }
}

fn main() -> ExitCode {
    common::main(|args: Args| {
        let started = Instant::now();
        let format = args.out.as_deref().map_or(Ok(Format::Text), Format::of)?;
        (args.out.as_deref()).map_or(Ok(()), common::expect_to_save)?;
        let (limits, moves) = (args.limits.limits(), args.moves.as_deref().unwrap_or(""));
        let game = AnyGame::named(&args.game, &limits)?;
        let (mut root, mut players) = (game.start(), players(&game));
        for mv in record::parse_moves_within(&game, &root, moves, &limits)? {
            if !game.keeps_turn(&root, &mv) {
                players.reverse();
            }
            root = game.play(&root, &mv);
        }
        let from_root = StartAt::new(&game, root);
        match (format, &game) {
            (Format::Svg | Format::Dot | Format::Text, _) => {
                args.draw(&from_root, &args.options(players), format, started)
            }
            _ if args.look != Look::default() => {
                Err("Newick and .efg files take no options for pictures (see --help)".into())
            }
            // A whole file keeps its title, its players and the units of its payoffs.
            (_, AnyGame::File(file)) if args.moves.is_none() && args.depth.is_none() => {
                args.save_tree(file, format)
            }
            _ => args.save_tree(&args.unfold(&from_root)?.with_title(&args.game), format),
        }
    })
}

/// What to call the player who opens the game, and the other one.
fn players(game: &AnyGame) -> [&str; 2] {
    let has_board = game.picture(&game.start()).is_some();
    let is_name = |name: &&str| name.contains(char::is_alphabetic);
    match game {
        AnyGame::Lines(_) | AnyGame::ConnectFour(_) if has_board => ["X", "O"],
        AnyGame::File(file) if file.players().iter().all(is_name) => {
            let mut names = file.players();
            names.rotate_left(file.player_to_move(&file.start()));
            names
        }
        _ => ["first", "second"],
    }
}

impl Args {
    fn options(&self, [at_root, other]: [&str; 2]) -> Options {
        let look = &self.look;
        let options = Options::new()
            .merge_positions(look.merge)
            .fold_symmetry(look.fold)
            .strategy_only(look.strategy)
            .root_at_bottom(look.upward)
            .positions(!look.bare)
            .move_names(!look.bare)
            .values(!look.no_values)
            .players(at_root, other);
        self.depth.into_iter().fold(options, Options::depth)
    }

    fn draw(
        &self,
        game: &impl Game,
        options: &Options,
        format: Format,
        started: Instant,
    ) -> Result {
        let limits = self.limits.limits();
        let drawn = match self.look.no_values || self.look.strategy {
            true => Drawing::within(game, options, &limits).map(|drawing| (drawing, None)),
            false => self.with_values_if_in_time(game, options, started),
        };
        let (drawing, gave_up) = match drawn {
            Err(Error::Limit(limit @ Limit::Picture(_))) => {
                return Err(format!("{limit} (see --depth, --merge, --fold, --strategy)").into());
            }
            drawn => drawn?,
        };
        self.save(&|out, limits| match format {
            Format::Svg => drawing.write_svg_within(out, limits),
            Format::Dot => drawing.write_dot_within(out, limits),
            _ => drawing.write_text_within(out, limits),
        })?;
        say!("nodes: {}", drawing.nodes());
        if let Some(limit) = gave_up {
            say!("values: left out, as {limit} (see --timeout)");
        }
        Ok(())
    }

    /// The drawing, and the limit that has kept its values out.
    fn with_values_if_in_time(
        &self,
        game: &impl Game,
        options: &Options,
        started: Instant,
    ) -> treeplay::Result<(Drawing, Option<Limit>)> {
        let (limits, timeout) = (self.limits.limits(), self.limits.timeout());
        let without_values = || Drawing::within(game, &options.clone().values(false), &limits);
        // Under a deadline the fallback is made first, and a quarter of the rest is kept for writing.
        let fallback = timeout.map(|_| without_values()).transpose()?;
        let left = timeout.map(|timeout| timeout.saturating_sub(started.elapsed()));
        let patience = left.map_or(PATIENCE, |left| left / 4 * 3);
        match Drawing::within(game, options, &limits.clone().time(patience)) {
            Err(Error::Limit(Limit::Time(_))) => {
                let limit = Limit::Time(timeout.unwrap_or(PATIENCE));
                Ok((fallback.map_or_else(without_values, Ok)?, Some(limit)))
            }
            drawing => Ok((drawing?, None)),
        }
    }

    fn unfold(&self, game: &impl Game) -> Result<FileGame> {
        let limits = self.limits.limits();
        let tree = match self.depth {
            Some(plies) => FileGame::within(&DepthLimit::new(game, plies), &limits),
            None => FileGame::within(game, &limits),
        };
        tree.map_err(|error| match error {
            Error::Limit(Limit::Size { .. }) => format!("{error} (see --depth)").into(),
            _ => error.into(),
        })
    }

    fn save_tree(&self, tree: &FileGame, format: Format) -> Result {
        self.save(&|out, limits| match format {
            Format::Efg => tree.write_efg_within(out, limits),
            _ => tree.write_newick_within(out, limits),
        })
    }

    fn save(&self, write: &dyn Fn(&mut dyn Write, &Limits) -> treeplay::Result<()>) -> Result {
        let limits = self.limits.limits();
        let Some(path) = &self.out else {
            common::clear_progress();
            // Progress would land among the lines.
            return Ok(write(&mut io::stdout(), &limits.on_progress(|_| {}))?);
        };
        common::save(path, &|file| Ok(write(file, &limits)?))?;
        say!("file: {}", path.display());
        Ok(())
    }
}
