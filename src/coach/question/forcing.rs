//! Forcing wins, in which each move but the last threatens to win at once. They hold under either set of rules.

use super::look::Look;
use crate::coach::tactics::{can_win, must_block};
use crate::rules::{Column, Game, Move, Outcome};

/// The most moves of the winner in a forcing win that a player is expected to see.
const LONGEST: usize = 6;
/// The same in Pop Out, where a threat can have many answers.
const LONGEST_WITH_POPS: usize = 3;

/// In how many of its own moves the side to move wins by force, if it starts with `first`.
pub fn length(look: &mut Look, first: Move) -> Option<usize> {
    let longest = match look.game.shape().has_pops() {
        true => LONGEST_WITH_POPS,
        false => LONGEST,
    };
    wins_by(look, first, longest).then_some(())?;
    (1..=longest).find(|&moves| wins_by(look, first, moves))
}

/// The length and the first move of the shortest forcing win of the side to move.
pub fn shortest(look: &mut Look) -> Option<(usize, Move)> {
    let moves = candidates(&look.game).into_iter();
    let wins = moves.filter_map(|first| Some((length(look, first)?, first)));
    wins.min_by_key(|win| win.0)
}

/// The moves that are near enough to a disc to make a threat, which on a wide board are few.
fn candidates(game: &Game) -> Vec<Move> {
    let shape = game.shape();
    let is_used = |&column: &Column| game.grid().top(column).is_some();
    let used = Vec::from_iter(shape.each_column().filter(is_used).map(Column::index));
    let is_near = |column: Column| {
        let mut distances = used.iter().map(|it| it.abs_diff(column.index()));
        distances.any(|it| it < shape.connect())
    };
    let is_candidate = |played: &Move| shape.connect() < 3 || played.column().is_some_and(is_near);
    game.legal_moves().filter(is_candidate).collect()
}

/// Whether `first` starts a forcing win of at most so many `moves`.
fn wins_by(look: &mut Look, first: Move, moves: usize) -> bool {
    let side = look.game.turn();
    let wins = |next: &mut Look| match next.game.outcome() {
        Some(outcome) => outcome == Outcome::Win(side),
        None if moves == 1 || !must_block(&next.game) || can_win(&next.game, side.other()) => false,
        None => {
            // Without pops, nothing but a block can help.
            let threatened = Vec::from_iter(next.game.winning_cells(side));
            let can_help = |it: &Move| {
                next.game.shape().has_pops()
                    || threatened.iter().any(|cell| *it == cell.column.into())
            };
            let replies = Vec::from_iter(next.game.legal_moves().filter(can_help));
            replies.iter().all(|&it| loses_after(next, it, moves - 1))
        }
    };
    look.after(first, wins) == Some(true)
}

/// Whether `reply` loses to a forcing win of at most so many `moves`.
fn loses_after(look: &mut Look, reply: Move, moves: usize) -> bool {
    let side = look.waiting();
    let loses = |next: &mut Look| match next.game.outcome() {
        Some(outcome) => outcome == Outcome::Win(side),
        None if can_win(&next.game, side) => true,
        None => {
            let all = candidates(&next.game);
            moves > 1 && all.into_iter().any(|it| wins_by(next, it, moves))
        }
    };
    look.after(reply, loses) == Some(true)
}
