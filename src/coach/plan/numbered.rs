//! A numbered board: a plan for Red on 7×6 that gives each cell a fixed number.
//!
//! Red plays a forcing win if there is one, or else blocks, or else takes the lowest number that exactly one
//! open cell shows. The open cells are those that are playable, and not straight beneath a threat of Yellow's.

use std::fmt;
use std::sync::LazyLock;

use super::board::{Cells, PlanBoard, Playout, each};
use super::check::Step;
use crate::rules::{Cell, Column, Disc, Game, Shape};

/// The standard board's size.
const COLUMNS: usize = Shape::STANDARD.columns();
const ROWS: usize = Shape::STANDARD.rows();
/// The most of Red's discs in a forcing win that the rule asks for.
const FORCING_DISCS: usize = 3;

/// The empty standard board, laid out for Red. The bit of a cell is `column * 6 + row`.
pub static STANDARD: LazyLock<PlanBoard> =
    LazyLock::new(|| PlanBoard::laid_out(&Game::new(Shape::STANDARD), Disc::Red));

/// A number from 1 to 9 for each cell, or 0 for none, in the order of [`STANDARD`]'s bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Numbered(pub [u8; COLUMNS * ROWS]);

/// What a numbered board asks of one empty cell, as a position stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is the move, or is not yet playable and has a lower number than the cell beneath it.
    Take,
    /// It is open, and another open cell has its number.
    Pair,
    /// It has no number.
    Leave,
    Other,
}

impl Numbered {
    /// The board with no numbers, which gives no move.
    pub const BLANK: Self = Self([0; COLUMNS * ROWS]);

    /// Reads what [`fmt::Display`] writes.
    pub fn read(text: &str) -> Option<Self> {
        let digits = Vec::from_iter(text.bytes().filter(u8::is_ascii_digit));
        let place = |bit: usize| (ROWS - 1 - bit % ROWS) * COLUMNS + bit / ROWS;
        (digits.len() == COLUMNS * ROWS)
            .then(|| Self(std::array::from_fn(|bit| digits[place(bit)] - b'0')))
    }

    /// The number of `cell`.
    pub const fn number(&self, cell: Cell) -> u8 {
        self.0[cell.column.index() * ROWS + cell.row]
    }

    /// Itself, turned left to right if it `is_turned`.
    #[must_use]
    pub fn turned(self, is_turned: bool) -> Self {
        let source = |bit: usize| (COLUMNS - 1 - bit / ROWS) * ROWS + bit % ROWS;
        match is_turned {
            true => Self(std::array::from_fn(|bit| self.0[source(bit)])),
            false => self,
        }
    }

    /// The one of the `open` cells with the lowest number that no other shows; none if there is no such number.
    pub fn pick(&self, open: Cells) -> Cells {
        let (mut seen, mut repeated, mut shown) = (0_u16, 1_u16, [0; 16]);
        for cell in each(open) {
            let number = self.0[cell.trailing_zeros() as usize] & 15;
            repeated |= seen & 1 << number;
            seen |= 1 << number;
            shown[usize::from(number)] = cell;
        }
        let lowest = (seen & !repeated).trailing_zeros() as usize;
        shown.get(lowest).copied().unwrap_or(0)
    }

    /// What Red does in `position` by the rule. A forcing win needs no more checking.
    pub fn step(&self, position: &Playout) -> Step {
        match starts_win(position, FORCING_DISCS) {
            None => Step::Play(self.quiet_move(position)),
            Some(_) => Step::Won,
        }
    }

    /// Red's move in `position` by the rule; none if it gives no move.
    pub fn play(&self, position: &Playout) -> Cells {
        forcing_win(position).unwrap_or_else(|| self.quiet_move(position))
    }

    /// The column of that move, if there is one.
    pub fn column(&self, position: &Playout) -> Option<Column> {
        each(self.play(position)).next().map(column_of)
    }

