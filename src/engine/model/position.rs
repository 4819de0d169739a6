//! The position that the model reads: a board, and each side's open windows through every cell.

use crate::engine::board::windows::{CellId, ROW_BITS, Window};
use crate::engine::board::{Board, Forced, Zobrist};
use crate::rules::{Direction, Disc, Game, Shape};

/// An unfinished or tied game. Columns are zero-based indices, and a winning move is never played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelPosition {
    board: Board,
    /// For each cell id, Red's and Yellow's.
    tallies: Vec<[WindowCount; 2]>,
    /// The number and the step of each window that has a disc and is not vertical, the oldest first.
    begun: Vec<(u16, isize)>,
    moves: Vec<usize>,
    zobrist: Zobrist,
}

impl ModelPosition {
    /// The empty board.
    pub fn new(shape: Shape) -> Self {
        Self {
            board: Board::new(shape),
            tallies: vec![Default::default(); shape.columns() << ROW_BITS],
            begun: Vec::new(),
            moves: Vec::new(),
            zobrist: Zobrist::new(shape),
        }
    }

    /// The position of `game`, which nobody has won.
    pub fn of(game: &Game) -> Self {
        let mut position = Self::new(game.shape());
        for column in game.columns() {
            position.play(column.index());
        }
        position
    }

    /// The discs and threats.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// Its Zobrist key.
    pub const fn key(&self) -> u64 {
        self.zobrist.key()
    }

    /// Both sides' tallies for each empty cell of `column`, from the lowest up.
    pub(super) fn empty_cells(&self, column: usize) -> &[[WindowCount; 2]] {
        let free = self.board.shape().rows() - self.board.height(column);
        &self.tallies[usize::from(self.board.landing(column))..][..free]
    }

    /// The open windows that lack two or three discs and are not vertical: whose each is, whether it
    /// lacks three, and its empty cells, as columns and heights above the landing cell.
    #[inline(always)]
    pub(super) fn open_windows(
        &self,
    ) -> impl Iterator<Item = (Disc, bool, impl Iterator<Item = (usize, usize)>)> {
        let connect = self.board.shape().connect();
        self.begun.iter().filter_map(move |&(number, step)| {
            let window = self.board.window(number);
            let [red, yellow] = window.discs.map(usize::from);
            let missing = connect - red - yellow;
            let empty_cells = (0..connect).filter_map(move |index| {
                let id = usize::from(window.first).wrapping_add_signed(step * index as isize);
                let (column, row) = (id >> ROW_BITS, id % (1 << ROW_BITS));
                Some((column, row.checked_sub(self.board.height(column))?))
            });
            let side = if red > 0 { Disc::Red } else { Disc::Yellow };
            let found = (side, missing == 3, empty_cells);
            (red * yellow == 0 && matches!(missing, 2 | 3)).then_some(found)
        })
    }

    /// The columns that do not let the other side win at once.
    pub fn safe_moves(&self) -> impl Iterator<Item = usize> {
        let (board, shape) = (&self.board, self.board.shape());
        let columns = match board.forced() {
            Forced::No => 0..shape.columns(),
            Forced::Block(column) => column..column + 1,
            Forced::Lost => 0..0,
        };
        columns.filter(move |&column| {
            board.height(column) < shape.rows() && !board.wins_at(board.turn().other(), column, 1)
        })
    }

    /// Whether the other side threatens to win with its next disc.
    pub fn is_forced(&self) -> bool {
        !matches!(self.board.forced(), Forced::No)
    }

    /// Drops a disc in a column that has room.
    pub fn play(&mut self, column: usize) {
        self.count_disc(column, 1);
        self.board.play(column, |_| {});
        self.moves.push(column);
    }

    /// Takes back moves until only `discs` are left.
    pub fn rewind(&mut self, discs: usize) {
        while self.moves.len() > discs
            && let Some(column) = self.moves.pop()
        {
            self.board.undo(column, |_| {});
            self.count_disc(column, -1);
        }
    }

    /// Adds the next disc in `column` to the key and the tallies, or with a `sign` of -1, removes it.
    fn count_disc(&mut self, column: usize, sign: i64) {
        let (side, cell) = (self.board.turn(), self.board.landing(column));
        let connect = self.board.shape().connect();
        self.zobrist.toggle(side, cell);
        let directions = Direction::ALL.into_iter();
        for (direction, numbers) in directions.zip(self.board.window_numbers(column)) {
            let (across, up) = direction.offset();
            let step = (across << ROW_BITS) + up;
            let windows = numbers.clone().map(|it| (it, self.board.window(it)));
            for (number, window) in windows.filter(|it| it.1.discs.contains(&0)) {
                match sign {
                    _ if window.discs != [0, 0] || across == 0 => {}
                    1 => self.begun.push((number, step)),
                    _ => _ = self.begun.pop(),
                }
                let changes = changes(window, side, cell, connect, across == 0);
                let [red, yellow] = changes.map(|change| change.wrapping_mul(sign as u64));
                let mut id = usize::from(window.first);
                for _ in 0..connect {
                    let tallies = &mut self.tallies[id];
                    tallies[0].0 = tallies[0].0.wrapping_add(red);
                    tallies[1].0 = tallies[1].0.wrapping_add(yellow);
                    id = id.wrapping_add_signed(step);
                }
            }
        }
    }
}

