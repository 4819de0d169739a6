//! The guest's end: dials the host, and dials again whenever the connection is lost.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use super::connection::{Connection, ReadError, Timing};
use super::resolve;
use super::shared::Shared;
use crate::net::protocol::{
    Address, Code, Fault, Hello, LinkEvent, Message, Reason, Role, VERSION,
};

/// The pause before dialling again. After a lost link it doubles each time, up to a heartbeat.
const FIRST_PAUSE: Duration = Duration::from_millis(25);

/// Keeps dialling until the link is closed. Only a host that has never answered is given up on.
pub fn dial(shared: &Shared, token: Code) -> Result<(), String> {
    let (address, timing) = (&shared.endpoint.address, shared.config.timing);
    let sockets = resolve::find(address, shared.config.resolver)?;
    let (started, mut admitted, mut pause) = (Instant::now(), false, FIRST_PAUSE);
    while !shared.is_closed() {
        match connect(&sockets, timing).map(|connection| join(connection, &token, shared)) {
            Ok(Err(why)) => return Err(why),
            Ok(Ok(true)) => (admitted, pause) = (true, FIRST_PAUSE),
            _ if admitted => pause = (pause * 2).min(timing.heartbeat),
            Err(error) => return Err(cannot_connect(address, &error)),
            // A host with too many callers drops some, so one unanswered try proves nothing.
            Ok(Ok(false)) if started.elapsed() < timing.silence => {}
            Ok(Ok(false)) => {
                let advice = "check the port, and that the host is waiting there";
                return Err(format!("{address} does not answer: {advice}"));
            }
        }
        thread::sleep(pause);
    }
    Ok(())
}

/// Connects to the first of `sockets` that accepts.
fn connect(sockets: &[SocketAddr], timing: Timing) -> io::Result<Connection> {
    let mut stream = Err(ErrorKind::NotFound.into());
    for socket in sockets {
        stream = stream.or_else(|_| TcpStream::connect_timeout(socket, timing.silence));
    }
    let stream = stream?;
    // A connection to a closed port of this machine can be given that very port, and reach itself.
    if stream.local_addr()? == stream.peer_addr()? {
        return Err(ErrorKind::ConnectionRefused.into());
    }
    Connection::new(stream, timing)
}

/// Uses one connection until it ends, and says whether the host admitted it. An error is final.
fn join(mut connection: Connection, token: &Code, shared: &Shared) -> Result<bool, String> {
    let first = match handshake(&mut connection, token, shared) {
        Ok(Message::Error { reason, text }) => return Err(refused(reason, &text)),
        Ok(first) => first,
        Err(ReadError::Closed) => return Ok(false),
        Err(ReadError::Fault(fault)) => {
            connection.refuse(&fault.reply());
            return Err(match fault {
                Fault::Version(_) => refused(Reason::Version, ""),
                fault => Role::Guest.describe_rejection(fault) + ": check the address and the port",
            });
        }
    };
    let Some(active) = shared.activate(connection, token.clone()) else {
        return Ok(false);
    };
    shared.report(LinkEvent::Heard(first));
    shared.read_all(active).map_or(Ok(true), Err)
}

/// Sends `hello`, and waits for the answer for as long as the host sends pings.
fn handshake(
    connection: &mut Connection,
    token: &Code,
    shared: &Shared,
) -> Result<Message, ReadError> {
    let hello = Message::Hello(Hello {
        code: shared.endpoint.code.clone(),
        token: token.clone(),
        features: Vec::from_iter(shared.config.features.iter().map(|it| it.name.to_owned())),
    });
    connection.send(&hello).or(Err(ReadError::Closed))?;
    while !shared.is_closed() {
        match connection.receive()? {
            Message::Ping => {}
            answer => return Ok(answer),
        }
    }
    Err(ReadError::Closed)
}

/// Why the first connection could not be made, and what to try.
fn cannot_connect(address: &Address, error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::ConnectionRefused => format!(
            "{address} refused the connection: check the port and that the host is waiting, \
             and if it is another machine, have it try --listen 0.0.0.0"
        ),
        _ => format!(
            "cannot reach {address} ({error}): check the address and any firewall, \
             or try an SSH tunnel"
        ),
    }
}

/// Why the handshake failed. The host's own `text` is shown only where nothing better is known.
fn refused(reason: Reason, text: &str) -> String {
    match reason {
        Reason::Version => format!(
            "the host speaks another version of the protocol than this one ({VERSION}): \
             try the same release on both sides"
        ),
        Reason::Code => "wrong code: check it on the host's screen, and try again".to_owned(),
        Reason::Busy => "that game already has two players: try again once one has left".to_owned(),
        Reason::Protocol => Role::Host.describe_error(text),
    }
}
