//! Ways to study a position on any screen: find a better move, step through a line, play a plan.

mod line_viewer;
mod plan_player;
mod quiz;

pub use line_viewer::LineViewer;
pub use plan_player::{PlanPlayer, Role};
pub use quiz::{Quiz, Try};
