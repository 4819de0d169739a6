//! Moves as text: `4453` on up to 9 columns, `10,4,12` on more, `-` for none.
//!
//! ```
//! use connect_four::{notation, rules::Shape};
//!
//! let game = notation::parse("4, 4, 5, 3", Shape::STANDARD)?;
//! assert_eq!(notation::format(&game), "4453");
//! # Ok::<(), notation::ParseError>(())
//! ```

// The program reads positions in many more forms. Each has a file, and `reader` chooses among them.
mod board;
mod columns;
mod drawing;
mod error;
pub(crate) mod file;
mod header;
mod kaggle;
mod label;
mod letters;
mod line;
mod link;
mod numbered;
mod options;
mod order;
mod reader;
mod stream;
mod uci;

pub(crate) use columns::{
    Cause, format_with, is_wide, legal_move, one_move, parse_column, parse_move,
};
pub use columns::{ParseError, format, parse};
pub(crate) use error::ReadError;
pub(crate) use header::write as header;
pub(crate) use line::content;
pub(crate) use options::{Boards, Numbering, Options, Started};
pub(crate) use reader::{Order, Position, read};
pub(crate) use stream::{Entry, Stream};

#[cfg(test)]
mod tests;
