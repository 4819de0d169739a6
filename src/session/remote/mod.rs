//! A series against a friend at another terminal, as a pure state machine for both front ends.
//!
//! The host's copy is the true one, and is sent whole after each change and on each connection.
//! The guest asks for one deed at a time, and asks again until a state shows what came of it.
//! It takes a state only if the rules lead there from the one that it has.

mod ledger;
mod machine;
mod proof;
mod report;
mod saved;

pub use machine::Remote;
pub use report::{Need, News, Status, TAKE_BACK};

#[cfg(test)]
mod tests;
