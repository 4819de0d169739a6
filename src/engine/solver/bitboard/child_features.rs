//! The threats and windows of a node's children, which claimeven and the move order both read.

use super::lanes::{Lanes, Word};
use super::layout::Layout;
use super::node::{self, Node};
use super::windows::Windows;

/// Runs a block for each of the four directions, unrolled so that its arrays stay in registers.
macro_rules! each_direction {
    ($direction:ident => $body:block) => {
        each_direction!($direction => $body, 0 1 2 3)
    };
    ($direction:ident => $body:block, $($index:literal)*) => {{
        $({ let $direction = $index; $body })*
    }};
}
pub(super) use each_direction;

/// The board after one move in each lane. "Ours" is the side that made the move.
pub struct ChildFeatures<'a, L: Lanes, const S: u64> {
    pub layout: &'a Layout<L::Word>,
    /// The cell just played.
    pub played: L,
    pub ours: L,
    pub theirs: L,
    pub empty: L,
    pub playable: L,
    /// For each direction, the windows that lack at most two of our discs and hold none of theirs.
    pub lacking_two: [L; 4],
    /// The free cells in which we would win.
    pub threats: L,
    /// The free cells in which they would win.
    pub opponent_threats: L,
    /// Their moves after which we cannot win at once.
    pub replies: L,
}

impl<'a, L: Lanes, const S: u64> ChildFeatures<'a, L, S> {
    /// Plays each lane's cell of `played` in `node`.
    #[inline(always)]
    pub fn new(layout: &'a Layout<L::Word>, node: &Node<L::Word>, played: L) -> Self {
        let zero = L::splat(Word::ZERO);
        let ours = L::splat(node.position.mover) | played;
        let theirs = L::splat(node.position.opponent());
        let empty = L::splat(layout.board) & !(ours | theirs);
        let (mut lacking_two, mut threats) = ([zero; 4], zero);
        each_direction!(direction => {
            let windows = Windows::<L, S>::new(layout, direction);
            let lacking = windows.lacking(ours, windows.without(theirs));
            lacking_two[direction] = lacking.two;
            threats = threats | windows.cells_of(lacking.one);
        });
        let (threats, playable) = (threats & empty, layout.playable(ours | theirs));
        let opponent_threats = L::splat(node.opponent_threats) & empty;
        let replies = node::safe_moves(layout, playable, threats);
        Self {
            layout,
            played,
            ours,
            theirs,
            empty,
            playable,
            lacking_two,
            threats,
            opponent_threats,
            replies,
        }
    }

    /// The windows of one direction.
    #[inline(always)]
    pub fn windows(&self, direction: usize) -> Windows<L, S> {
        Windows::new(self.layout, direction)
    }
}
