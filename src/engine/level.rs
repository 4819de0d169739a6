//! The computer's strengths, by name.

use std::fmt;
use std::str::FromStr;

use crate::util::text;

/// How well the computer plays. Levels compare weakest first, and `Adaptive` after all the others.
///
/// The order is promised, and the numbers behind it are not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any column that is not full.
    Random,
    /// Between `Random` and `Easy`: takes a win and builds lines, but overlooks many threats.
    Beginner,
    /// Takes a win, but overlooks threats.
    Easy,
    /// Always blocks, and sees short combinations.
    #[default]
    Medium,
    /// Searches deeply.
    Hard,
    /// Plays a proven best move: always on 7×6, and elsewhere when there is time.
    Perfect,
    /// Plays at the [`Strength`](super::Strength) that its opponent is given.
    Adaptive,
}

impl Level {
    /// Every level of fixed strength, weakest first. That leaves out `Adaptive`.
    pub const ALL: &'static [Self] = &[
        Self::Random,
        Self::Beginner,
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Perfect,
    ];

    /// Every level that has a name, in order.
    pub(crate) fn named() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().chain([Self::Adaptive])
    }

    /// The level above it, if it is a fixed one and there is any.
    pub(crate) fn next(self) -> Option<Self> {
        let mut onwards = Self::ALL.iter().copied().skip_while(|&it| it != self);
        onwards.nth(1)
    }

    /// The word that `--level` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
            Self::Beginner => "beginner",
            Self::Adaptive => "adaptive",
        }
    }
}

/// A word that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a level: choose {names}", names = level_names())]
pub struct LevelError(String);

/// The levels as a list for a message.
fn level_names() -> String {
    Vec::from_iter(Level::named().map(Level::name)).join(", ")
}

/// Reads a level's name in any letter case.
impl FromStr for Level {
    type Err = LevelError;

    fn from_str(word: &str) -> Result<Self, LevelError> {
        let named = |level: &Self| level.name().eq_ignore_ascii_case(word.trim());
        let level = Self::named().find(named);
        level.ok_or_else(|| LevelError(text::excerpt(word)))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
