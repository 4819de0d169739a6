//! The sockets of network play. Threads do all the waiting, so no call here blocks.

mod connection;
mod discovery;
mod guest;
mod handshake;
mod host;
mod shared;
mod stream;

use std::sync::Arc;
use std::{io, thread};

use rand::TryRng;
use rand::rngs::SysRng;

use crate::net::protocol::{Code, Endpoint, LinkCommand, LinkEvent, Role};
use shared::{Config, Shared};

/// One end of a link, which outlasts its connections. Dropping it lets the last lines get out.
pub struct Link(Arc<Shared>);

impl Link {
    /// Starts to listen or to dial. All that comes of it, a failure too, goes to `report`.
    pub fn open(
        endpoint: Endpoint,
        report: impl Fn(LinkEvent) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        Self::start(Shared::new(endpoint, Config::standard(), Box::new(report)))
    }

    /// Starts the thread that listens or dials.
    fn start(shared: Arc<Shared>) -> io::Result<Self> {
        let link = Self(Arc::clone(&shared));
        thread::Builder::new().name("link".into()).spawn(move || {
            let ended = match (shared.endpoint.role, &shared.endpoint.address) {
                (Role::Host, Some(address)) => host::listen(&shared, address),
                (Role::Host, None) => Err("the host has no address to listen on".to_owned()),
                // The token lets the host recognise a guest that reconnects.
                (Role::Guest, _) => {
                    random_bits().and_then(|it| guest::dial(&shared, &format!("{it:016x}")))
                }
            };
            if let Err(why) = ended {
                shared.report(LinkEvent::Failed(why));
            }
        })?;
        Ok(link)
    }

    /// Carries out `command` on the active connection, if there is one.
    pub fn execute(&self, command: LinkCommand) {
        self.0.execute(command);
    }
}

impl Drop for Link {
    /// Waits a moment for the peer to close its end, which shows that it has read everything.
    fn drop(&mut self) {
        self.execute(LinkCommand::Close);
        self.0.linger();
    }
}

/// A code for a host that was given none.
pub fn random_code() -> Result<Code, String> {
    random_bits().map(|bits| Code::words(bits as u32))
}

/// 64 bits from the system's generator. There is no fallback, since one could be guessed.
fn random_bits() -> Result<u64, String> {
    let bits = SysRng.try_next_u64();
    bits.map_err(|cause| format!("the system has no random numbers to give ({cause})"))
}

#[cfg(test)]
mod tests;
