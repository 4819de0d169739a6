//! The prover for boards too large for a machine word. It searches on one thread.

mod position;
mod table;

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use super::memory::CacheLines;
use super::prover::NullWindow;
use super::score::{Bounds, win_after};
use crate::engine::board::Forced;
use crate::engine::limits::{Budget, Stopped};
use crate::rules::{Column, Disc, Game, Shape};
use position::GeneralPosition;
use table::{Key, Table};

/// The nodes between two checks of the budget: about a millisecond where nodes cost the most.
const POLL_NODES: u64 = 64;

/// A null-window search for any shape.
#[derive(Debug)]
pub struct GeneralProver {
    position: GeneralPosition,
    table: Table,
}

/// A position whose moves are being tried. Frames are kept on the heap, since a line of play can
/// run to thousands of plies.
struct Frame {
    target: i32,
    /// What was known before any move was tried.
    bounds: Bounds,
    /// The highest answer of any move so far.
    best: i32,
    /// The moves still to try, the highest priority last.
    moves: Vec<Column>,
    key: Option<Key>,
}

impl GeneralProver {
    /// A prover for `shape`, with its table in `memory`.
    pub fn new(shape: Shape, memory: CacheLines) -> Self {
        Self {
            position: GeneralPosition::new(shape),
            table: Table::new(memory),
        }
    }

    /// Answers for the board as it stands if no search is needed, or else lists the moves to try.
    fn open(&self, target: i32) -> ControlFlow<i32, Frame> {
        let mut moves = self.safe_moves()?;
        let bounds = self.window_bounds();
        undecided(bounds, target)?;
        let key = self.table.key(&self.position);
        let bounds = key.and_then(|key| self.table.find(&key)).unwrap_or(bounds);
        undecided(bounds, target)?;
        let centre = self.position.board.shape().centre().index();
        moves.sort_by_cached_key(|&column| {
            let distance = column.index().abs_diff(centre);
            (self.position.move_priority(column), Reverse(distance))
        });
        Continue(Frame {
            target,
            bounds,
            best: bounds.lower,
            moves,
            key,
        })
    }

    /// The moves that do not lose at once, or the exact score if the next two plies decide it.
    fn safe_moves(&self) -> ControlFlow<i32, Vec<Column>> {
        let board = &self.position.board;
        let (shape, side, discs) = (board.shape(), board.turn(), board.discs());
        let has_room = |column: &Column| board.height(column.index()) < shape.rows();
        let mut moves = Vec::with_capacity(shape.columns());
        moves.extend(shape.each_column().filter(has_room));
        if moves.iter().any(|it| board.wins_at(side, it.index(), 0)) {
            return Break(win_after(shape, discs));
        }
        match board.forced() {
            Forced::No => {}
            Forced::Block(index) => moves.retain(|column| column.index() == index),
            Forced::Lost => moves.clear(),
        }
        moves.retain(|column| !board.wins_at(side.other(), column.index(), 1));
        if moves.is_empty() {
            // On a full board this is 0, as it should be.
            return Break(-win_after(shape, discs + 1));
        }
        Continue(moves)
    }

    /// The bounds that follow from how soon each side could fill a window, given that neither
    /// wins with its next disc.
    fn window_bounds(&self) -> Bounds {
        let board = &self.position.board;
        let soonest = |ply: usize| {
            let win = |discs: usize| win_after(board.shape(), ply + 2 * (discs.max(2) - 1));
            self.position.discs_needed(Disc::after(ply)).map_or(0, win)
        };
        Bounds::new(-soonest(board.discs() + 1), soonest(board.discs()))
    }

    /// Stores what a finished frame proved, and gives its answer.
    fn close(&mut self, mut frame: Frame) -> i32 {
        frame.bounds.update(frame.target, frame.best);
        if let Some(key) = &frame.key {
            self.table.store(key, frame.bounds);
        }
        frame.best
    }
}

/// Breaks with the bound that settles `target`, if one does.
fn undecided(bounds: Bounds, target: i32) -> ControlFlow<i32> {
    if bounds.lower >= target {
        Break(bounds.lower)
    } else if bounds.upper < target {
        Break(bounds.upper)
    } else {
        Continue(())
    }
}

impl NullWindow for GeneralProver {
    fn test(
        &mut self,
        game: &Game,
        target: i32,
        _: usize,
        budget: &Budget,
    ) -> Result<i32, Stopped> {
        self.position.follow(&Vec::from_iter(game.columns()));
        self.table.set_root(&self.position);
        let (mut path, mut nodes) = (Vec::new(), 1);
        let mut step = self.open(target);
        loop {
            let mut frame = match step {
                Continue(frame) => frame,
                Break(answer) => {
                    let Some(mut parent): Option<Frame> = path.pop() else {
                        // A limit reached on the last nodes does not discard the answer.
                        let _ = budget.spend(nodes);
                        return Ok(answer);
                    };
                    self.position.undo();
                    parent.best = parent.best.max(-answer);
                    parent
                }
            };
            let Some(column) = frame.moves.pop().filter(|_| frame.best < frame.target) else {
                step = Break(self.close(frame));
                continue;
            };
            self.position.play(column);
            step = self.open(1 - frame.target);
            path.push(frame);
            nodes += 1;
            if nodes == POLL_NODES {
                budget.spend(std::mem::take(&mut nodes))?;
            }
        }
    }
}
