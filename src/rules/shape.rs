//! A board's size, winning length and rules.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Column, Direction, cell};

/// A game of Pop Out is a tie after this many moves more than the board has cells.
const EXTRA_MOVES: usize = 1000;

/// Which game is played on a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Discs are only dropped.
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

    /// Its word unless it is the standard one, which files and JSON leave out.
    pub(crate) fn unusual_word(self) -> Option<&'static str> {
        (self != Self::Standard).then(|| self.word())
    }
}

/// A word that names no rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules are standard or popout")]
#[non_exhaustive]
pub struct RulesError;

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
    pub const MAX_SIDE: usize = cell::MAX_SIDE;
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

    /// This board under other `rules`.
    #[must_use]
    pub const fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The rules of a game on it.
    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// Whether a disc can be taken out again, so that there are moves other than drops.
    pub(crate) const fn has_pops(self) -> bool {
        matches!(self.rules, Rules::PopOut)
    }

    /// Whether each row falls to one side as the board fills, so that a threat is odd or even.
    pub(crate) const fn has_parity(self) -> bool {
        !self.has_pops()
    }

    /// The most moves that a game on it can have. Pop Out ends there in a tie.
    pub(crate) fn max_moves(self) -> usize {
        match self.rules {
            Rules::Standard => self.cells(),
            Rules::PopOut => self.cells() + EXTRA_MOVES,
        }
    }

    /// `column`, or if the board `is_turned` left to right, the one that takes its place.
    pub(crate) const fn turned(self, column: Column, is_turned: bool) -> Column {
        if is_turned {
            Column::at(self.columns() - column.number())
        } else {
            column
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
        if self.has_pops() {
            write!(f, " {}", self.rules)?;
        }
        Ok(())
    }
}
