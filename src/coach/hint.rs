//! A hint in two steps: the idea and its cells, and then a best move.

use super::popout::advice;
use super::reason::Reason;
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
    let comment = match proven(&mut solver.limited_to(proof_time), game) {
        Some(comment) => comment,
        None => estimated(&mut solver, game)?,
    };
    let (idea, cells) = match game.shape().is_pop_out() {
        true => advice::idea(&mut solver, game, &comment),
        false => idea(&mut solver, game, &comment),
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
    let reason = best
        .reason
        .or((score < Score::DRAW).then_some(Reason::HoldsOut));
    Some(Comment::new(
        game,
        best.subject,
        best.assessment,
        reason.or_else(|| Reason::trap(game, best.subject)),
    ))
}

/// The move that comes out best from estimates, and whatever can be proven of single moves.
fn estimated(solver: &mut TimedSolver, game: &Game) -> Option<Comment> {
    let mut evaluation = Evaluation::default();
    evaluation.add_proofs(solver.moves(game));
    evaluation.estimate(game, solver.cancel())?;
    let (played, assessment) = evaluation.best()?;
    let reason = Reason::tactic(game, played).or_else(|| Reason::trap(game, played));
    Some(Comment::new(game, played, assessment, reason))
}

/// What the side to move should look for, given the `best` move, and the cells that show it.
fn idea(solver: &mut TimedSolver, game: &Game, best: &Comment) -> (String, Vec<Cell>) {
    let (score, opponent) = (best.assessment.score(), game.turn().other());
    let explanation = (score.zip(best.subject.column()))
        .and_then(|(score, column)| Explanation::of_move(solver, game, column, score));
    let threat = format!("{opponent} threatens to complete a line.");
    match (explanation, best.reason) {
        (Some(it), Some(Reason::Blocks(_))) if it.pattern.motif != Motif::WinInOne => (
            format!("{threat} After that: {}", it.idea()),
            [best.cells.clone(), it.pattern.cells].concat(),
        ),
        (Some(it), _) if it.pattern.motif == Motif::WinInOne => {
            (it.idea(), winning_cells(game, &it))
        }
        (Some(it), _) => (it.idea(), it.pattern.cells),
        (None, Some(Reason::Blocks(_))) => (threat, best.cells.clone()),
        (None, _) if score == Some(Score::DRAW) => danger(solver, game),
        (None, Some(Reason::Avoids(_))) => (
            format!("Do not play beneath {opponent}'s threat."),
            best.cells.clone(),
        ),
        (None, _) if best.assessment.is_estimate() => (
            "Nothing is proven here. Look for a cell that lies in many possible lines.".to_owned(),
            Vec::new(),
        ),
        (None, _) => (
            format!("The best move {}.", best.assessment.words(game)),
            Vec::new(),
        ),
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
        let loses = |&column: &_| solver.column_reaches(game, column, Score::DRAW) == Some(false);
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
