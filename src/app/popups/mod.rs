//! What opens over any screen, and takes its input until it is closed.

mod help;
mod move_string;

pub use help::Help;
pub use move_string::MoveString;
