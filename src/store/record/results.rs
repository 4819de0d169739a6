//! The saved results of games and puzzles, and the pages that the history is read in.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::format::{Record, Unreadable, as_text, is_unknown_name};
use super::game::{GameId, SavedGame, Time};
use super::played::Played;
use crate::coach::puzzle::{Day, PuzzleId, PuzzleResult};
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
}

impl Record for Finished {
    const NEWEST_FORMAT: u64 = 2;

    fn format(&self) -> u64 {
        self.played.format()
    }

    /// The moves must lead to the stated result.
    fn check(&self) -> Result<(), Unreadable> {
        match self.played.outcome().map(Outcome::word) == Some(&self.result) {
            true => Ok(()),
            false => Err(Unreadable::damaged("the moves do not give the result")),
        }
    }

    /// Looks in the game and the result.
    fn has_unknown_name(json: &serde_json::Value) -> bool {
        Played::has_unknown_name(&json["game"])
            || is_unknown_name(&json["result"], |word| {
                ["red", "yellow", "tie"].contains(&word)
            })
    }
}

/// How far back the history has been read. The default is its newest end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HistoryCursor {
    /// How many bytes at the start of the file are still unread.
    pub unread: Option<u64>,
    /// The games read so far. An older line of one of them is an ending that was taken back.
    pub seen: HashSet<GameId>,
}

/// Some finished games, newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub games: Vec<Finished>,
    /// Where the next page starts; `None` after the oldest game.
    pub next: Option<HistoryCursor>,
}

/// One line of the puzzle results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleAttempt {
    #[serde(with = "as_text")]
    puzzle: PuzzleId,
    solved: bool,
    /// Whether the solution was shown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    seen: bool,
    /// The date of an attempt at one of the player's mistakes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mistake_day: Option<u64>,
}

impl Record for PuzzleAttempt {
    const NEWEST_FORMAT: u64 = 1;
}

impl From<PuzzleResult> for PuzzleAttempt {
    /// The form to save.
    fn from(result: PuzzleResult) -> Self {
        Self {
            puzzle: result.id,
            solved: result.solved,
            seen: result.seen,
            mistake_day: result.mistake_day.map(|day| day.0),
        }
    }
}

impl From<PuzzleAttempt> for PuzzleResult {
    /// The form that the rating is worked out from.
    fn from(attempt: PuzzleAttempt) -> Self {
        Self {
            id: attempt.puzzle,
            solved: attempt.solved,
            seen: attempt.seen,
            mistake_day: attempt.mistake_day.map(Day),
        }
    }
}
