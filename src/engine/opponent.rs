//! The settings that the computer plays with, the strategy of each level, and the move that it answers with.

use std::time::Duration;

use super::adaptive::{self, Strength};
use super::estimate::Effort;
use super::heuristic::Heuristic;
use super::level::Level;
use super::strategy::{MAX_WORK, Strategy};
use crate::rules::{Column, Game, Move, Shape};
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
        let clock = Some(Clock {
            remaining,
            increment,
        });
        Self { clock, ..self }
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

/// What is kept back for a search that stops late, and for passing each move between threads.
const RESERVE: Duration = Duration::from_millis(300);
const RESERVE_PER_MOVE: Duration = Duration::from_millis(10);
/// The most moves that time is kept back for.
const RESERVED_MOVES: usize = 200;
/// The rest is shared among this many moves, so a longer game gets less and less for each.
const PLANNED_MOVES: usize = 20;

/// The computer's own clock as its turn begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
}

impl Clock {
    /// The time for the next move of `game`. It is at most three quarters of what remains.
    pub fn allowance(self, game: &Game) -> Duration {
        let moves = (game.shape().max_moves() - game.ply()).div_ceil(2);
        let reserve = RESERVE + RESERVE_PER_MOVE * moves.min(RESERVED_MOVES) as u32;
        let share = self.remaining.saturating_sub(reserve) / moves.clamp(2, PLANNED_MOVES) as u32;
        share + (self.increment / 4 * 3).min(self.remaining / 4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{pop_out, shape};

    #[test]
    fn the_longest_game_fits_even_if_every_move_comes_late() {
        for (shape, seconds, late) in [
            (shape(12, 10, 5), 30, 30),
            (pop_out(12, 10, 5), 30, 4),
            (shape(7, 6, 4), 1, 20),
        ] {
            let (game, mut remaining) = (Game::new(shape), Duration::from_secs(seconds));
            for made in 0..shape.max_moves() / 2 {
                let clock = Clock {
                    remaining,
                    increment: Duration::ZERO,
                };
                let spent = clock.allowance(&game) + Duration::from_millis(late);
                assert!(spent < remaining, "{shape}, move {made}");
                remaining -= spent;
            }
        }
    }

    #[test]
    fn an_increment_is_not_spent_before_it_is_given() {
        let clock = Clock {
            remaining: Duration::from_millis(200),
            increment: Duration::from_secs(60),
        };
        assert_eq!(
            clock.allowance(&Game::new(shape(7, 6, 4))),
            Duration::from_millis(50)
        );
    }
}
