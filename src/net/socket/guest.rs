//! The guest's end: dials the host, and dials again whenever the connection is lost.

use std::io;
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::addresses::{self, Resolver};
use super::advice;
use super::connection::{Connection, Loss};
use super::seat::Seat;
use super::secret;
use crate::net::protocol::{Code, Fault, LinkEvent, Message, Role};

/// The pause before the first new call. It doubles with each failure, up to a heartbeat.
const FIRST_PAUSE: Duration = Duration::from_millis(25);

/// Keeps calling until the link is closed. Only a host that has never answered is given up on.
pub fn dial(seat: &Seat, resolver: Resolver) -> Result<(), String> {
    let address = &seat.endpoint.address;
    let (places, token) = (addresses::find(address, resolver)?, secret::random_token()?);
    let (started, mut met, mut pause) = (Instant::now(), false, FIRST_PAUSE);
    while !seat.is_closed() {
        match connect(&places, seat).map(|connection| call(seat, connection, &token)) {
            Ok(Err(why)) => return Err(why),
            Ok(Ok(true)) => (met, pause) = (true, FIRST_PAUSE),
            _ if met => {}
            Err(error) => return Err(advice::cannot_connect(address, &error)),
            // A crowded host hangs up on some callers, so one unanswered call proves nothing.
            Ok(Ok(false)) if started.elapsed() < seat.timing.silence => {}
            Ok(Ok(false)) => return Err(advice::no_answer(address)),
        }
        thread::sleep(pause);
        pause = (pause * 2).min(seat.timing.heartbeat);
    }
    Ok(())
}

/// Connects to the first of `places` that takes the call.
fn connect(places: &[SocketAddr], seat: &Seat) -> io::Result<Connection> {
    let mut socket = Err(io::ErrorKind::NotFound.into());
    for place in places {
        socket = socket.or_else(|_| TcpStream::connect_timeout(place, seat.timing.silence));
    }
    let socket = socket?;
    // A call to a closed port of this machine can be given that very port, and reach itself.
    if socket.local_addr()? == socket.peer_addr()? {
        return Err(io::ErrorKind::ConnectionRefused.into());
    }
    Connection::new(Arc::new(socket), seat.timing)
}

/// Sees one connection to its end, and says whether it got into the game. An error is final.
fn call(seat: &Seat, mut connection: Connection, token: &Code) -> Result<bool, String> {
    let first = match greet(seat, &mut connection, token) {
        Ok(Message::Error { reason, text }) => return Err(advice::turned_away(reason, &text)),
        Ok(first) => first,
        Err(Loss::Gone) => return Ok(false),
        Err(Loss::Fault(fault)) => {
            connection.refuse(&fault.reply());
            return Err(match fault {
                Fault::Version(_) => advice::other_version(),
                fault => Role::Guest.blames(fault) + ": check the address and the port",
            });
        }
    };
    let Ok(sitting) = seat.take(&connection, token) else {
        return Ok(false);
    };
    seat.report(LinkEvent::Heard(first));
    seat.attend(connection, sitting).map_or(Ok(true), Err)
}

/// Says hello, and waits for the answer while the host shows that it is there.
fn greet(seat: &Seat, connection: &mut Connection, token: &Code) -> Result<Message, Loss> {
    let (code, token) = (seat.endpoint.code.clone(), token.clone());
    let hello = Message::Hello { code, token };
    connection.send(&hello).or(Err(Loss::Gone))?;
    while !seat.is_closed() {
        match connection.receive()? {
            Message::Ping => {}
            answer => return Ok(answer),
        }
    }
    Err(Loss::Gone)
}
