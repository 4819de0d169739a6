//! The host's end: one thread polls the port and all callers, and admits the guest.
//!
//! It checks one code in each round, which is the limit on guessing. Delaying only the answer to a
//! wrong code would not do, since a guesser could take the lack of a quick yes for a no.

use std::cmp::Reverse;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, TcpListener};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{iter, mem, thread};

use super::connection::{Connection, ReadError};
use super::resolve;
use super::shared::Shared;
use crate::net::protocol::{Address, Code, Fault, Hello, LinkEvent, Message, Reason};

/// The most callers that are kept. Half as many are accepted in a round, so none is dropped unread.
pub const MAX_CALLERS: usize = 64;
/// How many more lines show that the present guest is still there. One could have been in transit.
const LINES_IF_ALIVE: u64 = 2;

/// A connection that has not finished the handshake.
struct Caller {
    connection: Connection,
    from: IpAddr,
    stage: Stage,
    /// When it connected, or was last sent a ping.
    since: Instant,
}

/// How far a caller's handshake has got.
enum Stage {
    /// Its first line has not come.
    Connected,
    /// Its code waits to be checked.
    Queued(Hello),
    /// Its code is right. It waits while another guest is active, who had sent `lines` by then.
    Verified { token: Code, lines: u64 },
}

/// Opens the port, and serves callers until the link is closed.
pub fn listen(shared: &Arc<Shared>) -> Result<(), String> {
    let address = &shared.endpoint.address;
    let sockets = resolve::find(address, shared.config.resolver)?;
    let opened = TcpListener::bind(&*sockets).and_then(|listener| {
        listener.set_nonblocking(true)?;
        Ok((listener.local_addr()?, listener))
    });
    let (bound, listener) = opened.map_err(|error| cannot_listen(address, &error))?;
    shared.set_listener(listener);
    let public = resolve::public(bound, resolve::own_addresses);
    let bound = bound.into();
    shared.report(LinkEvent::Listening { bound, public });
    let mut callers = Vec::new();
    while !shared.is_closed() {
        accept(&mut callers, shared);
        let polled = mem::take(&mut callers).into_iter();
        callers.extend(polled.filter_map(|caller| caller.poll(shared)));
        if let Some(next) = next_to_check(&callers, shared) {
            let checked = callers.remove(next).check(shared);
            callers.extend(checked);
        }
        thread::sleep(shared.config.timing.round);
    }
    Ok(())
}

/// Adds the new callers, and drops one for each that is past the limit.
fn accept(callers: &mut Vec<Caller>, shared: &Shared) {
    for (socket, from) in iter::from_fn(|| shared.accept()).take(MAX_CALLERS / 2) {
        let connection = Connection::new(socket, shared.config.timing);
        callers.extend(connection.map(|connection| Caller {
            connection,
            from: from.ip(),
            stage: Stage::Connected,
            since: Instant::now(),
        }));
        if callers.len() > MAX_CALLERS {
            callers.remove(next_to_drop(callers));
        }
    }
}

/// Which caller to drop: the oldest unverified caller from the busiest address.
fn next_to_drop(callers: &[Caller]) -> usize {
    let ranks = callers.iter().enumerate().map(|(index, caller)| {
        let verified = matches!(caller.stage, Stage::Verified { .. });
        (
            verified,
            Reverse(caller.count_from_same_address(callers)),
            index,
        )
    });
    ranks.min().map_or(0, |(.., index)| index)
}

/// Whose code is next: a guest that reconnects, or else the oldest from the least busy address.
fn next_to_check(callers: &[Caller], shared: &Shared) -> Option<usize> {
    let ranks = callers.iter().enumerate().filter_map(|(index, caller)| {
        let Stage::Queued(hello) = &caller.stage else {
            return None;
        };
        let unknown = !shared.knows(&hello.token);
        Some((unknown, caller.count_from_same_address(callers), index))
    });
    ranks.min().map(|(.., index)| index)
}

impl Caller {
    /// Takes the handshake as far as it goes without waiting. `None` once it has ended.
    fn poll(mut self, shared: &Arc<Shared>) -> Option<Self> {
        let timing = shared.config.timing;
        match &self.stage {
            Stage::Connected => return self.read_hello(timing.silence),
            Stage::Queued(_) => {}
            Stage::Verified { token, lines } => match shared.other_guests_lines(token) {
                None => return admit(self.connection, token.clone(), shared),
                Some(now) if now >= lines + LINES_IF_ALIVE => {
                    return self.refuse(&Message::error(Reason::Busy, "the game has two players"));
                }
                Some(_) => {}
            },
        }
        if self.since.elapsed() >= timing.heartbeat {
            self.connection.send(&Message::Ping).ok()?;
            self.since = Instant::now();
        }
        Some(self)
    }

