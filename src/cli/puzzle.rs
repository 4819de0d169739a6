//! The `puzzle` command.

use std::process::ExitCode;

use clap::Args;

use super::screen::ScreenArgs;
use super::{filter, puzzle_list};
use super::{launch, system};
use crate::app::Start;
use crate::plain;
use crate::runtime::warnings;
use crate::store::disk;

/// The end of `puzzle --help`.
const EXAMPLES: &str = "\
Examples:
  connect_four puzzle
  connect_four puzzle --plain
  connect_four puzzle --list --json";

/// Whether to play the puzzles or to list them, and in which form.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct PuzzleArgs {
    /// Play line by line; automatic in a pipe, or when TERM is dumb
    #[arg(long, conflicts_with_all = ["list", "json"])]
    plain: bool,
    /// Print every puzzle, easiest first, instead of playing
    #[arg(long)]
    list: bool,
    /// With --list, print JSON, which holds the solutions too
    #[arg(long, requires = "list")]
    json: bool,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl PuzzleArgs {
    /// Prints the list, or sets puzzles, on the full screen where there is one.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if self.json {
            filter::print(&puzzle_list::json()?)?;
        } else if self.list {
            filter::print(&puzzle_list::table())?;
        } else if self.plain || !system::has_full_screen() {
            let mut progress = warnings::read_and_warn(disk::puzzle_progress);
            plain::converse(|console| plain::puzzles(console, system::today(), &mut progress))?;
        } else {
            self.screen.run(launch::remembered(Start::Puzzles))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
