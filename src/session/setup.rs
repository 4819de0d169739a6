//! What is decided before a series starts.

use std::time::Duration;

use crate::engine::{Level, Opponent};
use crate::rules::{Game, Shape};
use crate::util::classic_rng::ClassicSeed;

/// Who is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Two people at one keyboard.
    TwoPlayers,
    /// One person against the computer.
    Computer(Level),
    /// The repeatable game of `O` against a random `X`, with no undo.
    Classic(ClassicSeed),
    /// One person against a friend at another terminal.
    Remote,
}

/// The answer to "who goes first": who takes the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum First {
    Human,
    Computer,
}

/// The settings that hold for every game of a series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub mode: Mode,
    /// The position that each game starts from, and so the board's shape.
    pub start: Game,
    /// Who goes first in every game, if that was answered ahead of time.
    pub first: Option<First>,
    /// Decides the computer's choices among equal moves.
    pub seed: u64,
    /// How long `perfect` may think where it has no proof.
    pub time: Duration,
}

impl Setup {
    /// A series from the empty board, with nothing answered ahead of time.
    pub fn new(mode: Mode, shape: Shape, seed: u64) -> Self {
        Self {
            mode,
            start: Game::new(shape),
            first: None,
            seed,
            time: Opponent::DEFAULT_TIME,
        }
    }

    /// The classic game: the standard board, and the human first.
    pub fn classic(seed: ClassicSeed) -> Self {
        Self::new(Mode::Classic(seed), Shape::STANDARD, 0)
    }

    /// Who goes first, or `None` where the player must be asked before each game.
    pub fn settled_first(&self) -> Option<First> {
        match self.mode {
            Mode::Computer(_) => self.first,
            Mode::TwoPlayers | Mode::Classic(_) | Mode::Remote => Some(First::Human),
        }
    }
}
