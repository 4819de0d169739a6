//! The host's end: one thread polls the port and all callers, and admits the guest.
//!
//! It answers one key exchange in each round, which is the limit on guessing and on a stranger's cost.

use std::cmp::Reverse;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, TcpListener};
use std::sync::{Arc, mpsc};
use std::time::Instant;
use std::{iter, mem, thread};

use super::connection::Connection;
use super::discovery;
use super::handshake::{FirstLine, Handshake};
use super::shared::Shared;
use super::stream::{ReadError, Stream, Unit};
use crate::net::protocol::{Address, LinkEvent, Message, Reason};

/// The most callers that are kept. Half as many are accepted in a round, so none is dropped unread.
pub const MAX_CALLERS: usize = 64;
/// How many more messages show that the present guest is still there. One could have been in transit.
const MESSAGES_IF_ALIVE: u64 = 2;

/// A connection that is not yet in the game.
struct Caller {
    from: IpAddr,
    stage: Stage,
    /// When it connected, or was last answered or sent a ping.
    since: Instant,
}

/// How far a caller has got.
enum Stage {
    /// Its first line has not come.
    Connected(Stream),
    /// Its first line waits for an answer.
    Queued(Stream, FirstLine),
    /// Its proof has not come.
    Answered(Handshake),
    /// It has the code. It waits while another guest is active, who had sent so many messages by then.
    Verified(Connection, u64),
}

/// Opens the port at `address`, announces it, and serves callers until the link is closed.
pub fn listen(shared: &Arc<Shared>, address: &Address) -> Result<(), String> {
    let sockets = (shared.config.find)(Some(address))?();
    let opened = TcpListener::bind(&*sockets).and_then(|listener| {
        listener.set_nonblocking(true)?;
        Ok((listener.local_addr()?, listener))
    });
    let (bound, listener) = opened.map_err(|error| cannot_listen(address, &error))?;
    shared.set_listener(listener);
    let _announced = discovery::announce(bound);
    let public = discovery::public(bound, discovery::own_addresses);
    let bound = Address::from(bound);
    shared.report(LinkEvent::Listening { bound, public });
    let (mut callers, mut favours) = (Vec::new(), false);
    while !shared.is_closed() {
        // A token is no secret, so callers with the known one go first only in every other round.
        favours = !favours;
        accept(&mut callers, shared);
        let polled = mem::take(&mut callers).into_iter();
        callers.extend(polled.filter_map(|caller| caller.poll(shared)));
        // The caller that is answered becomes the youngest, so that it is not dropped before its proof can come.
        if let Some(next) = next_to_answer(&callers, |token| favours && shared.knows(token)) {
            let answered = callers.remove(next).answer(shared);
            callers.extend(answered);
        }
        thread::sleep(shared.config.timing.round);
    }
    Ok(())
}

