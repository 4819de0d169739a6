//! Play over a network. Only `socket` touches the network; the rest is pure.

pub mod protocol;
pub mod socket;
