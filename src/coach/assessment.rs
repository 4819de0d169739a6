//! The value of a move or a position: proven, or estimated.

use std::cmp::Ordering;
use std::ops::Neg;

use super::Threat;
use super::tactics::{is_safe, winning_moves};
use crate::engine::{self, Bounds, Cancel, Forecast, Score};
use crate::rules::{Game, Move};

/// The points of a won game. No estimate goes beyond them.
const WON: i32 = 1000;
/// The points in one percent of a chance of winning.
pub(super) const PERCENT: i32 = WON / 50;
/// The points by which a side must lead to be called ahead: a chance of 60%.
const AHEAD: i32 = 10 * PERCENT;

/// The value of a move or a position for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assessment {
    Exact(Score),
    /// Proven, though not how soon.
    Wins,
    /// Proven, though not how soon.
    Loses,
    /// Nothing is proven: the chance of winning, as points from -1000 for none to 1000.
    Estimate(i32),
}

impl Assessment {
    /// What `bounds` prove about the outcome, if anything.
    pub(super) fn proven_by(bounds: Bounds) -> Option<Self> {
        match (bounds.exact(), bounds.sign()?) {
            (Some(score), _) => Some(Self::Exact(score)),
            (None, Ordering::Greater) => Some(Self::Wins),
            (None, _) => Some(Self::Loses),
        }
    }

    /// The score, where that is proven.
    pub const fn score(self) -> Option<Score> {
        match self {
            Self::Exact(score) => Some(score),
            _ => None,
        }
    }

    /// Whether the score is at least `target`, if that is proven either way.
    pub fn reaches(self, target: Score) -> Option<bool> {
        match self {
            Self::Exact(score) => Some(score >= target),
            Self::Wins => (target <= Score::WIN).then_some(true),
            Self::Loses => (target >= Score::DRAW).then_some(false),
            Self::Estimate(_) => None,
        }
    }

    /// Whether the outcome is only estimated.
    pub const fn is_estimate(self) -> bool {
        matches!(self, Self::Estimate(_))
    }

    /// Who is ahead: `Greater` for the side that it is about.
    pub fn lead(self) -> Ordering {
        (self.points() / AHEAD).cmp(&0)
    }

    /// Proofs and estimates on one scale.
    pub(super) const fn points(self) -> i32 {
        match self {
            Self::Exact(score) => score.value().signum() * WON,
            Self::Wins => WON,
            Self::Loses => -WON,
            Self::Estimate(points) => points,
        }
    }

    /// A key that sorts the better move higher: a proven win over an estimated one, and a quick one first.
    pub(super) fn rank(self) -> (i32, i32, i32) {
        let proven = self.points().signum() * i32::from(!self.is_estimate());
        (self.points(), proven, self.score().map_or(0, Score::value))
    }

    /// Itself, or if it is an estimate, no higher than what is proven of the `position`.
    pub(super) fn capped(self, position: Option<Self>) -> Self {
        match (self, position) {
            (Self::Estimate(points), Some(most)) => Self::Estimate(points.min(most.points())),
            _ => self,
        }
    }

    /// What a move with this assessment does in `game`, as in `wins in 9`.
    pub fn words(self, game: &Game) -> String {
        match (self.forecast(game), self) {
            (Some(Forecast::Win(discs)), _) => format!("wins in {discs}"),
            (Some(Forecast::Loss(0)), _) => "loses at once".to_owned(),
            (Some(Forecast::Loss(discs)), _) => format!("loses in {discs}"),
            (Some(Forecast::Draw), _) => "ties".to_owned(),
            (None, Self::Wins) => "wins".to_owned(),
            (None, Self::Loses) => "loses".to_owned(),
            (None, _) => format!("has a winning chance of {}% (estimate)", self.percent()),
        }
    }

    /// [`Self::words`] in at most `width` characters, from 2 up: `W9`, `L12`, `=`, or `~62%`.
    pub fn label(self, game: &Game, width: usize) -> String {
        let by_lead = match self {
            Self::Estimate(_) => ["~-", "~=", "~+"],
            _ => ["L", "=", "W"],
        };
        let short = by_lead[(self.lead() as isize + 1) as usize];
        let long = match self.forecast(game) {
            Some(Forecast::Win(discs) | Forecast::Loss(discs)) => format!("{short}{discs}"),
            None if self.is_estimate() && width > 3 => format!("~{}%", self.percent()),
            None if self.is_estimate() && width > 2 => format!("~{}", self.percent()),
            Some(Forecast::Draw) => "tie".to_owned(),
            None => short.to_owned(),
        };
        match long.len() <= width {
            true => long,
            false => short.to_owned(),
        }
    }

    /// The share of a win that it stands for, from 0 to 1. A draw is half.
    pub fn share(self) -> f32 {
        match self {
            Self::Estimate(_) => self.percent() as f32 / 100.0,
            _ => 0.5 + 0.5 * f32::from(self.lead() as i8),
        }
    }

    /// The chance of winning, where a draw is half a win. An estimate is never 0 or 100.
    fn percent(self) -> i32 {
        ((self.points() + WON + PERCENT / 2) / PERCENT).clamp(1, 99)
    }

    /// Who wins `game` and how soon, where the score is proven.
    pub fn forecast(self, game: &Game) -> Option<Forecast> {
        self.score().map(|score| score.forecast(game))
    }
}

/// An assessment as it is seen by the other side.
impl Neg for Assessment {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Exact(score) => Self::Exact(-score),
            Self::Wins => Self::Loses,
            Self::Loses => Self::Wins,
            Self::Estimate(points) => Self::Estimate(-points),
        }
    }
}

/// Every legal move's estimate, best first, for this much `work`; `None` if over or cancelled.
pub fn estimates(game: &Game, work: usize, cancel: &Cancel) -> Option<Vec<(Move, Assessment)>> {
    let estimate = |(played, chance): (Move, f32)| {
        let points = ((2.0 * chance - 1.0) * WON as f32).round();
        (played, Assessment::Estimate(points as i32))
    };
    let chances = engine::chances(game, work, cancel)?;
    Some(chances.into_iter().map(estimate).collect())
}

/// Every legal move's estimate with no search: only a win at once counts, for either side.
pub(super) fn shallow_estimates(game: &Game) -> Vec<(Move, Assessment)> {
    let (wins, can_lose) = (winning_moves(game), !Threat::all(game).is_empty());
    let points = |played: Move| match wins.contains(&played) {
        true => WON,
        false => -WON * i32::from(can_lose && !is_safe(game, played)),
    };
    let estimate = |played| (played, Assessment::Estimate(points(played)));
    game.legal_moves().map(estimate).collect()
}
