//! The other processes as the threads of a job see them: letters go out, and sittings end in notes.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use bytemuck::{Pod, bytes_of, try_pod_read_unaligned};

use super::dataflow::{self, Arrival, Order, garbled};
use super::parcel::{Kind, Parcel, pack, unpack};
use super::roster::Cluster;
use super::state::{State, WINDOW};
use super::wire::Connection;
use crate::error::{Error, PeerFault, Result};
use crate::limits::Meter;
use crate::tablebase::build::crew::Recipient;
use crate::tablebase::build::seat::Letter;

/// A window is smaller than a buffer of `timely`, so that two of those suffice in each direction.
pub(super) const BYTES_PER_PEER: usize =
    4 * TIMELY_BUFFER_BYTES + (WINDOW + 4) * Parcel::MOST_BYTES;
const TIMELY_BUFFER_BYTES: usize = 1 << 20;
/// A process that waits looks at its limits this often.
const TICK: Duration = Duration::from_millis(10);
/// Past its limits it waits so long for the others to pause, since only then can the work be saved.
const GRACE: Duration = Duration::from_secs(10);

/// The note of each other process, with its index.
pub(super) type Notes<T = Vec<u8>> = Vec<(usize, T)>;

pub(super) struct Link {
    pub(super) state: Arc<State>,
    orders: Sender<Order>,
    dataflow: Option<JoinHandle<()>>,
    /// For each process, the letters that do not yet fill a parcel.
    unsent: Vec<Mutex<Vec<u8>>>,
    /// For whichever thread is listening.
    desk: Mutex<(Receiver<Arrival>, Meter)>,
    sitting: AtomicU64,
}

impl Link {
    pub(super) fn open(
        cluster: &Cluster,
        connections: Vec<Option<Connection>>,
        meter: &Meter,
    ) -> Result<Self> {
        let state = Arc::new(State::new(cluster));
        let ((orders, given), (arrived, arrivals)) = (mpsc::channel(), mpsc::channel());
        let dataflow = thread::Builder::new()
            .name("treeplay:dataflow".into())
            .spawn({
                let state = state.clone();
                move || {
                    let result = dataflow::run(&state, connections, &given, arrived.clone());
                    let _ = result.map_err(|error| state.fail(error));
                }
            });
        Ok(Self {
            state,
            orders,
            dataflow: Some(dataflow.map_err(Error::io)?),
            unsent: cluster.hosts.iter().map(|_| Mutex::default()).collect(),
            desk: Mutex::new((arrivals, meter.for_another_thread())),
            sitting: AtomicU64::new(0),
        })
    }

    pub(super) fn send(&self, process: usize, letter: Letter<'_>) -> Result<()> {
        let mut body = lock(&self.unsent[process]);
        while !pack(letter, &mut body) {
            self.send_parcel(process, &mut body)?;
        }
        Ok(())
    }

    fn send_parcel(&self, process: usize, body: &mut Vec<u8>) -> Result<()> {
        if !body.is_empty() {
            self.state.wait_for_room(process)?;
            self.tell(process, Kind::Letters, std::mem::take(body));
        }
        Ok(())
    }

    /// Sends what is left and then the note, which ends this process's part in the sitting.
    pub(super) fn close_sitting(&self, note: &[u8]) -> Result<()> {
        self.state.check()?;
        for other in self.state.cluster.others() {
            self.send_parcel(other, &mut lock(&self.unsent[other]))?;
        }
        self.tell_all(Kind::Note, note);
        self.order(Order::EndSitting);
        Ok(())
    }

    /// Hands letters to the `recipient` until all have closed the sitting.
    pub(super) fn listen(&self, recipient: &mut Recipient<'_>) -> Result<Notes> {
        let notes = self.take_arrivals(recipient);
        self.sitting.fetch_add(1, Ordering::Relaxed);
        notes.map_err(|error| self.state.fail(error))
    }

    fn take_arrivals(&self, recipient: &mut Recipient<'_>) -> Result<Notes> {
        let ((arrivals, meter), cluster) = (&mut *lock(&self.desk), &self.state.cluster);
        let (mut notes, mut overdue) = (vec![None; cluster.hosts.len()], None);
        loop {
            // A sitting that ended before a failure has ended well.
            let health = self.state.check();
            match arrivals.recv_timeout(if health.is_ok() { TICK } else { Duration::ZERO }) {
                Ok(Arrival::Parcel(parcel)) if parcel.kind == Kind::Note => {
                    notes[usize::from(parcel.from)] = Some(parcel.body().to_vec());
                }
                Ok(Arrival::Parcel(parcel)) if health.is_ok() => self.take_in(parcel, recipient)?,
                Ok(Arrival::EndOfSitting) => break,
                Ok(Arrival::Parcel(_)) | Err(RecvTimeoutError::Timeout) => health?,
                // Only what it cannot decode makes `timely` panic.
                Err(RecvTimeoutError::Disconnected) => return Err(garbled()),
            }
            if let Err(limit) = meter.check_now() {
                let since = overdue.get_or_insert_with(|| {
                    self.hurry();
                    Instant::now()
                });
                if since.elapsed() > GRACE {
                    return Err(limit.into());
                }
            }
        }
        let note = |other: usize| match notes[other].take() {
            Some(note) => Ok((other, note)),
            None => Err(cluster.blame(other, PeerFault::Malformed)),
        };
        cluster.others().map(note).collect()
    }

