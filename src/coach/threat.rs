//! Threats: the empty cells that would complete a line, and which side a row falls to.

use std::iter::successors;

use super::tactics::{Span, Win};
use crate::rules::{Cell, Direction, Disc, Game, Shape};

/// An empty cell that would complete a line for one side, or in Pop Out, a disc whose pop would win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub cell: Cell,
    pub side: Disc,
    /// Whether it can never be played, unless a player overlooks a win or a block beneath it.
    pub is_useless: bool,
    kind: Kind,
}

/// How a threat wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// By a drop under the standard rules, where its row matters.
    Standard,
    /// By a drop in Pop Out.
    Drop,
    /// By a pop, which makes this line.
    Pop(Span),
}

impl Threat {
    /// Red's threats and then Yellow's: the cells column by column from the bottom up, and then any pops.
    pub fn all(game: &Game) -> Vec<Self> {
        [Self::of(game, Disc::Red), Self::of(game, Disc::Yellow)].concat()
    }

    /// The threats of `side`. In Pop Out none is useless, as a pop can bring any of them into play.
    fn of(game: &Game, side: Disc) -> Vec<Self> {
        let has_pops = game.shape().has_pops();
        let threat = |cell, kind| Self {
            cell,
            side,
            is_useless: !has_pops && is_useless(game, cell, side),
            kind,
        };
        let by_drop = if has_pops { Kind::Drop } else { Kind::Standard };
        let drops = cells(game, side).into_iter().map(|it| threat(it, by_drop));
        let pops = Win::all(game, side).into_iter().filter(|win| win.is_pop);
        let pops = pops.map(|win| threat(win.cell, Kind::Pop(win.line)));
        drops.chain(pops).collect()
    }

    /// `odd` or `even` by its row, where the bottom row is odd. In Pop Out, `drop` or `pop`.
    pub const fn kind(self) -> &'static str {
        match self.kind {
            Kind::Standard => parity(self.cell),
            Kind::Drop => "drop",
            Kind::Pop(_) => "pop",
        }
    }

    /// Both sides' threats in words, a line for each side.
    pub fn summary(game: &Game) -> String {
        let line = |side| {
            let own = Vec::from_iter(Self::of(game, side).into_iter().map(Self::words));
            match own.is_empty() {
                true => format!("{side} has no threat."),
                false => format!("Threats of {side}: {}.", own.join("; ")),
            }
        };
        [Disc::Red, Disc::Yellow].map(line).join("\n")
    }

    /// Its cell and its kind.
    fn words(self) -> String {
        let column = self.cell.column;
        let useless = if self.is_useless { ", useless" } else { "" };
        match self.kind {
            Kind::Standard => format!("{} ({}{useless})", name(self.cell), self.kind()),
            Kind::Drop => name(self.cell),
            Kind::Pop(line) => format!("popping column {column}, which makes a line {line}"),
        }
    }
}

/// The cells of the threats of `side`, column by column from the bottom up.
pub(super) fn cells(game: &Game, side: Disc) -> Vec<Cell> {
    let upwards = |cell| successors(Some(cell), |&cell| above(game, cell));
    let empty = game.landings().flat_map(upwards);
    Vec::from_iter(empty.filter(|&cell| game.grid().completes_line(cell, side)))
}

/// Whether `cell` is empty and would complete a line for `side`.
pub(super) fn is_threat(game: &Game, cell: Cell, side: Disc) -> bool {
    game.grid().get(cell).is_none() && game.grid().completes_line(cell, side)
}

/// The cell on top of `cell`, if the board has one.
pub(super) fn above(game: &Game, cell: Cell) -> Option<Cell> {
    game.shape().step(cell, Direction::Up, 1)
}

/// A cell as the coach names it, with rows counted from 1.
pub fn name(cell: Cell) -> String {
    format!("column {}, row {}", cell.column, cell.row + 1)
}

/// `odd` or `even`, by the row of `cell`.
pub(super) const fn parity(cell: Cell) -> &'static str {
    ["odd", "even"][cell.row % 2]
}

/// The side that gets `cell` if every other column fills first.
pub const fn falls_to(shape: Shape, cell: Cell) -> Disc {
    Disc::after(shape.cells() - shape.rows() + cell.row)
}

/// Whether a threat lies straight above the opponent's, or above cells where the game must end.
pub(super) fn is_useless(game: &Game, cell: Cell, side: Disc) -> bool {
    let threat = |row, side| is_threat(game, Cell { row, ..cell }, side);
    let shared = |row| threat(row, side) && threat(row, side.other());
    let stacked = |row: usize, side| threat(row - 1, side) && threat(row, side);
    (cell.row.checked_sub(1)).is_some_and(|row| threat(row, side.other()))
        || (0..cell.row).any(shared)
        || (1..cell.row).any(|row| stacked(row, side) || stacked(row, side.other()))
}
