//! The parts that several screens share.

mod canvas;
pub mod dialog;
pub mod key_hints;
pub mod list;
mod phrase;
pub mod prose;
pub mod score;
pub mod warnings;

pub use canvas::Canvas;
pub use list::Entry;
pub use phrase::{Flow, Phrase};
