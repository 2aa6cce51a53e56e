//! The thread that runs `timely`: one input, an exchange by address, and a sink.
//!
//! A timestamp is a *sitting*, in which all processes work on one thing, such as a round. It is over
//! when the frontier has passed it. The thread touches neither the rules nor the disk, so a process
//! that is busy still gives signs of life.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use timely::WorkerConfig;
use timely::communication::Hooks;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::allocator::{Allocator, ProcessBuilder};
use timely::dataflow::channels::pact::DistributorPact;
use timely::dataflow::operators::Operator;
use timely::dataflow::operators::core::Input;
use timely::worker::Worker;

use super::parcel::{ByAddress, Kind, Parcel};
use super::state::State;
use super::wire::{Connection, Wire};
use crate::error::{Error, PeerFault, Result, excerpt};

const PULSE: Duration = Duration::from_secs(1);
const SILENCE: Duration = Duration::from_secs(10);

/// What the job asks of the dataflow.
pub(super) enum Order {
    Send(Parcel),
    /// This process has nothing more to send in this sitting.
    EndSitting,
    /// The job is done: stay until the others know that too.
    Finish,
    Leave,
}

/// What the dataflow tells the job, sitting by sitting.
pub(super) enum Arrival {
    /// Letters or a note.
    Parcel(Parcel),
    EndOfSitting,
}

/// Returns after [`Order::Finish`] or [`Order::Leave`], with all connections closed.
pub(super) fn run(
    state: &Arc<State>,
    connections: Vec<Option<Connection>>,
    orders: &Receiver<Order>,
    arrivals: Sender<Arrival>,
) -> Result<()> {
    let connections = Vec::from_iter(connections.into_iter().map(|it| it.map(Arc::new)));
    let (ended, ends) = mpsc::channel();
    let wire = |(process, connection): (usize, &Option<Arc<Connection>>)| {
        let (ended, thread) = (ended.clone(), thread::current());
        let on_end = Arc::new(move |fault| {
            let _ = ended.send((process, fault));
            thread.unpark();
        });
        (connection.clone().map(|it| Wire::new(it, SILENCE, on_end))).transpose()
    };
    let wires = connections.iter().enumerate().map(wire);
    let wires = wires.collect::<Result<_, _>>().map_err(Error::io)?;

    // One worker for each process, whatever threads the job has there.
    let (hooks, process) = (Hooks::default(), state.cluster.process);
    let workers = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
    let (mut builders, threads) =
        initialize_networking_from_sockets(workers, wires, process, 1, hooks).map_err(Error::io)?;
    // Dropping this joins them, which during a panic would abort the process.
    let threads = ManuallyDrop::new(threads);
    let allocator = Allocator::Tcp(builders.remove(0).build());
    // The cores are needed for the job, and without a clock a worker never sleeps.
    let config = WorkerConfig::default().idle_spin(Duration::ZERO);
    let worker = Worker::new(config, allocator, Some(Instant::now()));
    serve(worker, Sink::new(state, arrivals), orders, &ends);

    connections
        .iter()
        .flatten()
        .for_each(|it| it.stop_listening());
    drop(ManuallyDrop::into_inner(threads));
    Ok(())
}

fn serve(
    mut worker: Worker,
    sink: Sink,
    orders: &Receiver<Order>,
    ends: &Receiver<(usize, PeerFault)>,
) {
    let (state, sink) = (sink.state.clone(), Rc::new(RefCell::new(sink)));
    let mut input = worker.dataflow::<u64, _, _>(|scope| {
        let ((input, parcels), sink) = (scope.new_input::<Parcel>(), sink.clone());
        let exchange = DistributorPact(|_| ByAddress);
        parcels.sink(exchange, "Parcels", move |(parcels, frontier)| {
            let mut sink = sink.borrow_mut();
            parcels.for_each(|time, parcel| {
                sink.take(time.least().copied().unwrap_or(0), std::mem::take(parcel));
            });
            if !frontier.less_equal(&sink.sitting) {
                sink.end_sitting();
            }
        });
        input
    });
    let step = |worker: &mut Worker| {
        // What a process sent before its connection ended is taken in first.
        let end = ends.try_recv();
        worker.step_or_park(Some(if end.is_ok() { Duration::ZERO } else { PULSE }));
        if let Ok((process, fault)) = end {
            sink.borrow_mut().mourn(process, fault);
        }
    };
    let mut pulsed = Instant::now();
    loop {
        for order in orders.try_iter() {
            match order {
                Order::Send(mut parcel) => input.send_batch(&mut parcel),
                Order::EndSitting => input.advance_to(input.time() + 1),
                Order::Finish => {
                    input.close();
                    while worker.has_dataflows() && state.check().is_ok() {
                        step(&mut worker);
                    }
                    return;
                }
                Order::Leave => return,
            }
        }
        if pulsed.elapsed() >= PULSE {
            pulsed = Instant::now();
            for other in state.cluster.others() {
                let own = state.cluster.process;
                input.send_batch(&mut Parcel::new(own, other, Kind::Pulse, Vec::new()));
            }
        }
        step(&mut worker);
    }
}

struct Sink {
    state: Arc<State>,
    arrivals: Sender<Arrival>,
    /// The first that is not over.
    sitting: u64,
    /// What belongs to the next. It is little, since no receipt is given for it.
    early: Vec<Parcel>,
    last_words: Vec<Option<String>>,
}

impl Sink {
    fn new(state: &Arc<State>, arrivals: Sender<Arrival>) -> Self {
        Self {
            state: state.clone(),
            arrivals,
            sitting: 0,
            early: Vec::new(),
            last_words: vec![None; state.cluster.hosts.len()],
        }
    }

    fn take(&mut self, sitting: u64, parcel: Parcel) {
        let (state, from) = (&self.state, usize::from(parcel.from));
        if !state.cluster.others().any(|other| other == from) {
            return drop(state.fail(garbled()));
        }
        match parcel.kind {
            Kind::Letters | Kind::Note if sitting > self.sitting => self.early.push(parcel),
            Kind::Letters | Kind::Note => self.pass_on(Arrival::Parcel(parcel)),
            Kind::Receipt => state.take_receipt(from),
            Kind::Pulse => {}
            Kind::Hurry => state.hurry(sitting),
            Kind::LastWords | Kind::LastWordsOnRules => {
                let is_on_rules = parcel.kind == Kind::LastWordsOnRules;
                (state.are_rules_faulty).fetch_or(is_on_rules, Ordering::Relaxed);
                self.last_words[from] = Some(excerpt(&String::from_utf8_lossy(parcel.body())));
            }
            Kind::Unknown => drop(state.blame(from, PeerFault::Malformed)),
        }
    }

    fn end_sitting(&mut self) {
        self.sitting += 1;
        self.pass_on(Arrival::EndOfSitting);
        for parcel in std::mem::take(&mut self.early) {
            self.pass_on(Arrival::Parcel(parcel));
        }
    }

    /// Nothing more will come from this process.
    fn mourn(&mut self, process: usize, fault: PeerFault) {
        let stopped = (self.last_words[process].take()).map(|cause| PeerFault::Stopped { cause });
        self.state.blame(process, stopped.unwrap_or(fault));
    }

    fn pass_on(&self, arrival: Arrival) {
        // A job that has gone needs no more.
        let _ = self.arrivals.send(arrival);
    }
}

/// The error for a message that passes its checksum, and does not even say whose it is.
pub(super) fn garbled() -> Error {
    let reason = "a process of the cluster sent a malformed message";
    Error::io(std::io::Error::new(std::io::ErrorKind::InvalidData, reason))
}
