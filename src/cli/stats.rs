//! The `stats` command: the results so far, as a table or as JSON.

use std::process::ExitCode;

use clap::Args;

use super::filter;
use crate::plain::judging;
use crate::runtime::warnings;
use crate::store::disk;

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
        judging::judge_latest(match self.judge {
            true => disk::JUDGED_GAMES,
            false => JUDGED_FIRST,
        });
        let statistics = warnings::read_and_warn(disk::statistics);
        filter::print(&match self.json {
            true => statistics.to_json().to_string(),
            false => statistics.to_text(),
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
