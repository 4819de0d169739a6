//! What the command line and the menu have chosen for the next game.

use super::{Launch, Step};
use crate::engine::{Level, Strength};
use crate::rules::{Game, Rules, Shape};
use crate::session::{Adaptation, Name, Names, Player, Program, Setup, Terms, TimeControl};
use crate::store::record::Settings;
use crate::store::record::ThemeName;
use crate::util::rng::SeededRng;

/// The menu's values. They outlast the menu screen, so that it comes back as it was left.
#[derive(Clone, Debug)]
pub struct Choices {
    setup: Setup,
    /// Kept while two players are chosen, for the way back.
    level: Level,
    /// The second person's name, kept while the computer is chosen.
    second_name: Option<Name>,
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
        let names = match launch.setup.opponent() {
            Player::Person => &launch.setup.names,
            _ => &launch.settings.names,
        };
        Self {
            second_name: names[1].clone(),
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
        *self.setup.opponent() == Player::Person
    }

    /// The computer's strength, whether or not it plays the next game.
    pub const fn level(&self) -> Level {
        self.level
    }

    /// The outside program that plays the next game, if one does.
    pub const fn program(&self) -> Option<&Program> {
        self.setup.opponent().program()
    }

    /// The step at which the next game starts, if it is against `adaptive`.
    pub fn strength(&self) -> Option<Strength> {
        self.setup.strength()
    }

    /// Takes the newly stored step, unless the command line has set the stored one aside.
    pub(super) const fn adapt(&mut self, stored: Adaptation) {
        if self.setup.adaptation.is_stored {
            self.setup.adaptation = stored;
        }
    }

    /// All the settings of the next game.
    pub(super) const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The board of the next game.
    pub const fn shape(&self) -> Shape {
        self.setup.start.shape()
    }

    /// The board and the clock of the next game.
    pub const fn terms(&self) -> Terms {
        self.setup.terms()
    }

    /// The position that the next game starts from.
    pub const fn start(&self) -> &Game {
        &self.setup.start
    }

    /// What the players of the next game are called.
    pub const fn names(&self) -> &Names {
        &self.setup.names
    }

    /// The values that are remembered for the next run.
    pub(super) fn settings(&self) -> Settings {
        Settings {
            two_players: self.two_players(),
            level: self.level,
            // The controller has the step stored, so it never counts as a change here.
            adaptation: Adaptation::FIRST_STORED,
            shape: self.shape(),
            clock: self.setup.clock,
            names: [self.names()[0].clone(), self.second_name.clone()],
            theme: self.theme,
            animation: self.animation,
            mouse: self.mouse,
            ascii: self.ascii,
        }
    }

    /// Steps through the levels and then a second person, going round at the ends.
    pub(super) fn step_opponent(&mut self, step: Step) {
        let levels = Level::named().map(Player::Computer);
        let program = self.program().cloned().map(Player::Program);
        let all = Vec::from_iter(levels.chain([Player::Person]).chain(program));
        self.set_opponent(step.among(&all, self.setup.opponent().clone()));
    }

    /// Changes to the other rules, which drops any given start.
    pub(super) fn step_rules(&mut self, step: Step) {
        let rules = step.among(&Rules::ALL, self.shape().rules());
        (self.setup.start, self.setup.found) = (Game::new(self.shape().with_rules(rules)), 0);
    }

    /// Steps through no clock and the presets. A clock that was typed counts as none.
    pub(super) fn step_clock(&mut self, step: Step) {
        let all = Vec::from_iter([None].into_iter().chain(TimeControl::PRESETS.map(Some)));
        let current = self.setup.clock.filter(|it| all.contains(&Some(*it)));
        self.setup.clock = step.among(&all, current);
    }

    /// Chooses the opponent. A person and the computer never take each other's name.
    pub(super) fn set_opponent(&mut self, opponent: Player) {
        if (opponent == Player::Person) != self.two_players() {
            self.setup.names = self.settings().names_against(&opponent);
        }
        if opponent.program().is_none() && self.program().is_some() {
            self.setup.time = None;
        }
        self.level = opponent.level().unwrap_or(self.level);
        self.setup.players[1] = opponent;
    }

    /// Names the first player, 0, or the second person, 1.
    pub(super) fn set_name(&mut self, player: usize, name: Option<Name>) {
        if player == 1 {
            self.second_name.clone_from(&name);
        }
        self.setup.names[player] = name;
    }

    /// Changes a value through the checks of the settings file. A new board drops any given start.
    pub(super) fn set(&mut self, key: &str, word: &str) -> anyhow::Result<()> {
        let mut settings = self.settings();
        settings.set(key, word)?;
        self.set_opponent(match settings.two_players {
            true => Player::Person,
            false if key != "players" && self.program().is_some() => self.setup.opponent().clone(),
            false => Player::Computer(self.level),
        });
        self.setup.clock = settings.clock;
        if settings.shape != self.shape() {
            (self.setup.start, self.setup.found) = (Game::new(settings.shape), 0);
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
