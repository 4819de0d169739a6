//! What the command line and the menu have chosen for the next game.

use super::Launch;
use crate::engine::Level;
use crate::rules::{Game, Shape};
use crate::session::{Player, Setup};
use crate::store::record::Settings;
use crate::store::record::ThemeName;
use crate::util::rng::SeededRng;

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
    pub ascii: bool,
}

impl Choices {
    /// The values that the command line gave.
    pub(super) fn new(launch: &Launch) -> Self {
        let level = launch
            .setup
            .opponent()
            .level()
            .unwrap_or(launch.settings.level);
        Self {
            setup: launch.setup.clone(),
            level,
            confirm: launch.confirm,
            theme: launch.settings.theme,
            animation: launch.settings.animation,
            mouse: launch.settings.mouse,
            ascii: launch.settings.ascii,
        }
    }

    /// Whether the next game is between two people.
    pub fn two_players(&self) -> bool {
        self.setup.opponent() == Player::Person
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
            ascii: self.ascii,
        }
    }

    /// Swaps between one player and two.
    pub(super) fn toggle_players(&mut self) {
        self.setup.players[1] = match self.setup.opponent() {
            Player::Person => Player::Computer(self.level),
            _ => Player::Person,
        };
    }

    /// Choosing a level chooses to play the computer.
    pub(super) fn set_level(&mut self, level: Level) {
        self.level = level;
        self.setup.players[1] = Player::Computer(level);
    }

    /// Changes a number through the checks of the settings file. A new board drops any given start.
    pub(super) fn set_number(&mut self, key: &str, word: &str) -> anyhow::Result<()> {
        let mut settings = self.settings();
        settings.set(key, word)?;
        if settings.two_players != self.two_players() {
            self.toggle_players();
        }
        if settings.shape != self.shape() {
            self.setup.start = Game::new(settings.shape);
        }
        Ok(())
    }

    /// The setup for a new series. The seed moves on, so that the next series differs.
    pub(super) fn take_setup(&mut self) -> Setup {
        let setup = self.setup.clone();
        self.setup.seed = SeededRng::new(setup.seed).bits();
        setup
    }
}
