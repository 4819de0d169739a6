//! Makes a review, from the last move to the first, so that each search helps the next.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::explain::explain;
use crate::coach::assessment::{estimates, shallow_estimates};
use crate::coach::judge::Judge;
use crate::coach::timed_solver::{Best, TimedSolver};
use crate::coach::{Assessment, CoachReply, Note, Review};
use crate::engine::{Forecast, Score};
use crate::rules::{Game, Move, Shape};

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
/// A winning move is explained, as the errors are, once no more than this many cells are empty.
const ENDING_CELLS: usize = 24;
/// In Pop Out, once it wins within this many moves.
const ENDING_MOVES: usize = 6;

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

/// Fills in `review` with a `time_limit` for each position, and calls `on_reply` with each part.
pub fn run(
    mut solver: TimedSolver,
    time_limit: Duration,
    mut review: Review,
    mut on_reply: impl FnMut(&CoachReply),
) -> Option<Review> {
    let (game, cancel) = (&review.game.clone(), solver.cancel);
    let mut record = |review: &mut Review, reply| {
        (!cancel.is_cancelled()).then(|| {
            on_reply(&reply);
            review.receive(reply);
        })
    };
    let mut reviewer = Reviewer::new(&mut solver, time_limit, game);
    for _ in review.given..game.ply() {
        let note = reviewer.step_back()?;
        record(&mut review, CoachReply::Note(Box::new(note)))?;
    }
    let mut solver = solver.limited_to(total_time(game.shape(), time_limit));
    for mut note in review.by_urgency() {
        let mut timed = solver.limited_to(position_time(game.shape(), time_limit));
        let before = game.opening(note.ply - 1);
        if note.is_error() || is_winning_ending(&before, &note) {
            explain(&mut timed, &before, &mut note);
        }
        if note.is_error() {
            note.line.iter_mut().for_each(|line| line.find_plan(cancel));
        }
        record(&mut review, CoachReply::Note(Box::new(note)))?;
    }
    record(&mut review, CoachReply::Reviewed)?;
    Some(review)
}

/// Judges and explains the last move of `game`, with a `time_limit` for each of the two.
pub fn judge(mut solver: TimedSolver, time_limit: Duration, game: &Game) -> Option<Note> {
    let cancel = solver.cancel;
    let mut note = Reviewer::new(&mut solver, time_limit, game).step_back()?;
    let score = note.played.assessment.score();
    let answered = score.filter(|_| game.outcome().is_none());
    note.reply = answered.and_then(|score| solver.limited_to(time_limit).first_best(game, -score));
    let mut timed = solver.limited_to(time_limit);
    explain(&mut timed, &game.opening(note.ply - 1), &mut note);
    note.line.iter_mut().for_each(|line| line.find_plan(cancel));
    (!cancel.is_cancelled()).then_some(note)
}

/// Whether the move of `note`, made in `game`, is proven to win, and near enough to the end to explain.
fn is_winning_ending(game: &Game, note: &Note) -> bool {
    if game.shape().has_pops() {
        let forecast = note.played.assessment.forecast(game);
        return matches!(forecast, Some(Forecast::Win(..=ENDING_MOVES)));
    }
    let wins = note.scores.is_some_and(|(score, _)| score > Score::DRAW);
    wins && game.shape().cells() - game.ply() <= ENDING_CELLS
}

/// The solver's time for one position. The standard board has no limit, so all of it is proven.
const fn position_time(shape: Shape, time_limit: Duration) -> Duration {
    match shape {
        Shape::STANDARD => Duration::MAX,
        _ => time_limit,
    }
}

/// The solver's time for all of a game's verdicts, and again for all of its explanations.
const fn total_time(shape: Shape, time_limit: Duration) -> Duration {
    position_time(shape, time_limit).saturating_mul(TOTAL_TIME_FACTOR)
}

