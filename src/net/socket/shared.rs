//! What the threads of a link share: its settings, and the active connection that carries the game.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::connection::{Connection, Timing, Writer};
use super::discovery::{self, Sockets};
use super::stream::ReadError;
use crate::net::protocol::{Address, Endpoint, LinkCommand, LinkEvent, Message, Reason, Role};

/// The longest that the end of the program waits for its last lines to be read.
const LINGER: Duration = Duration::from_millis(300);

/// Does what [`discovery::find`] does.
type Find = dyn Fn(Option<&Address>) -> Result<Sockets, String> + Send + Sync;

/// Takes each event of a link.
type Report = dyn Fn(LinkEvent) + Send + Sync;

/// The settings of a link.
pub struct Config {
    pub timing: Timing,
    pub find: Box<Find>,
}

impl Config {
    /// The settings that the manual states.
    pub fn standard() -> Self {
        Self {
            timing: Timing::STANDARD,
            find: Box::new(discovery::find),
        }
    }
}

/// One link, as each of its threads sees it.
pub struct Shared {
    pub endpoint: Endpoint,
    pub config: Config,
    report: Box<Report>,
    state: Mutex<State>,
}

/// All that changes. Events are reported under its lock, so they come in their true order.
#[derive(Default)]
struct State {
    closed: bool,
    /// The host's port. It is kept here so that closing the link frees it at once.
    listener: Option<TcpListener>,
    /// The active connection's writing end, while there is one.
    writer: Option<Writer>,
    /// How many connections have been active, which is the number of the latest.
    connections: u64,
    /// How many messages they have sent.
    messages: u64,
    /// The latest connection's token.
    token: Option<String>,
    /// Disconnects when the latest connection has been read to its end.
    finished: Option<Receiver<()>>,
}

/// A connection that has passed the handshake.
pub struct Active {
    connection: Connection,
    number: u64,
    _finished: Sender<()>,
}

impl Shared {
    /// A link with no connection yet.
    pub fn new(endpoint: Endpoint, config: Config, report: Box<Report>) -> Arc<Self> {
        Arc::new(Self {
            endpoint,
            config,
            report,
            state: Mutex::default(),
        })
    }

    /// Reports `event`, unless the link has been closed.
    pub fn report(&self, event: LinkEvent) {
        let state = self.lock();
        if !state.closed {
            (self.report)(event);
        }
    }

    /// Whether the threads should end.
    pub fn is_closed(&self) -> bool {
        self.lock().closed
    }

    /// Keeps a non-blocking `listener` until the link is closed.
    pub fn set_listener(&self, listener: TcpListener) {
        let mut state = self.lock();
        state.listener = (!state.closed).then_some(listener);
    }

    /// A new connection, if one is waiting. An error, such as too many open files, counts as none.
    pub fn accept(&self) -> Option<(TcpStream, SocketAddr)> {
        self.lock().listener.as_ref()?.accept().ok()
    }

    /// Whether `token` is that of the latest connection.
    pub fn knows(&self, token: &str) -> bool {
        self.lock().token.as_deref() == Some(token)
    }

    /// If a connection with another token is active, a count that grows with each message it sends.
    pub fn other_guests_messages(&self, token: &str) -> Option<u64> {
        let state = self.lock();
        (state.writer.is_some() && state.token.as_deref() != Some(token)).then_some(state.messages)
    }

    /// Makes `connection` the active one in place of any other. `None` if the link is closed.
    pub fn activate(&self, connection: Connection) -> Option<Active> {
        let mut state = Some(self.lock()).filter(|state| !state.closed)?;
        let writer = connection.writer().ok()?;
        state.writer.replace(writer).inspect(Writer::abort);
        let (_finished, finished) = mpsc::channel();
        (state.token, state.finished) = (Some(connection.token.clone()), Some(finished));
        state.connections += 1;
        (self.report)(LinkEvent::Up(connection.name.clone()));
        Some(Active {
            connection,
            number: state.connections,
            _finished,
        })
    }

    /// Reports each message of the `active` connection until it ends. Gives the reason, if known.
    pub fn read_all(&self, mut active: Active) -> Option<String> {
        let role = self.endpoint.role;
        let why = loop {
            let received = active.connection.receive();
            let mut state = self.lock();
            if state.connections != active.number || state.writer.is_none() {
                break None;
            }
            state.messages += 1;
            match received {
                Ok(Message::Ping) => {}
                Ok(Message::Error { text, .. }) => {
                    break self.deactivate(&mut state, Some(role.other().describe_error(&text)));
                }
                Ok(message) => (self.report)(LinkEvent::Heard(message)),
                Err(ReadError::Closed) => break self.deactivate(&mut state, None),
                Err(ReadError::Fault(fault)) => {
                    state.writer.iter().for_each(|it| it.send(fault.reply()));
                    break self.deactivate(&mut state, Some(role.describe_rejection(fault)));
                }
            }
        };
        active.connection.stream.drain(self.config.timing.heartbeat);
        why
    }

    /// Carries out `command` on the active connection, if there is one.
    pub fn execute(&self, command: LinkCommand) {
        let mut state = self.lock();
        match command {
            LinkCommand::Send(message) => {
                if let Some(writer) = &state.writer {
                    writer.send(message);
                }
            }
            LinkCommand::Reject(what) => {
                state.closed |= self.endpoint.role == Role::Guest;
                if let Some(writer) = state.writer.take() {
                    writer.send(Message::error(Reason::Protocol, what));
                }
            }
            LinkCommand::Close => (state.closed, state.listener, state.writer) = (true, None, None),
        }
    }

    /// Waits a moment for the peer to close the latest connection.
    pub fn linger(&self) {
        let finished = self.lock().finished.take();
        let _ = finished.map(|finished| finished.recv_timeout(LINGER));
    }

    /// Reports the end of the active connection. For a guest, a reason is reported as a failure.
    fn deactivate(&self, state: &mut State, why: Option<String>) -> Option<String> {
        state.writer = None;
        if why.is_none() || self.endpoint.role == Role::Host {
            (self.report)(LinkEvent::Down(why.clone()));
        }
        why
    }

    /// The state, which no panic can leave half changed.
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
