//! The useful lines through a cell.
//!
//! A line is useful to a side if it runs across or on a slant, and holds no disc of the opponent's. Lines
//! straight up are left out, as one disc always stops them.

use crate::coach::tactics::open_lines;
use crate::rules::{Cell, Game};

/// The useful lines through one cell, as the side to move sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worth {
    /// How many there are, of either side.
    pub lines: usize,
    /// The discs in each of the mover's that holds two or more.
    pub own_pairs: Vec<Vec<Cell>>,
    /// The discs in each of the opponent's that holds two or more.
    pub their_pairs: Vec<Vec<Cell>>,
}

impl Worth {
    /// The useful lines through `cell` in `game`.
    pub fn of(game: &Game, cell: Cell) -> Self {
        let (grid, mover) = (game.grid(), game.turn());
        let [mut own, mut theirs] = [mover, mover.other()].map(|side| {
            let lines = open_lines(grid, cell, side).map(Vec::from_iter);
            let useful = lines.filter(|line| line.iter().any(|it| it.column != cell.column));
            let discs = |line: Vec<Cell>| {
                Vec::from_iter(line.into_iter().filter(|&it| grid.get(it).is_some()))
            };
            Vec::from_iter(useful.map(discs))
        });
        // An empty line is in both lists.
        let lines = own.len() + theirs.iter().filter(|discs| !discs.is_empty()).count();
        own.retain(|discs| discs.len() > 1);
        theirs.retain(|discs| discs.len() > 1);
        Self {
            lines,
            own_pairs: own,
            their_pairs: theirs,
        }
    }
}
