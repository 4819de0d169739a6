//! The host's port. Each caller gets a thread for its handshake, well away from the game.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::addresses::{self, Resolver};
use super::advice;
use super::connection::{Connection, Loss};
use super::lobby::{Lobby, Stage, Ticket};
use super::seat::{Denied, Seat, Sitting};
use crate::net::protocol::{Code, Fault, LinkEvent, Message, Reason};

/// How often a caller that must wait looks whether its turn has come.
const GLANCE: Duration = Duration::from_millis(20);
/// The lines that prove the seated guest alive. One could have been sent just before it died.
const PROOF_OF_LIFE: u64 = 2;

/// The lobby, as the callers' threads share it.
type Shared = Arc<Mutex<Lobby<Arc<TcpStream>>>>;

/// Opens the port and takes callers until the link is closed.
pub fn listen(seat: &Arc<Seat>, resolver: Resolver) -> Result<(), String> {
    let address = &seat.endpoint.address;
    let opened = TcpListener::bind(&*addresses::find(address, resolver)?)
        .and_then(|listener| Ok((listener.local_addr()?, listener)));
    let (bound, listener) = opened.map_err(|error| advice::cannot_listen(address, &error))?;
    seat.set_door(door(bound));
    let (bound, public) = (
        bound.into(),
        addresses::public(bound, addresses::own_addresses),
    );
    seat.report(LinkEvent::Listening { bound, public });
    let lobby = Arc::new(Mutex::new(Lobby::new()));
    while !seat.is_closed() {
        match listener.accept() {
            Ok((socket, from)) => Caller::start(seat, &lobby, socket, from.ip()),
            // Such as too many open files, which passes.
            Err(_) => thread::sleep(GLANCE),
        }
    }
    Ok(())
}

/// Where this machine reaches its own listener at `bound`.
fn door(mut bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => bound.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => bound.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    bound
}

/// A connection's place in the lobby, given up when it is dropped.
struct Caller {
    seat: Arc<Seat>,
    lobby: Shared,
    ticket: Ticket,
}

impl Caller {
    /// Serves a new connection on a thread of its own; without a thread it is closed.
    fn start(seat: &Arc<Seat>, lobby: &Shared, socket: TcpStream, from: IpAddr) {
        let socket = Arc::new(socket);
        let caller = Self {
            ticket: in_lobby(lobby, |lobby| lobby.enter(from, Arc::clone(&socket))),
            seat: Arc::clone(seat),
            lobby: Arc::clone(lobby),
        };
        if let Ok(connection) = Connection::new(socket, seat.timing) {
            let _ = thread::Builder::new().spawn(move || caller.serve(connection));
        }
    }

    /// Sees the connection through its handshake, and then through the game.
    fn serve(self, mut connection: Connection) {
        match self.admit(&mut connection) {
            Ok(sitting) => {
                let seat = Arc::clone(&self.seat);
                drop(self);
                seat.attend(connection, sitting);
            }
            Err(Some(refusal)) => connection.refuse(&refusal),
            Err(None) => {}
        }
    }

    /// The handshake. It fails with the refusal to send, unless the caller is gone.
    fn admit(&self, connection: &mut Connection) -> Result<Sitting, Option<Message>> {
        let (code, token) = match connection.receive() {
            Ok(Message::Hello { code, token }) => (code, token),
            Ok(_) => return Err(Some(Fault::malformed("hello must come first").reply())),
            Err(Loss::Fault(fault)) => return Err(Some(fault.reply())),
            Err(Loss::Gone) => return Err(None),
        };
        let right = code == self.seat.endpoint.code;
        // A token cannot be guessed, so a guest that comes back need not queue behind guessers.
        if self.seat.knows(&token) && right {
            self.advance(Stage::Checked);
        } else {
            self.advance(Stage::Guessing);
            self.wait(connection, || self.check(right)).ok_or(None)?;
        }
        if !right {
            thread::sleep(self.seat.timing.penalty);
            return Err(Some(refusal(Reason::Code, "wrong code")));
        }
        self.sit(connection, &token)
    }

    /// Uses this caller's turn to have its code checked, if the turn has come.
    fn check(&self, right: bool) -> Option<()> {
        in_lobby(&self.lobby, |lobby| {
            let now = Instant::now();
            lobby.is_next(self.ticket, now).then(|| {
                lobby.advance(self.ticket, Stage::Checked);
                if !right {
                    lobby.penalise(now, self.seat.timing.penalty);
                }
            })
        })
    }

    /// Takes the seat, once whoever has it turns out to be dead; or is refused, once it is not.
    fn sit(&self, connection: &Connection, token: &Code) -> Result<Sitting, Option<Message>> {
        let mut first = None;
        let settled = self.wait(connection, || match self.seat.take(connection, token) {
            Ok(sitting) => Some(Ok(sitting)),
            Err(Denied::Closed) => Some(Err(None)),
            Err(Denied::Taken(heard)) => (heard >= *first.get_or_insert(heard) + PROOF_OF_LIFE)
                .then(|| Err(Some(refusal(Reason::Busy, "the game has two players")))),
        });
        settled.ok_or(None)?
    }

    /// Tries `attempt` until it gives something, and pings meanwhile. `None` if the caller is gone.
    fn wait<T>(&self, line: &Connection, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
        let mut pinged = Instant::now();
        while in_lobby(&self.lobby, |lobby| lobby.holds(self.ticket)) && !self.seat.is_closed() {
            if let Some(outcome) = attempt() {
                return Some(outcome);
            }
            thread::sleep(GLANCE);
            if pinged.elapsed() >= self.seat.timing.heartbeat {
                line.send(&Message::Ping).ok()?;
                pinged = Instant::now();
            }
        }
        None
    }

    /// Moves this caller on to `stage`.
    fn advance(&self, stage: Stage) {
        in_lobby(&self.lobby, |lobby| lobby.advance(self.ticket, stage));
    }
}

impl Drop for Caller {
    /// Makes room for another.
    fn drop(&mut self) {
        in_lobby(&self.lobby, |lobby| lobby.leave(self.ticket));
    }
}

/// Runs `step` on the lobby, and then cuts whoever no longer fits in it.
fn in_lobby<T>(lobby: &Shared, step: impl FnOnce(&mut Lobby<Arc<TcpStream>>) -> T) -> T {
    let mut lobby = lobby.lock().unwrap_or_else(PoisonError::into_inner);
    let outcome = step(&mut lobby);
    if let Some(evicted) = lobby.evict() {
        let _ = evicted.shutdown(Shutdown::Both);
    }
    outcome
}

/// The last line for a caller that is turned away.
fn refusal(reason: Reason, text: &str) -> Message {
    let text = text.to_owned();
    Message::Error { reason, text }
}