/// What a disc of `side` in `cell` adds to Red's and Yellow's tallies throughout `window`.
#[inline(always)]
fn changes(window: &Window, side: Disc, cell: CellId, connect: usize, vertical: bool) -> [u64; 2] {
    let (us, them) = (side as usize, side.other() as usize);
    let tally = |discs: u8, empty_cells| match discs {
        0 => 0,
        _ => WindowCount::of_window(connect - usize::from(discs), empty_cells, vertical).0,
    };
    let (discs, empty_cells, mut changes) = (window.discs, window.empty_cells, [0; 2]);
    if discs[them] == 0 {
        let built = tally(discs[us] + 1, empty_cells ^ cell);
        changes[us] = built.wrapping_sub(tally(discs[us], empty_cells));
    } else {
        changes[them] = tally(discs[them], empty_cells).wrapping_neg();
    }
    changes
}

/// The kinds of window that a side has begun and has to itself.
#[derive(Clone, Copy)]
enum Kind {
    /// It lacks one disc.
    Threat,
    /// It lacks two, in rows of the same parity.
    LevelPair,
    /// It lacks two, in an odd row and an even one.
    MixedPair,
    /// It lacks three.
    Triple,
    /// It lacks four or more.
    Distant,
    /// It is vertical, and lacks two.
    VerticalPair,
    /// It is vertical, and lacks three or more.
    VerticalDistant,
}

/// A byte for each [`Kind`]. At most 150 windows of a kind pass through a cell, so none overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowCount(pub u64);

impl WindowCount {
    /// How many values [`level`](Self::level) has.
    pub const LEVELS: usize = 41;
    /// How many values [`grade`](Self::grade) has.
    pub const GRADES: usize = 4;
    /// How many values [`vertical`](Self::vertical) has.
    pub const VERTICALS: usize = 3;

    /// One window that lacks `missing` discs, given the XOR of its `empty_cells`.
    #[inline(always)]
    pub const fn of_window(missing: usize, empty_cells: CellId, vertical: bool) -> Self {
        let kind = match (missing, vertical) {
            (..=1, _) => Kind::Threat,
            (2, true) => Kind::VerticalPair,
            (_, true) => Kind::VerticalDistant,
            (2, false) if empty_cells & 1 == 0 => Kind::LevelPair,
            (2, false) => Kind::MixedPair,
            (3, false) => Kind::Triple,
            (_, false) => Kind::Distant,
        };
        Self(1 << (8 * kind as u32))
    }

    /// Whether a disc in the cell would complete a line.
    #[inline(always)]
    pub const fn is_threat(self) -> bool {
        self.count(Kind::Threat) > 0
    }

    /// 2 for a threat, 1 if a disc in the cell would make one, and else 0.
    #[inline(always)]
    pub fn urgency(self) -> usize {
        let pairs = [Kind::LevelPair, Kind::MixedPair, Kind::VerticalPair];
        let makes_threat = pairs.iter().fold(0, |any, &it| any | self.count(it)) > 0;
        (2 * usize::from(self.is_threat())).max(makes_threat.into())
    }

    /// The counts in brief, without the vertical windows; 0 if there are no others.
    #[inline(always)]
    pub fn level(self) -> usize {
        let pairs = 3 * self.count(Kind::LevelPair).min(2) + self.count(Kind::MixedPair).min(2);
        let triples = self.count(Kind::Triple);
        match pairs {
            _ if self.is_threat() => Self::LEVELS - 1,
            0 => 4 * triples.min(3) + self.count(Kind::Distant).div_ceil(2).min(3),
            _ => 16 + 3 * (pairs - 1) + triples.min(2),
        }
    }

    /// How near the best window of a `level` is to a line: 3 for a threat, down to 0 if it lacks four.
    #[inline(always)]
    pub const fn grade(level: usize) -> usize {
        (level >= 4) as usize + (level >= 16) as usize + (level == Self::LEVELS - 1) as usize
    }

    /// 2 if a vertical window lacks two discs, 1 if it lacks more, and 0 if there is none.
    #[inline(always)]
    pub fn vertical(self) -> usize {
        (2 * self.count(Kind::VerticalPair).min(1)).max(self.count(Kind::VerticalDistant).min(1))
    }

    /// How many windows of one `kind` there are.
    #[inline(always)]
    const fn count(self, kind: Kind) -> usize {
        (self.0 >> (8 * kind as u32)) as u8 as usize
    }
}
