//! How the player is getting on, from the latest games, the puzzles and the lessons.

mod figures;
pub mod report;
mod suggestion;

pub use figures::Progress;
pub use suggestion::Suggestion;

#[cfg(test)]
pub mod tests;
