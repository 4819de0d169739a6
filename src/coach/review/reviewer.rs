//! Makes a review, from the last move to the first, so that each search helps the next.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::{Note, Review, TurningPoint};
use crate::coach::assessment::{at_a_glance, estimates};
use crate::coach::timed_solver::{Best, TimedSolver};
use crate::coach::{Assessment, Coach, CoachReply};
use crate::engine::{Cancel, Score};
use crate::rules::{Column, Disc, Game, Outcome, Shape};

/// A whole review may search for as long as this many single positions.
const POSITIONS: u32 = 5;
/// After this many times the solver's time for all, even an estimate is only a glance.
const OVERTIME: u32 = 2;
/// Once one position has proved too hard, each earlier one gets this long, for short tactics.
const GLANCE: Duration = Duration::from_millis(20);
/// The work that one position's estimates may take, and all of a game's together.
const WORK: (usize, usize) = (10_000_000, 1_000_000_000);
/// The moves in a line that is only an estimate.
const ESTIMATED_LINE: usize = 7;

/// The state of a walk back through a game.
struct Walk<'a> {
    probe: TimedSolver<'a>,
    cancel: &'a Cancel,
    position: Game,
    /// What is proven of `position`, for the side to move.
    assessment: Option<Assessment>,
    /// The solver's time for the next position.
    allowance: Duration,
    /// The work for each position's estimates.
    work: usize,
    /// When the estimates stop searching; `None` for never.
    overtime: Option<Instant>,
}

impl Coach {
    /// Reviews `game`, and shows `tell` each part as it is found. `None` if `cancel` was raised.
    pub fn review(
        &mut self,
        game: &Game,
        resigned: Option<Disc>,
        cancel: &Cancel,
        mut tell: impl FnMut(&CoachReply),
    ) -> Option<Review> {
        let mut review = Review::new(game.clone(), resigned);
        let mut record = |review: &mut Review, finding| {
            (!cancel.is_cancelled()).then(|| {
                tell(&finding);
                review.learn(finding);
            })
        };
        let mut walk = self.walk(game, cancel);
        for _ in game.moves() {
            record(&mut review, CoachReply::Note(Box::new(walk.step_back()?)))?;
        }
        let mut probe = self.probe(self.patience(game.shape()), cancel);
        let lesson = (review.turning_point()).map(|note| lesson(&mut probe, game, note, cancel));
        record(&mut review, CoachReply::Reviewed(lesson))?;
        Some(review)
    }

    /// Starts at the end of `game`. The standard board has no time limit, so all of it is proven.
    fn walk<'a>(&'a mut self, game: &Game, cancel: &'a Cancel) -> Walk<'a> {
        let allowance = match game.shape() {
            Shape::STANDARD => Duration::MAX,
            shape => self.patience(shape),
        };
        let time = allowance.saturating_mul(POSITIONS);
        let overtime = Instant::now().checked_add(time.saturating_mul(OVERTIME));
        let mut probe = self.probe(time, cancel);
        let assessment = match game.outcome() {
            None => probe.part(allowance).assessment(game),
            Some(Outcome::Tie) => Some(Assessment::Exact(Score::DRAW)),
            Some(Outcome::Win(_)) => {
                let before = game.opening(game.moves().len() - 1);
                probe.assessment(&before).map(|assessment| -assessment)
            }
        };
        Walk {
            probe,
            cancel,
            position: game.clone(),
            assessment,
            allowance,
            overtime,
            work: WORK.0.min(WORK.1 / game.moves().len().max(1)),
        }
    }
}

impl Walk<'_> {
    /// Takes back a move and judges it; `None` if cancelled.
    fn step_back(&mut self) -> Option<Note> {
        let column = self.position.undo()?;
        let played = self.assessment.map(|assessment| -assessment);
        let score = played.and_then(Assessment::score);
        if score.is_none() {
            self.allowance = self.allowance.min(GLANCE);
        }
        let (game, mut probe) = (&self.position, self.probe.part(self.allowance));
        self.assessment = match score {
            Some(score) => probe.assessment_given(game, score),
            None => probe.assessment(game),
        };
        let top = self.assessment.and_then(Assessment::score);
        match (score, top.and_then(|top| probe.best(game, top))) {
            (Some(score), Some(best)) => Some(Note::proven(game, column, score, best)),
            (_, best) => self.estimate(column, played, best),
        }
    }

    /// Judges `column` by estimates, but for what is proven of it, or of the `best` columns.
    fn estimate(
        &self,
        column: Column,
        played: Option<Assessment>,
        best: Option<Best>,
    ) -> Option<Note> {
        let mut all = match self.overtime {
            Some(end) if end <= Instant::now() => at_a_glance(&self.position),
            _ => estimates(&self.position, self.work, self.cancel)?,
        };
        for (rated, assessment) in &mut all {
            let top = best.as_ref().filter(|best| best.columns.contains(rated));
            let proven = top.map(|best| Assessment::Exact(best.score));
            *assessment = (proven.or(played.filter(|_| *rated == column))).unwrap_or(*assessment);
        }
        all.sort_by_key(|(_, assessment)| Reverse(assessment.rank()));
        Note::estimated(&self.position, column, &all)
    }
}

/// The line that follows the move of `note`: proven if it can be, and otherwise estimated.
fn lesson(probe: &mut TimedSolver, game: &Game, note: &Note, cancel: &Cancel) -> TurningPoint {
    let after = game.opening(note.ply);
    let proven = (note.played.assessment.score()).and_then(|score| probe.line(&after, -score));
    TurningPoint {
        ply: note.ply,
        proven: proven.is_some(),
        line: proven.unwrap_or_else(|| likely_line(after, cancel)),
    }
}

/// A few moves on from `game`, each the best by estimate.
fn likely_line(mut game: Game, cancel: &Cancel) -> Vec<Column> {
    let next = || {
        let &(column, _) = estimates(&game, WORK.0, cancel)?.first()?;
        game.play(column).ok().map(|_| column)
    };
    std::iter::from_fn(next).take(ESTIMATED_LINE).collect()
}
