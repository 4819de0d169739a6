//! Pins what earlier releases promised, through the public API alone.

#![cfg(test)] // Tells clippy that the helpers are test code too, and may unwrap.

mod api;
mod levels;
mod nodes;
