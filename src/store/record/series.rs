//! What a saved game holds besides the game itself: the score, the seed and the moves that can be redone.

use serde::{Deserialize, Serialize};

use super::format::as_text;
use crate::session::Trend;
use crate::session::json::{JsonMove, Millis};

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
