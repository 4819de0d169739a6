//! What the command line and the menu have chosen for the next game, and the screen to start on.

use crate::engine::Level;
use crate::learn::{Learner, Lesson, PuzzleRun};
use crate::net::protocol::Endpoint;
use crate::notation;
use crate::notation::reader::{Options, Position};
use crate::referee::Match;
use crate::rules::{Game, Shape};
use crate::session::{Adaptation, Name, Player, Program, Setup, Terms};
use crate::store::{GameRecord, Save, Settings};
use crate::util::rng::SeededRng;

/// A short game that shows a newcomer what winning looks like.
const EXAMPLE: &str = "34456556266";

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

/// The menu's values. They outlast the menu screen, so that it comes back as it was left.
#[derive(Clone, Debug)]
pub struct Choices {
    /// Those that are remembered for the next run.
    pub settings: Settings,
    /// The outside program that the command line named, while it is chosen in place of a level.
    pub program: Option<Program>,
    /// Whether a typed column waits for Enter on any board.
    pub confirm: bool,
    /// What the command line gave besides, such as the seed and a starting position.
    setup: Setup,
}

impl Choices {
    /// The values that the command line gave.
    pub(super) fn new(launch: &Launch) -> Self {
        let (setup, stored) = (launch.setup.clone(), launch.settings.clone());
        let two_players = *setup.opponent() == Player::Person;
        let second = if two_players {
            &setup.names[1]
        } else {
            &stored.names[1]
        };
        let settings = Settings {
            two_players,
            level: setup.opponent().level().unwrap_or(stored.level),
            shape: setup.start.shape(),
            clock: setup.clock,
            names: [setup.names[0].clone(), second.clone()],
            ..stored
        };
        Self {
            settings,
            program: setup.opponent().program().cloned(),
            confirm: launch.confirm,
            setup,
        }
    }

    /// Takes the newly stored step of `adaptive`, unless the command line has set the stored one aside.
    pub(super) const fn adapt(&mut self, stored: Adaptation) {
        if self.setup.adaptation.is_stored {
            self.setup.adaptation = stored;
        }
    }

    /// The board of the next game.
    pub const fn shape(&self) -> Shape {
        self.settings.shape
    }

    /// The board and the clock of the next game.
    pub const fn terms(&self) -> Terms {
        Terms {
            shape: self.settings.shape,
            clock: self.settings.clock,
        }
    }

    /// The name of the first `player`, 0, or of the second; empty if there is none.
    pub fn name(&self, player: usize) -> String {
        let name = self.settings.names[player].as_ref().map(Name::to_string);
        name.unwrap_or_default()
    }

    /// The position that the next game starts from, or if that is empty, an example on its board.
    pub fn picture(&self) -> Game {
        let start = self.setup().start;
        let example = notation::parse(EXAMPLE, self.shape()).ok();
        example.filter(|_| start.ply() == 0).unwrap_or(start)
    }

    /// Whoever plays for the computer: the outside program, or else the level.
    pub fn computer(&self) -> Player {
        self.program
            .clone()
            .map_or(Player::Computer(self.settings.level), Player::Program)
    }

    /// Has the computer play the next game, at this `level`.
    pub(super) fn choose_level(&mut self, level: Level) {
        self.setup.time.take_if(|_| self.program.is_some());
        (self.settings.level, self.settings.two_players, self.program) = (level, false, None);
    }

    /// All the settings of the next game. Another board drops any given start.
    pub(super) fn setup(&self) -> Setup {
        let opponent = if self.settings.two_players {
            Player::Person
        } else {
            self.computer()
        };
        let (mut setup, mut names) = (self.setup.clone(), self.settings.names_against(&opponent));
        // A person and the computer never take each other's name.
        if opponent != Player::Person && *setup.opponent() != Player::Person {
            names[1] = setup.names[1].take();
        }
        if setup.start.shape() != self.shape() {
            (setup.start, setup.found) = (Game::new(self.shape()), 0);
        }
        Setup {
            players: [Player::Person, opponent],
            names,
            clock: self.settings.clock,
            ..setup
        }
    }

    /// The setup for a new series. The seed moves on, so that the next series differs.
    pub(super) fn take_setup(&mut self) -> Setup {
        let setup = self.setup();
        self.setup.seed = SeededRng::new(setup.seed).bits();
        setup
    }
}
