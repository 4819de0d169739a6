//! One encrypted connection: whole messages in, within a deadline, and messages out on a thread.

use std::io::{self, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use snow::TransportState;

use super::stream::{self, ReadError, Stream, Unit};
use crate::net::protocol::{self, Message};
use crate::session::Name;

/// The most messages that wait to be written. A peer that lets more pile up is not reading.
const BACKLOG: usize = 64;
/// The bytes that are read in a millisecond at most, so that a flood cannot outrun the game.
const BYTES_PER_MS: usize = 8192;

/// Each message is padded to a multiple of this, so that its length does not tell of a move.
const PADDING: usize = 256;
/// The longest message that a frame holds beside its tag.
const MAX_MESSAGE: usize = u16::MAX as usize - 16;

/// How long a link waits for each thing.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The longest that a side goes without sending a message.
    pub heartbeat: Duration,
    /// How long a whole message may take to come before the connection counts as dead.
    pub silence: Duration,
    /// How long a guest looks for its host on the local network.
    pub search: Duration,
    /// The pause between rounds of polling, in each of which a side starts one key exchange at most.
    pub round: Duration,
}

impl Timing {
    /// The times that the manual states.
    pub const STANDARD: Self = Self {
        heartbeat: Duration::from_secs(1),
        silence: Duration::from_secs(6),
        search: Duration::from_millis(4800),
        round: Duration::from_millis(20),
    };
}

/// The keys, and the counts of frames that make a repeated or a missing one fail.
type Cipher = Arc<Mutex<TransportState>>;

/// The reading end, and the way to write before there is a [`Writer`].
pub struct Connection {
    pub stream: Stream,
    /// Names the guest, on each connection of one run.
    pub token: String,
    /// What the peer is called.
    pub name: Option<Name>,
    pub cipher: Cipher,
    pub timing: Timing,
}

impl Connection {
    /// Waits for the next message. A frame that was tampered with is not the peer's fault, and only ends the connection.
    pub fn receive(&mut self) -> Result<Message, ReadError> {
        let frame = self.stream.wait(Unit::Frame, self.timing.silence)?;
        let pause = 1 + frame.len() / BYTES_PER_MS;
        thread::sleep(Duration::from_millis(pause as u64));
        let mut line = vec![0; frame.len()];
        let length = match self.cipher.lock() {
            Ok(mut cipher) => cipher.read_message(&frame, &mut line).ok(),
            Err(_) => None,
        };
        let line = String::from_utf8_lossy(&line[..length.ok_or(ReadError::Closed)?]);
        protocol::decode(&line).map_err(ReadError::Fault)
    }

    /// Writes `message` from this thread.
    pub fn send(&self, message: &Message) -> Option<()> {
        write(&self.stream.socket, &self.cipher, message)
    }

    /// Starts the thread that writes each message, and a ping in each pause, whatever the game is doing.
    pub fn writer(&self) -> io::Result<Writer> {
        let (queue, waiting) = mpsc::sync_channel(BACKLOG);
        let (socket, cipher) = (Arc::clone(&self.stream.socket), Arc::clone(&self.cipher));
        let heartbeat = self.timing.heartbeat;
        thread::Builder::new().spawn(move || {
            let closed = loop {
                let message = match waiting.recv_timeout(heartbeat) {
                    Ok(message) => message,
                    Err(RecvTimeoutError::Timeout) => Message::Ping,
                    Err(RecvTimeoutError::Disconnected) => break Shutdown::Write,
                };
                if write(&socket, &cipher, &message).is_none() {
                    break Shutdown::Both;
                }
            };
            let _ = socket.shutdown(closed);
        })?;
        let socket = Arc::clone(&self.stream.socket);
        Ok(Writer { queue, socket })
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

/// Encrypts and writes one message.
fn write(mut socket: &TcpStream, cipher: &Cipher, message: &Message) -> Option<()> {
    let (line, mut cipher) = (protocol::encode(message), cipher.lock().ok()?);
    let length = line.len().next_multiple_of(PADDING).min(MAX_MESSAGE);
    let line = format!("{line:0$}", length);
    let frame = stream::frame(move |to| cipher.write_message(line.as_bytes(), to))?;
    socket.write_all(&frame).ok()
}
