//! How an attempt at a puzzle stands, in words.

use crate::coach::Note;
use crate::engine::{Forecast, Score};
use crate::learn::exercise::any_of;
use crate::learn::{Attempt, Goal, Kind, Phase, Puzzle};
use crate::rules::Shape;

/// The task, as in `Red to win in 3`.
pub fn goal(puzzle: &Puzzle) -> String {
    let side = puzzle.start().turn();
    match (puzzle.length(), puzzle.kind) {
        (Some(discs), _) => format!("{side} to win in {discs}"),
        (_, Kind::Defence { .. }) => format!("{side} to defend"),
        _ => format!("{side} to move"),
    }
}

/// The state of `attempt` at `puzzle`.
pub fn status(puzzle: &Puzzle, attempt: &Attempt) -> String {
    match &attempt.phase {
        Phase::Asking => task(puzzle, attempt),
        Phase::Replying => "Correct.".to_owned(),
        Phase::Judging => "That is not the answer. Working out why...".to_owned(),
        Phase::Wrong(note) => refutation(attempt, note),
        Phase::Solved if attempt.first_try == Some(true) => "Solved without a slip!".to_owned(),
        Phase::Solved => "Solved.".to_owned(),
        Phase::Showing | Phase::Shown => solution(puzzle),
    }
}

/// What the player is to find now, after any defence.
fn task(puzzle: &Puzzle, attempt: &Attempt) -> String {
    let (game, left) = (&attempt.game, attempt.discs_left().unwrap_or(0));
    let other = game.turn().other();
    match (puzzle.kind, game.moves().last()) {
        (Kind::Defence { .. }, _) => "Find the one move that does not lose.".to_owned(),
        (Kind::Mistake { played }, _) => {
            let result = match attempt.exercise.goal {
                Goal::KeepWin => "leads to a win",
                _ => "does not lose",
            };
            let task = format!("You played column {played}. Find a move that {result}.");
            match game.shape().connect() {
                connect if connect == Shape::STANDARD.connect() => task,
                connect => format!("Connect {connect}. {task}"),
            }
        }
        (Kind::Win, Some(reply)) if attempt.moves_made() > 0 => {
            format!("Correct. {other} answers in column {reply}. Now win in {left}.")
        }
        (Kind::Win, _) => format!("Find the one move that wins in {left}."),
    }
}

/// Why the move of `note` is wrong, and no more than was proven.
fn refutation(attempt: &Attempt, note: &Note) -> String {
    let (own, left) = (note.played.assessment, attempt.discs_left());
    let forecast = own.forecast(&attempt.game.opening(note.ply - 1));
    let lets = |reply| format!("lets {} play column {reply} and", note.player().other());
    let verdict = match (forecast, note.reply.map(lets), left) {
        (Some(Forecast::Win(discs)), _, Some(left)) => {
            format!("wins, but more slowly: in {discs}, not {left}")
        }
        (Some(Forecast::Loss(1)), Some(lets), _) => format!("{lets} win at once"),
        (Some(Forecast::Loss(discs)), Some(lets), _) => format!("{lets} win in {discs}"),
        (Some(Forecast::Draw), Some(lets), _) => format!("{lets} hold a tie"),
        (.., Some(left)) => format!("does not win in {left}"),
        (.., None) => "does not keep the result".to_owned(),
    };
    let verdict = format!("Column {} {verdict}.", note.played.subject);
    match left.is_some() && own.reaches(Score::WIN) != Some(false) {
        true => verdict + " Try again at no cost.",
        false => verdict,
    }
}

/// The whole solution, with the defender's moves in brackets.
fn solution(puzzle: &Puzzle) -> String {
    if puzzle.kind != Kind::Win {
        return format!("Solution: column {}.", any_of(&puzzle.exercise.accepted));
    }
    let numbered = puzzle.solution().iter().enumerate();
    let moves = numbered.map(|(index, column)| match index % 2 {
        0 => format!(" {column}"),
        _ => format!(" ({column})"),
    });
    format!("Solution, replies in brackets:{}", String::from_iter(moves))
}
