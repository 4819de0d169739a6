//! A board's size, winning length and rules.

use std::fmt;

use super::{Cell, Column, Direction, Rules, place};

/// A game of Pop Out is a tie after this many moves more than the board has cells.
const EXTRA_MOVES: usize = 1000;

/// The size of a board and the length of line that wins on it.
///
/// A board too small for any line is legal, and ends in a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    columns: u8,
    rows: u8,
    connect: usize,
    rules: Rules,
}

/// Why a [`Shape`] was refused; each variant holds the refused value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// Too few or too many columns.
    #[error("a board has 1 to {max} columns, not {0}", max = Shape::MAX_SIDE)]
    Columns(usize),
    /// Too few or too many rows.
    #[error("a board has 1 to {max} rows, not {0}", max = Shape::MAX_SIDE)]
    Rows(usize),
    /// A winning length below 2.
    #[error("the winning length is {min} or more, not {0}", min = Shape::MIN_CONNECT)]
    Connect(usize),
}

impl Shape {
    /// The most columns, and the most rows, that a board may have.
    pub const MAX_SIDE: usize = place::MAX_SIDE;
    /// The shortest winning length.
    pub(crate) const MIN_CONNECT: usize = 2;
    /// The toy's board: 7 columns, 6 rows, four in a row.
    pub const STANDARD: Self = Self {
        columns: 7,
        rows: 6,
        connect: 4,
        rules: Rules::Standard,
    };

    /// Checks that each side is 1 to 99 and that `connect` is at least 2.
    pub fn new(columns: usize, rows: usize, connect: usize) -> Result<Self, ShapeError> {
        let sides = 1..=Self::MAX_SIDE;
        if !sides.contains(&columns) {
            return Err(ShapeError::Columns(columns));
        }
        if !sides.contains(&rows) {
            return Err(ShapeError::Rows(rows));
        }
        if connect < Self::MIN_CONNECT {
            return Err(ShapeError::Connect(connect));
        }
        Ok(Self {
            columns: columns as u8,
            rows: rows as u8,
            connect,
            rules: Rules::Standard,
        })
    }

    /// The same board under these `rules`.
    pub(crate) const fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The rules of a game on it.
    pub(crate) const fn rules(self) -> Rules {
        self.rules
    }

    /// Whether its rules are those of Pop Out.
    pub(crate) const fn is_pop_out(self) -> bool {
        matches!(self.rules, Rules::PopOut)
    }

    /// The most moves that a game on it can have. Pop Out ends there in a tie.
    pub(crate) fn max_moves(self) -> usize {
        match self.rules {
            Rules::Standard => self.cells(),
            Rules::PopOut => self.cells() + EXTRA_MOVES,
        }
    }

    /// The board's width.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The board's height.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// How many discs in a row win. It may exceed both sides.
    pub const fn connect(self) -> usize {
        self.connect
    }

    /// How many discs fill the board.
    pub const fn cells(self) -> usize {
        self.columns() * self.rows()
    }

    /// Every column, from left to right.
    pub(crate) fn each_column(self) -> impl DoubleEndedIterator<Item = Column> + Clone {
        (0..self.columns()).map(Column::at)
    }

    /// Every cell, column by column from the bottom up.
    pub(crate) fn each_cell(self) -> impl Iterator<Item = Cell> {
        let stack = move |column| (0..self.rows()).map(move |row| Cell { column, row });
        self.each_column().flat_map(stack)
    }

    /// The cell `steps` from `cell` along `direction` (backwards if negative), if the board has it.
    pub(crate) fn step(self, cell: Cell, direction: Direction, steps: isize) -> Option<Cell> {
        let (across, up) = direction.offset();
        let index = cell.column.index().checked_add_signed(across * steps)?;
        let row = cell.row.checked_add_signed(up * steps)?;
        (index < self.columns() && row < self.rows()).then(|| Cell {
            column: Column::at(index),
            row,
        })
    }

    /// The middle column, or the left of the two.
    pub(crate) const fn centre(self) -> Column {
        Column::at((self.columns() - 1) / 2)
    }

    /// Whether a winning line fits anywhere.
    pub(crate) fn has_lines(self) -> bool {
        self.connect <= self.columns().max(self.rows())
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// Writes `7x6`, and adds the winning length where it is not the usual one.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)?;
        if self.connect != Self::STANDARD.connect {
            write!(f, " connect {}", self.connect)?;
        }
        if self.is_pop_out() {
            write!(f, " {}", self.rules)?;
        }
        Ok(())
    }
}
