//! The sockets of network play. Threads do all the waiting, so no call here blocks.

mod addresses;
mod advice;
mod connection;
mod guest;
mod host;
mod lobby;
mod seat;
mod secret;

use std::io;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crate::net::protocol::{Endpoint, LinkCommand, LinkEvent, Role};
use seat::Seat;
pub use secret::random_code;

/// How long the link waits for each thing.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The longest that a side goes without sending a line.
    heartbeat: Duration,
    /// How long a whole line may take to come before the connection counts as dead.
    silence: Duration,
    /// How long after a wrong code the next one is looked at, whoever sends it.
    penalty: Duration,
}

impl Timing {
    /// The times that the manual states.
    pub const STANDARD: Self = Self {
        heartbeat: Duration::from_secs(1),
        silence: Duration::from_secs(6),
        penalty: Duration::from_millis(500),
    };
}

/// One end of a link, which outlasts its connections. Dropping it lets the last lines get out.
pub struct Link {
    seat: Arc<Seat>,
}

impl Link {
    /// Starts to listen or to dial. All that comes of it, a failure too, goes to `report`.
    pub fn open(
        endpoint: Endpoint,
        report: impl Fn(LinkEvent) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        Self::open_with(endpoint, Timing::STANDARD, addresses::resolve, report)
    }

    /// As [`Self::open`], with other times and another way to look up a name.
    fn open_with(
        endpoint: Endpoint,
        timing: Timing,
        resolver: addresses::Resolver,
        report: impl Fn(LinkEvent) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let seat = Arc::new(Seat::new(endpoint, timing, Box::new(report)));
        let shared = Arc::clone(&seat);
        thread::Builder::new().name("link".into()).spawn(move || {
            let ended = match shared.endpoint.role {
                Role::Host => host::listen(&shared, resolver),
                Role::Guest => guest::dial(&shared, resolver),
            };
            if let Err(why) = ended {
                shared.report(LinkEvent::Failed(why));
            }
        })?;
        Ok(Self { seat })
    }

    /// Hands `order` to the connection in use, if there is one.
    pub fn obey(&self, order: LinkCommand) {
        match order {
            LinkCommand::Send(message) => self.seat.send(message),
            LinkCommand::Reject(what) => self.seat.reject(what),
            LinkCommand::Close => self.seat.close(),
        }
    }
}

impl Drop for Link {
    /// Waits a moment for the peer to hang up, which shows that it has read everything.
    fn drop(&mut self) {
        self.seat.close();
        self.seat.await_parting();
    }
}

#[cfg(test)]
mod tests;
