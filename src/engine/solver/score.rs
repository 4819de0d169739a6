//! The one value of a position or a move, under either set of rules, and the bounds that a search puts on one.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use crate::rules::{Game, Move, Outcome, Shape};

/// The result of perfect play for the side to move: the higher, the better.
///
/// A draw is 0. A win is `(cells + 1 - n) / 2`, where `n` discs are on the board just before the
/// winning one. A loss is minus the opponent's score. That is Pascal Pons's convention. In Pop Out,
/// `n` counts moves, and the most moves that a game can have stands for `cells`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

/// A score as people say it. The number counts the winner's own moves, the last one included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Forecast {
    /// The side to move wins with this many more moves.
    Win(usize),
    /// Neither side can force a line.
    Draw,
    /// The other side wins with this many more moves. With none, the move is a pop that loses at once.
    Loss(usize),
}

/// Writes `W11`, `L3` or `draw`.
impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(moves) => f.pad(&format!("W{moves}")),
            Self::Loss(moves) => f.pad(&format!("L{moves}")),
            Self::Draw => f.pad("draw"),
        }
    }
}

/// The score of a win by the move that follows `ply` others; 0 if no game is that long.
pub(in crate::engine) fn win_after(shape: Shape, ply: usize) -> i32 {
    ((shape.max_moves() + 1).saturating_sub(ply) / 2) as i32
}

impl Score {
    /// The score of a drawn position.
    pub const DRAW: Self = Self(0);

    /// The least score that is a win.
    pub(crate) const WIN: Self = Self(1);

    /// The score of a finished `game`, for the side that would move next.
    pub(crate) fn of_finished(game: &Game) -> Option<Self> {
        let by_last_move = win_after(game.shape(), game.ply().checked_sub(1)?);
        Some(Self(match game.outcome()? {
            // A pop has made a line for the other side, which wins without a further move.
            Outcome::Win(side) if side == game.turn() => win_after(game.shape(), game.ply()) + 1,
            Outcome::Win(_) => -by_last_move,
            Outcome::Tie => 0,
        }))
    }

    /// The number that `connect_four solve` prints under the standard rules.
    pub const fn value(self) -> i32 {
        self.0
    }

    /// The least score with which the side to move wins within `discs` of its own, 1 or more.
    pub(crate) fn win_within(game: &Game, discs: usize) -> Self {
        let soonest = win_after(game.shape(), game.ply()) as usize;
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
            let soonest = win_after(game.shape(), game.ply() + wait);
            (soonest + 1 - self.0.abs()).max(0) as usize
        };
        match self.cmp(&Self::DRAW) {
            Ordering::Greater => Forecast::Win(discs_after(0)),
            Ordering::Equal => Forecast::Draw,
            Ordering::Less => Forecast::Loss(discs_after(1)),
        }
    }
}

/// A result as it is seen by the other side.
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
    pub(in crate::engine) lower: i32,
    pub(in crate::engine) upper: i32,
}

impl Bounds {
    /// The bounds from `lower` to `upper`.
    pub(in crate::engine) const fn new(lower: i32, upper: i32) -> Self {
        Self { lower, upper }
    }

    /// The bounds of a score that is known.
    pub(crate) const fn at(score: i32) -> Self {
        Self::new(score, score)
    }

    /// What is known without a search: a win by the next drop is exact, and so is a finished game.
    pub(crate) fn of(game: &Game) -> Self {
        let (shape, discs) = (game.shape(), game.ply());
        if let Some(score) = Score::of_finished(game) {
            Self::at(score.0)
        } else if game.winning_cells(game.turn()).next().is_some() {
            Self::at(win_after(shape, discs))
        } else if shape.has_pops() {
            Self::new(-win_after(shape, discs + 1) - 1, win_after(shape, discs))
        } else {
            Self::new(-win_after(shape, discs + 1), win_after(shape, discs + 2))
        }
    }

    /// The bounds on a position, from those on each of its `moves`; `None` if it has none.
    pub(crate) fn of_best(moves: &[(Move, Self)]) -> Option<Self> {
        let best = |a: Self, b: Self| Self::new(a.lower.max(b.lower), a.upper.max(b.upper));
        moves.iter().map(|pair| pair.1).reduce(best)
    }

    /// Whether the score is at least `target`, if the bounds tell.
    pub(crate) fn reaches(self, target: Score) -> Option<bool> {
        (self.lower() >= target || self.upper() < target).then_some(self.lower() >= target)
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

/// Bounds as they are seen by the other side.
impl Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.upper, -self.lower)
    }
}

/// Writes `-2 to 5`.
impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.lower, self.upper)
    }
}
