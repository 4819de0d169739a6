//! The steps of strength at which the `adaptive` level plays.

use std::fmt;
use std::str::FromStr;

use crate::util::text;

/// One of the 20 steps of `adaptive`. The first plays as `random`, and the last nearly as `perfect`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(u8);

/// Something that is not the number of a step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a step: use a whole number from 1 to {STEPS}")]
pub struct StrengthError(String);

/// How many steps there are.
pub(super) const STEPS: u8 = 20;

impl Strength {
    /// The step at which `adaptive` plays unless it is given another.
    pub(crate) const DEFAULT: Self = Self(5);

    /// Checks that `step` is from 1 to 20.
    pub fn new(step: u8) -> Result<Self, StrengthError> {
        match step {
            1..=STEPS => Ok(Self(step)),
            _ => Err(StrengthError(step.to_string())),
        }
    }

    /// Every step, weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=STEPS).map(Self)
    }

    /// Its number, from 1.
    pub const fn step(self) -> u8 {
        self.0
    }

    /// The step that is `steps` higher, or the nearest that there is.
    #[must_use]
    pub(crate) fn moved(self, steps: i8) -> Self {
        Self(self.0.saturating_add_signed(steps).clamp(1, STEPS))
    }
}

/// Step 5.
impl Default for Strength {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Reads the number of a step.
impl FromStr for Strength {
    type Err = StrengthError;

    fn from_str(word: &str) -> Result<Self, StrengthError> {
        let step = word.trim().parse();
        Self::new(step.map_err(|_| StrengthError(text::excerpt(word)))?)
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
