//! The half of the store that touches files.
//!
//! Files are replaced whole, and the history only grows. Every write is made under one lock that
//! all copies of the program share. A result is added to the history before its game's file is
//! changed, and only the last line with a game's id counts, so a result can be written twice safely.

mod export;
mod file;
mod games;
mod history;
mod home;
mod lines;
mod log;
mod settings;
mod worker;

pub use home::{Home, Warnings};
pub use worker::Store;

#[cfg(test)]
mod tests;
