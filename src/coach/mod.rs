//! The coach: hints with reasons, what each column is worth, and reviews of whole games.
//!
//! What the solver proves within the time allowed is stated as fact. All else is an estimate,
//! and says so wherever it is put into words.

mod desk;
mod evaluation;
mod hint;
mod probe;
pub mod puzzle;
mod reason;
mod remark;
mod review;
pub mod tactics;
mod worth;

pub use desk::{Ask, Coach, Finding};
pub use evaluation::Evaluation;
pub use remark::Remark;
pub use review::{Lesson, Note, Review, report};
use worth::Worth;

#[cfg(test)]
mod tests;
