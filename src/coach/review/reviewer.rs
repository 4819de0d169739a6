//! Makes a review, from the last move to the first, so that each search helps the next.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::{Note, Review, TurningPoint};
use crate::coach::assessment::{estimates, shallow_estimates};
use crate::coach::timed_solver::{Best, TimedSolver};
use crate::coach::{Assessment, CoachReply};
use crate::engine::{Cancel, Score, Solver};
use crate::rules::{Column, Disc, Game, Outcome, Shape};

/// The solver's time for a whole review, as a multiple of its time for one position.
const TOTAL_TIME_FACTOR: u32 = 5;
/// After this multiple of the solver's total time, estimates are made without a search.
const DEADLINE_FACTOR: u32 = 2;
/// Once one position could not be solved, each earlier one gets this long, for short tactics.
const SHORT_TIME_LIMIT: Duration = Duration::from_millis(20);
/// The most work for one position's estimates.
const POSITION_WORK: usize = 10_000_000;
/// The most work for all of a game's estimates together.
const GAME_WORK: usize = 1_000_000_000;
/// The moves in a line that is only an estimate.
const ESTIMATED_LINE: usize = 7;

/// Judges the moves of a game, from the last to the first.
struct Reviewer<'a> {
    solver: TimedSolver<'a>,
    position: Game,
    /// What is proven of `position`, for the side to move.
    assessment: Option<Assessment>,
    /// The solver's time for the next position.
    time_limit: Duration,
    /// The work for each position's estimates.
    work: usize,
    /// When the estimates stop searching; `None` for never.
    estimate_deadline: Option<Instant>,
}

/// Reviews `game` with a `time_limit` for each position, and calls `on_reply` with each part.
pub fn run(
    solver: &mut Solver,
    time_limit: Duration,
    game: &Game,
    resigned: Option<Disc>,
    cancel: &Cancel,
    mut on_reply: impl FnMut(&CoachReply),
) -> Option<Review> {
    let mut review = Review::new(game.clone(), resigned);
    let mut record = |review: &mut Review, reply| {
        (!cancel.is_cancelled()).then(|| {
            on_reply(&reply);
            review.learn(reply);
        })
    };
    let mut reviewer = Reviewer::new(solver, time_limit, game, cancel);
    for _ in game.moves() {
        let note = reviewer.step_back()?;
        record(&mut review, CoachReply::Note(Box::new(note)))?;
    }
    let mut solver = TimedSolver::new(solver, time_limit, cancel);
    let point = (review.turning_note()).map(|note| turning_point(&mut solver, game, note));
    record(&mut review, CoachReply::Reviewed(point))?;
    Some(review)
}

impl<'a> Reviewer<'a> {
    /// Starts at the end of `game`. The standard board has no time limit, so all of it is proven.
    fn new(solver: &'a mut Solver, time_limit: Duration, game: &Game, cancel: &'a Cancel) -> Self {
        let time_limit = match game.shape() {
            Shape::STANDARD => Duration::MAX,
            _ => time_limit,
        };
        let total = time_limit.saturating_mul(TOTAL_TIME_FACTOR);
        let estimate_deadline = Instant::now().checked_add(total.saturating_mul(DEADLINE_FACTOR));
        let mut solver = TimedSolver::new(solver, total, cancel);
        let assessment = match game.outcome() {
            None => solver.limited_to(time_limit).assessment(game),
            Some(Outcome::Tie) => Some(Assessment::Exact(Score::DRAW)),
            Some(Outcome::Win(_)) => {
                let before = game.opening(game.moves().len() - 1);
                solver.assessment(&before).map(|assessment| -assessment)
            }
        };
        Self {
            solver,
            position: game.clone(),
            assessment,
            time_limit,
            estimate_deadline,
            work: POSITION_WORK.min(GAME_WORK / game.moves().len().max(1)),
        }
    }

    /// Takes back a move and judges it; `None` if cancelled.
    fn step_back(&mut self) -> Option<Note> {
        let column = self.position.undo()?;
        let played = self.assessment.map(|assessment| -assessment);
        let score = played.and_then(Assessment::score);
        if score.is_none() {
            self.time_limit = self.time_limit.min(SHORT_TIME_LIMIT);
        }
        let (game, mut solver) = (&self.position, self.solver.limited_to(self.time_limit));
        self.assessment = match score {
            Some(score) => solver.assessment_given(game, score),
            None => solver.assessment(game),
        };
        let top = self.assessment.and_then(Assessment::score);
        match (score, top.and_then(|top| solver.best(game, top))) {
            (Some(score), Some(best)) => Some(Note::proven(game, column, score, best)),
            (_, best) => self.estimate(column, played, best),
        }
    }

    /// Judges `column` by estimates, except for what is proven of it or of the `best` columns.
    fn estimate(
        &self,
        column: Column,
        played: Option<Assessment>,
        best: Option<Best>,
    ) -> Option<Note> {
        let mut all = match self.estimate_deadline {
            Some(end) if end <= Instant::now() => shallow_estimates(&self.position),
            _ => estimates(&self.position, self.work, self.solver.cancel())?,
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
fn turning_point(solver: &mut TimedSolver, game: &Game, note: &Note) -> TurningPoint {
    let after = game.opening(note.ply);
    let proven = (note.played.assessment.score()).and_then(|score| solver.line(&after, -score));
    TurningPoint {
        ply: note.ply,
        proven: proven.is_some(),
        line: proven.unwrap_or_else(|| estimated_line(after, solver.cancel())),
    }
}

/// A few moves on from `game`, each the best by estimate.
fn estimated_line(mut game: Game, cancel: &Cancel) -> Vec<Column> {
    let next = || {
        let &(column, _) = estimates(&game, POSITION_WORK, cancel)?.first()?;
        game.play(column).ok().map(|_| column)
    };
    std::iter::from_fn(next).take(ESTIMATED_LINE).collect()
}
