//! The options that decide how the computer plays, in a game and in `move` alike.

use clap::Args;

use super::system;
use super::values::{self, by};
use crate::engine::Level;

/// The computer's level and seed.
#[derive(Clone, Copy, Debug, Args)]
pub struct OpponentArgs {
    #[arg(long, default_value_t, value_parser = by(str::parse::<Level>))]
    #[arg(help = values::choices("The computer's strength", Level::ALL))]
    pub level: Level,
    /// Make the computer repeatable: the same seed and moves give the same game
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = by(|text| values::whole(text, 0..=u64::MAX)))]
    seed: Option<u64>,
}

impl OpponentArgs {
    /// The seed that was given, or else a fresh one at each call.
    pub fn seed(self) -> u64 {
        self.seed.unwrap_or_else(system::seed)
    }
}
