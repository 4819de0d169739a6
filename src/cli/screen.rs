//! The options of every command that has a full screen, and the one way to open it.

use std::sync::mpsc::Receiver;

use clap::Args;

use super::{system, values};
use crate::learn::Learner;
use crate::referee::MatchGame;
use crate::runtime::warnings;
use crate::session::{Player, Setup};
use crate::store::disk::{self, Home, Warnings};
use crate::store::record::ThemeName;
use crate::tui;
use crate::ui::{Launch, Start};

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
    /// Runs the full screen from `start`, with all that is remembered.
    pub fn open(self, start: Start) -> anyhow::Result<()> {
        self.run(remembered(start), None)
    }

    /// Runs the full screen, with these options in place of the stored settings, and any match to `watch`.
    pub fn run(self, mut launch: Launch, watch: Option<Receiver<MatchGame>>) -> anyhow::Result<()> {
        launch.settings.theme = self.theme.unwrap_or(launch.settings.theme);
        launch.settings.ascii |= self.ascii;
        launch.settings.blocks |= self.blocks;
        tui::run(launch, self.theme.is_some(), watch)
    }
}

/// The full screen at `start`, with the remembered settings and the game to continue.
pub fn remembered(start: Start) -> Launch {
    let (home, mut warnings) = (Home::locate(), Warnings::new());
    let settings = disk::read_settings(&home, &mut warnings);
    let opponent = match settings.two_players {
        true => Player::Person,
        false => Player::Computer(settings.level),
    };
    Launch {
        setup: Setup {
            names: settings.names_against(&opponent),
            adaptation: settings.adaptation,
            clock: settings.clock,
            ..Setup::new(opponent, settings.shape, system::seed())
        },
        start,
        confirm: false,
        settings,
        clock: system::clock(),
        saved: disk::latest_game(&home, &mut warnings),
        learner: disk::learner(&home, system::today(), &mut warnings),
        warnings,
    }
}

/// What the player has learned so far. Any warning goes to stderr.
pub fn learner() -> Learner {
    warnings::read_and_warn(|home, to| disk::learner(home, system::today(), to))
}
