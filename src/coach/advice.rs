//! Best play in Pop Out put into words: the line after a move, and the idea of a hint.

use super::tactics::{Win, defences};
use crate::coach::comment::{GENERAL_ADVICE, UNPROVEN};
use crate::coach::timed_solver::TimedSolver;
use crate::coach::{Comment, Line};
use crate::engine::{Forecast, Score};
use crate::rules::{Cell, Disc, Game, Move};

/// Best play after the move of `comment`. `None` unless a win that follows it is proven in time.
pub fn line(solver: &mut TimedSolver, game: &Game, comment: &Comment) -> Option<Line> {
    let (moves, win) = winning_moves(solver, game, comment)?;
    let last = moves.len() - 1;
    let mut line = Line {
        start: game.clone(),
        side: Disc::after(game.ply() + last),
        shown_at: if last < 2 { last } else { last - 1 },
        moves,
        cells: Vec::new(),
        cause_cells: Vec::new(),
        forced: Vec::new(),
        text: String::new(),
    };
    let threats = Win::all(&line.position(line.shown_at), line.side);
    let is_forced =
        |&index: &usize| defences(&line.position(index)) == Some(vec![line.moves[index]]);
    line.forced = (0..last).filter(is_forced).collect();
    line.cells = threats.iter().flat_map(|it| it.line.cells()).collect();
    line.text = text(&line, &threats, win);
    Some(line)
}

/// The move of `comment` and best play after it, and the win that is the last of those moves.
fn winning_moves(
    solver: &mut TimedSolver,
    game: &Game,
    comment: &Comment,
) -> Option<(Vec<Move>, Win)> {
    let score = comment.assessment.score().filter(|&it| it != Score::DRAW)?;
    let mut end = game.after(comment.subject).ok()?;
    let moves = [vec![comment.subject], solver.line(&end, -score)?].concat();
    moves[1..].iter().try_for_each(|&it| end.play(it)).ok()?;
    let last = end.undo()?;
    let mut wins = Win::all(&end, end.turn()).into_iter();
    Some((moves, wins.find(|it| it.played() == last)?))
}

/// How `line` is won: the `threats` that stand before the loser's last move, and the `win` itself.
fn text(line: &Line, threats: &[Win], win: Win) -> String {
    let (side, loser, win) = (line.side, line.side.other(), win.in_full());
    let reply = match line.moves[..] {
        [_, .., Move::Drop(column), _] => format!("plays column {column}"),
        [_, .., Move::Pop(column), _] => format!("pops column {column}"),
        _ => return format!("{side} can win {win}."),
    };
    let stands = match threats {
        [] => format!("every move of {loser} loses"),
        [only] => format!("{side} threatens to win {only}, and {loser} has no defence"),
        [first, second, ..] => {
            format!("{side} threatens to win {first} or {second}, and {loser} has no defence")
        }
    };
    let lead = match line.shown_at {
        1 => "After it,".to_owned(),
        moves => format!("In best play, by move {moves} of the line"),
    };
    format!("{lead} {stands}. If {loser} then {reply}, {side} wins {win}.")
}

/// What the side to move should look for, given the `best` move, and the cells that show it.
pub fn idea(solver: &mut TimedSolver, game: &Game, best: &Comment) -> (String, Vec<Cell>) {
    let (mover, opponent) = (game.turn(), game.turn().other());
    if best.assessment.forecast(game) == Some(Forecast::Win(1)) {
        let words = match best.subject {
            Move::Pop(_) => format!("{mover} can win now by a pop, as falling discs make a line."),
            _ => format!("{mover} can complete a line now."),
        };
        return (words, best.cells.clone());
    }
    let (result, cells) = result(solver, game, best);
    match Win::first(game, opponent) {
        Some(threat) => (
            format!("{} {result}", warning(game, threat)),
            threat.line.cells(),
        ),
        None if best.assessment.is_estimate() => (format!("{result} {GENERAL_ADVICE}"), cells),
        None => (result, cells),
    }
}

/// The opponent's `threat`, and whether it takes a pop to meet it.
fn warning(game: &Game, threat: Win) -> String {
    let is_pop = |played: &Move| matches!(played, Move::Pop(_));
    let needs_pop = defences(game).is_some_and(|all| !all.is_empty() && all.iter().all(is_pop));
    let defence = if needs_pop {
        " Only a pop can defend."
    } else {
        ""
    };
    let (opponent, win) = (game.turn().other(), threat.in_full());
    format!("{opponent} threatens to win {win}.{defence}")
}

/// What is proven of the `best` move without naming it, and the line in which best play ends.
fn result(solver: &mut TimedSolver, game: &Game, best: &Comment) -> (String, Vec<Cell>) {
    let result = (best.assessment.guarantee(game)).unwrap_or_else(|| UNPROVEN.to_owned());
    let Some((_, win)) = winning_moves(solver, game, best) else {
        return (result, Vec::new());
    };
    let last = if win.is_pop { "pop" } else { "drop" };
    let words = format!(
        "{result} In best play the last move is a {last}, which makes a line {}.",
        win.line
    );
    (words, win.line.cells())
}
