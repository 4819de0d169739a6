//! What the command line and the menu have chosen for the next game.

use crate::coach::puzzle::{Day, Standing};
use crate::engine::Level;
use crate::record::{SavedGame, Settings};
use crate::rng::Dice;
use crate::rules::{Game, Shape};
use crate::session::remote::Remote;
use crate::session::{Mode, Setup};
use crate::theme::ThemeName;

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
    pub standing: Standing,
    /// What was wrong with the files that all this came from.
    pub warnings: Vec<String>,
}

/// The menu's values. They outlast the menu screen, so that it comes back as it was left.
#[derive(Clone, Debug)]
pub struct Choices {
    setup: Setup,
    /// Kept while two players are chosen, for the way back.
    level: Level,
    pub confirm: bool,
    pub theme: ThemeName,
    pub animation: bool,
    pub mouse: bool,
}

impl Choices {
    /// The values that the command line gave.
    pub(super) fn new(launch: &Launch) -> Self {
        let level = match launch.setup.mode {
            Mode::Computer(level) => level,
            _ => launch.settings.level,
        };
        Self {
            setup: launch.setup.clone(),
            level,
            confirm: launch.confirm,
            theme: launch.settings.theme,
            animation: launch.settings.animation,
            mouse: launch.settings.mouse,
        }
    }

    /// Whether the next game is between two people.
    pub fn two_players(&self) -> bool {
        self.setup.mode == Mode::TwoPlayers
    }

    /// The computer's strength, whether or not it plays the next game.
    pub const fn level(&self) -> Level {
        self.level
    }

    /// All the settings of the next game.
    pub(super) const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The board of the next game.
    pub const fn shape(&self) -> Shape {
        self.setup.start.shape()
    }

    /// The values that are remembered for the next run.
    pub(super) fn settings(&self) -> Settings {
        Settings {
            two_players: self.two_players(),
            level: self.level,
            shape: self.shape(),
            theme: self.theme,
            animation: self.animation,
            mouse: self.mouse,
        }
    }

    /// Swaps between one player and two.
    pub(super) fn toggle_players(&mut self) {
        self.setup.mode = match self.setup.mode {
            Mode::TwoPlayers => Mode::Computer(self.level),
            _ => Mode::TwoPlayers,
        };
    }

    /// Choosing a level chooses to play the computer.
    pub(super) fn set_level(&mut self, level: Level) {
        self.level = level;
        self.setup.mode = Mode::Computer(level);
    }

    /// Another shape drops any starting position, which belonged to the old one.
    pub(super) fn set_shape(&mut self, shape: Shape) {
        if shape != self.shape() {
            self.setup.start = Game::new(shape);
        }
    }

    /// The setup for a new series. The seed moves on, so that the next series differs.
    pub(super) fn take_setup(&mut self) -> Setup {
        let setup = self.setup.clone();
        self.setup.seed = Dice::new(setup.seed).bits();
        setup
    }
}
