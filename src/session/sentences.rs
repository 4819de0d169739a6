//! The sentences that scripts match on. No other text may contain them.

use super::{Player, Session};
use crate::engine::{Choice, Level};
use crate::rules::{Disc, Ending, Move};

/// Asked before each one-player game.
pub const GO_FIRST: &str = "Do you want to go first?";
/// Asked after each game but the classic one.
pub const PLAY_AGAIN: &str = "Play again?";
/// Asked when the friend wants a move back.
pub const TAKE_BACK: &str = "Allow a take-back?";
/// Asked before a saved game starts its outside program.
pub const RUN_PROGRAM: &str = "Run this program?";

/// Announces a move that `side` has made.
pub fn played(session: &Session, side: Disc, played: Move) -> String {
    match (session.player(side), played) {
        (Player::Person | Player::Remote, _) => played_by(session.name(side), played),
        (_, Move::Drop(column)) => format!("Computer plays column {column}."),
        (_, Move::Pop(column)) => format!("Computer pops column {column}."),
        (_, Move::Tie) => "Computer takes the tie.".to_owned(),
    }
}

/// Announces the move of the player with this `name`.
pub fn played_by(name: &str, played: Move) -> String {
    match played {
        Move::Drop(column) => format!("{name} played column {column}."),
        Move::Pop(column) => format!("{name} popped column {column}."),
        Move::Tie => format!("{name} took the tie."),
    }
}

/// Says whether a `choice` of `perfect` is proven, or only its best guess. Other levels say nothing.
pub fn basis(session: &Session, choice: Choice) -> Option<&'static str> {
    let words = match choice.is_proven() {
        true => "Proven best.",
        false => "An estimate.",
    };
    (session.setup().opponent().level() == Some(Level::Perfect)).then_some(words)
}

/// Announces how a game of this session ended.
pub fn result(session: &Session, ending: Ending) -> &'static str {
    match (ending.winner(), session.setup().opponent()) {
        (None, _) => "It's a tie!",
        (Some(Disc::Red), Player::Person | Player::Remote) => "Red wins!",
        (Some(Disc::Yellow), Player::Person | Player::Remote) => "Yellow wins!",
        (Some(side), _) if *session.player(side) == Player::Person => "You win!",
        (Some(_), _) => "Computer wins!",
    }
}

/// Says why the game is over, where the board does not show it. `name` gives what a side is called.
pub fn cause<'a>(session: &Session, name: impl Fn(Disc) -> &'a str) -> Option<String> {
    let moves = session.game().ply();
    Some(match session.ending()? {
        Ending::Resignation(loser) if session.player(loser).program().is_some() => {
            "The program forfeits the game.".to_owned()
        }
        Ending::Resignation(loser) => format!("{} resigned.", name(loser)),
        Ending::Timeout(loser) => format!("{} lost on time.", name(loser)),
        Ending::Repetition => "The same position stood three times.".to_owned(),
        Ending::MoveLimit => format!("The game reached its limit of {moves} moves."),
        Ending::Line(_) | Ending::FullBoard => return None,
    })
}