/// Adds the new callers, and drops one for each that is past the limit.
fn accept(callers: &mut Vec<Caller>, shared: &Shared) {
    for (socket, from) in iter::from_fn(|| shared.accept()).take(MAX_CALLERS / 2) {
        let stream = Stream::new(socket, shared.config.timing.silence);
        callers.extend(stream.map(|it| Caller {
            from: from.ip(),
            stage: Stage::Connected(it),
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
        let verified = matches!(caller.stage, Stage::Verified(..));
        let company = Reverse(caller.count_from_same_address(callers));
        (verified, company, index)
    });
    ranks.min().map_or(0, |(.., index)| index)
}

/// Whom to answer: one whose token `is_favoured`, or else the oldest from the least busy address.
fn next_to_answer(callers: &[Caller], is_favoured: impl Fn(&str) -> bool) -> Option<usize> {
    let ranks = callers.iter().enumerate().filter_map(|(index, caller)| {
        let Stage::Queued(_, line) = &caller.stage else {
            return None;
        };
        let company = caller.count_from_same_address(callers);
        Some((!is_favoured(&line.hello.token), company, index))
    });
    ranks.min().map(|(.., index)| index)
}

impl Caller {
    /// Takes it as far as it goes without waiting. `None` once it is in the game, or gone.
    fn poll(mut self, shared: &Arc<Shared>) -> Option<Self> {
        let timing = shared.config.timing;
        self.stage = match self.stage {
            Stage::Verified(connection, count) => {
                let connection = admit_or_keep(connection, count, shared)?;
                if self.since.elapsed() >= timing.heartbeat {
                    connection.send(&Message::Ping)?;
                    self.since = Instant::now();
                }
                Stage::Verified(connection, count)
            }
            _ if self.since.elapsed() >= timing.silence => return None,
            Stage::Connected(stream) => read_first_line(stream)?,
            Stage::Answered(handshake) => read_proof(handshake, shared)?,
            queued => queued,
        };
        Some(self)
    }

    /// Answers the key exchange of a queued caller.
    fn answer(mut self, shared: &Shared) -> Option<Self> {
        if let Stage::Queued(stream, line) = self.stage {
            self.stage = Stage::Answered(Handshake::answer(stream, &shared.endpoint, &line)?);
            self.since = Instant::now();
        }
        Some(self)
    }

    /// How many of `callers` have this one's address.
    fn count_from_same_address(&self, callers: &[Self]) -> usize {
        callers.iter().filter(|it| it.from == self.from).count()
    }
}

/// Reads the first line if it has come. A caller with a bad one is told why.
fn read_first_line(mut stream: Stream) -> Option<Stage> {
    let polled = stream.poll(Unit::Line);
    match polled.and_then(|it| it.map(FirstLine::read).transpose()) {
        Ok(None) => return Some(Stage::Connected(stream)),
        Ok(Some(line)) => return Some(Stage::Queued(stream, line)),
        Err(ReadError::Fault(fault)) => stream.refuse(&fault.reply()),
        Err(ReadError::Closed) => {}
    }
    None
}

/// Checks the caller's proof if it has come.
fn read_proof(mut handshake: Handshake, shared: &Shared) -> Option<Stage> {
    let Some(proof) = handshake.stream.poll(Unit::Proof).ok()? else {
        return Some(Stage::Answered(handshake));
    };
    let connection = handshake.check(&proof)?.finish(shared.config.timing)?;
    let count = shared.other_guests_messages(&connection.token);
    Some(Stage::Verified(connection, count.unwrap_or_default()))
}

/// Admits or refuses `connection`, or gives it back while the other guest has not shown whether it is alive.
fn admit_or_keep(
    mut connection: Connection,
    count: u64,
    shared: &Arc<Shared>,
) -> Option<Connection> {
    match shared.other_guests_messages(&connection.token) {
        Some(now) if now < count + MESSAGES_IF_ALIVE => return Some(connection),
        Some(_) => {
            connection.send(&Message::error(Reason::Busy, "the game has two players"));
            connection.stream.close();
        }
        None => {
            // The thread comes first, so that no connection is active without one.
            let ((sender, receiver), reader) = (mpsc::channel(), Arc::clone(shared));
            let read = move || receiver.recv().map(|active| reader.read_all(active)).ok();
            thread::Builder::new().spawn(read).ok()?;
            let _ = sender.send(shared.activate(connection)?);
        }
    }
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
    use super::*;
    use crate::net::protocol::Role;
    use crate::net::socket::shared::Config;
    use crate::net::socket::tests::{connection, hello, streams};

    /// Queued callers, oldest first. Each has its index as its token.
    fn queue(machines: &[u8]) -> Vec<Caller> {
        let line = |index: u32| FirstLine::read(hello(&index.to_string()).into()).unwrap();
        let caller = |(index, &machine)| Caller {
            from: [127, 0, 0, machine].into(),
            stage: Stage::Queued(streams().0, line(index)),
            since: Instant::now(),
        };
        (0..).zip(machines).map(caller).collect()
    }

    #[test]
    fn the_busiest_address_loses_its_oldest_unverified_caller() {
        let mut callers = queue(&[2, 1, 1, 1]);
        assert_eq!(next_to_drop(&callers), 1);
        callers[1].stage = Stage::Verified(connection("1"), 0);
        assert_eq!(next_to_drop(&callers), 2);
    }

    #[test]
    fn a_known_token_is_answered_first_and_then_the_least_busy_address() {
        assert_eq!(next_to_answer(&queue(&[1, 1, 1]), |_| false), Some(0));
        let callers = queue(&[1, 2, 1, 1]);
        assert_eq!(next_to_answer(&callers, |_| false), Some(1));
        let endpoint = crate::testing::endpoint(Role::Host);
        let shared = Shared::new(endpoint, Config::standard(), Box::new(drop));
        shared.activate(connection("3")).unwrap();
        assert_eq!(next_to_answer(&callers, |it| shared.knows(it)), Some(3));
    }
}
