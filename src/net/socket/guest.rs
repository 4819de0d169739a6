//! The guest's end: calls each host that may have the code, and calls again whenever the connection is lost.
//!
//! A false host gets one guess from each call, so the guest keeps to the host's own limits.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::connection::Connection;
use super::discovery::Sockets;
use super::handshake::Handshake;
use super::host::MAX_CALLERS;
use super::shared::Shared;
use super::stream::{ReadError, Stream};
use crate::net::protocol::{Address, Fault, LinkEvent, Message, Reason, Role, VERSION};

/// How often a host must fail to prove the code before that is believed. A changed byte looks the same.
const TRIES: u32 = 3;

/// Why a call came to nothing. The later ones say more.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Miss {
    /// A host with too many callers drops some, so this proves nothing.
    Unanswered,
    /// With the words for it.
    Unreachable(String),
    Malformed(String),
    Version(u64),
    Code,
}

/// A socket at which the host may be.
struct Candidate {
    socket: SocketAddr,
    /// The call that is under way.
    call: Option<JoinHandle<Result<Handshake, Miss>>>,
    /// When it may be called next.
    due: Instant,
    calls: u32,
    /// At [`TRIES`] it is given up, unless the guest has played there.
    strikes: u32,
}

/// The search for one connection.
struct Search<'a> {
    shared: &'a Arc<Shared>,
    token: &'a str,
    /// Where the guest was last let in. From then on the guest never gives up.
    known: Option<SocketAddr>,
    candidates: Vec<Candidate>,
    /// The miss that says most.
    miss: Miss,
}

/// Keeps calling until the link is closed. It gives up only if it has never been let in.
pub fn dial(shared: &Arc<Shared>, token: &str) -> Result<(), String> {
    let (find, mut known) = (&shared.config.find, None);
    let named = match &shared.endpoint.address {
        Some(address) => Some(find(Some(address))?()),
        None => None,
    };
    while !shared.is_closed() {
        let found = match named.clone() {
            Some(sockets) => Box::new(move || sockets.clone()),
            None => find(None).or_else(|why| known.map(|_| Box::new(Vec::new) as _).ok_or(why))?,
        };
        let search = Search {
            shared,
            token,
            known,
            candidates: Vec::new(),
            miss: Miss::Unanswered,
        };
        // Only the first host to prove the code gets a proof in return, and so a guest.
        if let Some((socket, handshake)) = search.run(found)?
            && let Some(proved) = handshake.prove(&shared.endpoint)
            && let Some(connection) = proved.finish(shared.config.timing)
            && join(connection, shared)?
        {
            known = Some(socket);
        }
    }
    Ok(())
}

/// Uses one connection until it ends, and says whether the host let the guest in. An error is final.
fn join(mut connection: Connection, shared: &Shared) -> Result<bool, String> {
    let first = loop {
        match connection.receive() {
            Ok(Message::Ping) if !shared.is_closed() => {}
            Ok(Message::Ping) | Err(ReadError::Closed) => return Ok(false),
            Ok(Message::Error { reason, text }) => {
                let busy = "that game already has two players: try again once one has left";
                return Err(match reason {
                    Reason::Busy => busy.to_owned(),
                    _ => Role::Host.describe_error(&text),
                });
            }
            Ok(first) => break first,
            Err(ReadError::Fault(fault)) => return Err(Role::Guest.describe_rejection(fault)),
        }
    };
    let Some(active) = shared.activate(connection) else {
        return Ok(false);
    };
    shared.report(LinkEvent::Heard(first));
    shared.read_all(active).map_or(Ok(true), Err)
}

