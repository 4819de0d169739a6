//! A position as the search holds it, and what can be said of it without searching.

use super::lanes::{Lanes, Word};
use super::layout::Layout;
use super::windows::{ANY_LENGTH, Windows};
use crate::rules::Game;

/// A position in which the side to move cannot win at once.
#[derive(Clone, Copy, Debug)]
pub struct Node<W> {
    /// The discs of the side to move.
    pub mover: W,
    pub occupied: W,
    /// The free cells in which the other side would win.
    pub dangers: W,
    /// The moves after which the other side cannot win at once.
    pub safe: W,
    /// How many cells are free.
    pub free: i32,
}

impl<W: Word> Node<W> {
    /// The node for an unfinished game; `Err` holds the score where it takes no search.
    pub fn of_game(layout: &Layout<W>, game: &Game) -> Result<Self, i32> {
        let mover = layout.mask(|cell| game.grid().get(cell) == Some(game.turn()));
        let occupied = layout.mask(|cell| game.grid().get(cell).is_some());
        let free = (game.shape().cells() - game.moves().len()) as i32;
        let empty = layout.board & !occupied;
        let playable = layout.playable(occupied);
        if threats(layout, mover, occupied ^ mover) & empty & playable != W::ZERO {
            return Err(win_with(free));
        }
        let dangers = threats(layout, occupied ^ mover, mover) & empty;
        let safe = safe_moves(layout, playable, dangers);
        if safe == W::ZERO {
            return Err(-win_with(free - 1));
        }
        Ok(Self {
            mover,
            occupied,
            dangers,
            safe,
            free,
        })
    }
}

/// The score of a win by a disc played while `free` cells are free; 0 if none are.
#[inline(always)]
pub fn win_with(free: i32) -> i32 {
    (free + 1).max(0) / 2
}

/// The moves that neither leave one of `dangers` open nor lift the other side onto one.
#[inline(always)]
pub fn safe_moves<L: Lanes>(layout: &Layout<L::Word>, playable: L, dangers: L) -> L {
    let forced = playable & dangers;
    let second_forced = forced & forced.minus(L::splat(Word::ONE));
    let candidates = forced.where_none(second_forced) | playable.where_none(forced);
    candidates & !layout.below(dangers)
}

/// The cells of the windows that `discs` lack one of, and that `blockers` leave open.
fn threats<W: Word>(layout: &Layout<W>, discs: W, blockers: W) -> W {
    (0..4).fold(W::ZERO, |cells, way| {
        let windows = Windows::<W, ANY_LENGTH>::new(layout, way);
        cells | windows.cells_of(windows.lacking(discs, windows.without(blockers)).one)
    })
}
