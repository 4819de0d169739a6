//! The coach's reasoning under the rules of Pop Out.
//!
//! A pop changes which side a row falls to, so nothing here speaks of odd and even rows.

pub(super) mod advice;
pub(super) mod tactic;
pub(super) mod win;

#[cfg(test)]
mod tests;
