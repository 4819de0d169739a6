//! The files: saved games, the history, the settings and puzzle progress.
//!
//! # Saving a session from a front end
//!
//! A front end that may block, such as line mode, holds a [`Keeper`]:
//!
//! 1. `Keeper::start(origin)`, where `origin` is the file that the session came from, if any.
//!    [`Home::latest_game`] finds one, and `Session::restore` makes the session.
//! 2. `keeper.keep(&session)` whenever the session may have changed. It returns at once. A game
//!    that is over goes into the history by this same call, and `Session::replay` starts a new file.
//! 3. `keeper.close()` if the player declines another game. Otherwise the series can be resumed.
//!
//! Dropping the keeper, or a signal to end, waits until all is written.
//!
//! The full screen needs no call: `App::update` turns any change to a table's session into an
//! [`Errand`](crate::record::Errand), which the runtime hands to a [`Store`].
//!
//! `session/series/saved.rs` maps each `Mode` to the `Against` that the files hold, and back.
//!
//! # Why nothing is lost
//!
//! Files are replaced whole, and the history only grows. Every write is made under one lock that
//! all copies of the program share. A result is added to the history before its game's file is
//! changed, and only the last line with a game's id counts, so a result can be written twice safely.

mod export;
mod file;
mod games;
mod history;
mod home;
mod keeper;
mod lines;
mod log;
mod settings;
mod worker;

pub use home::{Home, Warnings};
pub use keeper::{Keeper, print_warning, read_aloud};
pub use worker::Store;

#[cfg(test)]
mod tests;
