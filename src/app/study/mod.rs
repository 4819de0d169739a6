//! Ways to study a position on any screen: find a better move, step through a line, play a plan.

mod line_viewer;
mod plan_player;
mod quiz;

use std::time::Duration;

pub use line_viewer::LineViewer;
pub use plan_player::{PlanPlayer, Role};
pub use quiz::{Quiz, Try};

/// The least time before a move that the player does not make, in a lesson or a puzzle.
pub(super) const REPLY_PAUSE: Duration = Duration::from_millis(600);
