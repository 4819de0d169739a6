//! Moves as text: `4453` on up to 9 columns, `10,4,12` on more, `-` for none.
//!
//! ```
//! use connect_four::{notation, rules::Shape};
//!
//! let game = notation::parse("4, 4, 5, 3", Shape::STANDARD)?;
//! assert_eq!(notation::format(&game), "4453");
//! # Ok::<(), notation::ParseError>(())
//! ```

mod moves;
#[cfg(feature = "program")]
pub(crate) mod reader;

pub(crate) use moves::{
    Cause, Numbering, content, format_with, is_wide, legal_move, one_move, parse_move,
};
pub use moves::{ParseError, format, parse};
