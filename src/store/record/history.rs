//! The saved form of a finished game, and the pages that the history is read in.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::format::as_text;
use super::{GameId, Played, SavedGame, Time, Unreadable};
use crate::rules::Outcome;

/// One line of the history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finished {
    #[serde(with = "as_text")]
    pub id: GameId,
    pub time: Time,
    /// Follows from the game; it is there for readers that do not know the rules.
    result: String,
    #[serde(rename = "game")]
    pub played: Played,
}

impl Finished {
    /// The line for `saved`; `None` while it goes on, and for a piped game.
    pub fn of(saved: &SavedGame) -> Option<Self> {
        let outcome = saved.snapshot.played.outcome().filter(|_| !saved.piped)?;
        let mut played = saved.snapshot.played.clone();
        played.against = played.against.without_link();
        Some(Self {
            id: saved.id,
            time: saved.time,
            result: outcome.word().to_owned(),
            played,
        })
    }

    /// Reads a line, whose moves must lead to the result that it states.
    pub fn decode(line: &[u8]) -> Result<Self, Unreadable> {
        let finished: Self = super::decode(line)?;
        if finished.played.outcome().map(Outcome::word) != Some(&finished.result) {
            return Err(Unreadable::damaged("the moves do not give the result"));
        }
        Ok(finished)
    }
}

/// How far back the history has been read. The default is its newest end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HistoryCursor {
    /// How many bytes at the start of the file are still unread.
    pub unread: Option<u64>,
    /// The games met so far. An older line of one of them is an ending that was taken back.
    pub seen: HashSet<GameId>,
}

/// Some finished games, newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub games: Vec<Finished>,
    /// Where the next page starts; `None` after the oldest game.
    pub next: Option<HistoryCursor>,
}
