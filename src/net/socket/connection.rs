//! One TCP connection: whole messages in, within a deadline, and messages out on a thread.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::Timing;
use crate::net::protocol::{self, Fault, Message};
use crate::util::input::Lines;

/// The most messages that wait to be written. A peer that lets more pile up is not reading.
const BACKLOG: usize = 64;
/// The bytes that are read in a millisecond at most, so that a flood cannot outrun the game.
const PACE: usize = 8192;

/// Why no message came.
#[derive(Debug)]
pub enum Loss {
    /// The connection was closed, broke, or fell silent.
    Gone,
    Fault(Fault),
}

/// The reading end, and the way to write before there is an [`Outbox`].
pub struct Connection {
    socket: Arc<TcpStream>,
    lines: Lines<BufReader<Patient>>,
    timing: Timing,
}

impl Connection {
    /// Takes over a socket that has just been opened.
    pub fn new(socket: Arc<TcpStream>, timing: Timing) -> io::Result<Self> {
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(timing.silence))?;
        let patient = Patient {
            socket: Arc::clone(&socket),
            patience: timing.silence,
            deadline: None,
        };
        Ok(Self {
            socket,
            lines: Lines::new(BufReader::new(patient)),
            timing,
        })
    }

    /// Waits for the next message.
    pub fn receive(&mut self) -> Result<Message, Loss> {
        let line = self.lines.read().ok().flatten().ok_or(Loss::Gone)?;
        let line = line.map_err(|bad| Loss::Fault(bad.into()))?;
        thread::sleep(Duration::from_millis(1 + (line.len() / PACE) as u64));
        protocol::decode(&line).map_err(Loss::Fault)
    }

    /// Writes `message` from this thread.
    pub fn send(&self, message: &Message) -> io::Result<()> {
        write(&self.socket, message)
    }

    /// Sends a last line to a peer that was never let in.
    pub fn refuse(self, message: &Message) {
        let _ = self.send(message);
        let _ = self.socket.shutdown(Shutdown::Write);
        self.drain();
    }

    /// Reads on for a moment, since closing with bytes unread could destroy the last line sent.
    pub fn drain(self) {
        let mut rest = Patient {
            socket: self.socket,
            patience: self.timing.heartbeat,
            deadline: None,
        };
        while rest.fill(&mut [0; PACE]).is_ok() {}
    }

    /// Starts the thread that writes, and that keeps the heartbeat whatever the game is doing.
    pub fn outbox(&self) -> io::Result<Outbox> {
        let (queue, waiting) = mpsc::sync_channel(BACKLOG);
        let (socket, heartbeat) = (Arc::clone(&self.socket), self.timing.heartbeat);
        thread::Builder::new().spawn(move || write_all(&socket, &waiting, heartbeat))?;
        let socket = Arc::clone(&self.socket);
        Ok(Outbox { queue, socket })
    }
}

/// The writing end. When it is dropped, what it holds is written and then its half is closed.
pub struct Outbox {
    queue: SyncSender<Message>,
    socket: Arc<TcpStream>,
}

impl Outbox {
    /// Queues `message`, or cuts a connection that is too far behind. It never waits.
    pub fn send(&self, message: Message) {
        if self.queue.try_send(message).is_err() {
            self.cut();
        }
    }

    /// Ends the connection now, which wakes its reader.
    pub fn cut(&self) {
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
struct Patient {
    socket: Arc<TcpStream>,
    patience: Duration,
    /// Set when the wait for a line begins.
    deadline: Option<Instant>,
}

impl Patient {
    /// Reads before the deadline. The end is an error, so that half a line is never taken as one.
    fn fill(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let now = Instant::now();
        let deadline = *self.deadline.get_or_insert(now + self.patience);
        // No time left is refused as a timeout of zero.
        let left = deadline.saturating_duration_since(now);
        self.socket.set_read_timeout(Some(left))?;
        match (&*self.socket).read(buffer)? {
            0 => Err(ErrorKind::UnexpectedEof.into()),
            count => Ok(count),
        }
    }
}

impl Read for Patient {
    /// Starts the clock afresh after each line feed.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill(buffer)?;
        self.deadline.take_if(|_| buffer[..count].contains(&b'\n'));
        Ok(count)
    }
}
