//! The static evaluation of a quiet position of Pop Out.
//!
//! A pop changes who must play beneath a threat, so the rows of threats count for nothing here.

use super::bits::Bits;
use super::board::{Board, Position};

/// What an open window is worth for each disc in it, and on top if it lacks two at most, or one.
const DISC: i32 = 3;
const LACKS_TWO: i32 = 8;
const LACKS_ONE: i32 = 20;
/// A disc in the bottom row gives its owner a move to spare, and the right to pop its column.
const BOTTOM: i32 = 16;
/// An empty cell that would complete a row or a diagonal.
const THREAT: i32 = 60;

/// How good `position` is for the side to move: higher is better, and 0 is level.
pub fn evaluate<B: Bits>(board: &Board<B>, position: &Position<B>) -> i32 {
    let (own, other) = (position.discs.own, position.discs.other);
    let worth = |side: B, opponent: B, threats: B| {
        let [up, slanted @ ..] = board.steps();
        let along = |step| windows(board, side, opponent, step);
        along(up) / 3
            + slanted.into_iter().map(along).sum::<i32>()
            + BOTTOM * (side & board.bottom).count() as i32
            + THREAT * (threats & !opponent).count() as i32
    };
    worth(own, other, position.own_threats) - worth(other, own, position.other_threats)
}

/// The worth to `side` of the windows along `step` in which `opponent` has no disc.
fn windows<B: Bits>(board: &Board<B>, side: B, opponent: B, step: usize) -> i32 {
    let (free, places) = (board.cells & !opponent, 0..board.connect);
    let open = places
        .clone()
        .fold(free, |open, place| open & free.down(place * step));
    // The first cells of the open windows that so far lack no disc, one at most, and two at most.
    let (mut whole, mut one, mut two, mut discs) = (open, open, open, 0);
    for place in places {
        let next = side.down(place * step);
        (whole, one, two) = (whole & next, one & next | whole, two & next | one);
        discs += (open & next).count() as i32;
    }
    DISC * discs + LACKS_TWO * two.count() as i32 + LACKS_ONE * one.count() as i32
}
