//! A move, under either set of rules.

use std::fmt;

use super::{Cell, Column};

/// What a player does on the board in one turn. The standard rules have only drops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Puts a disc in the column.
    Drop(Column),
    /// Takes the mover's disc out of the bottom row, so that the column falls by one.
    Pop(Column),
    /// Takes the tie on a full board.
    Tie,
}

impl Move {
    /// The column that it changes.
    pub const fn column(self) -> Option<Column> {
        match self {
            Self::Drop(column) | Self::Pop(column) => Some(column),
            Self::Tie => None,
        }
    }
}

impl From<Column> for Move {
    /// The drop in that column.
    fn from(column: Column) -> Self {
        Self::Drop(column)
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

/// What [`Game::play`](super::Game::play) takes: a [`Column`] to drop a disc in, or any [`Move`].
pub trait Playable: Copy + Into<Move> {
    /// What playing it tells: for a column, the cell in which the disc came to rest.
    type Landing;

    /// That, given the `row` of the top disc in the move's column.
    #[doc(hidden)]
    fn landing(self, row: usize) -> Self::Landing;
}

impl Playable for Column {
    type Landing = Cell;

    fn landing(self, row: usize) -> Cell {
        Cell { column: self, row }
    }
}

impl Playable for Move {
    type Landing = ();

    fn landing(self, _: usize) {}
}
