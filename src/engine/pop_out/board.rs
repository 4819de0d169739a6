//! Pop Out on bitboards: the moves, the threats, and the wins in one.
//!
//! Each column takes one bit more than it has rows, from the bottom up. The spare bit keeps a line
//! from running on into the next column.

use super::bits::{Bits, with_bits};
use crate::rules::{Disc, Game, Move, Shape};

/// A drop or a pop as one small number: a drop's column, or a pop's column plus the board's width.
pub type MoveId = usize;

/// The discs of the side to move and of the other side.
#[derive(Clone, Copy)]
pub struct Discs<B> {
    pub own: B,
    pub other: B,
}

impl<B: Bits> Discs<B> {
    /// The empty board.
    const NONE: Self = Self::new(B::NONE, B::NONE);

    /// The mover's `own` discs, and the `other` side's.
    pub const fn new(own: B, other: B) -> Self {
        Self { own, other }
    }
}

/// A position in which nobody has a line.
///
/// Its threats are the cells, empty or not, in which a side's disc would complete a row or a
/// diagonal. They depend on the other columns alone, so they also tell what a pop would complete.
#[derive(Clone, Copy)]
pub struct PopPosition<B> {
    pub discs: Discs<B>,
    pub own_threats: B,
    pub other_threats: B,
}

/// The masks of one shape, and everything that needs them.
pub struct Board<B> {
    pub shape: Shape,
    /// The bits of a column.
    pub stride: usize,
    /// The winning length, or one more than any line can have.
    pub connect: usize,
    pub bottom: B,
    pub cells: B,
    /// The cells of each column.
    pub columns: Vec<B>,
    /// For each bit, a number that is higher towards the middle of the board.
    centrality: Vec<i32>,
}

impl<B: Bits> Board<B> {
    /// The masks of a `shape` that fits in `B`.
    pub fn new(shape: Shape) -> Self {
        let stride = shape.rows() + 1;
        let first = (0..shape.rows()).fold(B::NONE, |all, row| all | B::bit(row));
        let starts = (0..shape.columns()).map(|column| column * stride);
        let columns: Vec<B> = starts.clone().map(|start| first.up(start)).collect();
        let inward = |place: usize, size: usize| place.min((size - 1).saturating_sub(place)) as i32;
        let centrality = |index| {
            3 * inward(index / stride, shape.columns())
                + 2 * inward(index % stride, shape.rows()).min(2)
        };
        Self {
            shape,
            centrality: (0..stride * shape.columns()).map(centrality).collect(),
            stride,
            connect: shape.connect().min(Shape::MAX_SIDE + 1),
            bottom: starts.fold(B::NONE, |all, start| all | B::bit(start)),
            cells: columns.iter().fold(B::NONE, |all, &column| all | column),
            columns,
        }
    }

    /// The discs of `game` as it stands.
    pub fn discs(&self, game: &Game) -> Discs<B> {
        let of = |side: Disc| {
            let columns = self.shape.each_column();
            let cells = columns.flat_map(|it| game.grid().cells_of(it, side));
            cells.fold(B::NONE, |all, cell| {
                all | B::bit(cell.column.index() * self.stride + cell.row)
            })
        };
        Discs::new(of(game.turn()), of(game.turn().other()))
    }

    /// The sorted keys of the positions that have stood at least `times` in an unfinished `game`.
    pub fn repeated(&self, game: &Game, times: usize) -> Vec<B> {
        let mut discs = Discs::NONE;
        let mut keys = vec![self.key(discs)];
        for id in game.moves().iter().filter_map(|&it| self.id(it)) {
            discs = self.moved(discs, id);
            keys.push(self.key(discs));
        }
        keys.sort_unstable();
        let runs = keys.chunk_by(|a, b| a == b);
        runs.filter(|run| run.len() >= times)
            .map(|run| run[0])
            .collect()
    }

    /// The id of a drop or a pop.
    pub fn id(&self, played: Move) -> Option<MoveId> {
        let offset = usize::from(matches!(played, Move::Pop(_))) * self.columns.len();
        Some(played.column()?.index() + offset)
    }

    /// The position that `discs` form.
    #[inline(always)]
    pub fn position(&self, discs: Discs<B>) -> PopPosition<B> {
        PopPosition {
            discs,
            own_threats: self.threats(discs.own),
            other_threats: self.threats(discs.other),
        }
    }

