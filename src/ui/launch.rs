//! What the full screen is given to start with.

use crate::learn::Learner;
use crate::learn::lesson::Lesson;
use crate::learn::puzzle::PuzzleRun;
use crate::net::protocol::Endpoint;
use crate::notation::reader::{Options, Position};
use crate::referee::Match;
use crate::session::{Setup, Terms};
use crate::store::autosave::Save;
use crate::store::record::{GameRecord, Settings};

/// The screen to open on.
#[derive(Clone, Debug)]
pub enum Start {
    /// The menu, preset from the setup.
    Menu,
    Game,
    /// The saved game.
    Resume,
    /// The list of lessons, or one of them.
    Lessons(Option<&'static Lesson>),
    /// The trainer of the repertoire.
    Repertoire,
    Puzzles(Box<PuzzleRun>),
    /// The player's mistakes, as puzzles.
    Mistakes,
    /// The analysis board, which reads positions with these options: at this one, or else where it was left.
    Analysis(Options, Option<Position>),
    /// The games of this match.
    Watch(Box<Match>),
    /// The wait for a friend, to play on these terms or to go on with this series.
    Friend(Endpoint, Terms, Option<Box<Save>>),
}

/// How the full screen is to start.
#[derive(Clone, Debug)]
pub struct Launch {
    pub setup: Setup,
    pub start: Start,
    /// A typed column waits for Enter on any board.
    pub confirm: bool,
    /// The theme and the like, and the level to offer where the setup has none.
    pub settings: Settings,
    /// A clock reading, which seeds the classic game's play mode.
    pub clock: u64,
    /// The game that was saved last.
    pub saved: Option<GameRecord>,
    pub learner: Learner,
    /// What was wrong with the files that all this came from.
    pub warnings: Vec<String>,
}
