//! The questions that a strong player asks at each move, in order, and the pupil that follows them.
//!
//! Each is answered from the board as it stands, with one reply and forcing lines at most. Nothing
//! here asks the solver. After a change, run the benchmark's `pupil` and `review` sections.

mod count;
mod forcing;
mod list;
mod look;
mod on_top;
mod reason;
mod survey;
mod words;

pub use list::Question;
pub use reason::Reason;
pub use survey::{Survey, pupil_move};

#[cfg(test)]
pub(super) mod tests;
