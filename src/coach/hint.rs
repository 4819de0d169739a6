//! A hint: a best column, and the plainest true reason for it.

use super::reason::Reason;
use super::timed_solver::TimedSolver;
use super::{Coach, Comment, Evaluation};
use crate::engine::{Cancel, Score};
use crate::rules::Game;

impl Coach {
    /// The move to play; `None` if the game is over or `cancel` was raised.
    pub fn hint(&mut self, game: &Game, cancel: &Cancel) -> Option<Comment> {
        let patience = self.patience(game.shape());
        let mut probe = self.probe(patience, cancel);
        let best = proven(&mut probe.part(patience * 3 / 4), game);
        let lost = best
            .as_ref()
            .is_some_and(|best| best.assessment.lead().is_lt());
        let mut remark = best.or_else(|| likeliest(&mut probe, game, cancel))?;
        if remark.reason.is_none() {
            let reason = ending(&mut probe, game, &remark);
            let reason = reason.or_else(|| Reason::trap(game, remark.column));
            let reason = reason.or(lost.then_some(Reason::HoldsOut));
            remark = Comment::new(game, remark.column, remark.assessment, reason);
        }
        (!cancel.is_cancelled()).then_some(remark)
    }
}

/// A column that is proven to be best.
fn proven(probe: &mut TimedSolver, game: &Game) -> Option<Comment> {
    let score = probe.assessment(game)?.score()?;
    Comment::on_best(game, &probe.best(game, score)?)
}

/// The column that comes out best from estimates, and whatever can be proven of single columns.
fn likeliest(probe: &mut TimedSolver, game: &Game, cancel: &Cancel) -> Option<Comment> {
    let mut evaluation = Evaluation::default();
    evaluation.learn(probe.columns(game));
    evaluation.estimate(game, cancel)?;
    let (column, assessment) = evaluation.best()?;
    Some(Comment::tactical(game, column, assessment))
}

/// The waiting threat that a proven win comes down to, if it comes down to one.
fn ending(probe: &mut TimedSolver, game: &Game, remark: &Comment) -> Option<Reason> {
    let score = remark
        .assessment
        .score()
        .filter(|&score| score > Score::DRAW)?;
    let next = game.after(remark.column).ok()?;
    let mut line = vec![remark.column];
    line.extend(probe.line(&next, -score)?);
    Reason::ending(game, &line)
}
