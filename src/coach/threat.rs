//! Threats: the empty cells that would complete a line, and which side a row falls to.

use std::iter::successors;

use crate::rules::{Cell, Direction, Disc, Game, Shape};

/// An empty cell that would complete a line for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub cell: Cell,
    pub side: Disc,
    /// Whether it can never be played, unless a player overlooks a win or a block beneath it.
    pub is_useless: bool,
}

impl Threat {
    /// Red's threats and then Yellow's, column by column from the bottom up.
    pub fn all(game: &Game) -> Vec<Self> {
        let threat = |side, cell| Self {
            cell,
            side,
            is_useless: is_useless(game, cell, side),
        };
        let of = |side| {
            cells(game, side)
                .into_iter()
                .map(move |cell| threat(side, cell))
        };
        of(Disc::Red).chain(of(Disc::Yellow)).collect()
    }

    /// `odd` or `even`, by its row. The bottom row is odd.
    pub const fn parity(self) -> &'static str {
        parity(self.cell)
    }

    /// Both sides' threats in words, a line for each side.
    pub fn summary(game: &Game) -> String {
        let all = Self::all(game);
        let line = |side| {
            let own: Vec<String> = all
                .iter()
                .filter(|it| it.side == side)
                .map(|it| it.words())
                .collect();
            match own.is_empty() {
                true => format!("{side} has no threat."),
                false => format!("Threats of {side}: {}.", own.join("; ")),
            }
        };
        [Disc::Red, Disc::Yellow].map(line).join("\n")
    }

    /// Its cell and its kind.
    fn words(self) -> String {
        let useless = if self.is_useless { ", useless" } else { "" };
        format!("{} ({}{useless})", name(self.cell), self.parity())
    }
}

/// The cells of the threats of `side`, column by column from the bottom up.
pub(super) fn cells(game: &Game, side: Disc) -> Vec<Cell> {
    let upwards = |cell| successors(Some(cell), |&cell| above(game, cell));
    let empty = game.landings().flat_map(upwards);
    empty
        .filter(|&cell| game.grid().completes_line(cell, side))
        .collect()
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
pub(super) fn name(cell: Cell) -> String {
    format!("column {}, row {}", cell.column, cell.row + 1)
}

/// `odd` or `even`, by the row of `cell`.
pub(super) const fn parity(cell: Cell) -> &'static str {
    ["odd", "even"][cell.row % 2]
}

/// The side that gets `cell` if every other column fills first.
pub(super) const fn falls_to(shape: Shape, cell: Cell) -> Disc {
    Disc::after(shape.cells() - shape.rows() + cell.row)
}

/// Whether a threat lies straight above the opponent's, or above cells where the game must end.
pub(super) fn is_useless(game: &Game, cell: Cell, side: Disc) -> bool {
    let threat = |row, side| is_threat(game, Cell { row, ..cell }, side);
    let shared = |row| threat(row, side) && threat(row, side.other());
    let stacked = |row: usize| {
        [side, side.other()]
            .iter()
            .any(|&side| threat(row - 1, side) && threat(row, side))
    };
    (cell.row.checked_sub(1)).is_some_and(|row| threat(row, side.other()))
        || (0..cell.row).any(shared)
        || (1..cell.row).any(stacked)
}
