//! Tests of the real binary, built as one program so that they link once.

#![cfg(test)] // Tells clippy that the helpers are test code too, and may unwrap.

mod agents;
mod analyse;
mod arguments;
#[cfg(unix)]
mod bots;
mod classic;
#[cfg(unix)]
mod clocks;
mod coach;
mod full_screen;
mod layers;
mod lessons;
mod line_mode;
#[cfg(unix)]
mod lost_work;
mod manual;
mod matches;
mod move_command;
mod network;
#[cfg(unix)]
mod network_leaving;
mod network_protocol;
mod network_screen;
#[cfg(unix)]
mod network_series;
mod pictures;
mod pipe;
mod pop_out;
mod positions;
pub mod pty;
mod puzzles;
#[cfg(unix)]
mod relay;
mod repertoire;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod shells;
mod solve;
#[cfg(unix)]
mod terminal;
