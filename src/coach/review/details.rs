//! What is added to a verdict afterwards: its explanation, and whether it counts for accuracy.

use super::{Note, Oversight, Verdict};
use crate::coach::pop_out::advice;
use crate::coach::tactics::natural_moves;
use crate::coach::timed_solver::TimedSolver;
use crate::coach::{Comment, Explanation};
use crate::engine::Score;
use crate::rules::{Column, Game, Move};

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

/// Whether some move is proven to give away the win or the draw that the mover of `note` had.
pub fn had_choice(solver: &mut TimedSolver, game: &Game, note: &Note) -> bool {
    let Some((_, best)) = note.scores.filter(|(_, best)| *best >= Score::DRAW) else {
        return false;
    };
    let mut others = natural_moves(game);
    others.retain(|other| !note.best_moves.contains(other) && *other != note.played.subject);
    solver.any_falls_short(game, &others, best.least_with_result())
}
