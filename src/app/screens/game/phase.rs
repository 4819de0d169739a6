//! The steps of a series on the screen, and the questions that can be open during a game.

use std::time::Duration;

use crate::app::Answer;

/// Who goes first → playing → game over → replay prompt, and round again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The friend is not here yet.
    Waiting,
    /// The question before a saved game starts its outside program, with its selected answer.
    RunProgram(Answer),
    /// The question before a one-player game, with its selected answer.
    WhoGoesFirst(Answer),
    Playing,
    /// The result. It stands alone until the given time, and in the classic game for good.
    GameOver(Option<Duration>),
    ReplayPrompt(Answer),
}

/// A step that would cost the game or a move, and so needs a yes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confirmation {
    Restart,
    Resign,
    Leave,
    /// The friend's request, which the keys that drop cannot answer before the given time.
    TakeBack(Duration),
}
