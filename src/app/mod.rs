//! The full screen's state machine: events go in, and effects come out.
//!
//! Nothing here touches a file, a thread or a clock; the time comes with each event.

mod adviser;
mod bulletin;
mod choices;
mod classic_menu;
mod context;
mod event;
mod friend;
mod friend_menu;
mod help;
mod history;
pub mod keys;
mod launch;
mod looks;
mod machine;
mod mark;
mod meeting;
mod menu;
mod move_sheet;
mod puzzles;
mod question;
mod review;
mod saving;
mod screen;
mod stats;
mod table;
mod who_goes_first;

pub use choices::Choices;
pub use classic_menu::{ClassicMenu, ClassicMode};
pub use event::{Effect, Event, Exit, Job, Key, Step, Target, Task};
pub use friend_menu::{Field, FriendMenu};
pub use help::Help;
pub use history::{History, Shelf};
pub use keys::Command;
pub use launch::{Launch, Start};
pub use looks::Look;
pub use machine::App;
pub use meeting::Meeting;
pub use menu::{Item, Menu};
pub use move_sheet::MoveSheet;
pub use puzzles::Puzzles;
pub use question::Answer;
pub use review::Reviewing;
pub use screen::Screen;
pub use stats::Stats;
pub use table::{Doubt, Hand, Hint, Table};
pub use who_goes_first::WhoGoesFirst;

#[cfg(test)]
mod coach_tests;
#[cfg(test)]
pub mod driver;
#[cfg(test)]
pub mod friend_tests;
#[cfg(test)]
pub mod saving_tests;
#[cfg(test)]
mod tests;
