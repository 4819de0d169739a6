//! What each side has on the board after a move: the facts that bounds, keys and order share.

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
pub struct Outlook<'a, L: Lanes, const N: u64> {
    pub layout: &'a Layout<L::Word>,
    /// The cell just played.
    pub played: L,
    pub ours: L,
    pub theirs: L,
    pub empty: L,
    pub playable: L,
    /// For each direction, the windows that hold none of their discs.
    pub open: [L; 4],
    /// For each direction, the open windows that lack at most two of our discs.
    pub building: [L; 4],
    /// The free cells in which we would win.
    pub threats: L,
    /// The free cells in which they would win.
    pub dangers: L,
    /// Their moves after which we cannot win at once.
    pub replies: L,
}

impl<'a, L: Lanes, const N: u64> Outlook<'a, L, N> {
    /// Plays each lane's cell of `played` in `node`.
    #[inline(always)]
    pub fn new(layout: &'a Layout<L::Word>, node: &Node<L::Word>, played: L) -> Self {
        let zero = L::splat(Word::ZERO);
        let ours = L::splat(node.mover) | played;
        let theirs = L::splat(node.mover ^ node.occupied);
        let empty = L::splat(layout.board) & !(ours | theirs);
        let (mut open, mut building, mut threats) = ([zero; 4], [zero; 4], zero);
        each_way!(way => {
            let windows = Windows::<L, N>::new(layout, way);
            open[way] = windows.without(theirs);
            let lacking = windows.lacking(ours, open[way]);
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
            open,
            building,
            threats,
            dangers,
            replies,
        }
    }

    /// The windows of one direction.
    #[inline(always)]
    pub fn windows(&self, way: usize) -> Windows<L, N> {
        Windows::new(self.layout, way)
    }

    /// Their discs, less those that could turn ours without changing the game.
    ///
    /// The rest of a game depends only on which cells are free, and on which windows with a
    /// free cell are still open to each side. We keep their discs that lie in a window open to
    /// them, so those windows stay as they are. We also keep all of their discs in any
    /// unfilled window that holds none of those, so no window opens for us.
    #[inline(always)]
    pub fn essential_theirs(&self) -> L {
        let mut live = L::splat(Word::ZERO);
        each_way!(way => {
            let windows = self.windows(way);
            live = live | windows.cells_of(windows.without(self.ours));
        });
        let live = live & self.theirs;
        let mut blocking = live;
        each_way!(way => {
            let windows = self.windows(way);
            let unblocked = windows.without(live) & windows.touching(self.empty);
            blocking = blocking | windows.cells_of(unblocked);
        });
        blocking & self.theirs
    }
}
