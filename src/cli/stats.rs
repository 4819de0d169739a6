//! The `stats` command: the results and the player's progress, as a table or as JSON.

use std::process::ExitCode;

use clap::Args;

use super::{position, system};
use crate::plain::waiting;
use crate::runtime::warnings;
use crate::store::disk;
use crate::store::progress_report;

/// How many of the latest games are judged first, which is quick.
const JUDGED_FIRST: usize = 5;

/// The end of `stats --help`.
const EXAMPLES: &str = "\
Examples:
  connect_four stats
  connect_four stats --json
  connect_four stats --judge";

/// The form of the report.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct StatsArgs {
    /// Print one JSON object, for scripts
    #[arg(long)]
    json: bool,

    /// First judge all of the latest 200 games that are unjudged, and not only the latest 5
    #[arg(long)]
    judge: bool,
}

impl StatsArgs {
    /// Counts the history, and prints it.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        waiting::judge_latest(match self.judge {
            true => disk::JUDGED_GAMES,
            false => JUDGED_FIRST,
        });
        let progress =
            warnings::read_and_warn(|home, to| disk::progress(home, system::today(), to));
        position::print(&match self.json {
            true => progress_report::to_json(&progress).to_string(),
            false => progress_report::to_text(&progress),
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
