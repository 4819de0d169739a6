//! A series of games: seats, turns, undo and the score. Every front end plays through it.

mod autosave;
mod refusal;
pub mod remote;
mod score;
pub mod sentences;
mod series;
mod setup;
mod turn;

pub use autosave::Autosave;
pub use refusal::Refusal;
pub use score::Score;
pub use series::Session;
pub use setup::{First, Mode, Setup};
pub use turn::{ComputerTurn, Request, Turn};

#[cfg(test)]
mod tests;
