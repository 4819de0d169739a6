//! The `stats` command: the results and the player's progress, as a table or as JSON.

use clap::Args;

use super::system;
use crate::plain::waiting;
use crate::runtime::warnings;
use crate::store::{disk, progress_report};

/// How many of the latest games are judged first, which is quick.
const JUDGED_FIRST: usize = 5;

/// The form of the report.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four stats
  connect_four stats --json
  connect_four stats --judge")]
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
    pub fn run(self) -> anyhow::Result<()> {
        waiting::judge_latest(match self.judge {
            true => disk::JUDGED_GAMES,
            false => JUDGED_FIRST,
        });
        let progress =
            warnings::read_and_warn(|home, to| disk::progress(home, system::today(), to));
        match self.json {
            true => system::print(progress_report::to_json(&progress)),
            false => system::print(progress_report::to_text(&progress)),
        }
    }
}
