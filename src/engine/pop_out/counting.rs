//! Counts sequences of moves (perft), to check the bitboards against known figures.

use super::bits::{Bits, with_bits};
use super::board::{Board, Discs};
use crate::rules::{Game, Shape};

/// The sequences of `length` drops and pops from the empty board, where only a line ends a game.
pub(crate) fn count_sequences(shape: Shape, length: usize) -> u64 {
    with_bits!(shape, count_on(shape, length))
}

/// [`count_sequences`], on bitboards of one size.
fn count_on<B: Bits>(shape: Shape, length: usize) -> u64 {
    let board = Board::<B>::new(shape);
    count_from(&board, board.discs(&Game::new(shape)), length)
}

/// The sequences of `length` moves from `discs`.
fn count_from<B: Bits>(board: &Board<B>, discs: Discs<B>, length: usize) -> u64 {
    match length {
        0 => 1,
        _ if board.has_line(discs.own) || board.has_line(discs.other) => 0,
        _ => board
            .moves(discs)
            .map(|id| count_from(board, board.moved(discs, id), length - 1))
            .sum(),
    }
}
