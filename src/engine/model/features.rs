//! The network's inputs. None names a place on the board, so the same weights serve every size.
//!
//! A feature is the index of a row of weights. Sides are counted from the one to move. Each
//! feature depends on whether an odd number of cells is free, which decides who is in zugzwang.

use super::position::ModelPosition;
use super::position::WindowCount;

/// Only this many of a column's empty cells are read, from the lowest up.
const REACH: usize = 12;
/// The values of a cell's place: three heights, any higher even or odd one, and out of play.
const PLACES: usize = 6;
/// The values of both sides' grades in one cell.
const GRADES: usize = WindowCount::GRADES * WindowCount::GRADES;
/// The values of the winning length: up to 3, 4, 5, and more.
const LENGTHS: usize = 4;
/// The values of a column's number of empty cells.
const ROOMS: usize = 10;
/// The values of the board's number of empty cells.
const STAGES: usize = 24;

/// Where the features for one side's windows through a cell begin.
const CELL: usize = 0;
/// Where those for a cell together with the one beneath it begin.
const STACK: usize = CELL + 4 * 2 * PLACES * WindowCount::LEVELS;
/// Where those for a column's room and its vertical windows begin.
const COLUMN: usize = STACK + 4 * 3 * GRADES * GRADES;
/// Where those for the whole board begin.
const BOARD: usize = COLUMN + 2 * LENGTHS * ROOMS * WindowCount::VERTICALS * WindowCount::VERTICALS;
/// How many features there are.
pub const COUNT: usize = BOARD + 2 * LENGTHS * 2 * STAGES;

/// The features of one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// Those of every column, one column after another.
    of_columns: Vec<u16>,
    /// Where each column's end. A column that no begun window passes through is left out.
    ends: Vec<u16>,
    of_board: u16,
}

impl Features {
    /// Replaces them with those of `position`.
    pub fn read(&mut self, position: &ModelPosition) {
        let (board, shape) = (position.board(), position.board().shape());
        let (odd, length) = (board.free() % 2, shape.connect().clamp(3, 6) - 3);
        let kind = odd * LENGTHS + length;
        self.of_columns.clear();
        self.ends.clear();
        for column in 0..shape.columns() {
            let (cells, us) = (position.empty_cells(column), board.turn() as usize);
            if cells
                .iter()
                .take(REACH)
                .any(|cell| *cell != [WindowCount(0); 2])
            {
                self.add_cells(cells, us, odd);
                self.add_column(cells, us, kind);
            }
        }
        let stage = (board.free().saturating_mul(4).isqrt()).min(STAGES - 1);
        self.of_board = (BOARD + (kind * 2 + shape.rows() % 2) * STAGES + stage) as u16;
    }

    /// The features of each column.
    pub fn columns(&self) -> impl Iterator<Item = &[u16]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            let end = usize::from(end);
            &self.of_columns[std::mem::replace(&mut start, end)..end]
        })
    }

    /// The feature of the whole board.
    pub const fn board(&self) -> u16 {
        self.of_board
    }

    /// How many features the columns have.
    pub const fn count(&self) -> usize {
        self.of_columns.len()
    }

    /// Adds the features of a column's empty `cells`, for the side `us` to move.
    #[inline(always)]
    fn add_cells(&mut self, cells: &[[WindowCount; 2]], us: usize, odd: usize) {
        // For each side and row parity, whether the other side has a threat beneath in the other parity.
        let mut out_of_play = [[false; 2]; 2];
        let mut beneath = 0;
        for (height, cell) in cells.iter().take(REACH).enumerate() {
            let parity = (cells.len() - height) % 2;
            let (context, mut grades) = (2 * odd + parity, 0);
            for side in 0..2 {
                let level = cell[us ^ side].level();
                let place = match out_of_play[side][parity] {
                    true => PLACES - 1,
                    false => height.min(3 + (height + 1) % 2),
                };
                if level > 0 {
                    self.add(
                        CELL + ((context * 2 + side) * PLACES + place) * WindowCount::LEVELS
                            + level,
                    );
                }
                out_of_play[1 - side][1 - parity] |= cell[us ^ side].is_threat();
                grades = grades * WindowCount::GRADES + WindowCount::grade(level);
            }
            if grades > 0 {
                self.add(
                    STACK + ((context * 3 + height.min(2)) * GRADES + beneath) * GRADES + grades,
                );
            }
            // The game cannot go on past a cell in which either side wins.
            if grades == GRADES - 1 {
                break;
            }
            beneath = grades;
        }
    }

    /// Ends a column that has empty `cells`, on a board of this `kind`.
    fn add_column(&mut self, cells: &[[WindowCount; 2]], us: usize, kind: usize) {
        let room = cells.len().min(ROOMS - 2 + cells.len() % 2);
        let vertical =
            cells[0][us].vertical() * WindowCount::VERTICALS + cells[0][1 - us].vertical();
        self.add(
            COLUMN
                + (kind * ROOMS + room) * WindowCount::VERTICALS * WindowCount::VERTICALS
                + vertical,
        );
        self.ends.push(self.of_columns.len() as u16);
    }

    /// Adds one feature to the current column.
    #[inline(always)]
    fn add(&mut self, feature: usize) {
        self.of_columns.push(feature as u16);
    }
}
