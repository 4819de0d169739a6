//! The `stats` command: the results so far, as a table or as JSON.

use std::process::ExitCode;

use clap::Args;

use super::filter;
use crate::runtime::warnings;
use crate::store::disk;

/// The end of `stats --help`.
const EXAMPLES: &str = "\
Examples:
  connect_four stats
  connect_four stats --json";

/// The form of the report.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct StatsArgs {
    /// Print one JSON object, for scripts
    #[arg(long)]
    json: bool,
}

impl StatsArgs {
    /// Counts the history, and prints it.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let statistics = warnings::read_and_warn(disk::statistics);
        filter::print(&match self.json {
            true => statistics.to_json().to_string(),
            false => statistics.to_text(),
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
