//! What each way to study a position puts on the board and says beside it, for any screen.

pub mod line_viewer;
mod page;
pub mod plan_player;
pub mod quiz;

pub use page::Page;
