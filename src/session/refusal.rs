//! Why a player may not do something.

use crate::rules::MoveError;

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
    Classic,
    #[error("the classic game has no coach")]
    NoCoach,
    #[error("the coach waits until this game is over")]
    CoachWaits,
    #[error("there are no moves to review")]
    NothingToReview,
    #[error("a move against a friend is taken back only if both agree, and never redone")]
    Remote,
    #[error("the game starts once you are both here")]
    NotMet,
    #[error("the game is not over yet")]
    Unfinished,
    #[error("a request is already waiting for its answer")]
    Awaited,
    #[error("your friend has declined that already")]
    Declined,
    #[error("your friend is not asking for a take-back")]
    NotAsked,
    #[error("your last step has not reached the host yet")]
    Unconfirmed,
}
