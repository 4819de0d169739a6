//! Gathers what the full screen starts with from the player's files.

use super::system;
use crate::learn::Learner;
use crate::runtime::warnings;
use crate::session::{Player, Setup};
use crate::store::disk::{self, Home, Warnings};
use crate::ui::{Launch, Start};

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
