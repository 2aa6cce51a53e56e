//! A connection that never fails in the eyes of `timely`, which would panic.
//!
//! Each of its frames goes out with a checksum of all so far, and is handed in only whole and
//! checked. Whatever goes wrong is reported on the side, and `timely` sees an orderly end.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use timely::communication::allocator::zero_copy::stream::Stream;

use super::parcel::Parcel;
use crate::error::PeerFault;

/// A frame begins with six big-endian `u64`. One with all of them 0 ends the stream.
const HEADER_BYTES: usize = 48;
/// Where the fifth lies, which is the length of the rest.
const LENGTH_OFFSET: usize = 32;
/// A parcel, and what `timely` writes on it.
const MOST_BODY_BYTES: usize = Parcel::MOST_BYTES + 256;
const CHECKSUM_BYTES: usize = 4;

/// The two calls between this process and another. Each carries what its caller has to say.
pub(super) struct Connection {
    pub(super) incoming: TcpStream,
    pub(super) outgoing: TcpStream,
}

impl Connection {
    /// Reading fails from now on. What was written is still delivered.
    pub(super) fn stop_listening(&self) {
        // If this fails, it was closed already.
        let _ = self.incoming.shutdown(Shutdown::Both);
    }

    fn stop_speaking(&self) {
        let _ = self.outgoing.shutdown(Shutdown::Write);
    }
}

/// Hears why nothing more will be read, once all that came before is in the hands of `timely`.
pub(super) type OnEnd = Arc<dyn Fn(PeerFault) + Send + Sync>;

/// `timely` reads from one clone, and writes to another.
#[derive(Clone)]
pub(super) struct Wire {
    connection: Arc<Connection>,
    silence: Duration,
    on_end: OnEnd,
    frame: Vec<u8>,
    /// The part of the frame that is still to be handed in.
    unread: std::ops::Range<usize>,
    checksum: crc32fast::Hasher,
    has_ended: bool,
}

impl Wire {
    /// The other process counts as lost when it neither speaks nor listens for as long as `silence`.
    pub(super) fn new(
        connection: Arc<Connection>,
        silence: Duration,
        on_end: OnEnd,
    ) -> io::Result<Self> {
        connection.incoming.set_nonblocking(false)?;
        connection.incoming.set_read_timeout(Some(silence))?;
        connection.outgoing.set_write_timeout(Some(silence))?;
        connection.outgoing.set_nodelay(true)?;
        Ok(Self {
            connection,
            silence,
            on_end,
            frame: Vec::new(),
            unread: 0..0,
            checksum: crc32fast::Hasher::new(),
            has_ended: false,
        })
    }

    /// Returns its length.
    fn receive_frame(&mut self) -> io::Result<usize> {
        let mut incoming = &self.connection.incoming;
        self.frame
            .resize(HEADER_BYTES + MOST_BODY_BYTES + CHECKSUM_BYTES, 0);
        incoming.read_exact(&mut self.frame[..HEADER_BYTES])?;
        let len = frame_bytes(&self.frame);
        let rest = (self.frame).get_mut(HEADER_BYTES..len.saturating_add(CHECKSUM_BYTES));
        incoming.read_exact(rest.ok_or(ErrorKind::InvalidData)?)?;
        if self.sum_up(len) != self.frame[len..][..CHECKSUM_BYTES] {
            return Err(ErrorKind::InvalidData.into());
        }
        match len {
            HEADER_BYTES => Err(ErrorKind::UnexpectedEof.into()),
            _ => Ok(len),
        }
    }

    /// The checksum of the stream, now that the first `len` bytes of the frame belong to it.
    fn sum_up(&mut self, len: usize) -> [u8; CHECKSUM_BYTES] {
        self.checksum.update(&self.frame[..len]);
        self.checksum.clone().finalize().to_le_bytes()
    }

    fn end(&mut self, error: &io::Error) {
        let lost = |reason| PeerFault::Lost { reason };
        (self.on_end)(match error.kind() {
            ErrorKind::InvalidData => PeerFault::Malformed,
            ErrorKind::UnexpectedEof => lost("it closed the connection".into()),
            ErrorKind::WouldBlock | ErrorKind::TimedOut => {
                // Or whoever is writing to it would wait as long again.
                self.connection.stop_speaking();
                lost(format!("nothing has come from it for {:?}", self.silence))
            }
            _ => lost(error.to_string()),
        });
        (self.frame, self.unread) = (vec![0; HEADER_BYTES], 0..HEADER_BYTES);
        self.has_ended = true;
    }
}

/// The length of the frame that begins with these bytes, or at least of its header.
fn frame_bytes(start: &[u8]) -> usize {
    let length = (start.get(LENGTH_OFFSET..HEADER_BYTES)).and_then(<[u8]>::first_chunk);
    let length = length.map_or(0, |&bytes| u64::from_be_bytes(bytes));
    HEADER_BYTES.saturating_add(length.try_into().unwrap_or(usize::MAX))
}

impl Read for Wire {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() && !self.has_ended {
            match self.receive_frame() {
                Ok(len) => self.unread = 0..len,
                Err(error) => self.end(&error),
            }
        }
        let len = (&self.frame[self.unread.clone()]).read(bytes)?;
        self.unread.start += len;
        Ok(len)
    }
}

impl Write for Wire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = (frame_bytes(&self.frame) - self.frame.len()).min(bytes.len());
        self.frame.extend_from_slice(&bytes[..taken]);
        if self.frame.len() == frame_bytes(&self.frame) {
            let checksum = self.sum_up(self.frame.len());
            self.frame.extend(checksum);
            // The reason is left to the reader, which may yet get the other's last words.
            if !self.has_ended && (&self.connection.outgoing).write_all(&self.frame).is_err() {
                self.connection.stop_speaking();
                self.has_ended = true;
            }
            self.frame.clear();
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Wire {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(self.clone())
    }

    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        self.connection.stop_speaking();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_process_that_falls_silent_within_a_frame_is_lost_and_the_stream_ends_in_order() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let outgoing = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let incoming = listener.accept().unwrap().0;
        let (connection, (ended, ends)) =
            (Arc::new(Connection { incoming, outgoing }), mpsc::channel());
        let on_end = Arc::new(move |fault| ended.send(fault).unwrap());
        let mut reader = Wire::new(connection.clone(), Duration::from_millis(50), on_end).unwrap();

        let mut frame = vec![0; HEADER_BYTES + 5];
        frame[LENGTH_OFFSET + 7] = 5;
        reader.clone().write_all(&frame).unwrap();
        (&connection.outgoing).write_all(&frame[..50]).unwrap();

        let mut read = Vec::new();
        reader.read_to_end(&mut read).unwrap();
        assert_eq!(read, [frame, vec![0; HEADER_BYTES]].concat());
        let reason = "nothing has come from it for 50ms".into();
        assert_eq!(ends.try_recv(), Ok(PeerFault::Lost { reason }));
    }
}
