//! The settings that the computer plays with, the strategy of each level, and the move that it answers with.

use std::time::Duration;

use super::adaptive::{self, Strength};
use super::clock::Clock;
use super::estimate::Effort;
use super::heuristic::Heuristic;
use super::level::Level;
use super::strategy::{MAX_WORK, Strategy};
use crate::rules::{Column, Move, Shape};
use crate::util::rng::SeededRng;

/// Who the computer plays as.
///
/// Within one release, the same opponent gives the same answer to the same moves, except where
/// `perfect` runs out of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    pub(super) level: Level,
    pub(super) strength: Strength,
    pub(super) seed: u64,
    pub(super) time: Duration,
    pub(super) clock: Option<Clock>,
}

impl Opponent {
    /// How long `perfect` may think, unless it is told otherwise.
    pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(2);

    /// An opponent whose `seed` decides among the moves that it rates alike.
    pub const fn new(level: Level, seed: u64) -> Self {
        Self {
            level,
            strength: Strength::DEFAULT,
            seed,
            time: Self::DEFAULT_TIME,
            clock: None,
        }
    }

    /// Sets how long `perfect` may look for a proof on a board other than 7×6. The default is 2 s.
    #[must_use]
    pub const fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Sets the step at which `adaptive` plays. The default is 5, and the other levels have no steps.
    #[must_use]
    pub const fn with_strength(self, strength: Strength) -> Self {
        Self { strength, ..self }
    }

    /// Sets the time on its clock as this turn begins, and what it gains with each move.
    ///
    /// Every level then thinks for no longer than a share of that. Ample time changes no move.
    #[must_use]
    pub const fn with_clock(self, remaining: Duration, increment: Duration) -> Self {
        Self {
            clock: Some(Clock {
                remaining,
                increment,
            }),
            ..self
        }
    }

    /// The strategy for its next move on a board of this `shape`.
    ///
    /// After a change here, run the benchmark's `ladder`: each level must stay within reach of the one below.
    pub(super) fn strategy(self, shape: Shape, rng: &mut SeededRng) -> Strategy {
        match self.level {
            Level::Random => Strategy::Random,
            Level::Beginner => Strategy::Heuristic(Heuristic::BEGINNER),
            Level::Easy => Strategy::Heuristic(Heuristic::EASY),
            Level::Medium => Strategy::Search(Effort::shallow(4, 5_000_000)),
            Level::Hard => Strategy::Search(Effort {
                // Games of Pop Out are short, and a deeper search would play nearly as `perfect`.
                depth: if shape.has_pops() { 7 } else { u8::MAX },
                ..Effort::deep((150_000 * shape.cells()).min(MAX_WORK))
            }),
            Level::Perfect => Strategy::Solve,
            Level::Adaptive => adaptive::strategy(self.strength, shape, rng),
        }
    }
}

/// The computer's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    played: Move,
    proven: bool,
}

impl Choice {
    /// A move of any kind, which is `proven` if a solver has shown it to be as good as any.
    pub(crate) const fn new(played: Move, proven: bool) -> Self {
        Self { played, proven }
    }

    /// The whole move, which in Pop Out need not be a drop.
    pub const fn played(self) -> Move {
        self.played
    }

    /// Whether the solver proved that no move is better. Only `perfect` asks it.
    pub const fn is_proven(self) -> bool {
        self.proven
    }

    /// The column of a drop or a pop. Taking the tie in Pop Out has none, and gives the first.
    pub const fn column(self) -> Column {
        match self.played {
            Move::Drop(column) | Move::Pop(column) => column,
            Move::Tie => Column::at(0),
        }
    }
}
