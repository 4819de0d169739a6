//! Moves, rules and clocks as JSON has them, on the wire and in files alike.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ClockReading;
use crate::notation::{self, Numbering};
use crate::rules::{Column, Move, Shape};

/// A drop as the number of its column, and any other move as text: `"p3"` or `"="`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a column, or a move such as \"p3\"")]
pub enum JsonMove {
    Column(usize),
    Text(String),
}

impl JsonMove {
    /// The move that it names on this board.
    pub fn read(&self, shape: Shape) -> anyhow::Result<Move> {
        Ok(match self {
            &Self::Column(number) => Move::Drop(Column::new(number)?),
            Self::Text(word) => notation::one_move(word, shape, Numbering::FromOne)?,
        })
    }
}

impl From<Move> for JsonMove {
    /// Keeps a drop in the form that it has under the standard rules.
    fn from(played: Move) -> Self {
        match played {
            Move::Drop(column) => Self::Column(column.number()),
            _ => Self::Text(played.to_string()),
        }
    }
}

/// A time in whole milliseconds. It is rounded up, so that only a clock that has run out has 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Millis(u64);

impl From<Duration> for Millis {
    /// Rounds up.
    fn from(time: Duration) -> Self {
        Self(time.as_nanos().div_ceil(1_000_000) as u64)
    }
}

impl From<Millis> for Duration {
    /// Is exact.
    fn from(time: Millis) -> Self {
        Self::from_millis(time.0)
    }
}

/// The time control, and each side's time.
#[derive(Serialize, Deserialize)]
pub struct JsonClocks {
    control: String,
    red: Millis,
    yellow: Millis,
}

impl JsonClocks {
    /// Checks the time control.
    pub fn read(self) -> anyhow::Result<ClockReading> {
        Ok(ClockReading {
            control: self.control.parse()?,
            red: self.red.into(),
            yellow: self.yellow.into(),
        })
    }
}

impl From<ClockReading> for JsonClocks {
    /// Spells the time control as `--clock` takes it.
    fn from(reading: ClockReading) -> Self {
        Self {
            control: reading.control.to_string(),
            red: reading.red.into(),
            yellow: reading.yellow.into(),
        }
    }
}

/// The `rules` field for this board, which the standard rules leave out.
pub fn rules_field(shape: Shape) -> Option<String> {
    shape.rules().unusual_word().map(str::to_owned)
}

/// `shape` under the rules that such a field names.
pub fn with_rules_field(shape: Shape, field: Option<String>) -> anyhow::Result<Shape> {
    Ok(shape.with_rules(field.map_or(Ok(shape.rules()), |word| word.parse())?))
}
