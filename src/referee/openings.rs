//! The seeded positions that the games of a match start from.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::num::NonZeroUsize;

use crate::engine::{Limits, Solver};
use crate::rules::{Game, Grid, Shape};
use crate::util::rng::SeededRng;

/// The moves of the first openings on the standard board. Few shorter ones are draws.
const STANDARD_MOVES: usize = 4;
/// The same on any other board.
const OTHER_MOVES: usize = 2;
/// The most moves of any opening, which is as far as the book reaches.
const MOST_MOVES: usize = 8;
/// After this many unusable openings in a row, longer ones are tried.
const TRIES: usize = 200;
/// How many openings are remembered so that none comes twice.
const REMEMBERED: usize = 1000;

/// An endless series of openings, which depends only on the board and the seed.
pub struct Openings {
    shape: Shape,
    rng: SeededRng,
    moves: usize,
    seen: HashSet<Grid>,
    solver: Solver,
}

impl Openings {
    /// The series for this board and `seed`.
    pub fn new(shape: Shape, seed: u64) -> Self {
        Self {
            shape,
            rng: SeededRng::new(seed),
            moves: if shape == Shape::STANDARD {
                STANDARD_MOVES
            } else {
                OTHER_MOVES
            },
            seen: HashSet::new(),
            solver: Solver::new().with_threads(NonZeroUsize::MIN),
        }
    }

    /// The next opening. A board too small for new ones gets old ones, and at worst the empty board.
    pub fn draw(&mut self) -> Game {
        let first_try = self.moves;
        loop {
            if let Some(game) = (0..TRIES).find_map(|_| self.candidate()) {
                return game;
            }
            if self.moves < MOST_MOVES {
                self.moves += 1;
            } else if self.seen.is_empty() {
                return Game::new(self.shape);
            } else {
                self.moves = first_try.min(OTHER_MOVES);
                self.seen.clear();
            }
        }
    }

    /// Some random drops, if they make a new opening with no win in one, and on 7x6 a proven draw.
    fn candidate(&mut self) -> Option<Game> {
        let mut game = Game::new(self.shape);
        for _ in 0..self.moves {
            let column = self.rng.pick(&Vec::from_iter(game.open_columns()))?;
            game.play(column).ok()?;
        }
        let is_open = game.outcome().is_none() && game.winning_cells(game.turn()).next().is_none();
        let mut is_fair = || {
            self.shape != Shape::STANDARD
                || self
                    .solver
                    .solve_weak(&game, &Limits::none())
                    .is_ok_and(Ordering::is_eq)
        };
        (is_open && !self.seen.contains(game.grid()) && is_fair()).then_some(())?;
        if self.seen.len() == REMEMBERED {
            self.seen.clear();
        }
        self.seen.insert(game.grid().clone());
        Some(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{pop_out, shape};

    #[test]
    fn standard_openings_are_distinct_draws_and_follow_the_seed() {
        let draw = |seed| {
            let mut openings = Openings::new(Shape::STANDARD, seed);
            Vec::from_iter((0..20).map(|_| openings.draw()))
        };
        let (games, mut solver) = (draw(1), Solver::new());
        for game in &games {
            assert_eq!(solver.solve(game, &Limits::none()).unwrap().value(), 0);
        }
        assert_eq!(
            HashSet::<_>::from_iter(games.iter().map(Game::grid)).len(),
            20
        );
        assert!(games == draw(1) && games != draw(2));
    }

    #[test]
    fn the_smallest_boards_never_run_out() {
        for shape in [
            shape(1, 1, 2),
            shape(2, 2, 2),
            shape(1, 9, 4),
            pop_out(3, 2, 3),
        ] {
            let mut openings = Openings::new(shape, 1);
            assert!((0..40).all(|_| openings.draw().outcome().is_none()));
        }
    }
}
