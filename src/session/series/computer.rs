//! The computer's turn: what the engine is asked, and the move that comes of it.

use super::Session;
use crate::engine::{Choice, Level, Opponent};
use crate::rules::{Cell, Column};
use crate::session::{ComputerTurn, Mode, Refusal, Request, Turn};
use crate::util::rng::SeededRng;

impl Session {
    /// The computer's strength, in a series against the engine.
    pub const fn level(&self) -> Option<Level> {
        match self.setup.mode {
            Mode::Computer(level) => Some(level),
            _ => None,
        }
    }

    /// Begins the computer's move, if it is to move. Call it once a turn: a classic draw is spent.
    pub fn computer_turn(&mut self) -> Option<ComputerTurn> {
        if self.turn() != Turn::Computer {
            return None;
        }
        let Some(level) = self.level() else {
            return self.draw_classic().map(ComputerTurn::Drawn);
        };
        Some(ComputerTurn::Search(Request {
            game: self.game.clone(),
            opponent: Opponent::new(level, self.game_seed()).with_time(self.setup.time),
        }))
    }

    /// Plays the move that came of [`Self::computer_turn`].
    pub fn play_computer(&mut self, choice: Choice) -> Result<Cell, Refusal> {
        let cell = self.play_as(Turn::Computer, choice.column())?;
        self.chosen = Some(choice);
        Ok(cell)
    }

    /// The computer's choice, if the last move is one that it has just made.
    pub const fn chosen(&self) -> Option<Choice> {
        self.chosen
    }

    /// Draws `rand() % 7` until the column has room, which one does while the game goes on.
    fn draw_classic(&mut self) -> Option<Choice> {
        let rng = self.classic.as_mut()?;
        let columns = self.game.shape().columns();
        std::iter::repeat_with(|| Column::at(rng.rand() as usize % columns))
            .find(|&column| self.game.grid().landing(column).is_some())
            .map(Choice::unproven)
    }

    /// The first game uses the seed as given, so that it agrees with the `move` command.
    fn game_seed(&self) -> u64 {
        match self.round {
            0 => self.setup.seed,
            round => SeededRng::keyed(self.setup.seed, [round.into()]).bits(),
        }
    }
}
