//! How the `adaptive` level changes its step from one game to the next.

use std::fmt;
use std::str::FromStr;

use crate::engine::Strength;
use crate::util::text::excerpt;

/// How many steps it moves while the results all go one way.
const FIRST_STRIDE: i8 = 4;

/// The step of `adaptive`, and what decides the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Adaptation {
    /// The step that it plays at.
    pub strength: Strength,
    /// Decides how far the next result moves it.
    pub trend: Trend,
    /// Whether this is the player's stored step, so that a change is kept for the next run.
    pub is_stored: bool,
}

/// Which way the results have moved the step so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trend {
    /// No game has been won or lost.
    #[default]
    None,
    Up,
    Down,
    Mixed,
}

impl Adaptation {
    /// The stored step of a player who has not met `adaptive` yet.
    pub const FIRST_STORED: Self = Self {
        strength: Strength::DEFAULT,
        trend: Trend::None,
        is_stored: true,
    };

    /// A start at `strength` that leaves the stored step alone.
    pub fn starting_at(strength: Strength) -> Self {
        Self {
            strength,
            ..Self::default()
        }
    }

    /// What follows a game that the computer lost or else won. A tie changes nothing.
    #[must_use]
    pub fn after(self, computer_lost: bool) -> Self {
        let (trend, steps) = match (self.trend, computer_lost) {
            (Trend::None | Trend::Up, true) => (Trend::Up, FIRST_STRIDE),
            (Trend::None | Trend::Down, false) => (Trend::Down, -FIRST_STRIDE),
            (_, true) => (Trend::Mixed, 1),
            (_, false) => (Trend::Mixed, -1),
        };
        Self {
            strength: self.strength.moved(steps),
            trend,
            ..self
        }
    }
}

impl fmt::Display for Trend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Up => "up",
            Self::Down => "down",
            Self::Mixed => "mixed",
        })
    }
}

/// Reads a trend's name in any letter case.
impl FromStr for Trend {
    type Err = anyhow::Error;

    fn from_str(word: &str) -> anyhow::Result<Self> {
        let named = |trend: &Self| trend.to_string().eq_ignore_ascii_case(word.trim());
        let all = [Self::None, Self::Up, Self::Down, Self::Mixed];
        let found = all.into_iter().find(named);
        found.ok_or_else(|| anyhow::anyhow!("\"{}\" is not none, up, down or mixed", excerpt(word)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The step after each game that the computer has `l`ost or `w`on.
    fn steps(results: &str) -> Vec<u8> {
        let follow = |now: &mut Adaptation, result| {
            *now = now.after(result == 'l');
            Some(now.strength.step())
        };
        results
            .chars()
            .scan(Adaptation::default(), follow)
            .collect()
    }

    #[test]
    fn it_moves_by_four_until_the_results_are_mixed_and_stops_at_the_ends() {
        assert_eq!(steps("llwllww"), [9, 13, 12, 13, 14, 13, 12]);
        assert_eq!(steps("lllllw"), [9, 13, 17, 20, 20, 19]);
        assert_eq!(steps("wwll"), [1, 1, 2, 3]);
    }
}
