//! `stats`: the results so far, as a table or as JSON.

use std::fmt::Display;
use std::process::ExitCode;

use clap::Args;

use crate::batch;
use crate::record::{Row, Statistics};
use crate::store::{self, Home};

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
        let statistics = store::read_aloud(Home::statistics);
        batch::print(&match self.json {
            true => statistics.to_json().to_string(),
            false => report(&statistics).join("\n"),
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The table, and the sentences under it.
fn report(statistics: &Statistics) -> Vec<String> {
    let line = |against: &dyn Display, board: &str, figures: [String; 6]| {
        let figures = figures.map(|figure| format!("{figure:>9}")).concat();
        format!("{against:<12}{board:<14}{figures}")
    };
    let mut lines = Vec::new();
    for (against, shape, row) in statistics.rows() {
        let figures = row.figures().map(|figure| figure.to_string());
        lines.push(line(against, &shape.to_string(), figures));
    }
    if !lines.is_empty() {
        lines.insert(0, line(&"Opponent", "Board", Row::HEADS.map(str::to_owned)));
        lines.push(
            "\nAssisted wins had a given start, a hint, the evaluation or an undo.".to_owned(),
        );
    }
    lines.extend(statistics.notes());
    lines
}
