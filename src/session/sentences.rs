//! The sentences that scripts match on. No other text may contain them.

use super::{Mode, Session};
use crate::engine::Level;
use crate::rules::{Column, Disc, Outcome};

/// Asked before each one-player game.
pub const GO_FIRST: &str = "Do you want to go first?";
/// Asked after each game but the classic one.
pub const PLAY_AGAIN: &str = "Play again?";

/// Announces the computer's move.
pub fn computer_plays(column: Column) -> String {
    format!("Computer plays column {column}.")
}

/// Says whether the move that `perfect` has just made is proven, or only its best guess.
pub fn basis(session: &Session) -> Option<&'static str> {
    let perfect = session.level() == Some(Level::Perfect);
    let choice = session.chosen().filter(|_| perfect)?;
    Some(if choice.is_proven() {
        "Proven best."
    } else {
        "An estimate."
    })
}

/// Announces how a game of this session ended.
pub fn result(session: &Session, outcome: Outcome) -> &'static str {
    match (outcome, session.setup().mode) {
        (Outcome::Tie, _) => "It's a tie!",
        (Outcome::Win(Disc::Red), Mode::TwoPlayers | Mode::Remote) => "Red wins!",
        (Outcome::Win(Disc::Yellow), Mode::TwoPlayers | Mode::Remote) => "Yellow wins!",
        (Outcome::Win(disc), _) if session.is_human(disc) => "You win!",
        (Outcome::Win(_), _) => "Computer wins!",
    }
}

/// Says who gave up, if the game ended that way.
pub fn resignation(session: &Session) -> Option<String> {
    let loser = session.resigned()?;
    Some(format!("{} resigned.", session.name(loser)))
}
