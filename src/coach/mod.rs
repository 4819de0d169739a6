//! The coach: hints with reasons, what each column is worth, and reviews of whole games.
//!
//! What the solver proves within the time allowed is stated as fact. All else is an estimate,
//! and says so wherever it is put into words.

mod assessment;
mod comment;
mod evaluation;
mod hint;
pub mod puzzle;
mod reason;
mod request;
mod review;
pub mod tactics;
mod timed_solver;

use assessment::Assessment;
pub use comment::Comment;
pub use evaluation::Evaluation;
pub use request::{Coach, CoachReply, CoachRequest};
pub use review::{Note, Review, TurningPoint, report};

#[cfg(test)]
mod tests;