    /// The mover's discs, and a bit on top of each column. No two positions share it.
    ///
    /// Every move adds or removes one disc, so the number of discs also tells whose turn it is.
    #[inline(always)]
    pub fn key(&self, discs: Discs<B>) -> B {
        discs.own | self.tops(discs)
    }

    /// Whether the key of `discs` is one of the sorted `keys`.
    #[inline(always)]
    pub fn is_among(&self, discs: Discs<B>, keys: &[B]) -> bool {
        !keys.is_empty() && keys.binary_search(&self.key(discs)).is_ok()
    }

    /// The key of the mirror image.
    #[inline(always)]
    pub fn mirrored(&self, key: B) -> B {
        let first = self.columns[0] | self.columns[0].up(1);
        (0..self.columns.len()).fold(B::NONE, |all, column| {
            all.up(self.stride) | key.down(column * self.stride) & first
        })
    }

    /// The cells in which a drop can land.
    #[inline(always)]
    pub fn landings(&self, discs: Discs<B>) -> B {
        self.tops(discs) & self.cells
    }

    /// Every legal drop, and then every legal pop.
    pub fn moves(&self, discs: Discs<B>) -> impl Iterator<Item = MoveId> {
        self.in_columns(self.landings(discs))
            .chain(self.pops(discs))
    }

    /// The discs after a legal move, with the other side to move.
    #[inline(always)]
    pub fn moved(&self, discs: Discs<B>, id: MoveId) -> Discs<B> {
        let Some(column) = id.checked_sub(self.columns.len()) else {
            return Discs::new(discs.other, discs.own | self.tops(discs) & self.columns[id]);
        };
        let column = self.columns[column];
        let fallen = |side: B| side & !column | (side & column).down(1) & column;
        Discs::new(fallen(discs.other), fallen(discs.own))
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, position: &PopPosition<B>, id: MoveId) -> PopPosition<B> {
        let discs = self.moved(position.discs, id);
        let own_threats = match id < self.columns.len() {
            true => position.other_threats,
            false => self.threats(discs.own),
        };
        PopPosition {
            discs,
            own_threats,
            other_threats: self.threats(discs.other),
        }
    }

    /// Whether the side to move has a win in one.
    #[inline(always)]
    pub fn can_win(&self, position: &PopPosition<B>) -> bool {
        let (own, threats) = (position.discs.own, position.own_threats);
        (self.landings(position.discs) & (threats | self.above_stacks(own))).any()
            || self.wins_by_pop(own, threats)
    }

    /// The landing cells after which the other side has no win in one.
    #[inline(always)]
    pub fn safe_drops(&self, position: &PopPosition<B>) -> B {
        let (other, threats) = (position.discs.other, position.other_threats);
        let landings = self.landings(position.discs);
        let urgent = landings & (threats | self.above_stacks(other));
        // No drop stops a pop, since a drop moves none of the other side's discs.
        if self.wins_by_pop(other, threats) || urgent.any() && urgent.count() > 1 {
            return B::NONE;
        }
        (if urgent.any() { urgent } else { landings }) & !threats.down(1)
    }

    /// The moves that neither lose at once nor allow a win in one. The mover has no win in one.
    #[inline(always)]
    pub fn safe_moves(&self, position: &PopPosition<B>) -> impl Iterator<Item = MoveId> {
        let completed = position.discs.other.down(1) & position.other_threats;
        let is_safe = move |&id: &MoveId| {
            !(completed & self.columns[id - self.columns.len()]).any()
                && !self.can_win(&self.after(position, id))
        };
        self.in_columns(self.safe_drops(position))
            .chain(self.pops(position.discs).filter(is_safe))
    }

    /// How early a search should try a move: by the threats that it leaves, and then by its cell.
    #[inline(always)]
    pub fn priority(&self, position: &PopPosition<B>, id: MoveId) -> i32 {
        let next = self.after(position, id);
        let empty = !(next.discs.own | next.discs.other);
        let threats = |cells: B| (cells & empty).count() as i32;
        let place = match self.columns.get(id) {
            Some(&column) => {
                let cell = (self.tops(position.discs) & column).take_lowest();
                cell.map_or(0, |index| self.centrality[index as usize])
            }
            None => -8,
        };
        8 * (threats(next.other_threats) - threats(next.own_threats)) + place
    }

