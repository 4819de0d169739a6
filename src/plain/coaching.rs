//! The coach in line mode: a hint, the worth of each column, and a review.

use anyhow::Context;

use super::console::{Console, Stop};
use super::review::review;
use super::words::Word;
use crate::coach::{Coach, report};
use crate::engine::Cancel;
use crate::notation;
use crate::rules::Game;
use crate::session::{Refusal, Session};

/// What a player can ask of the coach.
#[derive(Clone, Copy, Debug)]
pub enum Topic {
    Hint,
    Evaluation,
    Review,
    /// The move string, which is no help and so is always allowed.
    Moves,
}

impl Topic {
    /// The topic that `word` names, if it names one, provided that the session allows it now.
    pub fn raised(word: Option<Word>, session: &mut Session) -> Result<Option<Self>, Refusal> {
        match word {
            Some(Word::Hint) => session.consult_on_move().map(|()| Some(Self::Hint)),
            Some(Word::Eval) => session.consult_on_move().map(|()| Some(Self::Evaluation)),
            Some(Word::Review) => session.consult_on_game().map(|()| Some(Self::Review)),
            Some(Word::Moves) => Ok(Some(Self::Moves)),
            _ => Ok(None),
        }
    }

    /// Waits for the coach, and prints what it says of the game in hand.
    pub fn discuss(
        self,
        console: &mut Console,
        session: &Session,
        coach: &mut Coach,
    ) -> Result<(), Stop> {
        let game = session.game();
        let words = match self {
            Self::Hint => (coach.hint(game, &Cancel::new())).map(|hint| format!("Hint: {hint}")),
            Self::Moves => Some(format!("Moves: {}", notation::format(game))),
            Self::Evaluation => evaluation(coach, game),
            Self::Review => Some(report::text(&review(coach, game, session.resigned())?)),
        };
        Ok(console.paragraph(words.context("the coach found no move")?)?)
    }
}

/// A sentence for each column that has room.
fn evaluation(coach: &mut Coach, game: &Game) -> Option<String> {
    let known = coach.evaluate(game, &Cancel::new(), |_| {})?;
    let lines = game
        .legal_moves()
        .filter_map(|column| known.sentence(game, column));
    Some(lines.collect::<Vec<_>>().join("\n"))
}
