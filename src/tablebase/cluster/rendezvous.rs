//! Waiting until every process has called every other.
//!
//! `timely` would do this too, but it calls for ever and takes any caller for a process. Calls go
//! both ways, so that processes find each other even if their lists disagree on who is to call.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use bytemuck::{Zeroable, bytes_of, bytes_of_mut};

use super::greeting::Greeting;
use super::hosts::is_of_one_machine;
use super::roster::Cluster;
use super::wire::Connection;
use crate::error::{Error, PeerFault, Result};
use crate::limits::Meter;

const TICK: Duration = Duration::from_millis(5);
const REDIAL: Duration = Duration::from_millis(50);
const CALL_TIMEOUT: Duration = Duration::from_secs(5);
/// After a refusal a process stays so long, for those that start a moment later to hear it too.
const LINGER: Duration = Duration::from_secs(2);
/// Beyond this, the caller that has been silent for longest is hung up on.
const MOST_SILENT_CALLERS: usize = 128;

/// A connection to each other process, and `None` in this one's place.
pub(super) fn join(cluster: &Cluster, meter: &mut Meter) -> Result<Vec<Option<Connection>>> {
    let mut rendezvous = Rendezvous::begin(cluster)?;
    let (began, mut refused) = (Instant::now(), None);
    loop {
        meter.describe("waiting for the other processes", || 0);
        meter.check_now()?;
        rendezvous.answer_callers();
        rendezvous.call_others()?;
        let is_late = began.elapsed() > cluster.wait.max(REDIAL);
        let is_over = rendezvous.absentee().is_none() || is_late;
        if let Some(refusal) = &rendezvous.refusal {
            if is_over || refused.get_or_insert_with(Instant::now).elapsed() > LINGER {
                return Err(refusal.clone());
            }
        } else if is_over {
            return rendezvous.end();
        }
        thread::sleep(TICK);
    }
}

struct Rendezvous<'a> {
    cluster: &'a Cluster,
    greeting: Greeting,
    listener: TcpListener,
    /// Those that have not yet said who they are.
    callers: VecDeque<TcpStream>,
    peers: Vec<Peer>,
    refusal: Option<Error>,
}

#[derive(Default)]
struct Peer {
    incoming: Option<TcpStream>,
    outgoing: Option<TcpStream>,
    /// A thread for each call, since looking up a name and connecting cannot be cancelled.
    call: Option<JoinHandle<io::Result<(TcpStream, Greeting)>>>,
    called: Option<Instant>,
    last_failure: Option<io::Error>,
    has_come: bool,
}

impl<'a> Rendezvous<'a> {
    fn begin(cluster: &'a Cluster) -> Result<Self> {
        let host = &cluster.hosts[cluster.process];
        let listen = || {
            let listener = TcpListener::bind(&addresses(host)?[..])?;
            listener.set_nonblocking(true).map(|()| listener)
        };
        let listener = listen().map_err(|error| {
            let message = format!("cannot listen at {host}: {error}");
            Error::io(io::Error::new(error.kind(), message))
        })?;
        Ok(Self {
            cluster,
            greeting: Greeting::of(cluster),
            listener,
            callers: VecDeque::new(),
            peers: cluster.hosts.iter().map(|_| Peer::default()).collect(),
            refusal: None,
        })
    }

