//! A hint: a best column, and the simplest true reason for it.

use super::reason::Reason;
use super::timed_solver::TimedSolver;
use super::{Comment, Evaluation};
use crate::engine::Score;
use crate::rules::Game;

/// The move to play; `None` if the game is over or the search was cancelled.
pub fn find(mut solver: TimedSolver, game: &Game) -> Option<Comment> {
    let proof_time = solver.time_left() / 4 * 3;
    let best = proven(&mut solver.limited_to(proof_time), game);
    let lost = best
        .as_ref()
        .is_some_and(|best| best.assessment.lead().is_lt());
    let mut comment = best.or_else(|| estimated(&mut solver, game))?;
    if comment.reason.is_none() {
        let reason = ending(&mut solver, game, &comment);
        let reason = reason.or_else(|| Reason::trap(game, comment.column));
        let reason = reason.or(lost.then_some(Reason::HoldsOut));
        comment = Comment::new(game, comment.column, comment.assessment, reason);
    }
    (!solver.cancel().is_cancelled()).then_some(comment)
}

/// A column that is proven to be best.
fn proven(solver: &mut TimedSolver, game: &Game) -> Option<Comment> {
    let score = solver.assessment(game)?.score()?;
    Comment::on_best(game, &solver.best(game, score)?)
}

/// The column that comes out best from estimates, and whatever can be proven of single columns.
fn estimated(solver: &mut TimedSolver, game: &Game) -> Option<Comment> {
    let mut evaluation = Evaluation::default();
    evaluation.add_proofs(solver.columns(game));
    evaluation.estimate(game, solver.cancel())?;
    let (column, assessment) = evaluation.best()?;
    Some(Comment::tactical(game, column, assessment))
}

/// The threat that decides the ending of a proven win, if there is one.
fn ending(solver: &mut TimedSolver, game: &Game, comment: &Comment) -> Option<Reason> {
    let score = comment
        .assessment
        .score()
        .filter(|&score| score > Score::DRAW)?;
    let next = game.after(comment.column).ok()?;
    let mut line = vec![comment.column];
    line.extend(solver.line(&next, -score)?);
    Reason::ending(game, &line)
}
