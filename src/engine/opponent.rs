//! The front door for playing: an opponent's settings go in, and its move comes out.

use super::style::Style;
use super::{Cancel, Level};
use crate::rng::Dice;
use crate::rules::{Column, Game};

/// Who the computer plays as. The same opponent gives the same answer to the same moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    level: Level,
    seed: u64,
}

impl Opponent {
    /// An opponent whose `seed` decides among the moves that it rates alike.
    pub const fn new(level: Level, seed: u64) -> Self {
        Self { level, seed }
    }
}

/// The computer's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    column: Column,
}

impl Choice {
    /// A move for which nothing is proven.
    pub(crate) const fn unproven(column: Column) -> Self {
        Self { column }
    }

    /// A legal column of the game that was asked about.
    pub const fn column(self) -> Column {
        self.column
    }
}

/// Chooses moves. Keep one for many moves, so that it can reuse its memory.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Engine {}

impl Engine {
    /// An engine that has claimed no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The move of `opponent` for the side to move; `None` if the game is over or `cancel` was raised.
    pub fn choose(&mut self, game: &Game, opponent: Opponent, cancel: &Cancel) -> Option<Choice> {
        let moves = game.moves().iter().map(|column| column.number() as u64);
        let mut dice = Dice::keyed(opponent.seed, moves);
        let column = Style::of(opponent.level).choose(game, &mut dice, cancel)?;
        (!cancel.is_cancelled()).then_some(Choice::unproven(column))
    }
}
