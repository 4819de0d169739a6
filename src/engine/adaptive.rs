//! How each step of `adaptive` plays: each move gets one of two neighbouring degrees of care.
//!
//! A step errs where its lesser degree overlooks something. Only step 1 picks a column by chance.

use std::fmt;
use std::str::FromStr;

use super::estimate::Effort;
use super::heuristic::Heuristic;
use super::strategy::{MAX_WORK, Strategy};
use crate::rules::Shape;
use crate::util::rng::SeededRng;
use crate::util::text;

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

/// One of the 20 steps of `adaptive`. The first plays as `random`, and the last nearly as `perfect`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(u8);

/// Something that is not the number of a step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a step: use a whole number from 1 to {STEPS}")]
pub struct StrengthError(String);

/// How many steps there are.
pub(super) const STEPS: u8 = 20;

impl Strength {
    /// The step at which `adaptive` plays unless it is given another.
    pub(crate) const DEFAULT: Self = Self(5);

    /// Checks that `step` is from 1 to 20.
    pub fn new(step: u8) -> Result<Self, StrengthError> {
        match step {
            1..=STEPS => Ok(Self(step)),
            _ => Err(StrengthError(step.to_string())),
        }
    }

    /// Every step, weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=STEPS).map(Self)
    }

    /// Its number, from 1.
    pub const fn step(self) -> u8 {
        self.0
    }

    /// The step that is `steps` higher, or the nearest that there is.
    #[must_use]
    pub(crate) fn moved(self, steps: i8) -> Self {
        Self(self.0.saturating_add_signed(steps).clamp(1, STEPS))
    }
}

/// Step 5.
impl Default for Strength {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Reads the number of a step.
impl FromStr for Strength {
    type Err = StrengthError;

    fn from_str(word: &str) -> Result<Self, StrengthError> {
        let step = word.trim().parse();
        Self::new(step.map_err(|_| StrengthError(text::excerpt(word)))?)
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
