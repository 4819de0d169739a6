//! The estimates of Pop Out, as chances of winning.

use super::win::Win;
use crate::engine::Cancel;
use crate::engine::popout::{self, Effort};
use crate::rules::{Game, Move};

/// The estimate at which the odds of winning are e to 1.
const SCALE: f32 = 100.0;

/// Every legal move's chance of winning, best first, for this much `work`; `None` if over or cancelled.
pub fn chances(game: &Game, work: usize, cancel: &Cancel) -> Option<Vec<(Move, f32)>> {
    let effort = Effort {
        depth: u8::MAX,
        work,
        breadth: usize::MAX,
        plans_endgame: false,
        margin: None,
    };
    let chance =
        |(played, value): (Move, i32)| (played, 1.0 / (1.0 + (-value as f32 / SCALE).exp()));
    let all = Vec::from_iter(popout::rate(game, effort, cancel).into_iter().map(chance));
    (!all.is_empty()).then_some(all)
}

/// The same with no search, in the order of the moves: only a win at once for the mover counts.
pub fn shallow_chances(game: &Game) -> Vec<(Move, f32)> {
    let wins = Win::all(game, game.turn());
    let chance = |played| match wins.iter().any(|win| win.played() == played) {
        true => (played, 1.0),
        false => (played, 0.5),
    };
    game.each_move().map(chance).collect()
}
