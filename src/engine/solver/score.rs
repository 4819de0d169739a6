//! Scores in Pascal Pons's convention, and the bounds that a search puts on one.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use crate::rules::{Game, Shape};

/// The result of perfect play for the side to move: the higher, the better.
///
/// A draw is 0. A win is `(cells + 1 - n) / 2`, where `n` discs are on the board just before the
/// winning one. A loss is minus the opponent's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

/// A score as people say it. The number counts the winner's own discs, the last one included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Forecast {
    /// The side to move wins with this many more discs.
    Win(usize),
    /// Neither side can force a line.
    Draw,
    /// The other side wins with this many more discs.
    Loss(usize),
}

/// The score of a win by the disc that follows `discs` others; 0 if the board is full before it.
pub(super) fn win_after(shape: Shape, discs: usize) -> i32 {
    ((shape.cells() + 1).saturating_sub(discs) / 2) as i32
}

impl Score {
    /// The score of a drawn position.
    pub const DRAW: Self = Self(0);

    /// The number that `connect_four solve` prints.
    pub const fn value(self) -> i32 {
        self.0
    }

    /// The least score with which the side to move wins within `discs` of its own, 1 or more.
    pub(crate) fn win_within(game: &Game, discs: usize) -> Self {
        let soonest = win_after(game.shape(), game.moves().len()) as usize;
        Self((soonest + 1).saturating_sub(discs).max(1) as i32)
    }

    /// The least score with which the other side keeps this side below this score.
    pub(crate) const fn opposing_target(self) -> Self {
        Self(1 - self.0)
    }

    /// The least score that is still a win, for a win; and a draw for any other.
    pub(crate) fn least_with_result(self) -> Self {
        Self(self.0.clamp(0, 1))
    }

    /// Who wins and how soon, given the `game` whose position, or one of whose moves, was scored.
    pub fn forecast(self, game: &Game) -> Forecast {
        let discs_after = |wait| {
            let soonest = win_after(game.shape(), game.moves().len() + wait);
            (soonest - self.0.abs()).max(0) as usize + 1
        };
        match self.cmp(&Self::DRAW) {
            Ordering::Greater => Forecast::Win(discs_after(0)),
            Ordering::Equal => Forecast::Draw,
            Ordering::Less => Forecast::Loss(discs_after(1)),
        }
    }
}

/// The same result, seen by the other side.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The range in which a score is proven to lie, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub(super) lower: i32,
    pub(super) upper: i32,
}

impl Bounds {
    /// The bounds of a score that is known.
    pub(super) const fn at(score: i32) -> Self {
        Self {
            lower: score,
            upper: score,
        }
    }

    /// What is known without a search: a win at once is exact, and so is a finished game.
    pub(super) fn of(game: &Game) -> Self {
        let (shape, discs) = (game.shape(), game.moves().len());
        if !game.winning_lines().is_empty() {
            Self::at(-win_after(shape, discs - 1))
        } else if game.winning_cells(game.turn()).next().is_some() {
            Self::at(win_after(shape, discs))
        } else {
            let (lower, upper) = (-win_after(shape, discs + 1), win_after(shape, discs + 2));
            Self { lower, upper }
        }
    }

    /// Narrows the bounds by a prover's `answer` for `target`.
    pub(super) fn update(&mut self, target: i32, answer: i32) {
        if answer >= target {
            self.lower = self.lower.max(answer);
        } else {
            self.upper = self.upper.min(answer);
        }
    }

    /// The side to move gets at least this.
    pub const fn lower(self) -> Score {
        Score(self.lower)
    }

    /// The side to move gets at most this.
    pub const fn upper(self) -> Score {
        Score(self.upper)
    }

    /// The score, once the bounds have met.
    pub fn exact(self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower())
    }

    /// How the score compares with a draw, once that is proven: `Greater` is a win.
    pub fn sign(self) -> Option<Ordering> {
        let sign = self.lower.cmp(&0);
        (sign == self.upper.cmp(&0)).then_some(sign)
    }
}

/// The same bounds, seen by the other side.
impl Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            lower: -self.upper,
            upper: -self.lower,
        }
    }
}

/// Writes `-2 to 5`.
impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.lower, self.upper)
    }
}
