//! The position that the general prover searches: the board, its moves, and its open windows.

use crate::engine::board::Board;
use crate::engine::board::windows::Window;
use crate::rules::{Column, Disc, Shape};

/// A board, with the records that are updated on each move.
#[derive(Debug)]
pub struct GeneralPosition {
    pub board: Board,
    /// The columns played, first to last.
    pub moves: Vec<Column>,
    /// For each column from the bottom up, the ply at which each disc fell.
    pub stacks: Vec<Vec<u16>>,
    /// For each side, how many windows hold so many of its discs and none of the other's.
    open: [Vec<i32>; 2],
}

impl GeneralPosition {
    /// The empty board.
    pub fn new(shape: Shape) -> Self {
        let board = Board::new(shape);
        let mut open = vec![0; shape.connect().min(Shape::MAX_SIDE) + 1];
        open[0] = board.window_count() as i32;
        Self {
            board,
            moves: Vec::new(),
            stacks: vec![Vec::new(); shape.columns()],
            open: [open.clone(), open],
        }
    }

    /// Moves to the position after `moves`, keeping the start that it shares with this one.
    pub fn follow(&mut self, moves: &[Column]) {
        let pairs = self.moves.iter().zip(moves);
        let shared = pairs.take_while(|(old, new)| old == new).count();
        while self.moves.len() > shared {
            self.undo();
        }
        moves[shared..].iter().for_each(|&column| self.play(column));
    }

    /// Drops a disc in a column that has room.
    pub fn play(&mut self, column: Column) {
        let count = count_disc(&mut self.open, self.board.turn(), 1);
        self.board.play(column.index(), count);
        self.stacks[column.index()].push(self.moves.len() as u16);
        self.moves.push(column);
    }

    /// Takes back the last disc, if there is one.
    pub fn undo(&mut self) {
        if let Some(column) = self.moves.pop() {
            self.stacks[column.index()].pop();
            let count = count_disc(&mut self.open, self.board.turn().other(), -1);
            self.board.undo(column.index(), count);
        }
    }

    /// The fewest more discs with which `side` could fill a window; `None` if all are blocked.
    pub fn discs_needed(&self, side: Disc) -> Option<usize> {
        let fullest = self.open[side as usize]
            .iter()
            .rposition(|&count| count > 0)?;
        Some(self.board.shape().connect() - fullest)
    }

    /// How good a move looks: first the threats that it makes, then the windows it builds or blocks.
    pub fn move_priority(&self, column: Column) -> (u32, u32) {
        let (side, connect) = (self.board.turn() as usize, self.board.shape().connect());
        let (mut threats, mut weight) = (0, 0);
        for window in self.board.windows_at(column.index(), 0).flatten() {
            let discs = window.discs.map(u32::from);
            let (own, other) = (discs[side], discs[1 - side]);
            if other == 0 {
                threats += u32::from(own as usize + 2 == connect);
                weight += (own + 1).pow(2);
            }
            if own == 0 {
                weight += other.pow(2);
            }
        }
        (threats, weight)
    }
}

/// A visitor that updates `open` for a disc of `side` that enters a window, or with -1 leaves it.
fn count_disc(open: &mut [Vec<i32>; 2], side: Disc, change: i32) -> impl FnMut(&Window) {
    let (us, them) = (side as usize, side.other() as usize);
    move |window| {
        let ours = usize::from(window.discs[us]);
        let theirs = usize::from(window.discs[them]);
        if theirs == 0 {
            open[us][ours] -= change;
            open[us][ours + 1] += change;
        }
        if ours == 0 {
            open[them][theirs] -= change;
        }
    }
}
