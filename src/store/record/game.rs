//! The saved form of the game in hand, and of the series around it.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Played;
use super::format::as_text;

/// A moment, with the offset of the clock that it was read from.
pub type Time = chrono::DateTime<chrono::FixedOffset>;

/// Names one game for good: its file while it is unfinished, and then its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub u64);

/// Writes 16 hexadecimal digits.
impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for GameId {
    type Err = ParseIntError;

    /// Reads hexadecimal digits.
    fn from_str(digits: &str) -> Result<Self, ParseIntError> {
        u64::from_str_radix(digits, 16).map(Self)
    }
}

/// What a session holds besides its game. `Session::restore` checks it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    /// The columns that were undone, the next to be redone first.
    pub redo: Vec<usize>,
    pub seed: u64,
    /// How many games were started before this one.
    pub round: u32,
    /// The first seat's results in those games.
    pub wins: u32,
    pub losses: u32,
    pub ties: u32,
    /// The answer to "who goes first", if it was given ahead of time.
    pub human_first: Option<bool>,
    /// How long `perfect` may think.
    pub think_seconds: Seconds,
}

/// A length of time, written as a number of seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Seconds(pub std::time::Duration);

impl From<Seconds> for f64 {
    /// Keeps the fraction.
    fn from(seconds: Seconds) -> Self {
        seconds.0.as_secs_f64()
    }
}

impl TryFrom<f64> for Seconds {
    type Error = std::time::TryFromFloatSecsError;

    /// Refuses a negative or an enormous number.
    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        std::time::Duration::try_from_secs_f64(seconds).map(Self)
    }
}

/// All that is needed to make a session again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    #[serde(rename = "game")]
    pub played: Played,
    pub series: Series,
}

impl Snapshot {
    /// Whether there is play to come back to, and not just the score of a series.
    pub fn is_under_way(&self) -> bool {
        let moved = self.played.game.moves().len() > self.played.given;
        self.played.outcome().is_none() && (moved || !self.series.redo.is_empty())
    }
}

/// The contents of one file in `games/`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    #[serde(with = "as_text")]
    pub id: GameId,
    pub time: Time,
    /// Whether any of it came through a pipe, which keeps it out of the history.
    pub piped: bool,
    #[serde(flatten)]
    pub snapshot: Snapshot,
}
