//! The wire form of network play: each message is a line of JSON. `docs/reference/protocol.md` is its specification.
//!
//! Nothing here touches a socket. Whatever [`decode`] returns has passed the rules of the game.

mod address;
mod code;
mod link;
mod message;
mod wire;

pub use address::Address;
pub use code::Code;
pub use link::{Endpoint, LinkCommand, LinkEvent};
pub use message::{
    Hello, Message, Offer, PeerAction, Reason, Role, Stamp, StampedAction, State, Wins,
};
pub use wire::{Fault, VERSION, decode, encode};

#[cfg(test)]
mod tests;
