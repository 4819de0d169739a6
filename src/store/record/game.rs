//! `GameRecord`: one game as a saved game's file and the history have it.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::format::as_text;
use crate::engine::{Level, Strength};
use crate::net::protocol::Role;
use crate::notation::reader::Export;
use crate::rules::{Disc, Ending, Game, Outcome};
use crate::session::json::{JsonMove, Millis};
use crate::session::{ClockReading, Names, Player, Program, Terms, Trend, ending};

/// A moment, with the offset of the clock that it was read from.
pub type Time = chrono::DateTime<chrono::FixedOffset>;

/// Identifies one game: its file, and its lines in the history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// The opponent of the first player.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Against {
    Computer {
        #[serde(with = "as_text")]
        level: Level,
    },
    /// An outside program.
    Program {
        #[serde(with = "as_text")]
        program: Program,
    },
    /// A second person at the same keyboard.
    Person,
    /// A person at another terminal.
    Remote {
        /// How to reconnect. The history leaves it out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        link: Option<Link>,
    },
}

impl Against {
    /// The player that it stands for.
    pub fn player(&self) -> Player {
        match self {
            Self::Person => Player::Person,
            &Self::Computer { level } => Player::Computer(level),
            Self::Program { program } => Player::Program(program.clone()),
            Self::Remote { .. } => Player::Remote,
        }
    }

    /// This opponent, without what only an unfinished game needs.
    pub fn without_link(self) -> Self {
        match self {
            Self::Remote { .. } => Self::Remote { link: None },
            other => other,
        }
    }
}

/// Writes a level's or a program's name, `two players` or `network`.
impl fmt::Display for Against {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Computer { level } => level.name(),
            Self::Program { program } => program.short_name(),
            Self::Person => "two players",
            Self::Remote { .. } => "network",
        })
    }
}

/// What is needed to resume a network game. Its text comes from a file, and is unchecked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Link {
    pub role: Role,
    pub code: String,
    /// Where the host listens, as `HOST:PORT`. A guest that searches the local network has none.
    pub address: Option<String>,
    /// How many take-backs the game has had, which both ends must agree on.
    #[serde(default)]
    pub takebacks: u32,
}

/// What the store adds to a game as it writes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub id: GameId,
    pub time: Time,
    /// Greater than that of every save before it, whatever the clock did. The oldest saves have none.
    pub sequence: Option<i64>,
    /// Whether any of the game came through a pipe, which keeps it out of the history.
    pub piped: bool,
}

/// One game, finished or not. Reading one plays its moves through the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub stamp: Stamp,
    pub game: Game,
    /// How many of the moves were the starting position.
    pub given: usize,
    pub against: Against,
    /// The step at which `adaptive` played. No other opponent has one.
    pub strength: Option<Strength>,
    pub names: Names,
    /// The colour of the person at this keyboard, or of the first of two.
    pub seat: Disc,
    pub resigned: Option<Disc>,
    /// Whether the coach or an undo was used.
    pub assisted: bool,
    pub clocks: Option<ClockReading>,
    /// What it takes to go on with the series. The history leaves it out.
    pub series: Option<Series>,
}

impl GameRecord {
    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        ending(&self.game, self.resigned, self.clocks)
    }

    /// Its result, on the board or off it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending().map(Ending::outcome)
    }

    /// The game with its starting position, to be written to a file.
    pub fn export(&self) -> Export {
        Export {
            game: self.game.clone(),
            given: self.given,
        }
    }

    /// The board and the clock.
    pub fn terms(&self) -> Terms {
        Terms::of(&self.game, self.clocks)
    }

    /// The side of the person at this keyboard, unless both sides were played here.
    pub fn side(&self) -> Option<Disc> {
        (self.against != Against::Person).then_some(self.seat)
    }

    /// How to reconnect, if this is a network game.
    pub const fn link(&self) -> Option<&Link> {
        match &self.against {
            Against::Remote { link } => link.as_ref(),
            _ => None,
        }
    }

    /// How many games of its series were started before it.
    pub fn round(&self) -> u32 {
        self.series.as_ref().map_or(0, |series| series.round)
    }

    /// Whether there is play to come back to, and not just the score of a series.
    pub fn is_under_way(&self) -> bool {
        let kept = self.series.as_ref();
        let can_redo = kept.is_some_and(|series| !series.redo.is_empty());
        self.outcome().is_none() && (self.game.ply() > self.given || can_redo)
    }

    /// Whether it holds the same as `other`, whenever each was written.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let mut restamped = other.clone();
        restamped.stamp = self.stamp;
        *self == restamped
    }

    /// Its line of the history; `None` while it goes on, and for a piped game.
    pub fn for_history(&self) -> Option<Self> {
        self.outcome().filter(|_| !self.stamp.piped)?;
        let mut line = self.clone();
        (line.stamp.sequence, line.series) = (None, None);
        line.against = line.against.without_link();
        Some(line)
    }
}

/// What a session holds besides its game. It is checked when a session is made from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    /// The moves that were undone, the next to be redone first.
    pub redo: Vec<JsonMove>,
    #[serde(flatten, with = "seed")]
    pub seed: u64,
    /// How many games were started before this one.
    pub round: u32,
    /// The first player's results in those games.
    pub wins: u32,
    pub losses: u32,
    pub ties: u32,
    /// The answer to "who goes first", if it was given ahead of time.
    pub human_first: Option<bool>,
    /// How long `perfect` may think.
    pub think_seconds: Seconds,
    /// Whether no time was named, so that a Kaggle agent has Kaggle's own limits.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub usual_time: bool,
    /// Only a series against `adaptive` has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adapting: Option<Adapting>,
    /// With clocks, the mover's time after each move, the undone ones too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub times: Vec<Millis>,
}

/// What decides the next step of `adaptive`, besides the game's own step and result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adapting {
    #[serde(with = "as_text")]
    pub trend: Trend,
    /// Whether the series changes the stored step.
    pub stored: bool,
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

/// Keeps a large seed as text too, because tools such as `jq` round numbers above 2^53.
mod seed {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    /// The seed as the file spells it.
    #[derive(Serialize, Deserialize)]
    struct Written {
        seed: serde_json::Number,
        #[serde(skip_serializing_if = "Option::is_none")]
        seed_text: Option<String>,
    }

    /// Writes the number, and the text if the number could be rounded.
    pub fn serialize<S: Serializer>(&seed: &u64, to: S) -> Result<S::Ok, S::Error> {
        let (seed_text, seed) = ((seed > 1 << 53).then(|| seed.to_string()), seed.into());
        Written { seed, seed_text }.serialize(to)
    }

    /// Takes the text if the number is a rounding of it. Any other number was edited on purpose.
    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
        let Written { seed, seed_text } = Written::deserialize(from)?;
        let number = seed.as_f64().unwrap_or_default();
        let exact = seed_text.and_then(|text| text.parse::<u64>().ok());
        let exact = exact.filter(|&exact| (number / exact as f64 - 1.0).abs() < 1e-14);
        let refusal = || de::Error::custom(format!("{seed} is not a seed"));
        exact.or(seed.as_u64()).ok_or_else(refusal)
    }
}
