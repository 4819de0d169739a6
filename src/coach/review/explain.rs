//! Gives a note its reason, from the questions, and its line of best play, from the solver.

use crate::coach::timed_solver::TimedSolver;
use crate::coach::{ErrorKind, Line, Note, Question, Reason, Survey, Verdict};
use crate::engine::Score;
use crate::rules::{Game, Move};

/// A win within this many moves is praised for its speed too, and its line is short enough to speak of.
const QUICK: usize = 4;

/// Explains the move of `note`, made in `game`, as far as that can be done in time.
pub fn explain(solver: &mut TimedSolver, game: &Game, note: &mut Note) {
    if solver.time_left().is_zero() {
        return;
    }
    let shows_missed =
        note.oversight() == Some(ErrorKind::MissedWin) || note.verdict == Verdict::Mistake;
    let shown = note.better.as_ref().filter(|_| shows_missed);
    note.line = Line::find(solver, game, shown.unwrap_or(&note.played));
    note.reason = match note.is_error() {
        true => blame(game, note),
        false => praise(solver, game, note),
    };
}

/// The question that the error of `note` got wrong, or else that it is too deep for any.
fn blame(game: &Game, note: &Note) -> Option<Reason> {
    let (mut survey, played) = (Survey::new(game), note.played.subject);
    let overlooked = note.oversight().and_then(|kind| {
        let passed = overlooked(&mut survey, kind, played)?;
        let best =
            |moves: &[Move]| Vec::from_iter(passed.iter().copied().filter(|it| moves.contains(it)));
        let choices = [best(&note.best_moves), best(&note.keeping), passed.clone()];
        survey.blame(played, &choices.into_iter().find(|it| !it.is_empty())?)
    });
    let found = overlooked.or_else(|| survey.blame(played, &note.keeping));
    let reason = found.or_else(|| Some(Reason::new(None, note.better.as_ref()?.too_deep(game))))?;
    // What a tactical question says is proven on the board.
    let is_estimate = note.scores.is_none() && !reason.question.is_some_and(Question::is_tactical);
    let remark = reason.remark.hedged(is_estimate);
    Some(Reason { remark, ..reason })
}

/// The moves that pass the first question about this `kind` of oversight that `played` fails.
fn overlooked(survey: &mut Survey, kind: ErrorKind, played: Move) -> Option<Vec<Move>> {
    let questions: &[Question] = match kind {
        ErrorKind::MissedWin => &[Question::Win, Question::Force],
        _ => &[Question::Block, Question::Beneath, Question::Defend],
    };
    let all = Vec::from_iter(survey.game.legal_moves());
    let passing = |&question: &Question| survey.points_to(question, &all);
    let mut passed = questions.iter().filter_map(passing);
    passed.find(|moves| !moves.contains(&played))
}

/// Why the move of `note` keeps a win or a draw, if a question or a threat that is on the board shows it.
fn praise(solver: &mut TimedSolver, game: &Game, note: &Note) -> Option<Reason> {
    let (score, played) = (note.scores?.0, note.played.subject);
    let is_quick = score > Score::DRAW && score >= Score::win_within(game, QUICK);
    let least = score.least_with_result();
    let result = if is_quick { score } else { least };
    // The end of a game speaks for itself.
    (result >= Score::DRAW && game.after(played).ok()?.outcome().is_none()).then_some(())?;
    // On a large board the other moves may never be proven, and then only this one is known to be good.
    let good = solver.best(game, result).map(|it| it.moves);
    let asked = Survey::new(game).praise(played, &good.unwrap_or(vec![played]));
    let standing = note.line.as_ref().filter(|it| {
        it.motif
            .is_some_and(|motif| it.shown_at <= 1 || is_quick && !motif.is_zugzwang())
    });
    match (asked, standing) {
        (Some(it), _) if it.question < Some(Question::CellAbove) => Some(it),
        (_, Some(line)) => Some(Reason::new(None, line.remark.clone())),
        (asked, None) => asked,
    }
}
