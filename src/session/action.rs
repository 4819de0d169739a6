//! What a player can ask of a session, and the two answers: a change or a refusal.

use std::time::Duration;

use super::{ClockReading, First};
use crate::rules::{Move, MoveError};

/// Something that one side does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Move),
    /// Takes back a resignation or a loss on time, or else the side's last move and any reply to it.
    Undo,
    /// Plays again what one undo took back.
    Redo,
    Resign,
    /// Uses up time on the clock of the side to move, if that is running.
    Spend(Duration),
    /// Sets both clocks, as a saved game or the host of a network game has them.
    SetClocks(ClockReading),
    /// Uses the coach, which counts as assistance until the game is over.
    Consult(Topic),
    /// Starts the next game. The current one counts only if it is over.
    NewGame(First),
}

/// What the coach is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Hint,
    Evaluation,
    Threats,
    Review,
}

/// What an action changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Nothing,
    /// The game has become an assisted one. The board is as it was.
    Assisted,
    Played(Move),
    /// An undo or a redo has put another position on the board.
    Position,
    Resigned,
    TimedOut,
    /// The clocks have stopped, and their times are to be kept. The board is as it was.
    ClocksStopped,
    NewGame,
}

impl Change {
    /// Whether the board or the result is now different.
    pub const fn is_visible(self) -> bool {
        !matches!(self, Self::Nothing | Self::Assisted | Self::ClocksStopped)
    }
}

/// Why the session did not do what was asked. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("it is not your turn")]
    OutOfTurn,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("the classic game has no undo or redo")]
    NoUndo,
    #[error("a move against a friend is taken back only if both agree, and never redone")]
    NeedsAgreement,
    #[error("the classic game has no coach")]
    NoCoach,
    #[error("the coach waits until this game is over")]
    CoachWaits,
    #[error("there are no moves to review")]
    NothingToReview,
    #[error("the clocks do not fit the game")]
    WrongClocks,
}
