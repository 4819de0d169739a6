//! Makes `assets/move-order.bin`, by simultaneous perturbation (SPSA) with the nodes as the loss.
//!
//! Each step solves a random position with every weight moved one way, and again with every
//! weight moved the other way. It then steps towards the side that took fewer nodes.

use std::array;
use std::num::NonZeroUsize;
use std::ops::Range;

use super::book::children;
use crate::coach::tactics::can_win;
use crate::engine::{CASES, COUNTS, Limits, Memory, Solver, Weights};
use crate::rules::{Game, Shape, ShapeError};
use crate::util::rng::SeededRng;

/// The columns, rows and winning length of each board that is used.
#[rustfmt::skip]
const BOARDS: [(usize, usize, usize); 10] = [
    (7, 6, 4), (7, 6, 4), (7, 6, 4), (8, 7, 4), (8, 7, 4), (9, 7, 4), (9, 7, 4), (10, 7, 4),
    (8, 6, 4), (9, 5, 4),
];
/// How far each count's weight is moved: less for a count that varies more between moves.
#[rustfmt::skip]
const PERTURBATIONS: [f64; COUNTS] = [
    60.0, 60.0, 70.0, 80.0, 70.0, 25.0, 20.0, 15.0, 15.0, 30.0, 30.0, 20.0, 10.0, 70.0, 40.0,
];
/// The nodes of a solve that is used. A smaller one teaches little, and a larger one is slow.
const NODES: Range<u64> = 4_000..80_000;
/// The steps that are taken on each position.
const STEPS: usize = 4;
/// The first step's length, in perturbations for each unit of the logarithm of the nodes.
const RATE: f64 = 0.04;

/// A number for each weight.
type Point = [[f64; COUNTS]; CASES];

/// Fits the weights on so many `positions`, and returns the contents of their file.
///
/// It starts from the built-in weights, or from zero if it is to start `afresh`.
pub fn fit(positions: usize, seed: u64, afresh: bool) -> Result<Vec<u8>, ShapeError> {
    let mut rng = SeededRng::new(seed);
    let start = |weight| if afresh { 0.0 } else { weight as f64 };
    let mut point = Weights::BUILT_IN.0.map(|case| case.map(start));
    for done in 0..positions {
        let (columns, rows, connect) = BOARDS[done % BOARDS.len()];
        let game = draw(Shape::new(columns, rows, connect)?, &point, &mut rng);
        let rate = RATE * (1.0 - done as f64 / positions as f64);
        for _ in 0..STEPS {
            point = step(&point, &game, rate, &mut rng);
        }
    }
    Ok(rounded(&point).to_bytes())
}

/// The point after one step.
fn step(point: &Point, game: &Game, rate: f64, rng: &mut SeededRng) -> Point {
    let mut signed = |size: f64| if rng.below(2) == 0 { size } else { -size };
    let direction: Point = array::from_fn(|_| PERTURBATIONS.map(&mut signed));
    let moved = |by: f64| -> Point {
        array::from_fn(|case| array::from_fn(|at| point[case][at] + by * direction[case][at]))
    };
    let loss = |by| (nodes(game, &moved(by), 3 * NODES.end).max(1) as f64).ln();
    moved(rate * (loss(-1.0) - loss(1.0)).clamp(-1.0, 1.0))
}

/// The weights nearest to `point`.
fn rounded(point: &Point) -> Weights {
    Weights(point.map(|case| case.map(|weight| weight.round() as i64)))
}

/// A random position on `shape` whose solve is within [`NODES`] with the weights at `point`.
fn draw(shape: Shape, point: &Point, rng: &mut SeededRng) -> Game {
    loop {
        let discs = shape.cells().saturating_sub(26 + rng.below(8));
        if let Some(game) = quiet_game(shape, discs, rng)
            && NODES.contains(&nodes(&game, point, NODES.end))
        {
            return game;
        }
    }
}

/// The nodes that the exact score takes from an empty table, or `most` if it takes more.
fn nodes(game: &Game, point: &Point, most: u64) -> u64 {
    let solver = Solver::on_threads(NonZeroUsize::MIN).with_book(false);
    let weights = rounded(point);
    let mut solver = solver.with_memory(Memory::SCRATCH).with_weights(weights);
    let score = solver.solve(game, &Limits::none().with_nodes(most));
    score.map_or(most, |_| solver.nodes())
}

/// A game of `discs` random moves, none of which lets the other side win at once, if it gets there.
fn quiet_game(shape: Shape, discs: usize, rng: &mut SeededRng) -> Option<Game> {
    let mut game = Game::new(shape);
    for _ in 0..discs {
        let mut next = Vec::from_iter(children(&game));
        rng.shuffle(&mut next);
        game = next.into_iter().find(|it| !can_win(it, it.turn()))?;
    }
    Some(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_from_zero_shrink_the_search() {
        let (zero, mut rng) = ([[0.0; COUNTS]; CASES], SeededRng::new(2));
        let games = [(); 4].map(|()| draw(Shape::STANDARD, &zero, &mut rng));
        let rounds = games.iter().cycle().take(120);
        let fitted = rounds.fold(zero, |point, game| step(&point, game, 0.2, &mut rng));
        let total = |point| {
            games
                .iter()
                .map(|it| nodes(it, point, NODES.end))
                .sum::<u64>()
        };
        assert!(total(&fitted) < total(&zero));
    }

    #[test]
    fn no_steps_give_the_built_in_file() {
        let file = include_bytes!("../../assets/move-order.bin");
        assert_eq!(fit(0, 1, false).unwrap(), file);
    }
}
