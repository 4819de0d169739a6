//! The computer's strengths, by name.

use std::fmt;
use std::str::FromStr;

use crate::util::text;

/// How well the computer plays, weakest first. The order is promised, and the numbers behind it are not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any column that is not full.
    Random,
    /// Takes a win, but overlooks threats.
    Easy,
    /// Always blocks, and sees short combinations.
    #[default]
    Medium,
    /// Searches deeply.
    Hard,
    /// Plays a proven best move: always on 7×6, and elsewhere when there is time.
    Perfect,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &'static [Self] = &[
        Self::Random,
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Perfect,
    ];

    /// The word that `--level` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
        }
    }
}

/// A word that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a level: choose {names}", names = level_names())]
pub struct LevelError(String);

/// The levels as a list for a message.
fn level_names() -> String {
    let names: Vec<&str> = Level::ALL.iter().map(|level| level.name()).collect();
    names.join(", ")
}

/// Reads a level's name in any letter case.
impl FromStr for Level {
    type Err = LevelError;

    fn from_str(word: &str) -> Result<Self, LevelError> {
        let named = |level: &Self| level.name().eq_ignore_ascii_case(word.trim());
        let level = Self::ALL.iter().copied().find(named);
        level.ok_or_else(|| LevelError(text::excerpt(word)))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
