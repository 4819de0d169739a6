//! The counts of a person's moves and errors, in one game or in many.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What an error overlooked. Each error has the first kind that fits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    /// The mover had a win in 1 or 2, and the move scores less.
    MissedWin,
    /// The move lets the opponent win in 1 or 2, and another scores more.
    MissedDefence,
    /// It gives away the result, by missing or allowing a win in 3 to 5.
    Tactical,
    /// It gives away the result, by missing or allowing a longer win.
    Strategic,
}

/// Counts of proven moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// The moves where some column would have given away a win or a draw.
    pub choices: u32,
    /// Those of them that did not.
    pub kept: u32,
    pub errors: BTreeMap<ErrorKind, u32>,
}
