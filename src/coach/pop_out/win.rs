//! The moves that win at once, and the lines that they make.

use std::fmt;

use crate::rules::{Cell, Column, Disc, Game, Grid, Move, Outcome};

/// A winning line, by its two ends: the left one first, or else the lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(Cell, Cell);

impl Span {
    /// The line of `side` that a pop in `column` would make, whoever pops.
    pub fn after_pop(grid: &Grid, column: Column, side: Disc) -> Option<Self> {
        let fallen = |cell: Cell| {
            Some(Cell {
                row: cell.row.checked_sub(1)?,
                column,
            })
        };
        let places = grid.cells_of(column, side).filter_map(fallen);
        let lines = places.flat_map(|cell| grid.lines_through(cell, side));
        // The column's own discs keep their order, so no new line lies within it.
        lines
            .filter_map(Self::of)
            .find(|it| it.0.column != it.1.column)
    }

    /// The line that has these `cells`, in their order.
    fn of(cells: Vec<Cell>) -> Option<Self> {
        Some(Self(*cells.first()?, *cells.last()?))
    }

    /// Its cells, from end to end.
    pub fn cells(self) -> Vec<Cell> {
        let Self(from, to) = self;
        let across = to.column.index() - from.column.index();
        let cell = |step: usize| Cell {
            column: Column::at(from.column.index() + step.min(across)),
            row: match to.row < from.row {
                true => from.row - step,
                false => to.row.min(from.row + step),
            },
        };
        (0..=across.max(to.row.abs_diff(from.row)))
            .map(cell)
            .collect()
    }
}

/// Writes where it lies, as in `in row 2, columns 3 to 6`.
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(left, first), (right, last)] = [self.0, self.1].map(|it| (it.column, it.row + 1));
        match (left == right, first == last) {
            (true, _) => write!(f, "in column {left}, rows {first} to {last}"),
            (_, true) => write!(f, "in row {first}, columns {left} to {right}"),
            _ => write!(
                f,
                "from column {left}, row {first} to column {right}, row {last}"
            ),
        }
    }
}

/// A drop or a pop that wins at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub column: Column,
    pub is_pop: bool,
    /// Where the line lies after the move.
    pub line: Span,
}

impl Win {
    /// The wins that `side` would have in `game` if it were to move: the drops, and then the pops.
    pub fn all(game: &Game, side: Disc) -> Vec<Self> {
        let grid = game.grid();
        let win = |column, is_pop, line| Self {
            column,
            is_pop,
            line,
        };
        let dropping = |cell: Cell| {
            let line = Span::of(grid.lines_through(cell, side).pop()?)?;
            Some(win(cell.column, false, line))
        };
        let can_pop = |&column: &Column| {
            game.shape().has_pops()
                && game.outcome().is_none()
                && grid.get(Cell { column, row: 0 }) == Some(side)
        };
        let popping = |column| Some(win(column, true, Span::after_pop(grid, column, side)?));
        let pops = game
            .shape()
            .each_column()
            .filter(can_pop)
            .filter_map(popping);
        game.landings().filter_map(dropping).chain(pops).collect()
    }

    /// The first of them.
    pub fn first(game: &Game, side: Disc) -> Option<Self> {
        Self::all(game, side).first().copied()
    }

    /// The move.
    pub const fn played(self) -> Move {
        match self.is_pop {
            true => Move::Pop(self.column),
            false => Move::Drop(self.column),
        }
    }

    /// How it wins, and for a pop, which line that makes.
    pub fn in_full(self) -> String {
        match self.is_pop {
            true => format!("{self}: the falling discs make a line {}", self.line),
            false => self.to_string(),
        }
    }
}

/// Writes what follows the word "win": `in column 3` or `by popping column 3`.
impl fmt::Display for Win {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = if self.is_pop { "by popping" } else { "in" };
        write!(f, "{way} column {}", self.column)
    }
}

/// Whether `played` is legal, and neither loses at once nor leaves the other side a win at once.
pub fn is_safe(game: &Game, played: Move) -> bool {
    let opponent = game.turn().other();
    game.after(played).is_ok_and(|next| {
        next.outcome() != Some(Outcome::Win(opponent)) && Win::first(&next, opponent).is_none()
    })
}

/// The safe moves, where the side to move faces a win at once; `None` where it does not.
pub fn defences(game: &Game) -> Option<Vec<Move>> {
    Win::first(game, game.turn().other())?;
    Some(game.legal_moves().filter(|&it| is_safe(game, it)).collect())
}
