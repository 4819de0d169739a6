//! The values of Pop Out as scores, so that the coach compares and negates both kinds alike.
//!
//! As under the standard rules, a win scores less the later it comes in the game, and so it has
//! the same score at each position on the way there. These scores are never shown.

use std::cmp::Ordering;

use crate::engine::pop_out::Value;
use crate::engine::{Forecast, Score};
use crate::rules::{Game, Outcome};

/// The score of a win before the first move. No game comes near so many moves.
const TOP: i32 = 1 << 24;

/// The score of a win by the side that moves after `ply` moves, with no further move of its own.
const fn won_at(ply: usize) -> i32 {
    TOP - (ply / 2) as i32
}

/// The score of `value`, for the side to move after `ply` moves.
pub const fn score(value: Value, ply: usize) -> Score {
    Score(match value {
        Value::Win(moves) => won_at(ply) - moves as i32,
        Value::Draw => 0,
        Value::Loss(moves) => moves as i32 - won_at(ply + 1),
    })
}

/// The value that `score` stands for there. The least winning score is the slowest of wins.
pub fn value(score: Score, ply: usize) -> Value {
    let moves = |ply| (won_at(ply) - score.value().abs()).clamp(0, u16::MAX.into()) as u16;
    match score.cmp(&Score::DRAW) {
        Ordering::Greater => Value::Win(moves(ply)),
        Ordering::Equal => Value::Draw,
        Ordering::Less => Value::Loss(moves(ply + 1)),
    }
}

/// The same, as the forecast that the coach puts into words.
pub fn forecast(score: Score, ply: usize) -> Forecast {
    match value(score, ply) {
        Value::Win(moves) => Forecast::Win(moves.into()),
        Value::Draw => Forecast::Draw,
        Value::Loss(moves) => Forecast::Loss(moves.into()),
    }
}

/// The score of a finished `game`, for the side that would move next.
pub fn final_score(game: &Game) -> Option<Score> {
    let value = match game.outcome()? {
        Outcome::Win(side) if side == game.turn() => Value::Win(0),
        Outcome::Win(_) => Value::Loss(0),
        Outcome::Tie => Value::Draw,
    };
    Some(score(value, game.ply()))
}