    /// Each empty cell of `game`, with its role, and its number if it is playable or just above a cell that is.
    pub fn roles(&self, game: &Game) -> Vec<(Cell, Role, Option<u8>)> {
        let position = playout(game);
        let open = Vec::from_iter(STANDARD.list(open_cells(&position)));
        let played = STANDARD.list(self.play(&position)).next();
        let describe = |cell: Cell| {
            let number = self.number(cell);
            let landing = game.grid().landing(cell.column)?;
            let height = cell.row.checked_sub(landing.row)?;
            let is_shared = open.iter().filter(|&&it| self.number(it) == number).count() > 1;
            let beneath = || self.0[cell.column.index() * ROWS + cell.row - 1];
            let role = match number {
                _ if played == Some(cell) => Role::Take,
                0 => Role::Leave,
                _ if open.contains(&cell) && is_shared => Role::Pair,
                _ if height > 0 && beneath().wrapping_sub(1) >= number => Role::Take,
                _ => Role::Other,
            };
            Some((cell, role, Some(number).filter(|&it| it > 0 && height <= 1)))
        };
        game.shape().each_cell().filter_map(describe).collect()
    }

    /// Its rows of digits, the top one first.
    pub fn rows(&self) -> [String; ROWS] {
        let digit = |column: usize, row: usize| char::from(b'0' + self.0[column * ROWS + row]);
        std::array::from_fn(|down| (0..COLUMNS).map(|it| digit(it, ROWS - 1 - down)).collect())
    }

    /// A block, or else the pick among the open cells.
    fn quiet_move(&self, position: &Playout) -> Cells {
        let block = each(position.blocks()).next();
        block.unwrap_or_else(|| self.pick(open_cells(position)))
    }
}

/// Writes its rows with a slash between each two.
impl fmt::Display for Numbered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("/"))
    }
}

/// The position of `game`, which is on the standard board and not over.
pub fn playout(game: &Game) -> Playout {
    let play = |position: Playout, (ply, column): (usize, Column)| match Disc::after(ply) {
        Disc::Red => STANDARD.after_own(position, landing(&position, column)),
        Disc::Yellow => STANDARD.after_opponent(position, landing(&position, column)),
    };
    game.columns().enumerate().fold(STANDARD.start, play)
}

/// The playable cell of `column` in `position`; none if it is full.
pub const fn landing(position: &Playout, column: Column) -> Cells {
    position.playable & ((1 << ROWS) - 1) << (column.index() * ROWS)
}

/// The column of a single `cell`.
pub const fn column_of(cell: Cells) -> Column {
    Column::at(cell.trailing_zeros() as usize / ROWS)
}

/// `cells`, turned left to right.
pub fn mirrored(cells: Cells) -> Cells {
    let moved = |index: usize| {
        (cells >> (index * ROWS) & ((1 << ROWS) - 1)) << ((COLUMNS - 1 - index) * ROWS)
    };
    (0..COLUMNS).map(moved).sum()
}

/// The playable cells of `position` that are not straight beneath a threat of Yellow's.
pub fn open_cells(position: &Playout) -> Cells {
    position.playable & !STANDARD.below(position.opponent.threats)
}

/// The first cell of Red's shortest forcing win in `position`, if there is one.
pub fn forcing_win(position: &Playout) -> Option<Cells> {
    (1..=FORCING_DISCS).find_map(|discs| starts_win(position, discs))
}

/// A cell with which Red wins within so many `discs`, with a threat at each but the last.
fn starts_win(position: &Playout, discs: usize) -> Option<Cells> {
    let (board, wins) = (&*STANDARD, position.playable & position.own.threats);
    if wins != 0 || discs == 1 {
        return each(wins).next();
    }
    let is_forcing = |&cell: &Cells| {
        let next = board.after_own(*position, cell);
        let threats = next.playable & next.own.threats;
        let is_double = threats & threats.wrapping_sub(1) != 0;
        threats != 0
            && next.blocks() == 0
            && (is_double || starts_win(&board.after_opponent(next, threats), discs - 1).is_some())
    };
    each(position.playable).find(is_forcing)
}
