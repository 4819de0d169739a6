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
        attention @ ..100 => glance(attention),
        care => at_degree((care + rng.below(100)) / 100, shape),
    }
}

/// Plays as `beginner` does, but with this `attention`, and so may overlook a win of its own too.
const fn glance(attention: usize) -> Strategy {
    Strategy::Heuristic(Heuristic {
        attention,
        finds_every_win: false,
        ..Heuristic::BEGINNER
    })
}

/// The strategy for a whole `degree` of care, from 1 to 6.
fn at_degree(degree: usize, shape: Shape) -> Strategy {
    let deep = |work_per_cell: usize| Effort {
        depth: u8::MAX,
        work: (work_per_cell * shape.cells()).min(MAX_WORK),
        breadth: 9,
        plans_endgame: true,
        margin: Some(8),
    };
    let shallow = |depth| Effort {
        depth,
        plans_endgame: false,
        margin: Some(20),
        ..deep(20_000)
    };
    match degree {
        ..=1 => glance(100),
        2 => Strategy::Heuristic(Heuristic::EASY),
        3 => Strategy::Search(shallow(2)),
        4 => Strategy::Search(shallow(4)),
        5 => Strategy::Search(deep(40_000)),
        // Only here does the book make every proof short, so that no limit is needed.
        _ if shape == Shape::STANDARD => Strategy::KeepOutcome(deep(20_000)),
        _ => Strategy::Search(deep(300_000)),
    }
}
