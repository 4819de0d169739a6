//! The position as the search sees it: windows and threats, kept up to date move by move.
//!
//! Columns are zero-based indices here. A threat is an empty cell that would complete a line.

use std::ops::Range;

use super::promise::Promise;
use super::threats::Threats;
use super::value::Value;
use super::windows::{self, Slot, Spans, Window, slot};
use crate::rng::Dice;
use crate::rules::{Direction, Disc, Game, Shape};

/// An unfinished or tied game. A winning move is seen as a threat, and is never played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    shape: Shape,
    discs: usize,
    heights: Vec<u8>,
    spans: Vec<Spans>,
    windows: Vec<Window>,
    promise: Promise,
    threats: Threats,
    /// The promise of Red's windows less that of Yellow's.
    lead: Value,
    /// A random number for each slot and side; `key` is the XOR of those in use.
    marks: Vec<[u64; 2]>,
    key: u64,
}

impl Board {
    /// The position of `game`, which nobody has won.
    pub(crate) fn new(game: &Game) -> Self {
        let shape = game.shape();
        let (windows, spans) = windows::lay_out(shape);
        let mut dice = Dice::new(0);
        let mut board = Self {
            shape,
            discs: 0,
            heights: vec![0; shape.columns()],
            marks: spans.iter().map(|_| [dice.bits(), dice.bits()]).collect(),
            spans,
            windows,
            promise: Promise::new(shape),
            threats: Threats::new(shape),
            lead: 0,
            key: 0,
        };
        for column in game.moves() {
            board.play(column.index());
        }
        board
    }

    /// Its size and winning length.
    pub(super) const fn shape(&self) -> Shape {
        self.shape
    }

    /// How many discs have been played.
    pub(super) const fn discs(&self) -> usize {
        self.discs
    }

    /// How many cells are still empty.
    pub(super) const fn room(&self) -> usize {
        self.shape.cells() - self.discs
    }

    /// The side to move.
    pub(super) const fn turn(&self) -> Disc {
        Disc::after(self.discs)
    }

    /// A hash of the discs, whatever order they came in.
    pub(super) const fn key(&self) -> u64 {
        self.key
    }

    /// How much more Red's unfinished lines promise than Yellow's.
    pub(super) const fn lead(&self) -> Value {
        self.lead
    }

    /// The number of discs in `column`, which is also the row of the next one.
    pub(super) fn height(&self, column: usize) -> usize {
        usize::from(self.heights[column])
    }

    /// The threats of `side` in `column`: bit 0 is the landing cell, bit 1 the cell above it.
    pub(super) fn threats(&self, side: Disc, column: usize) -> u128 {
        self.threats.rows(side, column) >> self.heights[column]
    }

    /// Whether `side` would win with a disc in `column` now.
    pub(super) fn wins_in(&self, side: Disc, column: usize) -> bool {
        self.threats(side, column) & 1 != 0
    }

    /// Drops a disc in a column that has room, and returns how many windows that touched.
    pub(super) fn play(&mut self, column: usize) -> usize {
        let (side, slot) = (self.turn(), self.landing(column));
        let (mut gain, mut touched) = (0, 0);
        for span in &self.spans[usize::from(slot)] {
            touched += span.len();
            for window in &mut self.windows[indices(span)] {
                gain += self.promise.gain(window, side);
                window.held[side as usize] += 1;
                window.gaps ^= slot;
                if self.promise.is_threat(window, side) {
                    self.threats.add(side, window.gaps);
                }
            }
        }
        self.account(side, slot, gain);
        self.heights[column] += 1;
        self.discs += 1;
        touched
    }

    /// Takes back the latest move, which was in `column`.
    pub(super) fn undo(&mut self, column: usize) {
        self.heights[column] -= 1;
        self.discs -= 1;
        let (side, slot) = (self.turn(), self.landing(column));
        let mut gain = 0;
        for span in &self.spans[usize::from(slot)] {
            for window in &mut self.windows[indices(span)] {
                if self.promise.is_threat(window, side) {
                    self.threats.remove(side, window.gaps);
                }
                window.held[side as usize] -= 1;
                window.gaps ^= slot;
                gain += self.promise.gain(window, side);
            }
        }
        self.account(side, slot, -gain);
    }

    /// What a disc in `column` would build and spoil for the side to move, and the windows read.
    ///
    /// Blocking a threat counts for nothing: whoever sees the threat has no choice to weigh.
    pub(crate) fn appeal(&self, column: usize) -> (Value, usize) {
        let side = self.turn();
        let (mut appeal, mut read) = (0, 0);
        for span in &self.spans[usize::from(self.landing(column))] {
            read += span.len();
            for window in &self.windows[indices(span)] {
                if !self.promise.is_threat(window, side.other()) {
                    appeal += self.promise.gain(window, side);
                }
            }
        }
        (appeal, read)
    }

    /// The directions in which `side` would win in the empty cell `above` the landing cell.
    pub(crate) fn threat_directions(
        &self,
        side: Disc,
        column: usize,
        above: usize,
    ) -> impl Iterator<Item = Direction> {
        // A row past the top still has a slot, with no windows.
        let spans = &self.spans[usize::from(self.landing(column)) + above];
        let threatens = move |window| self.promise.is_threat(window, side);
        let ways = Direction::ALL.into_iter().zip(spans);
        ways.filter(move |(_, span)| self.windows[indices(span)].iter().any(threatens))
            .map(|(direction, _)| direction)
    }

    /// Where the next disc in `column` would rest.
    fn landing(&self, column: usize) -> Slot {
        slot(column, self.height(column))
    }

    /// Updates the key and the lead for a disc of `side` that has come or gone.
    fn account(&mut self, side: Disc, slot: Slot, gain: Value) {
        self.key ^= self.marks[usize::from(slot)][side as usize];
        self.lead += if side == Disc::Red { gain } else { -gain };
    }
}

/// A span as a range for slicing.
fn indices(span: &Range<u16>) -> Range<usize> {
    usize::from(span.start)..usize::from(span.end)
}