    fn answer_callers(&mut self) {
        let new = (self.listener.incoming().map_while(io::Result::ok))
            .take(MOST_SILENT_CALLERS)
            .filter(|caller| caller.set_nonblocking(true).is_ok());
        self.callers.extend(new);
        for caller in std::mem::take(&mut self.callers) {
            match caller.peek(&mut [0; size_of::<Greeting>()]) {
                Ok(bytes) if bytes == size_of::<Greeting>() => drop(self.answer(caller)),
                Ok(1..) => self.callers.push_back(caller),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.callers.push_back(caller);
                }
                _ => {}
            }
        }
        let excess = self.callers.len().saturating_sub(MOST_SILENT_CALLERS);
        self.callers.drain(..excess);
    }

    fn answer(&mut self, mut caller: TcpStream) -> io::Result<()> {
        let (process, greeting) = hear(&mut caller)?;
        caller.write_all(bytes_of(&self.greeting))?;
        if let Err(fault) = greeting.agree_with(&self.greeting) {
            // Its index may mean nothing in this list.
            let host = caller.peer_addr()?.ip().to_string();
            self.refusal.get_or_insert(Error::Peer {
                process,
                host,
                fault,
            });
        }
        if let Some(peer) = self.peers.get_mut(process) {
            peer.incoming = Some(caller);
        }
        Ok(())
    }

    fn call_others(&mut self) -> Result<()> {
        for process in self.cluster.others() {
            let peer = &mut self.peers[process];
            if peer.incoming.as_ref().is_some_and(has_hung_up) {
                // It may be started again.
                (peer.incoming, peer.outgoing) = (None, None);
            }
            if let Some(call) = peer.call.take_if(|call| call.is_finished()) {
                match call
                    .join()
                    .unwrap_or_else(|it| std::panic::resume_unwind(it))
                {
                    Ok((stream, greeting)) => self.take_answer(process, stream, &greeting),
                    Err(error) => peer.last_failure = Some(error),
                }
            } else if (peer.outgoing.is_none() && peer.call.is_none())
                && (peer.called).is_none_or(|time| time.elapsed() > REDIAL)
            {
                let (host, greeting) = (self.cluster.hosts[process].clone(), self.greeting);
                let call = thread::Builder::new().spawn(move || call(&host, &greeting));
                peer.call = Some(call.map_err(Error::io)?);
                peer.called = Some(Instant::now());
            }
        }
        Ok(())
    }

    fn take_answer(&mut self, process: usize, stream: TcpStream, greeting: &Greeting) {
        let subject = "which process it is";
        let is_expected = greeting.sender() == Some(process);
        let verdict = (greeting.agree_with(&self.greeting)).and(
            is_expected
                .then_some(())
                .ok_or(PeerFault::Disagrees { subject }),
        );
        if let Err(fault) = verdict {
            self.refusal = Some(self.cluster.blame(process, fault));
        }
        let peer = &mut self.peers[process];
        (peer.outgoing, peer.last_failure, peer.has_come) = (Some(stream), None, true);
    }

    /// One that has never come is to blame before one that has tired of waiting for it.
    fn absentee(&self) -> Option<usize> {
        let is_absent = |peer: &Peer| peer.incoming.is_none() || peer.outgoing.is_none();
        (self.cluster.others())
            .filter(|&process| is_absent(&self.peers[process]))
            .min_by_key(|&process| self.peers[process].has_come)
    }

    fn end(self) -> Result<Vec<Option<Connection>>> {
        if let Some(process) = self.absentee() {
            let reason = match &self.peers[process] {
                peer if peer.outgoing.is_some() => "it answers, but has not called back".into(),
                peer => (peer.last_failure.as_ref())
                    .map_or("it does not answer".into(), io::Error::to_string),
            };
            let waited = self.cluster.wait;
            return Err((self.cluster).blame(process, PeerFault::Absent { waited, reason }));
        }
        let connection = |peer: Peer| {
            let (incoming, outgoing) = peer.incoming.zip(peer.outgoing)?;
            Some(Connection { incoming, outgoing })
        };
        Ok(self.peers.into_iter().map(connection).collect())
    }
}

fn addresses(host: &str) -> io::Result<Vec<SocketAddr>> {
    let all = host.to_socket_addrs()?;
    Ok(all.filter(|it| is_of_one_machine(it.ip())).collect())
}

fn call(host: &str, greeting: &Greeting) -> io::Result<(TcpStream, Greeting)> {
    let call = |address| {
        let mut stream = TcpStream::connect_timeout(&address, CALL_TIMEOUT)?;
        // A call to a free port of one's own machine can be given that very port.
        if stream.local_addr()? == address {
            return Err(ErrorKind::ConnectionRefused.into());
        }
        stream.set_read_timeout(Some(CALL_TIMEOUT))?;
        stream.write_all(bytes_of(greeting))?;
        let (_, answer) = (hear(&mut stream))
            .map_err(|_| io::Error::other("what listens there is not waiting for this build"))?;
        Ok((stream, answer))
    };
    let first = Err(ErrorKind::AddrNotAvailable.into());
    (addresses(host)?.into_iter()).fold(first, |called, address| called.or_else(|_| call(address)))
}

fn hear(stream: &mut TcpStream) -> io::Result<(usize, Greeting)> {
    let mut greeting = Greeting::zeroed();
    stream.read_exact(bytes_of_mut(&mut greeting))?;
    Ok((greeting.sender().ok_or(ErrorKind::InvalidData)?, greeting))
}

fn has_hung_up(stream: &TcpStream) -> bool {
    (stream.peek(&mut [0])).map_or_else(|it| it.kind() != ErrorKind::WouldBlock, |bytes| bytes == 0)
}
