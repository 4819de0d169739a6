//! The prover for boards too large for a machine word. It searches on one thread.

mod board;
mod table;

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use super::arena::Arena;
use super::score::win_after;
use super::watch::{Stopped, Watch};
use super::{Bounds, Prover};
use crate::rules::{Column, Game, Shape};
use board::Board;
use table::{Key, Table};

/// The nodes between two looks at the limits: about a millisecond where nodes cost the most.
const BATCH: u64 = 64;

/// A null-window search for any shape.
#[derive(Debug)]
pub struct General {
    board: Board,
    table: Table,
}

/// A position whose moves are being tried. These stand on the heap, since a line of play can
/// run to thousands of plies.
struct Frame {
    target: i32,
    /// What was known before any move was tried.
    bounds: Bounds,
    /// The highest answer of any move so far.
    best: i32,
    /// The moves still to try, the most promising last.
    moves: Vec<Column>,
    key: Option<Key>,
}

impl General {
    /// A prover for `shape`, with its table in `arena`.
    pub fn new(shape: Shape, arena: Arena) -> Self {
        Self {
            board: Board::new(shape),
            table: Table::new(arena),
        }
    }

    /// Answers for the board as it stands if no search is needed, or else lists the moves to try.
    fn open(&self, target: i32) -> ControlFlow<i32, Frame> {
        let mut moves = self.safe_moves()?;
        let bounds = self.horizon();
        undecided(bounds, target)?;
        let key = self.table.key(&self.board);
        let bounds = key.and_then(|key| self.table.find(&key)).unwrap_or(bounds);
        undecided(bounds, target)?;
        let centre = self.board.shape.centre().index();
        moves.sort_by_cached_key(|&column| {
            let distance = column.index().abs_diff(centre);
            (self.board.promise(column), Reverse(distance))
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
        let board = &self.board;
        let (side, discs) = (board.side(), board.moves.len());
        let mut moves: Vec<Column> = board.playable().collect();
        if moves.iter().any(|&column| board.wins_at(side, column, 0)) {
            return Break(win_after(board.shape, discs));
        }
        let must_block = |column: &Column| board.wins_at(1 - side, *column, 0);
        match moves.iter().copied().filter(must_block).count() {
            0 => {}
            1 => moves.retain(must_block),
            _ => moves.clear(),
        }
        moves.retain(|&column| !board.wins_at(1 - side, column, 1));
        if moves.is_empty() {
            // On a full board this is 0, as it should be.
            return Break(-win_after(board.shape, discs + 1));
        }
        Continue(moves)
    }

    /// The bounds that follow from how soon each side could fill a window, given that neither
    /// wins with its next disc.
    fn horizon(&self) -> Bounds {
        let board = &self.board;
        let soonest = |ply: usize| {
            let win = |discs: usize| win_after(board.shape, ply + 2 * (discs.max(2) - 1));
            board.shortfall(ply % 2).map_or(0, win)
        };
        Bounds {
            lower: -soonest(board.moves.len() + 1),
            upper: soonest(board.moves.len()),
        }
    }

    /// Stores what a finished frame proved, and gives its answer.
    fn close(&mut self, mut frame: Frame) -> i32 {
        frame.bounds.learn(frame.target, frame.best);
        if let Some(key) = &frame.key {
            self.table.store(key, frame.bounds);
        }
        frame.best
    }

    /// Plays the frame's next move and opens the position after it, or else closes the frame.
    fn advance(&mut self, mut frame: Frame, path: &mut Vec<Frame>) -> ControlFlow<i32, Frame> {
        let target = frame.target;
        match frame.moves.pop().filter(|_| frame.best < target) {
            Some(column) => {
                self.board.play(column);
                path.push(frame);
                self.open(1 - target)
            }
            None => Break(self.close(frame)),
        }
    }
}

/// Breaks with the bound that settles the question of `target`, if one does.
fn undecided(bounds: Bounds, target: i32) -> ControlFlow<i32> {
    if bounds.lower >= target {
        Break(bounds.lower)
    } else if bounds.upper < target {
        Break(bounds.upper)
    } else {
        Continue(())
    }
}

impl Prover for General {
    fn test(&mut self, game: &Game, target: i32, _: usize, watch: &Watch) -> Result<i32, Stopped> {
        self.board.follow(game.moves());
        self.table.anchor(&self.board);
        let (mut path, mut nodes) = (Vec::new(), 1);
        let mut step = self.open(target);
        loop {
            let frame = match step {
                Continue(frame) => frame,
                Break(answer) => {
                    let Some(mut parent): Option<Frame> = path.pop() else {
                        // A limit reached with the answer in hand is no reason to drop it.
                        let _ = watch.spend(nodes);
                        return Ok(answer);
                    };
                    self.board.undo();
                    parent.best = parent.best.max(-answer);
                    parent
                }
            };
            let depth = path.len();
            step = self.advance(frame, &mut path);
            nodes += u64::from(path.len() > depth);
            if nodes == BATCH {
                watch.spend(std::mem::take(&mut nodes))?;
            }
        }
    }
}
