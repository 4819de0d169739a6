//! The sentences that scripts match on. No other text may contain them.

use super::{Player, Session};
use crate::engine::{Choice, Level};
use crate::rules::{Disc, Ending};

/// Asked before each one-player game.
pub const GO_FIRST: &str = "Do you want to go first?";
/// Asked after each game but the classic one.
pub const PLAY_AGAIN: &str = "Play again?";
/// Asked when the friend wants a move back.
pub const TAKE_BACK: &str = "Allow a take-back?";

/// Announces a move that `side` has made in `column`.
pub fn played(session: &Session, side: Disc, column: impl std::fmt::Display) -> String {
    match session.player(side) {
        Player::Computer(_) | Player::Classic(_) => format!("Computer plays column {column}."),
        _ => format!("{} played column {column}.", session.name(side)),
    }
}

/// Says whether a `choice` of `perfect` is proven, or only its best guess. Other levels say nothing.
pub fn basis(session: &Session, choice: Choice) -> Option<&'static str> {
    let words = match choice.is_proven() {
        true => "Proven best.",
        false => "An estimate.",
    };
    (session.setup().opponent() == Player::Computer(Level::Perfect)).then_some(words)
}

/// Announces how a game of this session ended.
pub fn result(session: &Session, ending: Ending) -> &'static str {
    match (ending.winner(), session.setup().opponent()) {
        (None, _) => "It's a tie!",
        (Some(Disc::Red), Player::Person | Player::Remote) => "Red wins!",
        (Some(Disc::Yellow), Player::Person | Player::Remote) => "Yellow wins!",
        (Some(side), _) if session.player(side) == Player::Person => "You win!",
        (Some(_), _) => "Computer wins!",
    }
}

/// Says who gave up, if the game ended that way.
pub fn resignation(session: &Session) -> Option<String> {
    let loser = session.resigned()?;
    Some(format!("{} resigned.", session.name(loser)))
}