    /// Reads the first line if it has come, which it must within `limit`.
    fn read_hello(mut self, limit: Duration) -> Option<Self> {
        let fault = match self.connection.try_receive_first() {
            Ok(None) => return (self.since.elapsed() < limit).then_some(self),
            Ok(Some(Message::Hello(hello))) => {
                self.stage = Stage::Queued(hello);
                return Some(self);
            }
            Ok(Some(_)) => Fault::malformed("hello must come first"),
            Err(ReadError::Fault(fault)) => fault,
            Err(ReadError::Closed) => return None,
        };
        self.refuse(&fault.reply())
    }

    /// Checks the code and the features of a queued caller.
    fn check(mut self, shared: &Arc<Shared>) -> Option<Self> {
        if let Stage::Queued(hello) = &self.stage {
            if let Some(error) = hello.refusal(&shared.endpoint.code, shared.config.needs) {
                return self.refuse(&error);
            }
            let token = hello.token.clone();
            let lines = shared.other_guests_lines(&token).unwrap_or_default();
            self.stage = Stage::Verified { token, lines };
        }
        self.poll(shared)
    }

    /// Ends the handshake with `error`.
    fn refuse(self, error: &Message) -> Option<Self> {
        self.connection.refuse(error);
        None
    }

    /// How many of `callers` have this one's address.
    fn count_from_same_address(&self, callers: &[Self]) -> usize {
        callers.iter().filter(|it| it.from == self.from).count()
    }
}

/// Ends the handshake by making `connection` the active one, with a thread to read it.
fn admit(connection: Connection, token: Code, shared: &Arc<Shared>) -> Option<Caller> {
    // The thread comes first, so that no connection is active without one.
    let (sender, receiver) = mpsc::channel();
    let reader = Arc::clone(shared);
    let read = move || receiver.recv().map(|active| reader.read_all(active)).ok();
    thread::Builder::new().spawn(read).ok()?;
    let _ = sender.send(shared.activate(connection, token)?);
    None
}

/// Why the host cannot have its port, and what to try.
fn cannot_listen(address: &Address, error: &io::Error) -> String {
    let (host, port) = (address.host(), address.port());
    match error.kind() {
        ErrorKind::AddrInUse => {
            format!("port {port} is already in use: try another port, or port 0 for a free one")
        }
        ErrorKind::PermissionDenied => {
            format!("port {port} is not allowed to this user: try a port above 1023")
        }
        ErrorKind::AddrNotAvailable => {
            format!("{host} is not an address of this machine: try 0.0.0.0 for all of them")
        }
        _ => format!("cannot listen on {address} ({error}): try another address or port"),
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpStream;

    use super::*;
    use crate::net::protocol::Role;
    use crate::net::socket::connection::Timing;
    use crate::net::socket::shared::Config;

    fn connection() -> Connection {
        let listener = TcpListener::bind((Address::LOOPBACK, 0)).unwrap();
        let socket = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        Connection::new(socket, Timing::STANDARD).unwrap()
    }

    /// Queued callers, oldest first. Each has its index as its token.
    fn queue(machines: &[u8]) -> Vec<Caller> {
        let caller = |(index, &machine)| Caller {
            connection: connection(),
            from: [127, 0, 0, machine].into(),
            stage: Stage::Queued(Hello {
                code: Code::digits(0),
                token: Code::token(index),
                features: Vec::new(),
            }),
            since: Instant::now(),
        };
        (0..).zip(machines).map(caller).collect()
    }

    #[test]
    fn the_busiest_address_loses_its_oldest_unverified_caller() {
        let mut callers = queue(&[2, 1, 1, 1]);
        assert_eq!(next_to_drop(&callers), 1);
        let (token, lines) = (Code::token(1), 0);
        callers[1].stage = Stage::Verified { token, lines };
        assert_eq!(next_to_drop(&callers), 2);
    }

    #[test]
    fn a_known_token_is_checked_first_and_then_the_least_busy_address() {
        let endpoint = crate::testing::endpoint(Role::Host);
        let shared = Shared::new(endpoint, Config::STANDARD, Box::new(drop));
        assert_eq!(next_to_check(&queue(&[1, 1, 1]), &shared), Some(0));
        let callers = queue(&[1, 2, 1, 1]);
        assert_eq!(next_to_check(&callers, &shared), Some(1));
        shared.activate(connection(), Code::token(3)).unwrap();
        assert_eq!(next_to_check(&callers, &shared), Some(3));
    }
}
