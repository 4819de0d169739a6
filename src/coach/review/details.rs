//! The explanation that is added to a verdict afterwards.

use super::{Note, Verdict};
use crate::coach::advice;
use crate::coach::timed_solver::TimedSolver;
use crate::coach::{Comment, ErrorKind, Explanation};
use crate::rules::{Column, Game, Move};

/// Explains the move of `note`, made in `game`, as far as that is proven.
pub fn explain(solver: &mut TimedSolver, game: &Game, note: &mut Note) {
    let is_proven_error = note.oversight().is_some() || note.scores.is_some() && note.is_error();
    let shows_missed =
        note.oversight() == Some(ErrorKind::MissedWin) || note.verdict == Verdict::Mistake;
    let first = note
        .better
        .as_ref()
        .filter(|_| shows_missed)
        .unwrap_or(&note.played);
    if game.shape().has_pops() {
        note.pop_out_line = advice::line(solver, game, first);
        return;
    }
    let shown = first.assessment.score().zip(first.subject.column());
    note.explanation =
        shown.and_then(|(score, column)| Explanation::of_move(solver, game, column, score));
    if is_proven_error {
        explain_error(solver, game, note);
    }
}

/// Adds the move's own part to the explanation of `note`, and makes both name the same better move.
fn explain_error(solver: &mut TimedSolver, game: &Game, note: &mut Note) {
    let (columns, score) = (better_columns(note), note.played.assessment.score());
    let (Some(explanation), Move::Drop(played)) = (&mut note.explanation, note.played.subject)
    else {
        return;
    };
    let result = note.better.as_ref().map(|better| better.assessment);
    explanation.add_error(solver, played, score, &columns, result);
    if let (Some(better), Some(named)) = (&mut note.better, explanation.better().map(Move::Drop))
        && better.subject != named
    {
        *better = Comment::tactical(game, named, better.assessment);
    }
}

/// The columns that are proven to be better, with the one that the note names first.
fn better_columns(note: &Note) -> Vec<Column> {
    let others = note
        .best_moves
        .iter()
        .copied()
        .filter(|_| note.scores.is_some());
    note.better
        .iter()
        .map(|better| better.subject)
        .chain(others)
        .filter_map(Move::column)
        .collect()
}
