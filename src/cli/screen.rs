//! The options of every command that has a full screen, and the one way to open it.

use std::sync::mpsc::Receiver;

use clap::Args;

use super::values;
use crate::referee::MatchGame;
use crate::store::record::ThemeName;
use crate::tui;
use crate::ui::Launch;

/// How the full screen looks.
#[derive(Clone, Copy, Debug, Args)]
pub struct ScreenArgs {
    /// The full screen's colours, even where NO_COLOR is set
    #[arg(long, value_name = "NAME", value_parser = values::one_of(ThemeName::ALL))]
    theme: Option<ThemeName>,
    /// Draw the full screen in ASCII alone
    #[arg(long)]
    ascii: bool,

    /// Draw the board in blocks, even where the terminal can show pictures
    #[arg(long)]
    blocks: bool,
}

impl ScreenArgs {
    /// Runs the full screen, with these options in place of the stored settings.
    pub fn run(self, launch: Launch) -> anyhow::Result<()> {
        tui::run(self.applied_to(launch), self.theme.is_some(), None)
    }

    /// The same for a match, whose `positions` it takes one by one.
    pub fn watch(self, launch: Launch, positions: Receiver<MatchGame>) -> anyhow::Result<()> {
        tui::run(
            self.applied_to(launch),
            self.theme.is_some(),
            Some(positions),
        )
    }

    /// `launch`, with these options in its settings.
    fn applied_to(self, mut launch: Launch) -> Launch {
        launch.settings.theme = self.theme.unwrap_or(launch.settings.theme);
        launch.settings.ascii |= self.ascii;
        launch.settings.blocks |= self.blocks;
        launch
    }
}
