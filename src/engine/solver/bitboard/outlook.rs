//! What each side has on the board after a move: the facts that bounds and order share.

use super::lanes::{Lanes, Word};
use super::layout::Layout;
use super::node::{self, Node};
use super::windows::Windows;

/// Runs a block for each of the four directions, unrolled so that its arrays stay in registers.
macro_rules! each_way {
    ($way:ident => $body:block) => {{
        let $way = 0;
        $body
    }
    {
        let $way = 1;
        $body
    }
    {
        let $way = 2;
        $body
    }
    {
        let $way = 3;
        $body
    }};
}
pub(super) use each_way;

/// The board after one move in each lane. "Ours" is the side that made the move.
pub struct Outlook<'a, L: Lanes, const S: u64> {
    pub layout: &'a Layout<L::Word>,
    /// The cell just played.
    pub played: L,
    pub ours: L,
    pub theirs: L,
    pub empty: L,
    pub playable: L,
    /// For each direction, the windows that lack at most two of our discs and hold none of theirs.
    pub building: [L; 4],
    /// The free cells in which we would win.
    pub threats: L,
    /// The free cells in which they would win.
    pub dangers: L,
    /// Their moves after which we cannot win at once.
    pub replies: L,
}

impl<'a, L: Lanes, const S: u64> Outlook<'a, L, S> {
    /// Plays each lane's cell of `played` in `node`.
    #[inline(always)]
    pub fn new(layout: &'a Layout<L::Word>, node: &Node<L::Word>, played: L) -> Self {
        let zero = L::splat(Word::ZERO);
        let ours = L::splat(node.position.mover) | played;
        let theirs = L::splat(node.position.waiter());
        let empty = L::splat(layout.board) & !(ours | theirs);
        let (mut building, mut threats) = ([zero; 4], zero);
        each_way!(way => {
            let windows = Windows::<L, S>::new(layout, way);
            let lacking = windows.lacking(ours, windows.without(theirs));
            building[way] = lacking.two;
            threats = threats | windows.cells_of(lacking.one);
        });
        let (threats, playable) = (threats & empty, layout.playable(ours | theirs));
        let dangers = L::splat(node.dangers) & empty;
        let replies = node::safe_moves(layout, playable, threats);
        Self {
            layout,
            played,
            ours,
            theirs,
            empty,
            playable,
            building,
            threats,
            dangers,
            replies,
        }
    }

    /// The windows of one direction.
    #[inline(always)]
    pub fn windows(&self, way: usize) -> Windows<L, S> {
        Windows::new(self.layout, way)
    }
}
