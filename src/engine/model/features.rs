//! The network's inputs, in a group for each column and each open window. None names a particular
//! cell or column, so the same weights serve every size.
//!
//! A feature is the index of a row of weights. Sides are counted from the one to move. Each
//! feature depends on whether an odd number of cells is free, which decides who is in zugzwang.

use super::position::{ModelPosition, WindowCount};
use crate::rules::Disc;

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
/// The values of a column's distance from the nearer side.
const MARGINS: usize = 5;
/// The values of what lies round a window's cell: in it, beneath it and above it.
const SURROUNDINGS: usize = 3 * 4 * 4;
/// The values of the board's number of empty cells.
const STAGES: usize = 24;

/// Where the features for one side's windows through a cell begin.
const CELL: usize = 0;
/// Where those for a cell together with the one beneath it begin.
const STACK: usize = CELL + 4 * 2 * PLACES * WindowCount::LEVELS;
/// Where those for a column's room and its vertical windows begin.
const COLUMN: usize = STACK + 4 * 3 * GRADES * GRADES;
/// Where those for a column's room and its distance from the side begin.
const MARGIN: usize =
    COLUMN + 2 * LENGTHS * ROOMS * WindowCount::VERTICALS * WindowCount::VERTICALS;
/// Where those for the empty cells of a window begin.
const WINDOW: usize = MARGIN + 2 * LENGTHS * ROOMS * MARGINS;
/// Where those for the whole board begin.
const BOARD: usize = WINDOW + 4 * 2 * PLACES * SURROUNDINGS * 2;
/// How many features there are.
pub const COUNT: usize = BOARD + 2 * LENGTHS * 2 * STAGES;

/// The features of one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// Those of every group, one group after another.
    grouped: Vec<u16>,
    /// Where each group ends. A column that no begun window passes through is left out.
    ends: Vec<u32>,
    /// The feature of the whole board.
    pub of_board: u16,
}

impl Features {
    /// Those of `position`.
    pub fn of(position: &ModelPosition) -> Self {
        let mut features = Self::default();
        features.read(position);
        features
    }

    /// Replaces them with those of `position`.
    pub fn read(&mut self, position: &ModelPosition) {
        let (board, shape) = (position.board(), position.board().shape());
        let (odd, length) = (board.free() % 2, shape.connect().clamp(3, 6) - 3);
        let kind = odd * LENGTHS + length;
        self.grouped.clear();
        self.ends.clear();
        for column in 0..shape.columns() {
            let (cells, us) = (position.empty_cells(column), board.turn() as usize);
            let mut in_reach = cells.iter().take(REACH);
            if in_reach.any(|cell| *cell != [WindowCount(0); 2]) {
                self.add_cells(cells, us, odd);
                self.add_column(cells, us, kind, column.min(shape.columns() - 1 - column));
            }
        }
        self.add_windows(position);
        let stage = (board.free().saturating_mul(4).isqrt()).min(STAGES - 1);
        self.of_board = (BOARD + (kind * 2 + shape.rows() % 2) * STAGES + stage) as u16;
    }

    /// The features of each group.
    pub fn groups(&self) -> impl Iterator<Item = &[u16]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            let end = end as usize;
            &self.grouped[std::mem::replace(&mut start, end)..end]
        })
    }

    /// How many features the groups have.
    pub const fn count(&self) -> usize {
        self.grouped.len()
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
                let place = place(height, out_of_play[side][parity]);
                if level > 0 {
                    let levels = ((context * 2 + side) * PLACES + place) * WindowCount::LEVELS;
                    self.add(CELL + levels + level);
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

    /// Ends a column that has empty `cells`, so far from the nearer side of a board of this `kind`.
    fn add_column(&mut self, cells: &[[WindowCount; 2]], us: usize, kind: usize, margin: usize) {
        let room = kind * ROOMS + cells.len().min(ROOMS - 2 + cells.len() % 2);
        let [ours, theirs] = [us, 1 - us].map(|side| cells[0][side].vertical());
        self.add(COLUMN + (room * WindowCount::VERTICALS + ours) * WindowCount::VERTICALS + theirs);
        self.add(MARGIN + room * MARGINS + margin.min(MARGINS - 1));
        self.ends.push(self.grouped.len() as u32);
    }

    /// Adds a group for each open window that can still matter. These tie the columns together.
    fn add_windows(&mut self, position: &ModelPosition) {
        for (side, lacks_three, mut cells) in position.open_windows() {
            let start = self.grouped.len();
            let added = cells.try_for_each(|(column, height)| {
                let cell = window_cell(position, side, column, height)?;
                self.add(WINDOW + 2 * cell + usize::from(lacks_three));
                Some(())
            });
            match added {
                Some(()) => self.ends.push(self.grouped.len() as u32),
                None => self.grouped.truncate(start),
            }
        }
    }

    /// Adds one feature to the current group.
    #[inline(always)]
    fn add(&mut self, feature: usize) {
        self.grouped.push(feature as u16);
    }
}

/// The place of a cell at this `height` above the landing cell.
#[inline(always)]
fn place(height: usize, out_of_play: bool) -> usize {
    match out_of_play {
        true => PLACES - 1,
        false => height.min(3 + (height + 1) % 2),
    }
}

/// What an empty cell is to a window of `side`; `None` if the game must end there or beneath it.
#[inline(always)]
fn window_cell(
    position: &ModelPosition,
    side: Disc,
    column: usize,
    height: usize,
) -> Option<usize> {
    (height < REACH).then_some(())?;
    let (board, cells) = (position.board(), position.empty_cells(column));
    let [ours, theirs] = [side, side.other()].map(|it| board.threats(it, column) as u32);
    let beneath = (1 << height) - 1;
    (ours & (theirs & beneath | 1 << height) == 0).then_some(())?;
    let out_of_play = theirs & beneath & 0xaaaa >> (height % 2) != 0;
    let near = |height: usize| match cells.get(height) {
        Some(cell) => cell[side as usize]
            .urgency()
            .max(3 * (theirs as usize >> height & 1)),
        None => 0,
    };
    let contested = cells[height][side.other() as usize].urgency();
    let surroundings = (contested * 4 + near(height.wrapping_sub(1))) * 4 + near(height + 1);
    let context = (2 * (board.free() % 2) + (cells.len() - height) % 2) * 2
        + usize::from(side != board.turn());
    Some((context * PLACES + place(height, out_of_play)) * SURROUNDINGS + surroundings)
}
