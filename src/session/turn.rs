//! What a session waits for next.

use crate::engine::{Choice, Opponent};
use crate::rules::{Game, Outcome};

/// Whose move it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A person at this keyboard.
    Human,
    Computer,
    /// The friend at another terminal.
    Remote,
    /// Nobody's: the game was won, tied or resigned.
    Over(Outcome),
}

/// How the computer's move is to be had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ComputerTurn {
    /// The classic generator has drawn it.
    Drawn(Choice),
    /// The engine must be asked, which may take a while.
    Search(Request),
}

/// Everything that the engine needs, owned, so that it can go to another thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub game: Game,
    pub opponent: Opponent,
}
