//! The parts that several screens share. Each comes down to lines of phrases, which a panel holds.

pub mod big_text;
mod buttons;
mod cast;
mod form;
pub mod list;
mod panel;
mod phrase;

pub use buttons::{Answer, Buttons};
pub use cast::Cast;
pub use form::{Edit, Field, Form, Value};
pub use panel::{Panel, Rank, Room};
pub use phrase::{Ink, Phrase, letter};