impl<'a> Reviewer<'a> {
    /// Starts at the end of `game`.
    fn new(solver: &'a mut TimedSolver, time_limit: Duration, game: &Game) -> Self {
        let total = total_time(game.shape(), time_limit);
        let time_limit = position_time(game.shape(), time_limit);
        let estimate_deadline = Instant::now().checked_add(total.saturating_mul(DEADLINE_FACTOR));
        let mut solver = solver.limited_to(total);
        Self {
            assessment: solver.limited_to(time_limit).assessment(game),
            solver,
            position: game.clone(),
            time_limit,
            estimate_deadline,
            work: POSITION_WORK.min(GAME_WORK / game.ply().max(1)),
        }
    }

    /// Takes back a move and judges it; `None` if cancelled.
    fn step_back(&mut self) -> Option<Note> {
        let subject = self.position.undo()?;
        let played = self.assessment.map(|assessment| -assessment);
        let score = played.and_then(Assessment::score);
        let time = self.next_time(score.is_some());
        let (game, mut solver) = (&self.position, self.solver.limited_to(time));
        self.assessment = match score {
            Some(score) => solver.assessment_given(game, score),
            None => solver.assessment(game),
        };
        let top = self.assessment.and_then(Assessment::score);
        let best = top.and_then(|top| solver.best(game, top));
        let is_best = best.as_ref().is_some_and(|it| it.moves.contains(&subject));
        let score = score.or(top.filter(|_| is_best));
        let solver = &mut self.solver.limited_to(time);
        let mut judge = Judge::new(solver, game, subject);
        (judge.score, judge.best_score) = (score, top);
        if let (Some(score), Some(best)) = (score, &best) {
            return Some(Note::proven(game, subject, score, best, judge.judgement()));
        }
        let oversight = judge.oversight();
        let mut note = self.estimate(subject, played, best.as_ref())?;
        (note.best_score, note.judgement.error) = (top, oversight);
        Some(note)
    }

    /// The solver's time for the position, given whether the one after it `is_solved`.
    fn next_time(&mut self, is_solved: bool) -> Duration {
        // In Pop Out an earlier position is often the easier one, so each keeps a share of the time.
        if self.position.shape().has_pops() {
            let share = self.solver.time_left() / (self.position.ply() as u32 / 3 + 1);
            return self.time_limit.min(share);
        }
        if !is_solved {
            self.time_limit = self.time_limit.min(SHORT_TIME_LIMIT);
        }
        self.time_limit
    }

    /// Judges `subject` by estimates, except for what is proven of it or of the `best` moves.
    fn estimate(
        &self,
        subject: Move,
        played: Option<Assessment>,
        best: Option<&Best>,
    ) -> Option<Note> {
        let mut all = match self.estimate_deadline {
            Some(end) if end <= Instant::now() => shallow_estimates(&self.position),
            _ => estimates(&self.position, self.work, self.solver.cancel)?,
        };
        for (rated, assessment) in &mut all {
            let own = played.filter(|_| *rated == subject);
            let proven = own.or_else(|| best?.assessment(*rated));
            *assessment = proven.unwrap_or(assessment.capped(self.assessment));
        }
        let is_best = |rated| best.is_some_and(|best| best.moves.contains(&rated));
        all.sort_by_key(|&(rated, assessment)| Reverse((is_best(rated), assessment.rank())));
        Note::estimated(&self.position, subject, &all)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::Verdict;
    use crate::engine::{Cancel, Solver};
    use crate::testing::shape;

    #[test]
    fn no_estimate_is_called_better_than_what_is_proven_of_the_position() {
        let (game, mut solver, cancel) = (Game::new(shape(6, 4, 4)), Solver::new(), Cancel::new());
        let mut solver = TimedSolver::new(&mut solver, Duration::MAX, &cancel);
        let score = solver.assessment(&game).unwrap().score().unwrap();
        assert!(score < Score::DRAW);
        let best = solver.best(&game, score).unwrap();
        let mut reviewer = Reviewer::new(&mut solver, Duration::MAX, &game);
        reviewer.estimate_deadline = Some(Instant::now());
        let played = Some(Assessment::Exact(score));
        for known in [None, Some(&best)] {
            let note = reviewer.estimate(best.moves[0], played, known).unwrap();
            assert_eq!((note.verdict, note.better), (Verdict::Good, None));
        }
    }
}
