//! What the reader is told besides the text.

use crate::rules::{Column, Move, Rules, Shape};

/// How to read a position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The columns and rows that the user named. They outrank a header in the text.
    pub size: Option<(usize, usize)>,
    /// The winning length that the user named. It outranks a header too.
    pub connect: Option<usize>,
    /// The rules that the user named. They outrank a header too.
    pub rules: Option<Rules>,
    /// The board where neither the user nor a header names one.
    pub usual: Shape,
    pub numbering: Numbering,
    /// Whether each line ends in a score or a label.
    pub labelled: bool,
    /// Who moved first in a grid of `X` and `O`.
    pub started: Option<Started>,
    pub boards: Boards,
}

impl Options {
    /// For text pasted into a screen that shows the board `usual`.
    pub fn for_paste(usual: Shape) -> Self {
        Self {
            usual,
            boards: Boards::QuickSearch,
            ..Self::default()
        }
    }
}

/// What the leftmost column is called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    FromZero = 0,
    #[default]
    FromOne = 1,
}

impl Numbering {
    /// The number of `column`.
    pub const fn number(self, column: Column) -> usize {
        column.index() + self as usize
    }

    /// A move as a move string has it: `3`, `p3` or `=`.
    pub fn write(self, played: Move) -> String {
        match played {
            Move::Drop(column) => self.number(column).to_string(),
            Move::Pop(column) => format!("p{}", self.number(column)),
            Move::Tie => played.to_string(),
        }
    }

    /// The column of this board that has this `number`.
    pub fn column(self, number: usize, shape: Shape) -> Option<Column> {
        let index = number.checked_sub(self as usize)?;
        (index < shape.columns()).then(|| Column::at(index))
    }

    /// The numbers of a board's columns, as in `1 to 7`.
    pub fn range(self, shape: Shape) -> String {
        let first = self as usize;
        format!("{first} to {}", first + shape.columns() - 1)
    }
}

/// The side that moved first in a grid of `X` and `O`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Started {
    X,
    O,
}

/// What to do with a board, which shows the discs but not their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Boards {
    /// Refuse it, since the real order is needed.
    Refuse,
    /// Search for moves that reach it, for no longer than a screen may pause.
    QuickSearch,
    /// Search for moves that reach it, for well under two seconds.
    #[default]
    Search,
}
