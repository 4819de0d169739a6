//! The one finder of tactics: what can be seen of a position without a search, under either set of rules.

use std::fmt;

use crate::rules::{Cell, Column, Direction, Disc, Game, Grid, Move, Outcome, Playable, Shape};

/// A winning line, by its two ends: the left one first, or else the lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(Cell, Cell);

impl Span {
    /// The line of `side` that a pop in `column` would make, whoever pops.
    pub fn after_pop(grid: &Grid, column: Column, side: Disc) -> Option<Self> {
        let fallen = |cell: Cell| {
            let row = cell.row.checked_sub(1)?;
            Some(Cell { row, column })
        };
        let places = grid.cells_of(column, side).filter_map(fallen);
        let lines = places.flat_map(|cell| grid.lines_through(cell, side));
        let mut spans = lines.filter_map(Self::of);
        // The column's own discs keep their order, so no new line lies within it.
        spans.find(|it| it.0.column != it.1.column)
    }

    /// The line that has these `cells`, in their order.
    fn of(cells: Vec<Cell>) -> Option<Self> {
        Some(Self(*cells.first()?, *cells.last()?))
    }

    /// How it runs, as in `along a row`.
    pub fn direction(self) -> &'static str {
        match (self.0.column == self.1.column, self.0.row == self.1.row) {
            (true, _) => "straight up",
            (_, true) => "along a row",
            _ => "on a slant",
        }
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
        let steps = across.max(to.row.abs_diff(from.row));
        (0..=steps).map(cell).collect()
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
    /// The cell that the drop fills, or whose disc the pop takes.
    pub cell: Cell,
    pub is_pop: bool,
    /// Where the line lies after the move.
    pub line: Span,
}

impl Win {
    /// The wins that `side` would have in `game` if it were to move: the drops, and then the pops.
    pub fn all(game: &Game, side: Disc) -> Vec<Self> {
        let grid = game.grid();
        let win = |cell, is_pop, line| Self { cell, is_pop, line };
        let dropping = |cell: Cell| {
            let line = Span::of(grid.lines_through(cell, side).pop()?)?;
            Some(win(cell, false, line))
        };
        let popping = |column: Column| {
            let cell = Cell { column, row: 0 };
            (grid.get(cell) == Some(side)).then_some(())?;
            Some(win(cell, true, Span::after_pop(grid, column, side)?))
        };
        let can_pop = game.shape().has_pops() && game.outcome().is_none();
        let columns = game.shape().each_column().filter(|_| can_pop);
        let pops = columns.filter_map(popping);
        game.landings().filter_map(dropping).chain(pops).collect()
    }

    /// The first of them.
    pub fn first(game: &Game, side: Disc) -> Option<Self> {
        Self::all(game, side).first().copied()
    }

    /// The win of `side` by this move, if it is one.
    pub fn by(game: &Game, side: Disc, played: Move) -> Option<Self> {
        let mut wins = Self::all(game, side).into_iter();
        wins.find(|win| win.played() == played)
    }

    /// The move.
    pub const fn played(self) -> Move {
        match self.is_pop {
            true => Move::Pop(self.cell.column),
            false => Move::Drop(self.cell.column),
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
        write!(f, "{way} column {}", self.cell.column)
    }
}

/// Whether `played` is legal, and neither loses at once nor leaves the other side a win at once.
pub fn is_safe(game: &Game, played: impl Playable) -> bool {
    let opponent = game.turn().other();
    game.after(played).is_ok_and(|next| {
        next.outcome() != Some(Outcome::Win(opponent)) && !can_win(&next, opponent)
    })
}

/// The safe moves, where the side to move faces a win at once; `None` where it does not.
pub fn defences(game: &Game) -> Option<Vec<Move>> {
    Win::first(game, game.turn().other())?;
    Some(game.legal_moves().filter(|&it| is_safe(game, it)).collect())
}

/// The moves that win `game` at once.
pub fn winning_moves(game: &Game) -> Vec<Move> {
    let wins = Win::all(game, game.turn()).into_iter().map(Win::played);
    wins.collect()
}

/// Whether `side` would have a win at once if it were to move.
pub fn can_win(game: &Game, side: Disc) -> bool {
    game.winning_cells(side).next().is_some()
        || game.shape().has_pops() && Win::first(game, side).is_some()
}

/// Whether the side to move faces a line that could be completed at once.
pub fn must_block(game: &Game) -> bool {
    can_win(game, game.turn().other())
}

/// The lines of the winning length through `cell` that hold no disc of `side`'s opponent, each from its left or lower end.
pub fn open_lines(
    grid: &Grid,
    cell: Cell,
    side: Disc,
) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
    let shape = grid.shape();
    let length = shape.connect().min(Shape::MAX_SIDE + 1) as isize;
    Direction::ALL.into_iter().flat_map(move |direction| {
        let at = move |steps: isize| shape.step(cell, direction, steps);
        let is_open = |steps: isize| at(steps).is_some_and(|it| grid.get(it) != Some(side.other()));
        let [back, on] =
            [-1, 1].map(|sign| (1..length).take_while(|it| is_open(sign * it)).count() as isize);
        (-back..=on + 1 - length).map(move |first| (first..first + length).filter_map(at))
    })
}

/// Whether the move between two positions neither answers a threat nor makes one.
pub fn is_quiet(before: &Game, after: &Game) -> bool {
    after.outcome().is_none() && !must_block(before) && !must_block(after)
}

/// The open columns as a person would try them: blocks first, and then from the centre out.
pub fn natural_order(game: &Game) -> Vec<Column> {
    let opponent = game.turn().other();
    let blocks = |column| game.winning_cells(opponent).any(|it| it.column == column);
    let centre = game.shape().centre().index();
    let mut columns: Vec<Column> = game.open_columns().collect();
    columns.sort_by_cached_key(|&column| (!blocks(column), column.index().abs_diff(centre)));
    columns
}

/// Every legal move as a person would try them: the drops, then any pops from the centre out, and then the tie.
pub fn natural_moves(game: &Game) -> Vec<Move> {
    let centre = game.shape().centre().index();
    let distance = |column: Column| column.index().abs_diff(centre);
    let mut others = Vec::from_iter(game.legal_moves().filter(|it| !matches!(it, Move::Drop(_))));
    others.sort_by_key(|it| it.column().map_or(usize::MAX, distance));
    let drops = natural_order(game).into_iter().map(Move::Drop);
    drops.chain(others).collect()
}

/// The legal moves that go with a cursor over `column`: its drop, its pop, and the tie.
pub fn moves_at(game: &Game, column: Column) -> Vec<Move> {
    let is_there = |it: &Move| it.column().is_none_or(|it| it == column);
    game.legal_moves().filter(is_there).collect()
}

/// The cell that a drop fills, or whose disc a pop takes.
pub fn cell_of(game: &Game, played: Move) -> Option<Cell> {
    match played {
        Move::Drop(column) => game.grid().landing(column),
        Move::Pop(column) => Some(Cell { column, row: 0 }),
        Move::Tie => None,
    }
}
