//! What can be asked of a tree, the record of what that did, and why it may be refused.

use crate::rules::{Game, Move, MoveError};

/// The most moves that a tree holds.
pub const MAX_MOVES: usize = 40_000;

/// What the player asks of a tree, from the position on show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TreeAction {
    Play(Move),
    /// Go to this position, and add whichever of its moves are new. So many of them were given.
    Open(Game, usize),
    Back,
    Forward,
    ToStart,
    ToEnd,
    NextVariation,
    PreviousVariation,
    /// Go to one of the moves that were tried at a ply of the line. Both count from 0.
    Choose {
        ply: usize,
        variation: usize,
    },
    /// Make the moves up to here the main line.
    Promote,
    /// Delete the last move and all that follows it; on the empty board, every move.
    Delete,
}

/// A change in a form that can be repeated on another copy of the tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The moves from the empty board to the position that it concerns.
    pub(super) moves: Vec<Move>,
    pub(super) kind: EditKind,
}

/// What is done once that position is reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum EditKind {
    Visit,
    /// So many of the moves were a starting position.
    Give(usize),
    Promote,
    /// With the walk of the moves that followed it on show. Any others are another copy's, and stay.
    Delete(Vec<(usize, Move)>),
}

/// Why a tree was left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeRefusal {
    #[error(transparent)]
    Illegal(#[from] MoveError),
    #[error("the tree holds at most {MAX_MOVES} moves: delete a variation to make room")]
    Full,
    #[error("this is the start of the line")]
    AtStart,
    #[error("this is the end of the line")]
    AtEnd,
    #[error("this line has no variation: step back, and play another move")]
    NoVariation,
    #[error("this is the main line already")]
    IsMain,
    #[error("there is no move to delete")]
    Empty,
}