impl Search<'_> {
    /// The first host that is `found` to prove the code; `None` once the link is closed.
    fn run(mut self, mut found: Sockets) -> Result<Option<(SocketAddr, Handshake)>, String> {
        let (started, timing) = (Instant::now(), self.shared.config.timing);
        let address = self.shared.endpoint.address.as_ref();
        self.known.into_iter().for_each(|it| self.add(it));
        while !self.shared.is_closed() {
            found().into_iter().for_each(|it| self.add(it));
            self.call_next();
            thread::sleep(timing.round);
            if let Some(answered) = self.collect() {
                return Ok(Some(answered));
            }
            let is_hopeless =
                address.is_some() && self.candidates.iter().all(|it| it.strikes >= TRIES);
            let limit = address.map_or(timing.search, |_| timing.silence);
            if self.known.is_none() && (is_hopeless || started.elapsed() >= limit) {
                return Err(self.miss.advice(address));
            }
        }
        Ok(None)
    }

    /// Adds `socket` if it is new. Past the limit it takes the place of the oldest that has been tried.
    fn add(&mut self, socket: SocketAddr) {
        if self.candidates.iter().any(|it| it.socket == socket) {
            return;
        }
        let is_spare =
            |it: &Candidate| it.calls > 0 && it.call.is_none() && Some(it.socket) != self.known;
        match self.candidates.iter().position(is_spare) {
            _ if self.candidates.len() < MAX_CALLERS => {}
            Some(spare) => drop(self.candidates.remove(spare)),
            None => return,
        }
        self.candidates.push(Candidate {
            socket,
            call: None,
            due: Instant::now(),
            calls: 0,
            strikes: 0,
        });
    }

    /// Starts one call at most: to the host that has had the fewest.
    fn call_next(&mut self) {
        let (now, known) = (Instant::now(), self.known);
        let is_due = |it: &&mut Candidate| {
            it.call.is_none() && it.due <= now && (it.strikes < TRIES || Some(it.socket) == known)
        };
        let due = self.candidates.iter_mut().filter(is_due);
        if let Some(next) = due.min_by_key(|it| it.calls) {
            let socket = next.socket;
            let (shared, token) = (Arc::clone(self.shared), self.token.to_owned());
            let calling = move || call(socket, &shared, &token);
            next.call = thread::Builder::new().spawn(calling).ok();
            next.calls = next.calls.saturating_add(1);
        }
    }

    /// Notes each call that has ended, and gives one that found the code.
    fn collect(&mut self) -> Option<(SocketAddr, Handshake)> {
        let (timing, is_first) = (self.shared.config.timing, self.known.is_none());
        for candidate in &mut self.candidates {
            let finished = candidate.call.take_if(|it| it.is_finished());
            let miss = match finished.and_then(|it| it.join().ok()) {
                Some(Ok(handshake)) => return Some((candidate.socket, handshake)),
                Some(Err(miss)) => miss,
                None => continue,
            };
            let (strikes, doublings) = match miss {
                // Getting past a flood of callers takes many tries.
                Miss::Unanswered if is_first => (0, 0),
                Miss::Unreachable(_) if is_first => (TRIES, 0),
                Miss::Unanswered | Miss::Unreachable(_) => (0, candidate.calls.min(8)),
                Miss::Malformed(_) | Miss::Version(_) | Miss::Code => (1, candidate.calls.min(8)),
            };
            candidate.due = Instant::now() + timing.heartbeat.min(timing.round * (1 << doublings));
            candidate.strikes = candidate.strikes.saturating_add(strikes);
            self.miss = self.miss.clone().max(miss);
        }
        None
    }
}

/// Calls `socket`, up to the host's proof of the code.
fn call(socket: SocketAddr, shared: &Shared, token: &str) -> Result<Handshake, Miss> {
    let timing = shared.config.timing;
    let stream = connect(socket, timing.silence)
        .map_err(|error| Miss::Unreachable(cannot_connect(socket, &error)))?;
    match Handshake::call(stream, &shared.endpoint, token, timing) {
        Ok(proved) => proved.ok_or(Miss::Code),
        Err(ReadError::Closed) => Err(Miss::Unanswered),
        Err(ReadError::Fault(Fault::Version(version))) => Err(Miss::Version(version)),
        Err(ReadError::Fault(fault)) => Err(Miss::Malformed(Role::Guest.describe_rejection(fault))),
    }
}

/// Connects to `socket` within this `limit`.
fn connect(socket: SocketAddr, limit: Duration) -> io::Result<Stream> {
    let stream = TcpStream::connect_timeout(&socket, limit)?;
    // A connection to a closed port of this machine can be given that very port, and reach itself.
    if stream.local_addr()? == stream.peer_addr()? {
        return Err(ErrorKind::ConnectionRefused.into());
    }
    Stream::new(stream, limit)
}

/// Why no connection to `socket` could be made, and what to try.
fn cannot_connect(socket: SocketAddr, error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::ConnectionRefused => format!(
            "{socket} refused the connection: check the port and that the host is waiting, \
             and if it is another machine, have it try --listen 0.0.0.0"
        ),
        _ => format!("cannot reach {socket} ({error}): check the address and any firewall"),
    }
}

impl Miss {
    /// What to tell a guest that was given this `address`, or none.
    fn advice(&self, address: Option<&Address>) -> String {
        match (self, address) {
            (Self::Unreachable(words), _) => words.clone(),
            (Self::Version(..VERSION), _) => "the host has an older version of connect_four: ask your friend to update it".to_owned(),
            (Self::Version(_), _) => "the host has a newer version of connect_four: update yours".to_owned(),
            (Self::Code, Some(_)) => "wrong code: check it on the host's screen, and try again".to_owned(),
            (Self::Code, None) => "no game on this network has that code: check it, or give the address on the host's screen".to_owned(),
            (Self::Malformed(words), Some(_)) => format!("{words}: check the address and the port"),
            (Self::Unanswered, Some(address)) => format!("{address} does not answer: check the port, any firewall, and that the host is waiting there"),
            (_, None) => "no game was found on this network: have your friend host from the menu or with \
                          --listen 0.0.0.0, or give the address on their screen".to_owned(),
        }
    }
}
