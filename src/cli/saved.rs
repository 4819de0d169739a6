//! The commands on the player's saved games: `resume` goes on with the last, and `stats` counts the finished ones.

use anyhow::{Context, bail};
use clap::Args;

use super::screen::{self, ScreenArgs};
use super::system;
use crate::plain::{self, waiting};
use crate::runtime::warnings;
use crate::store::disk::{self, Home};
use crate::store::progress_report;
use crate::ui::Start;

/// The failure when no game was left.
const NOTHING: &str = "there is no saved game to resume";

/// Where to play on.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four resume
  connect_four resume --plain")]
pub struct ResumeArgs {
    /// Play line by line; automatic in a pipe, or when TERM is dumb
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl ResumeArgs {
    /// Plays on, on the full screen where there is one.
    pub fn run(self) -> anyhow::Result<()> {
        let _claim = disk::claim_latest_game(&Home::locate());
        if system::is_line_mode(self.plain) {
            let saved = warnings::read_and_warn(disk::latest_game).context(NOTHING)?;
            return plain::converse(|console| plain::resume(console, saved));
        }
        let launch = screen::remembered(Start::Resume);
        if launch.saved.is_none() {
            launch.warnings.iter().for_each(|it| warnings::print(it));
            bail!(NOTHING);
        }
        self.screen.run(launch, None)
    }
}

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
