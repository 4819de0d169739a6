//! Wins, losses and ties.

use std::fmt;

use crate::rules::{Disc, Outcome};

/// One player's results, whichever colour it had in each game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub wins: u32,
    pub losses: u32,
    pub ties: u32,
}

impl Results {
    /// Counts a game in which the player had this `side`, if it has an `outcome`.
    pub fn count(&mut self, outcome: Option<Outcome>, side: Disc) {
        let count = match outcome {
            None => return,
            Some(Outcome::Tie) => &mut self.ties,
            Some(Outcome::Win(winner)) if winner == side => &mut self.wins,
            Some(Outcome::Win(_)) => &mut self.losses,
        };
        *count = count.saturating_add(1);
    }

    /// How many games they are of.
    pub const fn games(self) -> u32 {
        let decided = self.wins.saturating_add(self.losses);
        decided.saturating_add(self.ties)
    }

    /// One for each win, and a half for each tie.
    pub fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.ties) / 2.0
    }
}

/// Writes `9 won, 2 tied, 9 lost`.
impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, losses, ties } = self;
        write!(f, "{wins} won, {ties} tied, {losses} lost")
    }
}
