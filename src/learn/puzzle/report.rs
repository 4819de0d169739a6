//! How an attempt at a puzzle stands, in words.

use super::{Kind, Puzzle};
use crate::coach::Note;
use crate::engine::{Forecast, Score};
use crate::learn::{Attempt, Goal, Phase};
use crate::rules::{Column, Shape};

/// The task, as in `Red to win in 3`.
pub fn goal(puzzle: &Puzzle) -> String {
    let side = puzzle.start().turn();
    match (puzzle.length(), puzzle.kind()) {
        (Some(discs), _) => format!("{side} to win in {discs}"),
        (_, Kind::Defence { .. }) => format!("{side} to defend"),
        _ => format!("{side} to do better"),
    }
}

/// The state of `attempt` at `puzzle`.
pub fn status(puzzle: &Puzzle, attempt: &Attempt) -> String {
    match attempt.phase() {
        Phase::Asking => task(puzzle, attempt),
        Phase::Replying => "Correct.".to_owned(),
        Phase::Judging => "That is not the answer. Working out why...".to_owned(),
        Phase::Wrong(note) => refutation(attempt, note),
        Phase::Solved if attempt.first_try() == Some(true) => "Solved without a slip!".to_owned(),
        Phase::Solved => "Solved.".to_owned(),
        Phase::Showing | Phase::Shown => solution(puzzle),
    }
}

/// What the player is to find now, after any defence.
fn task(puzzle: &Puzzle, attempt: &Attempt) -> String {
    let (game, left) = (attempt.game(), attempt.discs_left().unwrap_or(0));
    match (puzzle.kind(), game.moves().last()) {
        (Kind::Defence { .. }, _) => "Find the one move that does not lose.".to_owned(),
        (Kind::Mistake { played }, _) => {
            let result = if attempt.exercise().goal == Goal::KeepWin {
                "leads to a win"
            } else {
                "does not lose"
            };
            let connect = game.shape().connect();
            let rule =
                (connect != Shape::STANDARD.connect()).then(|| format!("Connect {connect}. "));
            format!(
                "{}You played column {played}. Find a move that {result}.",
                rule.unwrap_or_default()
            )
        }
        (Kind::Win, Some(reply)) if attempt.moves_made() > 0 => {
            format!(
                "Correct. {} answers in column {reply}. Now win in {left}.",
                game.turn().other()
            )
        }
        (Kind::Win, _) => format!("Find the one move that wins in {left}."),
    }
}

/// Why the move of `note` is wrong, and no more than was proven.
fn refutation(attempt: &Attempt, note: &Note) -> String {
    let (own, left) = (note.played.assessment, attempt.discs_left());
    let lets = |end: String| {
        note.reply.map(|reply| {
            let opponent = note.player().other();
            format!("lets {} play column {reply} and {end}", opponent)
        })
    };
    let proven = match own.forecast(&attempt.game().opening(note.ply - 1)) {
        Some(Forecast::Win(discs)) => {
            left.map(|left| format!("wins, but more slowly: in {discs}, not {left}"))
        }
        Some(Forecast::Loss(1)) => lets("win at once".to_owned()),
        Some(Forecast::Loss(discs)) => lets(format!("win in {discs}")),
        Some(Forecast::Draw) => lets("hold a draw".to_owned()),
        None => None,
    };
    let unproven = || {
        left.map_or("does not keep the result".to_owned(), |left| {
            format!("does not win in {left}")
        })
    };
    let is_free = left.is_some() && own.reaches(Score::WIN) != Some(false);
    let advice = if is_free {
        " Try again at no cost."
    } else {
        ""
    };
    let verdict = proven.unwrap_or_else(unproven);
    format!("Column {} {}.{advice}", note.played.subject, verdict)
}

/// The whole solution, with the defender's moves in brackets.
fn solution(puzzle: &Puzzle) -> String {
    if puzzle.kind() != Kind::Win {
        let columns = Vec::from_iter(puzzle.accepted().iter().map(Column::to_string)).join(" or ");
        return format!("Solution: column {}.", columns);
    }
    let numbered = puzzle.solution().iter().enumerate();
    let moves = numbered.map(|(index, column)| match index % 2 {
        0 => format!(" {column}"),
        _ => format!(" ({column})"),
    });
    format!("Solution, replies in brackets:{}", String::from_iter(moves))
}
