//! The `puzzle` command.

use std::process::ExitCode;

use clap::Args;

use super::{launch, system};
use crate::app::Start;
use crate::batch::{self, puzzles};
use crate::store::{self, Home};
use crate::{plain, tui};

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
}

impl PuzzleArgs {
    /// Prints the list, or sets puzzles, on the full screen where there is one.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if self.json {
            batch::print(&puzzles::json()?)?;
        } else if self.list {
            batch::print(&puzzles::table())?;
        } else if self.plain || !system::has_full_screen() {
            let mut standing = store::read_aloud(Home::standing);
            plain::converse(|console| plain::puzzles(console, system::today(), &mut standing))?;
        } else {
            tui::run(launch::remembered(Start::Puzzles))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
