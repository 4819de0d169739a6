//! Answering on top: a way of sharing out the empty cells that can be seen to win with no search.
//!
//! The side that has just moved pairs the empty cells of each column from the top down, and takes the
//! upper cell whenever the opponent takes the lower. A column with an odd number has a loose cell at
//! the bottom, and the opponent's loose cell is answered with another. If that leaves one over, its
//! column must hold a threat that the pairs reach when they start from the bottom.

use super::look::Look;
use crate::coach::tactics::open_lines;
use crate::coach::threat;
use crate::rules::{Cell, Column, Disc, Game};

/// A win by answering on top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OnTop {
    /// The fullest line that the answers would complete.
    pub line: Vec<Cell>,
    /// One of the loose cells that have to be answered with another, if there are any.
    pub loose: Option<Cell>,
    /// The column whose pairs start from the bottom.
    pub odd_column: Option<Column>,
}

/// The win of the side that has just moved, if answering on top gives it one.
pub fn find(look: &mut Look) -> Option<OnTop> {
    look.spend(look.game.shape().cells() * look.game.shape().connect())?;
    let (game, side) = (&look.game, look.waiting());
    let rows = game.shape().rows();
    let loose = Vec::from_iter(game.landings().filter(|it| (rows - it.row) % 2 == 1));
    let win = |odd_column| {
        let share = Share { game, odd_column };
        Some(OnTop {
            line: share.winning_line(side)?,
            loose: loose.get(1).copied(),
            odd_column,
        })
    };
    if loose.len() % 2 == 0 {
        return win(None);
    }
    let threats = threat::cells(game, side);
    let is_reached = |from: &&Cell| {
        let is_upper = |it: &Cell| it.column == from.column && (it.row - from.row) % 2 == 1;
        threats.iter().any(is_upper)
    };
    (loose.iter().filter(is_reached)).find_map(|cell| win(Some(cell.column)))
}

/// The empty cells of a game, shared out.
struct Share<'a> {
    game: &'a Game,
    /// The column whose pairs start from the bottom.
    odd_column: Option<Column>,
}

impl Share<'_> {
    /// Whether the empty `cell` is the upper one of a pair, and so falls to the side that answers.
    fn is_upper(&self, cell: Cell) -> bool {
        let from_top = self.game.shape().rows() - 1 - cell.row;
        self.game.grid().landing(cell.column) != Some(cell)
            && from_top.is_multiple_of(2) != (self.odd_column == Some(cell.column))
    }

    /// Whether `cell` holds no disc.
    fn is_empty(&self, cell: Cell) -> bool {
        self.game.grid().get(cell).is_none()
    }

    /// Each line that `side` could complete with only upper cells, or with only the others.
    fn lines(&self, side: Disc, upper: bool) -> Vec<Vec<Cell>> {
        let is_own = |cell: &Cell| self.is_empty(*cell) && self.is_upper(*cell) == upper;
        let through = |start: Cell| {
            let lines = open_lines(self.game.grid(), start, side).map(Vec::from_iter);
            lines.filter(move |line| {
                let mut empty = line.iter().filter(|&&it| self.is_empty(it));
                empty.next() == Some(&start) && empty.all(is_own)
            })
        };
        let starts = self.game.shape().each_cell().filter(is_own);
        starts.flat_map(through).collect()
    }

    /// The fullest line of `side`, which answers, if it has one and the opponent can complete none sooner.
    fn winning_line(&self, side: Disc) -> Option<Vec<Cell>> {
        let own = self.lines(side, true);
        let is_under = |cell: &Cell, theirs: &[Cell]| {
            (theirs.iter()).any(|it| it.column == cell.column && it.row > cell.row)
        };
        let is_late = |theirs: &Vec<Cell>| {
            let is_sooner = |cell: &Cell| !self.is_empty(*cell) || is_under(cell, theirs);
            own.iter().any(|line| line.iter().all(is_sooner))
        };
        let gaps = |line: &&Vec<Cell>| line.iter().filter(|&&it| self.is_empty(it)).count();
        let fullest = own.iter().min_by_key(gaps)?;
        (self.lines(side.other(), false).iter().all(is_late)).then(|| fullest.clone())
    }
}
