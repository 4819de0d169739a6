//! The score of a series.

use std::fmt;

/// Games won and tied, with each side under the name that the players know it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score<'a> {
    /// The name and wins of each player: "You" or Red first, then the other.
    pub players: [(&'a str, u32); 2],
    pub ties: u32,
}

/// Writes `You 2, Computer 1, ties 0`.
impl fmt::Display for Score<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, wins) in self.players {
            write!(f, "{name} {wins}, ")?;
        }
        write!(f, "ties {}", self.ties)
    }
}

/// Results counted by person, since colours change hands between games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Wins of the first player: the one person at this keyboard, or Red between two.
    pub wins: u32,
    pub losses: u32,
    pub ties: u32,
}
