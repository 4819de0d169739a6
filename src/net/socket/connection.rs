//! One TCP connection: whole messages in, within a deadline, and messages out on a thread.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::net::protocol::{self, Fault, Message};
use crate::util::input::Lines;

/// The most messages that wait to be written. A peer that lets more pile up is not reading.
const BACKLOG: usize = 64;
/// The bytes that are read in a millisecond at most, so that a flood cannot outrun the game.
const BYTES_PER_MS: usize = 8192;
/// The longest first line, in bytes with its line feed.
const MAX_FIRST_LINE: usize = 4096;

/// How long a link waits for each thing.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The longest that a side goes without sending a line.
    pub heartbeat: Duration,
    /// How long a whole line may take to come before the connection counts as dead.
    pub silence: Duration,
    /// The host's pause between rounds of polling, in each of which it checks one code.
    pub round: Duration,
}

impl Timing {
    /// The times that the manual states.
    pub const STANDARD: Self = Self {
        heartbeat: Duration::from_secs(1),
        silence: Duration::from_secs(6),
        round: Duration::from_millis(20),
    };
}

/// Why no message came.
#[derive(Debug)]
pub enum ReadError {
    /// The connection was closed, broke, or fell silent.
    Closed,
    Fault(Fault),
}

/// The reading end, and the way to write before there is a [`Writer`].
pub struct Connection {
    socket: Arc<TcpStream>,
    lines: Lines<BufReader<DeadlineReader>>,
    timing: Timing,
}

impl Connection {
    /// Takes over a socket that has just been opened.
    pub fn new(socket: TcpStream, timing: Timing) -> io::Result<Self> {
        let socket = Arc::new(socket);
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(timing.silence))?;
        let reader = DeadlineReader {
            socket: Arc::clone(&socket),
            limit: timing.silence,
            deadline: None,
        };
        Ok(Self {
            socket,
            lines: Lines::new(BufReader::new(reader)),
            timing,
        })
    }

    /// Waits for the next message.
    pub fn receive(&mut self) -> Result<Message, ReadError> {
        let line = self.lines.read().ok().flatten().ok_or(ReadError::Closed)?;
        let line = line.map_err(|bad| ReadError::Fault(bad.into()))?;
        thread::sleep(Duration::from_millis(
            1 + (line.len() / BYTES_PER_MS) as u64,
        ));
        protocol::decode(&line).map_err(ReadError::Fault)
    }

    /// The first message, or `None` if its line is not yet whole. It does not wait for the peer.
    pub fn try_receive_first(&mut self) -> Result<Option<Message>, ReadError> {
        let mut buffer = [0; MAX_FIRST_LINE];
        match self.without_blocking(|socket| socket.peek(&mut buffer)) {
            Ok(count) if buffer[..count].contains(&b'\n') => self.receive().map(Some),
            Ok(MAX_FIRST_LINE) => Err(ReadError::Fault(Fault::malformed(format_args!(
                "the first line is longer than {MAX_FIRST_LINE} bytes"
            )))),
            Ok(1..) => Ok(None),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            Ok(0) | Err(_) => Err(ReadError::Closed),
        }
    }

    /// Writes `message` from this thread.
    pub fn send(&self, message: &Message) -> io::Result<()> {
        write(&self.socket, message)
    }

    /// Ends a failed handshake with `error`. What has come is discarded, as in [`Self::drain`].
    pub fn refuse(self, error: &Message) {
        let _ = self.send(error);
        let _ = self.socket.shutdown(Shutdown::Write);
        let _ = self.without_blocking(|mut socket| socket.read(&mut [0; 4 * MAX_FIRST_LINE]));
    }

    /// Reads on for a moment, since closing with bytes unread could destroy the last line sent.
    pub fn drain(self) {
        let mut rest = DeadlineReader {
            socket: self.socket,
            limit: self.timing.heartbeat,
            deadline: None,
        };
        while rest.fill(&mut [0; BYTES_PER_MS]).is_ok() {}
    }

    /// Starts the thread that writes, and that keeps the heartbeat whatever the game is doing.
    pub fn writer(&self) -> io::Result<Writer> {
        let (queue, waiting) = mpsc::sync_channel(BACKLOG);
        let (socket, heartbeat) = (Arc::clone(&self.socket), self.timing.heartbeat);
        thread::Builder::new().spawn(move || write_all(&socket, &waiting, heartbeat))?;
        let socket = Arc::clone(&self.socket);
        Ok(Writer { queue, socket })
    }

    /// Runs `read` with the socket in non-blocking mode.
    fn without_blocking(
        &self,
        read: impl FnOnce(&TcpStream) -> io::Result<usize>,
    ) -> io::Result<usize> {
        self.socket.set_nonblocking(true)?;
        let count = read(&self.socket);
        self.socket.set_nonblocking(false).and(count)
    }
}

/// The writing end. When it is dropped, what it holds is written and then its half is closed.
pub struct Writer {
    queue: SyncSender<Message>,
    socket: Arc<TcpStream>,
}

impl Writer {
    /// Queues `message`, or aborts a connection that is too far behind. It never waits.
    pub fn send(&self, message: Message) {
        if self.queue.try_send(message).is_err() {
            self.abort();
        }
    }

    /// Ends the connection now, which wakes its reader.
    pub fn abort(&self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

/// Writes one message.
fn write(mut socket: &TcpStream, message: &Message) -> io::Result<()> {
    socket.write_all(protocol::encode(message).as_bytes())
}

/// Writes each message as it comes, and a ping in each pause, until the queue or the socket ends.
fn write_all(socket: &TcpStream, waiting: &Receiver<Message>, heartbeat: Duration) {
    let closed = loop {
        let message = match waiting.recv_timeout(heartbeat) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => Message::Ping,
            Err(RecvTimeoutError::Disconnected) => break Shutdown::Write,
        };
        if write(socket, &message).is_err() {
            break Shutdown::Both;
        }
    };
    let _ = socket.shutdown(closed);
}

/// A socket that gives each whole line a deadline, so that a trickle of bytes cannot hold it open.
struct DeadlineReader {
    socket: Arc<TcpStream>,
    limit: Duration,
    /// Set when the wait for a line begins.
    deadline: Option<Instant>,
}

impl DeadlineReader {
    /// Reads before the deadline. The end is an error, so that half a line is never taken as one.
    fn fill(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let now = Instant::now();
        let deadline = *self.deadline.get_or_insert(now + self.limit);
        // No time left is refused as a timeout of zero.
        let left = deadline.saturating_duration_since(now);
        self.socket.set_read_timeout(Some(left))?;
        match (&*self.socket).read(buffer)? {
            0 => Err(ErrorKind::UnexpectedEof.into()),
            count => Ok(count),
        }
    }
}

impl Read for DeadlineReader {
    /// Starts the clock afresh after each line feed.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill(buffer)?;
        self.deadline.take_if(|_| buffer[..count].contains(&b'\n'));
        Ok(count)
    }
}
