//! The bytes of one TCP connection, cut into a first line and then frames, each within a deadline.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::net::protocol::{self, Fault, Message};

/// The most bytes of a line or a frame that is not yet known to come from the holder of the code.
const MAX_UNTRUSTED: usize = 4096;

/// Why nothing came.
#[derive(Debug)]
pub enum ReadError {
    /// The connection was closed, broke, fell silent or was tampered with.
    Closed,
    Fault(Fault),
}

/// What is to be read next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// The first line, with its line feed.
    Line,
    /// A frame of the key exchange.
    Proof,
    /// Two bytes of length, the high one first, and then so many bytes.
    Frame,
}

/// A socket, and what has come from it that is not yet a whole unit.
pub struct Stream {
    pub socket: Arc<TcpStream>,
    unread: Vec<u8>,
}

impl Stream {
    /// Takes over a socket that has just been opened. A write that takes longer than `limit` fails.
    pub fn new(socket: TcpStream, limit: Duration) -> io::Result<Self> {
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(limit))?;
        Ok(Self {
            socket: Arc::new(socket),
            unread: Vec::new(),
        })
    }

    /// Waits for the next `unit`. The `limit` is for all of it, so that a trickle cannot hold the connection open.
    pub fn wait(&mut self, unit: Unit, limit: Duration) -> Result<Vec<u8>, ReadError> {
        let deadline = Instant::now() + limit;
        loop {
            match self.take(unit)? {
                Some(bytes) => return Ok(bytes),
                None => self.fill_by(deadline).or(Err(ReadError::Closed))?,
            }
        }
    }

    /// The next `unit` if it is whole. It does not wait.
    pub fn poll(&mut self, unit: Unit) -> Result<Option<Vec<u8>>, ReadError> {
        match self.fill_now() {
            Err(error) if error.kind() != ErrorKind::WouldBlock => Err(ReadError::Closed),
            _ => self.take(unit),
        }
    }

    /// Writes `bytes` from this thread.
    pub fn write(&self, bytes: &[u8]) -> Result<(), ReadError> {
        (&*self.socket).write_all(bytes).or(Err(ReadError::Closed))
    }

    /// Answers a first line with `error`. What has come is discarded, as in [`Self::drain`].
    pub fn refuse(mut self, error: &Message) {
        let _ = self.write(protocol::encode(error).as_bytes());
        self.close();
    }

    /// Ends the connection without waiting, so that what was written can still be read.
    pub fn close(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Write);
        let _ = self.fill_now();
    }

    /// Reads on within this `limit`, since closing with bytes unread could destroy the last ones sent.
    pub fn drain(mut self, limit: Duration) {
        let deadline = Instant::now() + limit;
        while self.fill_by(deadline).is_ok() {
            self.unread.clear();
        }
    }

    /// Takes a `unit` from what has come, if all of it has.
    fn take(&mut self, unit: Unit) -> Result<Option<Vec<u8>>, ReadError> {
        let range = match (unit, self.unread.first_chunk()) {
            (Unit::Line, _) => 0..1 + self.unread.iter().take_while(|&&it| it != b'\n').count(),
            (_, Some(&length)) => 2..2 + usize::from(u16::from_be_bytes(length)),
            (_, None) => return Ok(None),
        };
        if unit != Unit::Frame && range.end > MAX_UNTRUSTED {
            let cause = format_args!("it is longer than {MAX_UNTRUSTED} bytes");
            return Err(ReadError::Fault(Fault::malformed(cause)));
        }
        let is_whole = range.end <= self.unread.len();
        Ok(is_whole.then(|| self.unread.drain(..range.end).skip(range.start).collect()))
    }

    /// Reads what has come, and does not wait for more.
    fn fill_now(&mut self) -> io::Result<()> {
        self.socket.set_nonblocking(true)?;
        let filled = self.fill();
        self.socket.set_nonblocking(false).and(filled)
    }

    /// Reads more before the `deadline`. No time left is refused as a timeout of zero.
    fn fill_by(&mut self, deadline: Instant) -> io::Result<()> {
        self.socket
            .set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
        self.fill()
    }

    /// Reads once. The end is an error, so that half a unit is never taken as one.
    fn fill(&mut self) -> io::Result<()> {
        let mut buffer = [0; 2 * MAX_UNTRUSTED];
        match (&*self.socket).read(&mut buffer) {
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            Ok(count) => self.unread.extend(&buffer[..count]),
            // A read with a timeout is interrupted when the program is suspended and continued.
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// The frame of the bytes that `write` puts in a buffer and counts; `None` if it fails.
pub fn frame<E>(write: impl FnOnce(&mut [u8]) -> Result<usize, E>) -> Option<Vec<u8>> {
    let mut buffer = vec![0; u16::MAX.into()];
    let length = write(&mut buffer).ok()?;
    Some([&(length as u16).to_be_bytes(), &buffer[..length]].concat())
}
