//! Taking turns back, and playing them again.

use super::Session;
use crate::rules::Disc;
use crate::session::{Mode, Refusal, Turn};

impl Session {
    /// Takes back a resignation, or else every move since a person last had the turn.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.allow_undo()?;
        if self.resigned.take().is_some() {
            // The game may have been reviewed while it was over.
            self.assisted = true;
            return Ok(());
        }
        let mut played = self.setup.start.moves().len()..self.game.moves().len();
        let target = played.rfind(|&discs| self.is_human(Disc::after(discs)));
        let target = target.ok_or(Refusal::NothingToUndo)?;
        self.assisted = true;
        self.chosen = None;
        while self.game.moves().len() > target {
            self.undone.extend(self.game.undo());
        }
        Ok(())
    }

    /// Plays again what one undo took back.
    pub fn redo(&mut self) -> Result<(), Refusal> {
        self.allow_undo()?;
        if self.undone.is_empty() || self.resigned.is_some() {
            return Err(Refusal::NothingToRedo);
        }
        while let Some(column) = self.undone.pop() {
            self.game.play(column)?;
            if self.turn() != Turn::Computer {
                break;
            }
        }
        Ok(())
    }

    /// Refuses in the classic game, whose generator cannot be wound back, and against a friend.
    fn allow_undo(&self) -> Result<(), Refusal> {
        match self.setup.mode {
            Mode::Classic(_) => Err(Refusal::Classic),
            Mode::Remote => Err(Refusal::Remote),
            _ => Ok(()),
        }
    }
}
