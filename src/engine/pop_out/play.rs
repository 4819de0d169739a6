//! How the levels that search choose a move in Pop Out.

use std::time::{Duration, Instant};

use super::estimate::rate;
use super::prover::Goal;
use super::solver::Solver;
use super::value::Value;
use crate::engine::estimate::{Effort, count_within};
use crate::engine::limits::{Cancel, Limits};
use crate::engine::opponent::Choice;
use crate::engine::strategy::{MAX_WORK, with_drawn_first};
use crate::rules::{Game, Move};
use crate::util::rng::SeededRng;

/// The search by which `perfect` orders its moves, and chooses among those that it cannot tell apart.
const RANKING: Effort = Effort {
    margin: Some(0),
    ..Effort::deep(MAX_WORK)
};

/// The legal moves, best first by a search, with the seed deciding among those within the margin.
pub fn ranked_moves(
    game: &Game,
    effort: Effort,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Vec<Move> {
    let (moves, values): (Vec<Move>, Vec<i32>) = rate(game, effort, cancel).into_iter().unzip();
    // A side that is ahead, however slightly, does not count a tie as near enough.
    let ahead = values.iter().take_while(|&&value| value > 0).count();
    match count_within(values.iter().copied(), effort.margin) {
        0 => moves,
        near => {
            let candidates = if ahead > 0 { near.min(ahead) } else { near };
            with_drawn_first(moves, candidates, Move::column, game, rng)
        }
    }
}

/// The quickest proven win, or else the best-ranked move that is not proven to lose, or the slowest loss.
pub fn perfect(
    game: &Game,
    solver: &mut Solver,
    time: Duration,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Option<Choice> {
    let started = Instant::now();
    let ranked = ranked_moves(game, RANKING, rng, &cancel.after(time / 3));
    // The last fifth is for a search that stops late, so that the answer comes within the time.
    let left = (time / 5 * 4).saturating_sub(started.elapsed());
    let limits = Limits::none().with_cancel(cancel).with_time(left);
    let bounds = solver.narrow(game, &ranked, Goal::Move, &limits);
    // Of equals, `max_by_key` takes the last.
    let worst_first = bounds.iter().rev();
    let &(played, own) =
        worst_first.max_by_key(|(_, it)| (it.lower.max(Value::Draw), it.upper.min(Value::Draw)))?;
    let is_proven = bounds
        .iter()
        .all(|&(other, it)| other == played || it.upper <= own.lower);
    Some(Choice::new(played, is_proven))
}
