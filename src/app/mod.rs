//! The full screen's state machine: events go in, and effects come out.
//!
//! Nothing here touches a file, a thread or a clock; the time comes with each event.

mod board_input;
mod choices;
mod coach_jobs;
mod context;
mod controller;
mod event;
mod habit;
pub mod keys;
mod launch;
mod live_evaluation;
mod mistake_list;
mod navigation;
pub mod popups;
mod refresh;
pub mod screens;
mod selection;
mod state_machine;
pub mod study;
mod warnings;
mod yes_no;

pub use board_input::BoardInput;
pub use choices::Choices;
pub use controller::{Controller, Prompt, Update};
pub use event::{Effect, Event, Exit, Job, Step, Target, Task};
pub use keys::{Command, Key};
pub use launch::{Launch, Start};
pub use state_machine::App;
pub use yes_no::Answer;

#[cfg(test)]
pub mod tests;
