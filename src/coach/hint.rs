//! A hint in two steps: the idea and its cells, and then a best move.

use super::advice;
use super::comment::{GENERAL_ADVICE, UNPROVEN};
use super::effect::Effect;
use super::tactics::natural_order;
use super::timed_solver::TimedSolver;
use super::{Comment, Evaluation, Explanation, Motif};
use crate::engine::Score;
use crate::rules::{Cell, Game};

/// Advice for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The first step: what to look for. It does not name the move.
    pub idea: String,
    /// The cells that the idea speaks of.
    pub cells: Vec<Cell>,
    /// The second step: the move.
    pub comment: Comment,
}

/// The hint; `None` if the game is over or the search was cancelled.
pub fn find(mut solver: TimedSolver, game: &Game) -> Option<Hint> {
    let proof_time = solver.time_left() / 4 * 3;
    let proven = proven(&mut solver.limited_to(proof_time), game);
    let is_best = proven.is_some();
    let comment = proven.or_else(|| estimated(&mut solver, game))?;
    let (idea, cells) = match game.shape().has_pops() {
        true => advice::idea(&mut solver, game, &comment),
        false => idea(&mut solver, game, &comment, is_best),
    };
    (!solver.cancel().is_cancelled()).then_some(Hint {
        idea,
        cells,
        comment,
    })
}

/// A move that is proven to be best.
fn proven(solver: &mut TimedSolver, game: &Game) -> Option<Comment> {
    let score = solver.assessment(game)?.score()?;
    let best = Comment::on_best(game, &solver.best(game, score)?)?;
    let effect = best
        .effect
        .or((score < Score::DRAW).then_some(Effect::HoldsOut));
    Some(Comment::new(
        game,
        best.subject,
        best.assessment,
        effect.or_else(|| Effect::trap(game, best.subject)),
    ))
}

/// The move that comes out best from estimates, and whatever can be proven of single moves.
fn estimated(solver: &mut TimedSolver, game: &Game) -> Option<Comment> {
    let mut evaluation = Evaluation::default();
    evaluation.add_proofs(solver.moves(game));
    evaluation.estimate(game, solver.cancel())?;
    let (played, assessment) = evaluation.best()?;
    let effect = Effect::of(game, played).or_else(|| Effect::trap(game, played));
    Some(Comment::new(game, played, assessment, effect))
}

/// What the side to move should look for, given the `best` move, and the cells that show it.
///
/// Unless it `is_best` by a proof, a move that is only estimated may do better.
fn idea(
    solver: &mut TimedSolver,
    game: &Game,
    best: &Comment,
    is_best: bool,
) -> (String, Vec<Cell>) {
    let (score, opponent) = (best.assessment.score(), game.turn().other());
    let explanation = (score.zip(best.subject.column()))
        .and_then(|(score, column)| Explanation::of_move(solver, game, column, score));
    let threat = format!("{opponent} threatens to complete a line.");
    match (explanation, best.effect) {
        (Some(it), Some(Effect::Blocks(_))) if it.pattern.motif != Motif::WinInOne => (
            format!("{threat} After that: {}", it.idea()),
            [best.cells.clone(), it.pattern.cells].concat(),
        ),
        (Some(it), _) if it.pattern.motif == Motif::WinInOne => {
            (it.idea(), winning_cells(game, &it))
        }
        (Some(it), _) => (it.idea(), it.pattern.cells),
        (None, Some(Effect::Blocks(_))) => (threat, best.cells.clone()),
        (None, _) if is_best && score == Some(Score::DRAW) => danger(solver, game),
        (None, Some(Effect::Avoids(_))) => (
            format!("Do not play beneath {opponent}'s threat."),
            best.cells.clone(),
        ),
        (None, _) => (result(game, best, is_best), Vec::new()),
    }
}

/// What is proven of the `best` move, where nothing on the board shows it.
fn result(game: &Game, best: &Comment, is_best: bool) -> String {
    match best.assessment.guarantee(game) {
        Some(guarantee) if !is_best => guarantee,
        _ if best.assessment.is_estimate() => format!("{UNPROVEN} {GENERAL_ADVICE}"),
        _ => format!("The best move {}.", best.assessment.words(game)),
    }
}

/// Where the winner of a line of one or two moves can win.
fn winning_cells(game: &Game, explanation: &Explanation) -> Vec<Cell> {
    let mut cells: Vec<Cell> = game.winning_cells(explanation.pattern.side).collect();
    cells.extend(&explanation.pattern.cells);
    cells.sort();
    cells.dedup();
    cells
}

/// What the most natural losing move would allow, in a drawn position.
fn danger(solver: &mut TimedSolver, game: &Game) -> (String, Vec<Cell>) {
    let mut explain = || {
        let loses = |&column: &_| solver.move_reaches(game, column, Score::DRAW) == Some(false);
        let column = natural_order(game).into_iter().find(loses)?;
        let score = -solver.assessment(&game.after(column).ok()?)?.score()?;
        Some((column, Explanation::of_move(solver, game, column, score)?))
    };
    match explain() {
        Some((column, it)) => (
            format!(
                "Best play draws, but column {column} would lose. {}",
                it.text()
            ),
            it.pattern.cells,
        ),
        None => ("Best play draws.".to_owned(), Vec::new()),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::coach::Assessment;
    use crate::engine::{Cancel, Solver};
    use crate::rules::Move;
    use crate::testing::{column, shape};

    #[test]
    fn one_drawing_move_does_not_show_that_best_play_draws() {
        let (game, mut solver, cancel) = (Game::new(shape(4, 4, 4)), Solver::new(), Cancel::new());
        let mut solver = TimedSolver::new(&mut solver, Duration::MAX, &cancel);
        let draws = Comment::new(
            &game,
            Move::Drop(column(2)),
            Assessment::Exact(Score::DRAW),
            None,
        );
        let mut said = |is_best| idea(&mut solver, &game, &draws, is_best).0;
        assert!(said(true).starts_with("Best play draws"));
        assert_eq!(said(false), "Red can make sure of a draw.");
    }
}
