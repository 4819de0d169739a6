//! Columns, cells, the directions that join cells, and the discs that fill them.

use std::fmt;

/// The most columns, and the most rows, that a board may have.
pub(super) const MAX_SIDE: usize = 99;

/// A column of some board. People count columns from 1, from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(u8);

/// A number that names no column of any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no column {0}: columns are numbered 1 to {MAX_SIDE}")]
pub struct ColumnError(usize);

impl Column {
    /// The column that people call `number`, from 1 to 99.
    pub fn new(number: usize) -> Result<Self, ColumnError> {
        if (1..=MAX_SIDE).contains(&number) {
            Ok(Self::at(number - 1))
        } else {
            Err(ColumnError(number))
        }
    }

    /// The column at a zero-based index that the caller took from a board.
    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < MAX_SIDE);
        Self(index as u8)
    }

    /// Its place counted from 0, for indexing.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its place counted from 1, as people and move strings name it.
    pub const fn number(self) -> usize {
        self.index() + 1
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// One hole of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column that it is in.
    pub column: Column,
    /// Its height: the bottom row is 0.
    pub row: usize,
}

/// A way that a line can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Across,
    Up,
    Rising,
    Falling,
}

impl Direction {
    /// Each way once: its reverse is the same line.
    pub(crate) const ALL: [Self; 4] = [Self::Across, Self::Up, Self::Rising, Self::Falling];

    /// One step, in columns to the right and rows upwards.
    pub(crate) const fn offset(self) -> (isize, isize) {
        match self {
            Self::Across => (1, 0),
            Self::Up => (0, 1),
            Self::Rising => (1, 1),
            Self::Falling => (1, -1),
        }
    }
}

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
        let is_even = moves.is_multiple_of(2);
        if is_even { Self::Red } else { Self::Yellow }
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
