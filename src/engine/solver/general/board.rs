//! A board of any size that keeps count, disc by disc, of what each window holds.
//!
//! A window is a run of cells of the winning length. Sides are 0 for Red and 1 for Yellow.

use crate::rules::{Column, Direction, Shape};

/// What one window holds.
#[derive(Clone, Copy, Debug)]
struct Window {
    discs: [u8; 2],
    /// The exclusive-or of its free cells, which names the last of them.
    free: u16,
}

/// A position, with the tallies that a search reads.
#[derive(Debug)]
pub struct Board {
    pub shape: Shape,
    /// The columns played, first to last.
    pub moves: Vec<Column>,
    /// For each column from the bottom up, the ply at which each disc fell.
    pub stacks: Vec<Vec<u16>>,
    windows: Vec<Window>,
    /// The windows through each cell.
    through: Vec<Vec<u16>>,
    /// For each side and free cell, how many windows a disc there would complete.
    threats: [Vec<u16>; 2],
    /// For each side, how many windows hold so many of its discs and none of the other's.
    open: [Vec<u32>; 2],
}

impl Board {
    /// The empty board.
    pub fn new(shape: Shape) -> Self {
        let mut windows = Vec::new();
        let mut through = vec![Vec::new(); shape.cells()];
        for cells in each_window(shape) {
            let mut free = 0;
            for cell in cells {
                through[cell].push(windows.len() as u16);
                free ^= cell as u16;
            }
            let discs = [0; 2];
            windows.push(Window { discs, free });
        }
        let mut open = vec![0; shape.connect().min(Shape::MAX_SIDE) + 1];
        open[0] = windows.len() as u32;
        Self {
            shape,
            moves: Vec::new(),
            stacks: vec![Vec::new(); shape.columns()],
            windows,
            through,
            threats: [vec![0; shape.cells()], vec![0; shape.cells()]],
            open: [open.clone(), open],
        }
    }

    /// Moves to the position after `moves`, keeping the start that it shares with this one.
    pub fn follow(&mut self, moves: &[Column]) {
        let pairs = self.moves.iter().zip(moves);
        let shared = pairs.take_while(|(old, new)| old == new).count();
        while self.moves.len() > shared {
            self.undo();
        }
        moves[shared..].iter().for_each(|&column| self.play(column));
    }

    /// The side to move.
    pub const fn side(&self) -> usize {
        self.moves.len() % 2
    }

    /// Drops a disc in a column that has room.
    pub fn play(&mut self, column: Column) {
        self.count(self.landing(column), 1);
        self.stacks[column.index()].push(self.moves.len() as u16);
        self.moves.push(column);
    }

    /// Takes back the last disc, if there is one.
    pub fn undo(&mut self) {
        if let Some(column) = self.moves.pop() {
            self.stacks[column.index()].pop();
            self.count(self.landing(column), -1);
        }
    }

    /// The columns that have room.
    pub fn playable(&self) -> impl Iterator<Item = Column> {
        let columns = self.shape.each_column();
        columns.filter(|column| self.stacks[column.index()].len() < self.shape.rows())
    }

    /// Whether `side` would complete a line `above` rows over where a disc lands in `column`.
    pub fn wins_at(&self, side: usize, column: Column, above: usize) -> bool {
        self.stacks[column.index()].len() + above < self.shape.rows()
            && self.threats[side][self.landing(column) + above] > 0
    }

    /// The fewest more discs with which `side` could fill a window; `None` if all are blocked.
    pub fn shortfall(&self, side: usize) -> Option<usize> {
        let fullest = self.open[side].iter().rposition(|&count| count > 0)?;
        Some(self.shape.connect() - fullest)
    }

    /// How good a move looks: first the threats that it makes, then the windows it builds or blocks.
    pub fn promise(&self, column: Column) -> (u32, u32) {
        let side = self.side();
        let (mut threats, mut weight) = (0, 0);
        for &index in &self.through[self.landing(column)] {
            let discs = self.windows[usize::from(index)].discs.map(u32::from);
            let (own, other) = (discs[side], discs[1 - side]);
            if other == 0 {
                threats += u32::from(own as usize + 2 == self.shape.connect());
                weight += (own + 1).pow(2);
            }
            if own == 0 {
                weight += other.pow(2);
            }
        }
        (threats, weight)
    }

    /// The index of the lowest free cell of a column that has room.
    fn landing(&self, column: Column) -> usize {
        column.index() * self.shape.rows() + self.stacks[column.index()].len()
    }

    /// Adds a disc of the side to move to every window through `cell`, or with -1 takes one away.
    fn count(&mut self, cell: usize, change: i8) {
        let side = self.side();
        for place in 0..self.through[cell].len() {
            let index = usize::from(self.through[cell][place]);
            let mut window = self.windows[index];
            self.tally(window, -1);
            window.discs[side] = window.discs[side].wrapping_add_signed(change);
            window.free ^= cell as u16;
            self.tally(window, 1);
            self.windows[index] = window;
        }
    }

    /// Enters a window in the tallies of each side that can still fill it, or with -1 strikes it out.
    fn tally(&mut self, window: Window, change: i16) {
        for side in (0..2).filter(|side| window.discs[1 - side] == 0) {
            let discs = usize::from(window.discs[side]);
            let open = &mut self.open[side][discs];
            *open = open.wrapping_add_signed(change.into());
            if discs + 1 == self.shape.connect() {
                let threats = &mut self.threats[side][usize::from(window.free)];
                *threats = threats.wrapping_add_signed(change);
            }
        }
    }
}

/// The cell indices of every window. There are at most four to a cell, so 16 bits number them.
fn each_window(shape: Shape) -> impl Iterator<Item = impl Iterator<Item = usize>> {
    // No window is longer than a side, and a longer step could overflow.
    let length = shape.connect().min(Shape::MAX_SIDE + 1) as isize;
    shape
        .each_cell()
        .flat_map(|start| Direction::ALL.map(|direction| (start, direction)))
        .filter(move |(start, direction)| start.step(*direction, length - 1, shape).is_some())
        .map(move |(start, direction)| {
            let cells = (0..length).filter_map(move |steps| start.step(direction, steps, shape));
            cells.map(move |cell| cell.column.index() * shape.rows() + cell.row)
        })
}
