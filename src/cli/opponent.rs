//! The options that decide how the computer plays, in a game and in `move` alike.

use std::time::Duration;

use clap::Args;

use super::exit::BadArgument;
use super::system;
use super::values::{self, by};
use crate::engine::{Level, Opponent, Strength};
use crate::session::Adaptation;

/// The computer's level, step, seed and time.
#[derive(Clone, Copy, Debug, Args)]
pub struct OpponentArgs {
    /// The computer's strength [default: medium]
    #[arg(long, value_parser = values::one_of(&Vec::from_iter(Level::named())))]
    level: Option<Level>,
    /// The step, 1 to 20, at which adaptive starts; the stored step is then left alone
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = by(str::parse::<Strength>))]
    strength: Option<Strength>,
    /// Make the computer repeatable: the same seed and moves give the same game
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = by(|text| values::whole(text, 0..=u64::MAX)))]
    seed: Option<u64>,
    /// How long perfect may think where it has no proof [default: 2]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = by(values::seconds))]
    time: Option<Duration>,
}

impl OpponentArgs {
    /// Takes a level and a step that were given another way.
    pub const fn set_level(&mut self, level: Level, strength: Option<Strength>) {
        (self.level, self.strength) = (Some(level), strength);
    }

    /// The level that was given. A step alone means `adaptive`, and no other level takes one.
    pub fn level(self) -> Result<Option<Level>, BadArgument> {
        match (self.level, self.strength) {
            (level, None) => Ok(level),
            (None | Some(Level::Adaptive), Some(_)) => Ok(Some(Level::Adaptive)),
            (Some(level), Some(step)) => Err(BadArgument(format!(
                "'--strength {step}' is a step of adaptive, and the level {level} has no steps"
            ))),
        }
    }

    /// The step that was given, or else the default.
    pub fn strength(self) -> Strength {
        self.strength.unwrap_or_default()
    }

    /// Where `adaptive` starts: at the `stored` step, unless a step or a seed was given.
    pub fn adaptation(self, stored: impl FnOnce() -> Adaptation) -> Adaptation {
        match (self.strength, self.seed) {
            (None, None) => stored(),
            _ => Adaptation::starting_at(self.strength()),
        }
    }

    /// The time that was given, or else the default.
    pub fn time(self) -> Duration {
        self.time.unwrap_or(Opponent::DEFAULT_TIME)
    }

    /// The seed that was given, or else a fresh one at each call.
    pub fn seed(self) -> u64 {
        self.seed.unwrap_or_else(system::seed)
    }
}
