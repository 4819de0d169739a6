//! A board that was read cell by cell: checks it, and turns it into a game that reaches it.

use super::order::{self, Work};
use super::{Boards, Options, ReadError, Started};
use crate::rules::{Cell, Column, Disc, Game, Grid, Shape};

/// The work that a search may do in an event loop.
const QUICK_WORK: usize = 4_000_000;
/// The work that any other search may do.
const FULL_WORK: usize = 60_000_000;

/// What a form says of who moved first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum First {
    /// The side that was read as Red.
    Red,
    /// The side with more discs, or else Red.
    MoreOrRed,
    /// The side with more discs, or else the one that the user names. `X` was read as Red.
    MoreOrAsk,
}

/// The cells of a board, which may be one that no game reaches.
#[derive(Debug)]
pub struct Board {
    shape: Shape,
    /// Column by column, from the bottom up.
    cells: Vec<Option<Disc>>,
    first: First,
}

impl Board {
    /// From every cell of `shape`, column by column from the bottom up.
    pub const fn from_left(shape: Shape, cells: Vec<Option<Disc>>, first: First) -> Self {
        Self {
            shape,
            cells,
            first,
        }
    }

    /// From every cell of `shape`, row by row from the top down.
    pub fn from_top(shape: Shape, cells: &[Option<Disc>], first: First) -> Self {
        let at = |cell: Cell| {
            cells[(shape.rows() - 1 - cell.row) * shape.columns() + cell.column.index()]
        };
        Self::from_left(shape, shape.each_cell().map(at).collect(), first)
    }

    /// A game that reaches this board, in which the side that moved first is Red.
    pub fn game(&self, options: &Options) -> Result<Game, ReadError> {
        let mut work = Work(match options.boards {
            Boards::Refuse => return Err(ReadError::NoOrder),
            Boards::QuickSearch => QUICK_WORK,
            Boards::Search => FULL_WORK,
        });
        self.refuse_floating(options)?;
        let (red, yellow) = (self.count(Disc::Red), self.count(Disc::Yellow));
        let pop_out = self.shape.has_pops();
        let first = match (self.first, options.started) {
            (First::Red, _) | (First::MoreOrAsk, Some(Started::X)) => Disc::Red,
            (First::MoreOrAsk, Some(Started::O)) => Disc::Yellow,
            // After pops the side that moved first can have fewer discs.
            (First::MoreOrAsk, None) if pop_out && red + yellow > 0 => {
                return Err(ReadError::WhoStarted);
            }
            _ if pop_out => Disc::Red,
            _ if yellow > red => Disc::Yellow,
            (First::MoreOrAsk, None) if red == yellow && red > 0 => {
                return self.only_game(&mut work);
            }
            _ => Disc::Red,
        };
        match self.game_started_by(first, &mut work) {
            Err(ReadError::Counts(..) | ReadError::Unreachable | ReadError::AlreadyWon)
                if pop_out =>
            {
                Err(ReadError::NeedsPops)
            }
            game => game,
        }
    }

    /// How many discs were read as `side`.
    fn count(&self, side: Disc) -> usize {
        let discs = self.cells.iter().filter(|&&cell| cell == Some(side));
        discs.count()
    }

    /// Names a disc that has an empty cell below it.
    fn refuse_floating(&self, options: &Options) -> Result<(), ReadError> {
        let columns = self.shape.each_column();
        for (column, cells) in columns.zip(self.cells.chunks(self.shape.rows())) {
            let is_gap = |two: &[_]| matches!(two, [None, Some(_)]);
            if let Some(gap) = cells.windows(2).position(is_gap) {
                let number = options.numbering.number(column);
                return Err(ReadError::Floating(number, gap + 2));
            }
        }
        Ok(())
    }

    /// The game, provided that only one of the sides can have started it.
    fn only_game(&self, work: &mut Work) -> Result<Game, ReadError> {
        match [Disc::Red, Disc::Yellow].map(|first| self.game_started_by(first, work)) {
            [Ok(_) | Err(ReadError::GaveUp), Ok(_)] | [Ok(_), Err(ReadError::GaveUp)] => {
                Err(ReadError::WhoStarted)
            }
            [Ok(game), _] | [_, Ok(game)] => Ok(game),
            [_, Err(ReadError::GaveUp)] => Err(ReadError::GaveUp),
            [Err(cause), _] => Err(cause),
        }
    }

    /// The game in which the side that was read as `first` moves first.
    fn game_started_by(&self, first: Disc, work: &mut Work) -> Result<Game, ReadError> {
        let (ahead, behind) = (self.count(first), self.count(first.other()));
        if ahead != behind && ahead != behind + 1 {
            return Err(ReadError::Counts(ahead, behind));
        }
        let colour = |&disc: &Disc| match first {
            Disc::Red => disc,
            Disc::Yellow => disc.other(),
        };
        let stack = |cells: &[Option<Disc>]| cells.iter().flatten().map(colour).collect();
        let stacks = self.cells.chunks(self.shape.rows()).map(stack).collect();
        let mut game = Game::new(self.shape);
        for column in moves(self.shape, stacks, work)? {
            game.play(column).or(Err(ReadError::AlreadyWon))?;
        }
        Ok(game)
    }
}

/// Moves that build `stacks`. If there are lines, the last move must complete every one.
fn moves(shape: Shape, stacks: Vec<Vec<Disc>>, work: &mut Work) -> Result<Vec<Column>, ReadError> {
    let grid = Grid::of_stacks(shape, stacks.clone());
    let in_lines = Vec::from_iter(shape.each_cell().filter(|&cell| is_in_line(&grid, cell)));
    if in_lines.is_empty() {
        return order::find(&stacks, work);
    }
    let last_mover = Disc::after(stacks.iter().map(Vec::len).sum()).other();
    let can_be_last = |cell: &&Cell| {
        grid.top(cell.column) == Some(**cell) && grid.get(**cell) == Some(last_mover)
    };
    let mut cause = ReadError::AlreadyWon;
    for last in in_lines.iter().filter(can_be_last) {
        let mut before = stacks.clone();
        before[last.column.index()].pop();
        let earlier = Grid::of_stacks(shape, before.clone());
        if !in_lines.iter().any(|&cell| is_in_line(&earlier, cell)) {
            match order::find(&before, work) {
                Ok(moves) => return Ok([moves, vec![last.column]].concat()),
                Err(fault) => cause = fault,
            }
        }
    }
    Err(cause)
}

/// Whether `cell` holds a disc of a winning line.
fn is_in_line(grid: &Grid, cell: Cell) -> bool {
    grid.get(cell)
        .is_some_and(|disc| grid.completes_line(cell, disc))
}
