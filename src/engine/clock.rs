//! How long the computer may think about one move of a game with a clock.

use std::time::Duration;

use crate::rules::Game;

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
