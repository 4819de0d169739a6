//! A series of games between two players, whoever and wherever they are.
//!
//! It knows nothing of files, sockets or screens. Every change goes through [`Session::apply`].

mod action;
mod adaptation;
mod clock;
mod computer;
pub mod json;
mod program;
mod score;
pub mod sentences;
mod setup;
mod state;
pub mod tree;

pub use action::{Action, Change, Refusal, Topic};
pub use adaptation::{Adaptation, Trend};
pub use clock::{Clock, ClockReading, TimeControl, TimeLeft, ending};
pub use computer::{ComputerTurn, ProgramRequest, SearchRequest};
pub use program::{Program, ProgramError};
pub use score::Results;
pub use setup::{First, Name, Names, Player, Setup, Terms};
pub use state::{Restored, Session, Turn};
pub use tree::{Edit, Tree, TreeAction};

#[cfg(test)]
mod tests;
