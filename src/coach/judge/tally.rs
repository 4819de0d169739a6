//! The counts of a person's moves and errors, in one game or in many.

use std::collections::BTreeMap;
use std::iter::Sum;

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

impl ErrorKind {
    /// Every kind, from the easiest to see.
    pub const ALL: [Self; 4] = [
        Self::MissedWin,
        Self::MissedDefence,
        Self::Tactical,
        Self::Strategic,
    ];

    /// What people call it.
    pub const fn label(self) -> &'static str {
        match self {
            Self::MissedWin => "missed win",
            Self::MissedDefence => "missed defence",
            Self::Tactical => "tactical",
            Self::Strategic => "strategic",
        }
    }

    /// What a count of them is headed with.
    pub const fn plural(self) -> &'static str {
        match self {
            Self::MissedWin => "missed wins",
            Self::MissedDefence => "missed defences",
            Self::Tactical => "short traps",
            Self::Strategic => "long plans",
        }
    }

    /// What JSON calls it.
    pub fn name(self) -> String {
        self.label().replace(' ', "_")
    }

    /// How far ahead the win lay.
    pub const fn reach(self) -> &'static str {
        match self {
            Self::MissedWin | Self::MissedDefence => "1-2 moves off",
            Self::Tactical => "3-5 moves off",
            Self::Strategic => "further off",
        }
    }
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

impl Tally {
    /// The share of the choices that kept the result, if there were any.
    pub fn accuracy(&self) -> Option<f64> {
        (self.choices > 0).then(|| f64::from(self.kept) / f64::from(self.choices))
    }

    /// How many errors were of this `kind`.
    pub fn count(&self, kind: ErrorKind) -> u32 {
        self.errors.get(&kind).copied().unwrap_or(0)
    }
}

impl<'a> Sum<&'a Self> for Tally {
    /// The counts of several games together.
    fn sum<I: Iterator<Item = &'a Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        for tally in tallies {
            total.choices += tally.choices;
            total.kept += tally.kept;
            for (&kind, count) in &tally.errors {
                *total.errors.entry(kind).or_default() += count;
            }
        }
        total
    }
}
