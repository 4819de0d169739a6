//! The settings that the computer plays with, and the move that it answers with.

use std::time::Duration;

use super::level::Level;
use crate::rules::Column;

/// Who the computer plays as.
///
/// Within one release, the same opponent gives the same answer to the same moves, except where
/// `perfect` runs out of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    pub(super) level: Level,
    pub(super) seed: u64,
    pub(super) time: Duration,
}

impl Opponent {
    /// How long `perfect` may think, unless it is told otherwise.
    pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(2);

    /// An opponent whose `seed` decides among the moves that it rates alike.
    pub const fn new(level: Level, seed: u64) -> Self {
        Self {
            level,
            seed,
            time: Self::DEFAULT_TIME,
        }
    }

    /// Sets how long `perfect` may look for a proof on a board other than 7×6. The default is 2 s.
    #[must_use]
    pub const fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }
}

/// The computer's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    column: Column,
    proven: bool,
}

impl Choice {
    /// A move for which nothing is proven.
    pub(crate) const fn unproven(column: Column) -> Self {
        Self {
            column,
            proven: false,
        }
    }

    /// A move that the solver has shown to be as good as any.
    pub(super) const fn proven(column: Column) -> Self {
        Self {
            column,
            proven: true,
        }
    }

    /// Whether the solver proved that no move is better. Only `perfect` asks it.
    pub const fn is_proven(self) -> bool {
        self.proven
    }

    /// A legal column of the game that was asked about.
    pub const fn column(self) -> Column {
        self.column
    }
}
