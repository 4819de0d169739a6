//! The options that decide how the computer plays, in a game and in `move` alike.

use std::time::Duration;

use clap::Args;

use super::system;
use super::values::{self, by};
use crate::engine::{Level, Opponent};

/// The computer's level, seed and time.
#[derive(Clone, Copy, Debug, Args)]
pub struct OpponentArgs {
    /// The computer's strength [default: medium]
    #[arg(long, value_parser = values::one_of(Level::ALL))]
    pub level: Option<Level>,
    /// Make the computer repeatable: the same seed and moves give the same game
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = by(|text| values::whole(text, 0..=u64::MAX)))]
    seed: Option<u64>,
    /// How long perfect may think where it has no proof [default: 2]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = by(values::seconds))]
    time: Option<Duration>,
}

impl OpponentArgs {
    /// The time that was given, or else the default.
    pub fn time(self) -> Duration {
        self.time.unwrap_or(Opponent::DEFAULT_TIME)
    }

    /// The seed that was given, or else a fresh one at each call.
    pub fn seed(self) -> u64 {
        self.seed.unwrap_or_else(system::seed)
    }
}
