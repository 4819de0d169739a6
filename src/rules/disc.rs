//! The two sides.

use std::fmt;

/// A disc's colour, which also names the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Disc {
    /// The side that moves first.
    Red,
    /// The side that moves second.
    Yellow,
}

impl Disc {
    /// The opposing side.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Red => Self::Yellow,
            Self::Yellow => Self::Red,
        }
    }

    /// The side to move after this many `moves`.
    pub(crate) const fn after(moves: usize) -> Self {
        if moves.is_multiple_of(2) {
            Self::Red
        } else {
            Self::Yellow
        }
    }
}

impl fmt::Display for Disc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Red => "Red",
            Self::Yellow => "Yellow",
        })
    }
}
