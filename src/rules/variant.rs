//! The two sets of rules, and the moves that they allow.

use std::fmt;
use std::str::FromStr;

use super::Column;

/// Which game is played on a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Rules {
    #[default]
    Standard,
    /// A player may also take a disc of their own out of the bottom row.
    PopOut,
}

impl Rules {
    /// Both sets of rules.
    pub(crate) const ALL: [Self; 2] = [Self::Standard, Self::PopOut];

    /// The word that `--rules`, files and JSON have for it.
    pub(crate) const fn word(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::PopOut => "popout",
        }
    }

    /// The same word for any rules but the standard ones, which files and JSON leave out.
    pub(crate) fn unusual_word(self) -> Option<&'static str> {
        (self != Self::Standard).then(|| self.word())
    }
}

/// A word that names no rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules are standard or popout")]
pub(crate) struct RulesError;

/// Reads the name in any letter case, however the two words of Pop Out are joined.
impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let word = text.to_lowercase().replace([' ', '-', '_'], "");
        let rules = Self::ALL.into_iter().find(|rules| rules.word() == word);
        rules.ok_or(RulesError)
    }
}

/// Writes the name that people read.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard => "Standard",
            Self::PopOut => "Pop Out",
        })
    }
}

/// What a player does on the board in one turn. The standard rules have only drops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Move {
    Drop(Column),
    /// Takes the mover's disc out of the bottom row, so that the column falls by one.
    Pop(Column),
    /// Takes the tie on a full board.
    Tie,
}

impl Move {
    /// The column that it changes.
    pub(crate) const fn column(self) -> Option<Column> {
        match self {
            Self::Drop(column) | Self::Pop(column) => Some(column),
            Self::Tie => None,
        }
    }
}

/// Writes `3`, `p3` or `=`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drop(column) => column.fmt(f),
            Self::Pop(column) => f.pad(&format!("p{column}")),
            Self::Tie => f.pad("="),
        }
    }
}
