//! Play over a network. Only `socket` touches the network; the rest is pure.
//!
//! A network game is a session with one `Remote` player, and this module only agrees with the
//! other side on which actions happened. The host's state is the true one, and is sent whole after
//! each change and on each connection. The guest asks for one action at a time, and asks again
//! until a state shows what came of it. It takes a state only if the rules lead there.

mod agreement;
mod peer;
pub mod protocol;
pub mod socket;
mod verify;

pub use agreement::{PeerEvent, PeerRefusal, Status};
pub use peer::Peer;
pub use protocol::{Endpoint, LinkEvent, Role};

#[cfg(test)]
mod tests;
