//! `resume`: goes on with the game that was saved last.

use anyhow::{Context, bail};
use clap::Args;

use super::screen::{self, ScreenArgs};
use super::system;
use crate::plain;
use crate::runtime::warnings;
use crate::store::disk::{self, Home};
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
