//! The value of every position of a small board, by retrograde analysis. This is what proves draws.
//!
//! It starts from the positions that are lost in one, and works backwards a ply at a time. What is
//! never reached is a draw. The work can stop at any point, and go on later.

use memmap2::MmapMut;

use super::board::{Board, Discs};
use crate::engine::limits::{Budget, Stopped};
use crate::rules::Shape;

/// The longest key that may index a tablebase.
const MAX_BITS: usize = 30;
/// A byte below this counts a position's moves that are not yet known to lose. Any other is this
/// plus the plies to the end of the game: an odd number for a win, and an even one for a loss.
const DECIDED: u8 = 32;
/// The keys between two looks at the budget, and the nodes that they count as.
const BATCH: usize = 1 << 12;
const BATCH_NODES: u64 = 64;

/// A byte for each key.
pub struct Tablebase {
    board: Board<u64>,
    /// The sorted keys of the positions that are a tie on arrival.
    pub ties: Vec<u64>,
    bytes: MmapMut,
    /// The ply whose positions are being followed backwards; 1 while the bytes are first filled in.
    ply: u8,
    /// The next key of this ply.
    cursor: usize,
    /// The most plies that any position has been given.
    longest: u8,
}

impl Tablebase {
    /// The bytes that `shape` needs, if it is small enough.
    pub fn size(shape: Shape) -> Option<usize> {
        let bits = shape.cells() + shape.columns();
        (bits <= MAX_BITS).then(|| 1 << bits)
    }

    /// A tablebase with no work done; `None` if the board is too large or the memory is refused.
    pub fn new(shape: Shape, ties: Vec<u64>) -> Option<Self> {
        let bytes = MmapMut::map_anon(Self::size(shape)?).ok()?;
        Some(Self {
            board: Board::new(shape),
            ties,
            bytes,
            ply: 1,
            cursor: 0,
            longest: 2,
        })
    }

    /// Works until it is complete, or the `budget` is spent.
    pub fn build(&mut self, budget: Budget) -> Result<(), Stopped> {
        while !self.is_complete() {
            if self.ply == u8::MAX - DECIDED {
                return Err(Stopped);
            }
            budget.spend(BATCH_NODES)?;
            let keys = self.cursor..self.bytes.len().min(self.cursor + BATCH);
            self.cursor = keys.end % self.bytes.len();
            match self.ply {
                1 => keys.for_each(|key| self.bytes[key] = self.first_byte(key as u64)),
                _ => self.follow_back(keys),
            }
            self.ply += u8::from(self.cursor == 0);
        }
        Ok(())
    }

    /// How many moves follow one to the unfinished position `key`, once that is known; none if it draws.
    ///
    /// An even number is a win for the side that made it.
    pub fn plies_after_move_to(&self, key: u64) -> Option<Option<usize>> {
        let plies = self.bytes[key as usize].checked_sub(DECIDED);
        self.is_complete().then_some(plies.map(usize::from))
    }

    /// Whether no position is left to follow backwards.
    fn is_complete(&self) -> bool {
        self.ply > self.longest
    }

    /// What one move ahead tells of `key`. It is 0 for a tie, and for a key that is no position.
    fn first_byte(&self, key: u64) -> u8 {
        let board = &self.board;
        let is_open = |&discs: &_| !board.has_line(discs) && self.ties.binary_search(&key).is_err();
        let Some(discs) = self.discs(key).filter(is_open) else {
            return 0;
        };
        let position = board.position(discs);
        if board.can_win(&position) {
            return DECIDED + 1;
        }
        match board.safe_moves(&position).count() + usize::from(board.can_tie(discs, &self.ties)) {
            0 => DECIDED + 2,
            moves => moves as u8,
        }
    }

    /// Passes the result of each of this ply's positions among `keys` to the positions before it.
    fn follow_back(&mut self, keys: std::ops::Range<usize>) {
        const CHUNK: usize = 32;
        let wanted = DECIDED + self.ply;
        for start in keys.clone().step_by(CHUNK) {
            let chunk = start..keys.end.min(start + CHUNK);
            let bytes = self.bytes[chunk.clone()].iter();
            if !bytes.fold(false, |any, &byte| any | (byte == wanted)) {
                continue;
            }
            for key in chunk {
                let found = (self.bytes[key] == wanted).then(|| self.discs(key as u64));
                if let Some(discs) = found.flatten() {
                    self.take_back_each(discs);
                }
            }
        }
    }

    /// Updates each position from which a drop or a pop leads to `discs`.
    fn take_back_each(&mut self, discs: Discs<u64>) {
        let (tops, bottom) = (self.board.tops(discs), self.board.bottom);
        for index in 0..self.board.columns.len() {
            let column = self.board.columns[index];
            let dropped = tops >> 1 & column & discs.other;
            if dropped != 0 {
                self.update(Discs::new(discs.other ^ dropped, discs.own));
            }
            if tops & column != 0 {
                let raised = |side: u64| side & !column | (side & column) << 1;
                let popper = raised(discs.other) | bottom & column;
                self.update(Discs::new(popper, raised(discs.own)));
            }
        }
    }

    /// Notes that a move from `discs` leads to a position of this ply.
    fn update(&mut self, discs: Discs<u64>) {
        let byte = &mut self.bytes[self.board.key(discs) as usize];
        match *byte {
            0 | DECIDED.. => {}
            2.. if self.ply % 2 == 1 => *byte -= 1,
            _ => (*byte, self.longest) = (DECIDED + self.ply + 1, self.ply + 1),
        }
    }

    /// The discs that have this `key`, if any do.
    fn discs(&self, key: u64) -> Option<Discs<u64>> {
        let mut filled = 0;
        for &column in &self.board.columns {
            let top = (key & (column | column << 1)).checked_ilog2()?;
            filled |= column & ((1 << top) - 1);
        }
        Some(Discs::new(key & filled, !key & filled))
    }
}
