//! Reads positions as people, spreadsheets and other programs write them.
//!
//! A text has one of four shapes: a `list` of moves, a `table` with a header, a `json` value, or a
//! board of cells, as a list of `cells` or as a `drawing`. Anything else is refused with its cause.

mod board;
mod drawing;
mod error;
pub mod file;
mod header;
mod json;
mod line;
mod list;
mod order;
mod position;
mod stream;
mod table;

pub use error::ReadError;
pub use file::read;
pub use header::{Boards, Export, Options, Started, write as header};
pub use position::{Order, Position};
pub use stream::{Entry, entries};

#[cfg(test)]
mod tests;
