//! The grid of discs, and the lines that they form.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::{Cell, Column, Direction, Disc, Move, Shape};

/// The discs on a board: a two-dimensional array sized at run time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    /// A stack for each column, from the bottom up, so that no disc can float.
    stacks: Vec<Vec<Disc>>,
}

impl Grid {
    /// A grid with no discs.
    pub(super) fn new(shape: Shape) -> Self {
        let stacks = vec![Vec::new(); shape.columns()];
        Self { shape, stacks }
    }

    /// A grid with a stack for each column of `shape`, none too tall. No game need reach it.
    pub(crate) const fn of_stacks(shape: Shape, stacks: Vec<Vec<Disc>>) -> Self {
        Self { shape, stacks }
    }

    /// The disc in `cell`; `None` for an empty cell, and for one off the board.
    pub fn get(&self, cell: Cell) -> Option<Disc> {
        self.stacks.get(cell.column.index())?.get(cell.row).copied()
    }

    /// Where a disc dropped in `column` would rest; `None` if it is full or off the board.
    pub fn landing(&self, column: Column) -> Option<Cell> {
        let row = self.stacks.get(column.index())?.len();
        (row < self.shape.rows()).then_some(Cell { column, row })
    }

    /// The highest disc of `column`, if it has any.
    pub(crate) fn top(&self, column: Column) -> Option<Cell> {
        let row = self.stacks.get(column.index())?.len().checked_sub(1)?;
        Some(Cell { column, row })
    }

    /// Its size and winning length.
    pub(crate) const fn shape(&self) -> Shape {
        self.shape
    }

    /// The winning lines, each at its full length, that `disc` in `cell` is or would be part of.
    pub(crate) fn lines_through(&self, cell: Cell, disc: Disc) -> Vec<Vec<Cell>> {
        let line = |direction| {
            let mut cells: Vec<Cell> = self.run(cell, disc, direction, -1).collect();
            cells.reverse();
            cells.push(cell);
            cells.extend(self.run(cell, disc, direction, 1));
            cells
        };
        self.winning_directions(cell, disc).map(line).collect()
    }

    /// Whether `disc` in `cell` completes a line, whatever the cell holds now.
    pub(crate) fn completes_line(&self, cell: Cell, disc: Disc) -> bool {
        self.winning_directions(cell, disc).next().is_some()
    }

    /// Makes a move that the caller knows is legal for `mover`.
    pub(super) fn play(&mut self, played: Move, mover: Disc) {
        match played {
            Move::Drop(column) => self.stacks[column.index()].push(mover),
            Move::Pop(column) => _ = self.stacks[column.index()].remove(0),
            Move::Tie => {}
        }
    }

    /// Takes back the last move, which was `played` by `mover`.
    pub(super) fn undo(&mut self, played: Move, mover: Disc) {
        match played {
            Move::Drop(column) => _ = self.stacks[column.index()].pop(),
            Move::Pop(column) => self.stacks[column.index()].insert(0, mover),
            Move::Tie => {}
        }
    }

    /// The cells of `column` that hold `disc`, from the bottom up.
    pub(crate) fn cells_of(&self, column: Column, disc: Disc) -> impl Iterator<Item = Cell> {
        let cells = (0..self.shape.rows()).map(move |row| Cell { column, row });
        cells.filter(move |&cell| self.get(cell) == Some(disc))
    }

    /// Whether a line of `disc` passes through `column`.
    pub(crate) fn has_line_in(&self, column: Column, disc: Disc) -> bool {
        self.cells_of(column, disc)
            .any(|cell| self.completes_line(cell, disc))
    }

    /// Whether no column has room.
    pub(crate) fn is_full(&self) -> bool {
        let rows = self.shape.rows();
        self.stacks.iter().all(|stack| stack.len() == rows)
    }

    /// A hash of one column's place and discs.
    pub(super) fn column_key(&self, column: Column) -> u64 {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        hasher.hash_one((column, &self.stacks[column.index()]))
    }

    /// The directions in which `disc` in `cell` joins up a winning length.
    fn winning_directions(&self, cell: Cell, disc: Disc) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| {
            let arm = |sign| self.run(cell, disc, direction, sign).count();
            arm(-1) + 1 + arm(1) >= self.shape.connect()
        })
    }

    /// The unbroken run of `disc` that leads away from `from`, which is left out.
    fn run(
        &self,
        from: Cell,
        disc: Disc,
        direction: Direction,
        sign: isize,
    ) -> impl Iterator<Item = Cell> {
        (1..)
            .map_while(move |steps| self.shape.step(from, direction, sign * steps))
            .take_while(move |&cell| self.get(cell) == Some(disc))
    }
}
