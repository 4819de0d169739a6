//! The empty cells of a position as the bits of one word, so that any board fits once it is full enough.

use crate::coach::tactics::open_lines;
use crate::rules::{Cell, Disc, Game, Grid};

/// A set of the empty cells of a [`PlanBoard`]. Bits run up each column in turn, from the left.
pub type Cells = u64;

/// Each cell of `cells` as a set of its own.
pub fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let first = cells & cells.wrapping_neg();
        cells ^= first;
        (first != 0).then_some(first)
    })
}

/// One side's part of a [`Playout`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Side {
    /// The cells that it has filled since the board was laid out.
    pub discs: Cells,
    /// The cells that complete a line for it. Some may be filled already.
    pub threats: Cells,
}

/// A position that follows from the one that a [`PlanBoard`] was made of.
#[derive(Clone, Copy, Debug)]
pub struct Playout {
    /// The side that follows the plan.
    pub own: Side,
    pub opponent: Side,
    /// The lowest empty cell of each column.
    pub playable: Cells,
    /// The cell on top of the latest disc, if there is one.
    pub on_top: Cells,
}

impl Playout {
    /// The discs of the side that follows the plan, and the opponent's.
    pub const fn discs(&self) -> (Cells, Cells) {
        (self.own.discs, self.opponent.discs)
    }

    /// The playable cells in which the opponent would win.
    pub const fn blocks(&self) -> Cells {
        self.playable & self.opponent.threats
    }
}

/// The empty cells of one position, and the lines that each side can still complete through them.
#[derive(Debug)]
pub struct PlanBoard {
    cells: Vec<Cell>,
    /// For each cell, the empty cells of each such line of the side that follows the plan.
    own_lines: Vec<Vec<Cells>>,
    /// For each cell, the empty cells of each such line of the opponent.
    opponent_lines: Vec<Vec<Cells>>,
    top_row: Cells,
    /// Rows 2, 4, 6 and so on, as people count them.
    pub even_rows: Cells,
    /// The position that was laid out.
    pub start: Playout,
}

impl PlanBoard {
    /// Lays `game` out for a plan of `side`; `None` if it is over or has too many empty cells.
    pub fn new(game: &Game, side: Disc) -> Option<Self> {
        let fits = game.shape().cells() - game.ply() <= Cells::BITS as usize;
        (fits && game.outcome().is_none()).then(|| Self::laid_out(game, side))
    }

    /// The same for a `game` that is known to fit.
    pub fn laid_out(game: &Game, side: Disc) -> Self {
        let (shape, grid) = (game.shape(), game.grid());
        let is_empty = |cell: &Cell| grid.get(*cell).is_none();
        let cells: Vec<Cell> = shape.each_cell().filter(is_empty).collect();
        let select =
            |keep: &dyn Fn(&Cell) -> bool| set_of(&cells, cells.iter().copied().filter(keep));
        let with_threats = |disc| Side {
            discs: 0,
            threats: select(&|&cell| grid.completes_line(cell, disc)),
        };
        let on_top = game.last_column().and_then(|last| grid.landing(last));
        Self {
            own_lines: line_sets(grid, &cells, side),
            opponent_lines: line_sets(grid, &cells, side.other()),
            top_row: select(&|cell| cell.row + 1 == shape.rows()),
            even_rows: select(&|cell| cell.row % 2 == 1),
            start: Playout {
                own: with_threats(side),
                opponent: with_threats(side.other()),
                playable: set_of(&cells, game.landings()),
                on_top: set_of(&cells, on_top),
            },
            cells,
        }
    }

    /// The members of `cells`, by column and then by row.
    pub fn list(&self, cells: Cells) -> impl Iterator<Item = Cell> {
        each(cells).map(|cell| self.cells[index(cell)])
    }

    /// The cell directly below each of `cells`.
    pub const fn below(&self, cells: Cells) -> Cells {
        (cells & !self.start.playable) >> 1
    }

    /// `position` after the side that follows the plan has filled `cell`.
    pub fn after_own(&self, mut position: Playout, cell: Cells) -> Playout {
        position.own = add(position.own, cell, &self.own_lines);
        self.uncover(position, cell)
    }

    /// `position` after the opponent has filled `cell`.
    pub fn after_opponent(&self, mut position: Playout, cell: Cells) -> Playout {
        position.opponent = add(position.opponent, cell, &self.opponent_lines);
        self.uncover(position, cell)
    }

    /// The lines that the side that follows the plan completes in `cell`, each as its cells of this board.
    pub fn completed(&self, position: &Playout, cell: Cells) -> impl Iterator<Item = Cells> {
        let lines = self.own_lines[index(cell)].iter().copied();
        lines.filter(move |line| line & !position.own.discs == cell)
    }

    /// A whole line of `side` in `grid` whose empty cells are `cells`.
    pub fn whole_line(&self, grid: &Grid, side: Disc, cells: Cells) -> Option<Vec<Cell>> {
        let mut lines = open_lines(grid, self.list(cells).next()?, side).map(Vec::from_iter);
        lines.find(|line| set_of(&self.cells, line.iter().copied()) == cells)
    }

    /// Makes the cell above `cell` playable in its place.
    const fn uncover(&self, mut position: Playout, cell: Cells) -> Playout {
        position.on_top = (cell & !self.top_row) << 1;
        position.playable ^= cell | position.on_top;
        position
    }
}

/// The place of a single `cell` in the board's lists.
const fn index(cell: Cells) -> usize {
    cell.trailing_zeros() as usize
}

/// Those of `members` that are among the sorted `empty` cells.
fn set_of(empty: &[Cell], members: impl IntoIterator<Item = Cell>) -> Cells {
    let places = members
        .into_iter()
        .filter_map(|cell| empty.binary_search(&cell).ok());
    places.fold(0, |set, place| set | 1 << place)
}

/// `side` with a disc in `cell`, and with the threats that this makes.
fn add(mut side: Side, cell: Cells, lines: &[Vec<Cells>]) -> Side {
    side.discs |= cell;
    for line in &lines[index(cell)] {
        let missing = line & !side.discs;
        if missing & missing.wrapping_sub(1) == 0 {
            side.threats |= missing;
        }
    }
    side
}

/// For each of the `empty` cells, the empty cells of each line through it that `side` can complete.
fn line_sets(grid: &Grid, empty: &[Cell], side: Disc) -> Vec<Vec<Cells>> {
    let sets = |&cell: &Cell| open_lines(grid, cell, side).map(|line| set_of(empty, line));
    empty.iter().map(|cell| sets(cell).collect()).collect()
}