    /// Whether the side to move can tie at once: on a full board, or by a move to one of the sorted `ties`.
    #[inline(always)]
    pub fn can_tie(&self, discs: Discs<B>, ties: &[B]) -> bool {
        let is_tie = |id| self.is_among(self.moved(discs, id), ties);
        !self.landings(discs).any() || !ties.is_empty() && self.moves(discs).any(is_tie)
    }

    /// Whether either side has a line.
    pub fn has_line(&self, discs: Discs<B>) -> bool {
        let run =
            |side: B, step| (1..self.connect).fold(side, |run, at| run & side.down(at * step));
        let holds_line = |side| self.steps().into_iter().any(|step| run(side, step).any());
        holds_line(discs.own) || holds_line(discs.other)
    }

    /// The distance in bits between neighbours along each direction, the vertical first.
    pub fn steps(&self) -> [usize; 4] {
        [1, self.stride - 1, self.stride, self.stride + 1]
    }

    /// The cell above the discs of each column, which for a full column is the spare bit.
    #[inline(always)]
    pub fn tops(&self, discs: Discs<B>) -> B {
        let filled = discs.own | discs.other;
        (filled.up(1) | self.bottom) & !filled
    }

    /// The legal pops.
    #[inline(always)]
    fn pops(&self, discs: Discs<B>) -> impl Iterator<Item = MoveId> {
        self.in_columns(discs.own & self.bottom)
            .map(|column| column + self.columns.len())
    }

    /// The column of each of `cells`.
    #[inline(always)]
    fn in_columns(&self, cells: B) -> impl Iterator<Item = usize> + use<B> {
        let (mut rest, stride) = (cells, self.stride as u32);
        std::iter::from_fn(move || rest.take_lowest().map(|index| (index / stride) as usize))
    }

    /// Whether `side` has a pop that lets one of its discs fall into one of its `threats`.
    #[inline(always)]
    fn wins_by_pop(&self, side: B, threats: B) -> bool {
        self.in_columns(side.down(1) & threats)
            .any(|column| (side & self.bottom & self.columns[column]).any())
    }

    /// The cells just above a stack of `side` that lacks one disc.
    #[inline(always)]
    fn above_stacks(&self, side: B) -> B {
        match self.connect {
            4 => side.up(1) & side.up(2) & side.up(3),
            connect => (2..connect).fold(side.up(1), |above, place| above & side.up(place)),
        }
    }

    /// The cells in which a disc of `side` would complete a row or a diagonal.
    #[inline(always)]
    fn threats(&self, side: B) -> B {
        // The usual board has an arm of its own, in which the shifts are constants.
        let cells = match (self.connect, self.stride) {
            (4, 7) if B::WORDS == 1 => fourth(side, 6) | fourth(side, 7) | fourth(side, 8),
            _ => self.steps()[1..]
                .iter()
                .fold(B::NONE, |all, &step| all | self.gaps(side, step)),
        };
        cells & self.cells
    }

    /// The cells that are the one gap in a line of `side` along `step`.
    fn gaps(&self, side: B, step: usize) -> B {
        // The first cells of the windows that lack no disc so far, and of those that lack one at most.
        let (mut whole, mut nearly) = (side, !B::NONE);
        for place in 1..self.connect {
            let next = side.down(place * step);
            (whole, nearly) = (whole & next, nearly & next | whole);
            if !nearly.any() {
                return B::NONE;
            }
        }
        (1..self.connect).fold(nearly, |all, place| all | nearly.up(place * step)) & !side
    }
}

/// The cells that would make four of `side` along `step`: `xxx.`, `xx.x`, `x.xx` and `.xxx`.
#[inline(always)]
fn fourth<B: Bits>(side: B, step: usize) -> B {
    let before = side.up(step) & side.up(2 * step);
    let after = side.down(step) & side.down(2 * step);
    before & (side.up(3 * step) | side.down(step)) | after & (side.down(3 * step) | side.up(step))
}

/// Counts (perft) the sequences of `length` drops and pops from the empty board, where only a line ends a game.
pub fn count_sequences(shape: Shape, length: usize) -> u64 {
    with_bits!(shape, count_from(&Board::new(shape), Discs::NONE, length))
}

/// The sequences of `length` moves from `discs`.
fn count_from<B: Bits>(board: &Board<B>, discs: Discs<B>, length: usize) -> u64 {
    match length {
        0 => 1,
        _ if board.has_line(discs) => 0,
        _ => board
            .moves(discs)
            .map(|id| count_from(board, board.moved(discs, id), length - 1))
            .sum(),
    }
}
