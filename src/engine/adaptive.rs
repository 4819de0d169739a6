//! How each step of `adaptive` plays: each move gets one of two neighbouring degrees of care.
//!
//! A step errs where its lesser degree overlooks something. Only step 1 picks a column by chance.

use super::estimate::Effort;
use super::heuristic::Heuristic;
use super::strategy::{MAX_WORK, Strategy};
use super::strength::{STEPS, Strength};
use crate::rules::Shape;
use crate::util::rng::SeededRng;

/// Each step's care, in hundredths of a degree: 230 plays 30% of its moves at degree 3, and the rest at 2.
///
/// Below 100 it is the chance that a column is looked at. After a change, run the benchmark's `adaptive`.
const CARE: [usize; STEPS as usize] = [
    0, 6, 13, 23, 36, 56, 90, 160, 220, 262, 292, 400, 425, 450, 472, 495, 530, 560, 582, 598,
];

/// The strategy with which `strength` plays its next move on a board of this `shape`.
pub(super) fn strategy(strength: Strength, shape: Shape, rng: &mut SeededRng) -> Strategy {
    match CARE[usize::from(strength.step()) - 1] {
        0 => Strategy::Random,
        attention @ ..100 => with_attention(attention),
        care => at_degree((care + rng.below(100)) / 100, shape),
    }
}

/// Plays as `beginner` does, but with this `attention`, and so may overlook a win of its own too.
const fn with_attention(attention: usize) -> Strategy {
    Strategy::Heuristic(Heuristic {
        attention,
        finds_every_win: false,
        ..Heuristic::BEGINNER
    })
}

/// The strategy for a whole `degree` of care, from 1 to 6.
fn at_degree(degree: usize, shape: Shape) -> Strategy {
    let work = |per_cell: usize| (per_cell * shape.cells()).min(MAX_WORK);
    match degree {
        ..=1 => with_attention(100),
        2 => Strategy::Heuristic(Heuristic::EASY),
        3 => Strategy::Search(Effort::shallow(2, work(20_000))),
        4 => Strategy::Search(Effort::shallow(4, work(20_000))),
        5 => Strategy::Search(Effort::deep(work(40_000))),
        // Only here does the book make every proof short, so that no limit is needed.
        _ if shape == Shape::STANDARD => Strategy::KeepOutcome(Effort::deep(work(20_000))),
        _ => Strategy::Search(Effort::deep(work(300_000))),
    }
}
