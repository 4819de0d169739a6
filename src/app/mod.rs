//! The full screen's state machine: events go in, and effects come out.
//!
//! Nothing here touches a file, a thread or a clock; the time comes with each event.

mod adviser;
mod choices;
mod classic_menu;
mod context;
mod event;
mod help;
pub mod keys;
mod machine;
mod menu;
mod puzzles;
mod question;
mod review;
mod screen;
mod table;
mod who_goes_first;

pub use choices::{Choices, Launch, Start};
pub use classic_menu::{ClassicMenu, ClassicMode};
pub use event::{Effect, Event, Job, Key, Step, Target};
pub use help::Help;
pub use keys::Command;
pub use machine::App;
pub use menu::{Item, Menu};
pub use puzzles::Puzzles;
pub use question::Answer;
pub use review::Reviewing;
pub use screen::Screen;
pub use table::{Doubt, Hand, Hint, Table};
pub use who_goes_first::WhoGoesFirst;

#[cfg(test)]
mod coach_tests;
#[cfg(test)]
pub mod driver;
#[cfg(test)]
mod tests;
