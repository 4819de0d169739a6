//! The full screen: `App`, its screens, and the board and widgets that they share.
//!
//! Updating is pure, as the time comes with each event, and drawing changes nothing.

mod app;
mod board;
mod choices;
mod context;
mod controller;
mod event;
mod keys;

mod layout;
mod painter;
mod reader;
mod screen;
mod screens;
mod terminal;
mod theme;
mod widgets;

pub use app::App;
pub use board::{Label, Layer, Sprite};
pub use choices::{Choices, Launch, Start};
pub use context::{Context, Refresh};
pub use controller::{Controller, Prompt, Update};
pub use event::{Effect, Event, Exit, Input, Job, Key, Step, Target, Task};

pub use painter::{Drawn, Painter};
pub use screen::{Route, Screen, Transition, View};
pub use terminal::{Blocks, Capabilities, Colours};

#[cfg(test)]
pub mod tests;
