//! The BOARD options that the commands share.

use clap::Args;

use super::values::{self, by};
use crate::notation::reader::Options;
use crate::rules::{Rules, Shape, ShapeError};
use crate::session::TimeControl;

/// Columns and rows.
pub type Size = (usize, usize);

/// The board's size, winning length and rules.
#[derive(Clone, Copy, Debug, Default, Args)]
pub struct BoardArgs {
    /// The board's size, each side 1 to 99 [default: 7x6]
    #[arg(long, value_name = "COLUMNSxROWS")]
    #[arg(value_parser = by(size), allow_hyphen_values = true)]
    size: Option<Size>,
    /// How many discs in a row win, 2 or more [default: 4]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = by(connect), allow_negative_numbers = true)]
    connect: Option<usize>,
    /// The rules; in Pop Out a player may also take an own disc from the bottom row [default: standard]
    #[arg(long, value_name = "RULES", value_parser = values::listed(str::parse::<Rules>, Rules::ALL.map(Rules::word).into()))]
    rules: Option<Rules>,
}

impl BoardArgs {
    /// This winning length on a board whose size was given another way.
    pub const fn resized(mut self, size: Size) -> Self {
        self.size = Some(size);
        self
    }

    /// Whether any board option was given.
    pub const fn is_given(self) -> bool {
        self.size.is_some() || self.connect.is_some() || self.rules.is_some()
    }

    /// The board that the options describe.
    pub fn shape(self) -> Result<Shape, ShapeError> {
        self.shape_or(Shape::STANDARD)
    }

    /// The board that the options describe, with what was not given taken from `usual`.
    pub fn shape_or(self, usual: Shape) -> Result<Shape, ShapeError> {
        let (columns, rows) = self.size.unwrap_or((usual.columns(), usual.rows()));
        let shape = Shape::new(columns, rows, self.connect.unwrap_or(usual.connect()))?;
        Ok(shape.with_rules(self.rules.unwrap_or(usual.rules())))
    }

    /// The reader's options for this board. A header in the text fills in what was not given.
    pub fn options(self) -> Options {
        Options {
            size: self.size,
            connect: self.connect,
            rules: self.rules,
            ..Options::default()
        }
    }
}

/// Reads a number of columns or of rows.
pub fn side(text: &str) -> Result<usize, String> {
    values::whole(text, 1..=Shape::MAX_SIDE)
}

/// Reads `COLUMNSxROWS`.
pub fn size(text: &str) -> Result<Size, String> {
    let sides = text.split_once(['x', 'X', '×']);
    let (columns, rows) = sides.ok_or("write the columns, an x and the rows, as in 7x6")?;
    let named = |name, text| side(text).map_err(|fault| format!("{name}: {fault}"));
    Ok((named("COLUMNS", columns)?, named("ROWS", rows)?))
}

/// Reads a winning length, which may be longer than any line of the board.
fn connect(text: &str) -> Result<usize, String> {
    let least = Shape::MIN_CONNECT;
    let length = values::checked(text, &(least..=usize::MAX));
    length.map_err(|fault| format!("{fault}; use a whole number, {least} or more"))
}

/// Each side's time.
#[derive(Clone, Copy, Debug, Default, Args)]
pub struct ClockArgs {
    /// Each side's time, and what it gains with each move, such as 3+2
    #[arg(long, value_name = "MINUTES+SECONDS", allow_hyphen_values = true)]
    #[arg(value_parser = by(str::parse::<TimeControl>))]
    pub clock: Option<TimeControl>,
}
