//! What the full screen is given to start with.

use crate::coach::puzzle::{Day, PuzzleProgress};
use crate::session::Setup;
use crate::session::remote::Remote;
use crate::store::record::{SavedGame, Settings};

/// The screen to open on.
#[derive(Clone, Debug)]
pub enum Start {
    /// The menu, preset from the setup.
    Menu,
    Game,
    /// The saved game.
    Resume,
    Puzzles,
    /// The wait for a friend at another terminal.
    Friend(Box<Remote>),
}

/// How the full screen is to start.
#[derive(Clone, Debug)]
pub struct Launch {
    pub setup: Setup,
    pub start: Start,
    /// A typed column waits for Enter on any board.
    pub confirm: bool,
    /// The looks, and the level to offer where the setup has none.
    pub settings: Settings,
    /// A clock reading, which seeds the classic game's play mode.
    pub clock: u64,
    /// Today, which decides the puzzle of the day.
    pub day: Day,
    /// The game that was saved last.
    pub saved: Option<SavedGame>,
    pub progress: PuzzleProgress,
    /// What was wrong with the files that all this came from.
    pub warnings: Vec<String>,
}
