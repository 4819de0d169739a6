//! What is added to a verdict afterwards: its explanation, and whether it counts for accuracy.

use super::{Note, Oversight, Verdict};
use crate::coach::tactics::natural_order;
use crate::coach::timed_solver::TimedSolver;
use crate::coach::{Comment, Explanation};
use crate::engine::Score;
use crate::rules::{Column, Game};

/// Explains the move of `note`, made in `game`, as far as that is proven.
pub fn explain(solver: &mut TimedSolver, game: &Game, note: &mut Note) {
    let is_proven_error = note.oversight.is_some() || note.scores.is_some() && note.is_error();
    let shows_missed =
        note.oversight == Some(Oversight::MissedWin) || note.verdict == Verdict::Mistake;
    let first = note
        .better
        .as_ref()
        .filter(|_| shows_missed)
        .unwrap_or(&note.played);
    let score = first.assessment.score();
    note.explanation =
        score.and_then(|score| Explanation::of_move(solver, game, first.column, score));
    let better = better_columns(note);
    if let Some(explanation) = note.explanation.as_mut().filter(|_| is_proven_error) {
        explanation.blame(
            solver,
            note.played.column,
            note.played.assessment.score(),
            &better,
        );
        explanation.better_result = note.better.as_ref().map(|better| better.assessment);
        let named = explanation.better();
        if let Some((better, column)) = note
            .better
            .as_mut()
            .zip(named)
            .filter(|(old, new)| old.column != *new)
        {
            *better = Comment::tactical(game, column, better.assessment);
        }
    }
}

/// The columns that are proven to be better, with the one that the note names first.
fn better_columns(note: &Note) -> Vec<Column> {
    let others = note
        .best_columns
        .iter()
        .copied()
        .filter(|_| note.scores.is_some());
    note.better
        .iter()
        .map(|better| better.column)
        .chain(others)
        .collect()
}

/// Whether some column is proven to give away the win or the draw that the mover of `note` had.
pub fn had_choice(solver: &mut TimedSolver, game: &Game, note: &Note) -> bool {
    let Some((_, best)) = note.scores.filter(|(_, best)| *best >= Score::DRAW) else {
        return false;
    };
    let mut others = natural_order(game);
    others.retain(|column| !note.best_columns.contains(column) && *column != note.played.column);
    solver.any_falls_short(game, &others, best.least_with_result())
}
