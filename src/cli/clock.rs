//! The `--clock` option of the commands that start a game.

use clap::Args;

use super::values::by;
use crate::session::TimeControl;

/// Each side's time.
#[derive(Clone, Copy, Debug, Default, Args)]
pub struct ClockArgs {
    /// Each side's time, and what it gains with each move, such as 3+2
    #[arg(long, value_name = "MINUTES+SECONDS", allow_hyphen_values = true)]
    #[arg(value_parser = by(str::parse::<TimeControl>))]
    pub clock: Option<TimeControl>,
}
