//! Solves every position of a game into a file, or checks such a file.

#[macro_use]
mod common;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use common::{AnyGame, AnyPosition, GAMES, LimitFlags, Result, Variant, Visitor};
use treeplay::Limits;
#[cfg(feature = "cluster")]
use treeplay::tablebase::Cluster;
use treeplay::tablebase::{Builder, Tablebase};

/// Builds or checks a table of all positions, which `solve`, `play` and `audit` take as `--table`
#[derive(clap::Parser)]
#[command(name = "tablebase", after_help = GAMES, arg_required_else_help = false)]
#[command(disable_help_subcommand = true)]
enum Command {
    /// Solve every position. After a limit, a kill or a full disk, the same call goes on
    #[command(after_help = GAMES)]
    Build {
        #[command(flatten)]
        subject: Subject,

        /// Table only what can follow these moves, separated by commas or spaces
        #[arg(long, value_name = "LIST")]
        moves: Option<String>,

        /// Work on this many threads [default: one for each core]
        #[arg(long, value_name = "N", value_parser = common::threads)]
        threads: Option<usize>,

        #[command(flatten)]
        cluster: ClusterFlags,
    },

    /// Check every checksum, and every entry against the rules
    #[command(after_help = GAMES)]
    Verify(Subject),
}

#[derive(clap::Args)]
struct Subject {
    /// The game, such as `quixo:4` or `connect4:5x4`
    game: String,

    /// The table's file
    file: PathBuf,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(clap::Args)]
struct ClusterFlags {
    /// Share the build with the processes in this file, a `host:port` a line. Their traffic is
    /// neither authenticated nor encrypted. Needs `--features cluster`
    #[arg(long, value_name = "FILE", requires = "process")]
    hosts: Option<PathBuf>,

    /// Which of those this one is, counted from 0. Process 0 ends with the table
    #[arg(
        long,
        value_name = "I",
        requires = "hosts",
        allow_negative_numbers = true
    )]
    process: Option<usize>,

    /// Wait this long for the others to start [default: 30]
    #[arg(
        long,
        value_name = "SECONDS",
        requires = "hosts",
        allow_negative_numbers = true
    )]
    #[arg(value_parser = common::seconds)]
    wait: Option<Duration>,
}

impl ClusterFlags {
    #[cfg(feature = "cluster")]
    fn cluster(&self, limits: &Limits) -> Result<Option<Cluster>> {
        let (Some(path), Some(process)) = (&self.hosts, self.process) else {
            return Ok(None);
        };
        let cluster = Cluster::new(common::read_text(path, limits)?.lines(), process)
            .map_err(|error| common::error_at(path, error))?;
        Ok(Some(self.wait.into_iter().fold(cluster, Cluster::wait)))
    }
}

fn main() -> ExitCode {
    common::main(|command| match command {
        Command::Build {
            subject,
            moves,
            threads,
            cluster,
        } => build(&subject, moves.as_deref(), threads, &cluster),
        Command::Verify(subject) => verify(&subject),
    })
}

fn build(
    subject: &Subject,
    moves: Option<&str>,
    threads: Option<usize>,
    flags: &ClusterFlags,
) -> Result {
    if flags.hosts.is_some() && !cfg!(feature = "cluster") {
        return Err("--hosts needs a program built with `--features cluster`".into());
    }
    let (file, limits) = (&subject.file, &subject.limits.limits());
    let game = &AnyGame::named(&subject.game, limits)?;
    let root = &common::position_after(game, moves.unwrap_or(""), limits)?;
    game.visit(Build {
        root,
        file,
        threads,
        limits,
        #[cfg(feature = "cluster")]
        cluster: flags.cluster(limits)?,
    })?;
    if flags.process > Some(0) {
        say!("table: with process 0");
        return Ok(());
    }

    // A table that is finished is reported, even if the time ran out just then.
    let table = Tablebase::open_within(game, file, &subject.limits.without_time())?;
    say!("positions: {}", table.positions());
    say!("wins: {}", table.wins());
    say!("losses: {}", table.losses());
    say!("draws: {}", table.draws());
    say!("longest: {}", table.longest());
    say!("bytes: {}", table.bytes());
    Ok(())
}

/// The one job that is worth compiling for each game.
struct Build<'a> {
    root: &'a AnyPosition,
    file: &'a Path,
    threads: Option<usize>,
    limits: &'a Limits,
    #[cfg(feature = "cluster")]
    cluster: Option<Cluster>,
}

impl Visitor for Build<'_> {
    type Output = treeplay::Result<()>;

    fn visit<G: Variant<Position: Send + Sync> + Sync>(self, game: &G) -> Self::Output {
        let root = G::own_position(self.root).clone();
        let mut builder = Builder::new(game).limits(self.limits).roots([root]);
        if let Some(threads) = self.threads {
            builder = builder.threads(threads);
        }
        #[cfg(feature = "cluster")]
        if let Some(cluster) = self.cluster {
            builder = builder.cluster(cluster);
        }
        builder.build(self.file)
    }
}

fn verify(subject: &Subject) -> Result {
    let limits = &subject.limits.limits();
    let game = &AnyGame::named(&subject.game, limits)?;
    Tablebase::open_within(game, &subject.file, limits)?.verify_within(limits)?;
    say!("verified: yes");
    Ok(())
}
