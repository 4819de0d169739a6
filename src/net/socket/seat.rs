//! The one connection that carries the game, shared between the threads of a link.

use std::net::{SocketAddr, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::Timing;
use super::connection::{Connection, Loss, Outbox};
use crate::net::protocol::{Code, Endpoint, LinkEvent, Message, Reason, Role};

/// The longest that the end of the program waits for its last lines to be read.
const PARTING: Duration = Duration::from_millis(300);

/// What the threads of a link have in common.
pub struct Seat {
    pub endpoint: Endpoint,
    pub timing: Timing,
    report: Box<dyn Fn(LinkEvent) + Send + Sync>,
    inner: Mutex<Inner>,
}

/// All that changes. Signals are reported under its lock, so they come in their true order.
#[derive(Default)]
struct Inner {
    closed: bool,
    /// Where to knock, to wake a host that is waiting for a connection.
    door: Option<SocketAddr>,
    /// The way to the peer, while there is one.
    outbox: Option<Outbox>,
    /// How many connections have had the seat, which names the latest.
    sittings: u64,
    /// How many lines they have sent.
    heard: u64,
    /// The latest one's token.
    token: Option<Code>,
    /// Disconnects when the latest one has been read to its end.
    parting: Option<Receiver<()>>,
}

/// A connection's hold on the seat.
pub struct Sitting {
    number: u64,
    _reading: Sender<()>,
}

/// Why a connection did not get the seat.
pub enum Denied {
    /// Another has it. The number grows with each line that it sends.
    Taken(u64),
    Closed,
}

impl Seat {
    /// An empty seat.
    pub fn new(
        endpoint: Endpoint,
        timing: Timing,
        report: Box<dyn Fn(LinkEvent) + Send + Sync>,
    ) -> Self {
        Self {
            endpoint,
            timing,
            report,
            inner: Mutex::default(),
        }
    }

    /// Reports `signal`, unless the link has been closed.
    pub fn report(&self, signal: LinkEvent) {
        let inner = self.lock();
        if !inner.closed {
            (self.report)(signal);
        }
    }

    /// Whether the threads should end.
    pub fn is_closed(&self) -> bool {
        self.lock().closed
    }

    /// Whether `token` belongs to the guest that was here last.
    pub fn knows(&self, token: &Code) -> bool {
        self.lock().token.as_ref() == Some(token)
    }

    /// Notes where the host's own listener can be reached.
    pub fn set_door(&self, door: SocketAddr) {
        self.lock().door = Some(door);
    }

    /// Seats `connection` if the seat is free, or is held by an older one with the same token.
    pub fn take(&self, connection: &Connection, token: &Code) -> Result<Sitting, Denied> {
        let mut inner = self.lock();
        if inner.closed {
            return Err(Denied::Closed);
        }
        if inner.outbox.is_some() && inner.token.as_ref() != Some(token) {
            return Err(Denied::Taken(inner.heard));
        }
        let outbox = connection.outbox().or(Err(Denied::Closed))?;
        inner.outbox.replace(outbox).inspect(Outbox::cut);
        let (_reading, parting) = mpsc::channel();
        (inner.token, inner.parting) = (Some(token.clone()), Some(parting));
        inner.sittings += 1;
        (self.report)(LinkEvent::Up);
        let number = inner.sittings;
        Ok(Sitting { number, _reading })
    }

    /// Reports what a seated `connection` says until it ends, and gives the reason if one is known.
    pub fn attend(&self, mut connection: Connection, sitting: Sitting) -> Option<String> {
        let why = loop {
            let heard = connection.receive();
            let mut inner = self.lock();
            if inner.sittings != sitting.number || inner.outbox.is_none() {
                break None;
            }
            inner.heard += 1;
            match heard {
                Ok(Message::Ping) => {}
                Ok(Message::Error { text, .. }) => {
                    break self.vacate(&mut inner, Some(self.endpoint.role.other().objects(&text)));
                }
                Ok(message) => (self.report)(LinkEvent::Heard(message)),
                Err(Loss::Gone) => break self.vacate(&mut inner, None),
                Err(Loss::Fault(fault)) => {
                    inner.outbox.iter().for_each(|out| out.send(fault.reply()));
                    break self.vacate(&mut inner, Some(self.endpoint.role.blames(fault)));
                }
            }
        };
        connection.drain();
        why
    }

    /// Queues `message` for the peer, if there is one.
    pub fn send(&self, message: Message) {
        if let Some(outbox) = &self.lock().outbox {
            outbox.send(message);
        }
    }

    /// Ends the connection because the peer sent `text`. A guest will not dial again.
    pub fn reject(&self, text: String) {
        let mut inner = self.lock();
        inner.closed |= self.endpoint.role == Role::Guest;
        if let Some(outbox) = inner.outbox.take() {
            let reason = Reason::Protocol;
            outbox.send(Message::Error { reason, text });
        }
    }

    /// Ends the link, once what is queued has been written.
    pub fn close(&self) {
        let mut inner = self.lock();
        (inner.closed, inner.outbox) = (true, None);
        if let Some(door) = inner.door.take() {
            let _ =
                thread::Builder::new().spawn(move || TcpStream::connect_timeout(&door, PARTING));
        }
    }

    /// Waits a moment for the last connection to be closed from the far end.
    pub fn await_parting(&self) {
        let parting = self.lock().parting.take();
        let _ = parting.map(|parting| parting.recv_timeout(PARTING));
    }

    /// Frees the seat and says so. A connection that ends for a reason ends a guest's link too.
    fn vacate(&self, inner: &mut Inner, why: Option<String>) -> Option<String> {
        inner.outbox = None;
        if why.is_none() || self.endpoint.role == Role::Host {
            (self.report)(LinkEvent::Down(why.clone()));
        }
        why
    }

    /// The shared state, which no panic can leave half changed.
    fn lock(&self) -> MutexGuard<'_, Inner> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