    fn take_in(&self, parcel: Parcel, recipient: &mut Recipient<'_>) -> Result<()> {
        let (from, mut body) = (usize::from(parcel.from), parcel.body());
        while !body.is_empty() {
            if !unpack(&mut body).map_or(Ok(false), &mut *recipient)? {
                return Err(self.state.blame(from, PeerFault::Malformed));
            }
        }
        // Its buffer must be free before the next one is sent.
        drop(parcel);
        self.tell(from, Kind::Receipt, Vec::new());
        Ok(())
    }

    /// A sitting with no work but to swap notes.
    pub(super) fn meet(&self, note: &[u8]) -> Result<Notes> {
        self.close_sitting(note)?;
        self.listen(&mut |_| Ok(false))
    }

    /// What the others have in the place of `own`.
    pub(super) fn compare<T: Pod>(&self, own: T) -> Result<Notes<T>> {
        self.decode(self.meet(bytes_of(&own))?)
    }

    pub(super) fn decode<T: Pod>(&self, notes: Notes) -> Result<Notes<T>> {
        let decode = |(process, note): (usize, Vec<u8>)| match try_pod_read_unaligned(&note) {
            Ok(note) => Ok((process, note)),
            Err(_) => Err(self.state.blame(process, PeerFault::Malformed)),
        };
        notes.into_iter().map(decode).collect()
    }

    /// Asks the others to break off this sitting.
    pub(super) fn hurry(&self) {
        self.tell_all(Kind::Hurry, &[]);
    }

    pub(super) fn is_hurried(&self) -> bool {
        self.sitting.load(Ordering::Relaxed) < self.state.hurried_until.load(Ordering::Relaxed)
    }

    pub(super) fn tell_all(&self, kind: Kind, body: &[u8]) {
        (self.state.cluster.others()).for_each(|other| self.tell(other, kind, body.to_vec()));
    }

    fn tell(&self, process: usize, kind: Kind, body: Vec<u8>) {
        let own = self.state.cluster.process;
        self.order(Order::Send(Parcel::new(own, process, kind, body)));
    }

    pub(super) fn order(&self, order: Order) {
        // If the dataflow has ended, whoever listens finds out.
        let _ = self.orders.send(order);
        self.dataflow.iter().for_each(|it| it.thread().unpark());
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.order(Order::Leave);
        // A panic there has become an error by now.
        let _ = self.dataflow.take().map(JoinHandle::join);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::net::{TcpListener, TcpStream};

    use super::*;

    fn pair() -> [Link; 2] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let call = || {
            let caller = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
            (caller, listener.accept().unwrap().0)
        };
        let (there, back) = (call(), call());
        let ends = [(0, there.0, back.1), (1, back.0, there.1)];
        ends.map(|(process, outgoing, incoming)| {
            let mut connections = vec![None, None];
            connections[1 - process] = Some(Connection { incoming, outgoing });
            let cluster = Cluster::new(["first:1", "second:1"], process).unwrap();
            Link::open(&cluster, connections, &Meter::unlimited()).unwrap()
        })
    }

    #[test]
    fn a_sender_waits_for_a_process_that_is_behind_and_nothing_is_lost() {
        const BYTES: usize = 4000;
        const LETTERS: u64 = 2000;
        let ([fast, slow], sent) = (pair(), AtomicU64::new(0));
        thread::scope(|scope| {
            scope.spawn(|| {
                for number in 0..LETTERS {
                    let (shard, channel, bytes) = (1, 0, &[number as u8; BYTES][..]);
                    fast.send(
                        1,
                        Letter {
                            shard,
                            channel,
                            bytes,
                        },
                    )
                    .unwrap();
                    sent.fetch_add(1, Ordering::Relaxed);
                }
                fast.close_sitting(&[]).unwrap();
            });
            thread::sleep(Duration::from_millis(200));
            let ahead = sent.load(Ordering::Relaxed) as usize * BYTES;

            let mut taken = 0;
            slow.close_sitting(&[]).unwrap();
            let recipient = &mut |letter: Letter<'_>| {
                taken += 1;
                Ok(letter.bytes == [(taken - 1) as u8; BYTES])
            };
            assert_eq!(slow.listen(recipient), Ok(vec![(0, Vec::new())]));
            assert_eq!(taken, LETTERS);
            assert!(ahead <= (WINDOW + 1) * Parcel::MOST_BYTES, "{ahead} bytes");
        });
    }

    #[test]
    fn a_parcel_that_makes_no_sense_is_blamed_on_its_sender() {
        for (kind, body) in [
            (Kind::Unknown, &[][..]),
            (Kind::Letters, &[1, 0]),
            (Kind::Letters, &[1, 0, 9, 0, 7]),
            (Kind::Note, &[1, 2, 3]),
        ] {
            let [sender, receiver] = pair();
            sender.tell(1, kind, body.to_vec());
            sender.order(Order::EndSitting);
            let blamed = receiver.state.cluster.blame(0, PeerFault::Malformed);
            assert_eq!(receiver.compare(0_u64), Err(blamed), "{kind:?}");
        }
    }
}
