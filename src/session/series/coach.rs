//! When the coach may be used, and what counts as help.

use super::Session;
use crate::rules::MoveError;
use crate::session::{Mode, Refusal, Turn};

impl Session {
    /// Whether this game had a hint, the evaluation, a review before its end, or an undo.
    pub const fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// Asks to use the coach now. Every use passes here, and counts as help until the game is over.
    pub fn consult(&mut self) -> Result<(), Refusal> {
        let over = self.is_over();
        match self.setup.mode {
            Mode::Classic(_) => return Err(Refusal::NoCoach),
            Mode::Remote if !over => return Err(Refusal::CoachWaits),
            _ => self.assisted |= !over,
        }
        Ok(())
    }

    /// As [`Self::consult`], about the move that a person is to make.
    pub fn consult_on_move(&mut self) -> Result<(), Refusal> {
        match self.turn() {
            Turn::Human => self.consult(),
            Turn::Over(_) => Err(MoveError::GameOver.into()),
            _ => Err(Refusal::OutOfTurn),
        }
    }

    /// As [`Self::consult`], about the moves so far.
    pub fn consult_on_game(&mut self) -> Result<(), Refusal> {
        match self.game.moves() {
            [] => Err(Refusal::NothingToReview),
            _ => self.consult(),
        }
    }
}
