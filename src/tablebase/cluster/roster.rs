//! Who takes part in a build.

use std::time::Duration;

use super::hosts;
use crate::error::{Error, PeerFault, Result};
use crate::tablebase::build::lot::SHARDS;
use crate::tablebase::build::seat::Seat;

/// The processes that share a build, and which of them this one is. Needs the feature `cluster`.
///
/// Start the same program on each machine, with the same hosts and its own index. Each keeps its
/// share of the work on its own disk, and process 0 ends with the file that it would write alone.
/// If one fails, all do; started again, they go on from the last commit that all had made.
///
/// Traffic is **neither authenticated nor encrypted**: use a private network.
///
/// ```no_run
/// use treeplay::games::ConnectFour;
/// use treeplay::tablebase::{Builder, Cluster};
///
/// let index: usize = std::env::var("INDEX")?.parse()?;
/// let cluster = Cluster::new(["10.0.0.1:7400", "10.0.0.2:7400"], index)?;
/// Builder::new(ConnectFour::new(6, 5)?).cluster(cluster).build("connect4.table")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cluster {
    pub(super) hosts: Vec<String>,
    pub(super) process: usize,
    pub(super) wait: Duration,
}

impl Cluster {
    /// The most processes of a build. They get equal shares if their number divides this.
    pub const MOST_PROCESSES: usize = SHARDS;

    /// Process number `process`, counted from 0, of those that listen at `hosts`.
    ///
    /// Each host is a `host:port`. They may be the [`lines`](str::lines) of a file, since blank ones
    /// and whatever follows a `#` are skipped.
    ///
    /// ```
    /// use treeplay::tablebase::Cluster;
    ///
    /// let file = "# The lab\nash:7400\nbirch\n";
    /// let error = Cluster::new(file.lines(), 0).unwrap_err();
    /// assert_eq!(error.to_string(), "line 3, column 1: `birch` is not `host:port`");
    /// ```
    ///
    /// # Errors
    ///
    /// If a host is malformed or listed twice, there are too many, or none has this index.
    pub fn new(hosts: impl IntoIterator<Item = impl AsRef<str>>, process: usize) -> Result<Self> {
        let hosts = hosts::parse(&mut hosts.into_iter().map(|it| it.as_ref().to_owned()))?;
        match hosts.len().checked_sub(1) {
            None => Err(Error::invalid_parameter("hosts", "the list is empty")),
            Some(last) if process > last => Err(Error::invalid_parameter(
                "process",
                format!("the hosts are numbered 0 to {last}, so there is no {process}"),
            )),
            Some(_) => Ok(Self {
                hosts,
                process,
                wait: Duration::from_secs(30),
            }),
        }
    }

    /// Waits so long for the other processes to start, and not 30 seconds.
    #[must_use]
    pub fn wait(mut self, time: Duration) -> Self {
        self.wait = time;
        self
    }

    pub(crate) fn has_others(&self) -> bool {
        self.hosts.len() > 1
    }

    pub(super) fn seat(&self) -> Seat {
        Seat {
            process: self.process,
            processes: self.hosts.len(),
        }
    }

    pub(super) fn others(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let own = self.process;
        (0..self.hosts.len()).filter(move |&process| process != own)
    }

    pub(super) fn blame(&self, process: usize, fault: PeerFault) -> Error {
        Error::Peer {
            process,
            host: self.hosts[process].clone(),
            fault,
        }
    }
}
