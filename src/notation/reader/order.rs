//! Finds an order in which two sides, taking turns, can have dropped the discs of a board.
//!
//! Two depth-first searches take a step in turn: one from the empty board up, and one from the
//! whole board down. What makes one of them slow is often the first thing that the other meets.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::error::ReadError;
use crate::rules::{Column, Disc};
use crate::util::rng::SeededRng;

/// The work of one step besides its look at each column, which counts as 1 a column.
const STEP_WORK: usize = 40;

/// The work that searches may still do. Counting it, and not time, gives the same answer anywhere.
pub struct Work(pub usize);

/// The moves, Red's first, that build `stacks`, whose counts must be right. Lines are not looked at.
pub fn find(stacks: &[Vec<Disc>], work: &mut Work) -> Result<Vec<Column>, ReadError> {
    let discs = stacks.iter().map(Vec::len).sum();
    let upwards = stacks.iter().map(|stack| rests(stack.iter().rev()));
    let mut up = OrderFinder::new(upwards, Disc::Red);
    let downwards = stacks.iter().map(|stack| rests(stack.iter()));
    let mut down = OrderFinder::new(downwards, Disc::after(discs).other());
    while up.path.len() < discs {
        if down.path.len() == discs {
            return Ok(down.path.into_iter().rev().map(Column::at).collect());
        }
        let left = work.0.checked_sub(2 * (STEP_WORK + stacks.len()));
        work.0 = left.ok_or(ReadError::GaveUp)?;
        up.step()?;
        down.step()?;
    }
    Ok(up.path.into_iter().map(Column::at).collect())
}

/// The discs of one column that a search has yet to take.
#[derive(Clone, Copy, Default)]
struct Rest {
    /// The one to take next.
    next: Option<Disc>,
    /// How many lie next to one of their own colour, and so need a move in another column first.
    repeats: usize,
    /// A hash that equal discs give in any column, so that columns that are alike are tried once.
    hash: u128,
}

/// What is left of a column at each length from 0, given its discs with the last to be taken first.
fn rests<'a>(discs: impl Iterator<Item = &'a Disc>) -> Vec<Rest> {
    let mut rest = Rest::default();
    let mut rests = vec![rest];
    for &disc in discs {
        let mut rng = SeededRng::keyed(rest.hash as u64, [disc as u64]);
        rest = Rest {
            next: Some(disc),
            repeats: rest.repeats + usize::from(rest.next == Some(disc)),
            hash: u128::from(rng.bits()) << 64 | u128::from(rng.bits()),
        };
        rests.push(rest);
    }
    rests
}

/// Takes a key's first bytes as its hash, since the keys are random already.
#[derive(Default)]
struct Unmixed(u64);

impl Hasher for Unmixed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 ^= bytes.first_chunk().copied().map_or(0, u64::from_ne_bytes);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// How soon a column is tried: the one with the most repeats first, since they get harder to place.
type Rank = (usize, usize, Reverse<usize>);

/// A search that takes discs from one end of the columns.
struct OrderFinder {
    rests: Vec<Vec<Rest>>,
    /// How many discs each column has left.
    left: Vec<usize>,
    turn: Disc,
    /// The index of each column taken from so far.
    path: Vec<usize>,
    /// The rank of the column last tried from here.
    tried: Option<Rank>,
    /// The sum of the hashes of what is left.
    hash: u128,
    /// The hashes from which no order goes on.
    failed: HashSet<u128, BuildHasherDefault<Unmixed>>,
}

impl OrderFinder {
    /// Starts with every disc left, and the side `turn` to take one.
    fn new(rests: impl Iterator<Item = Vec<Rest>>, turn: Disc) -> Self {
        let rests = Vec::from_iter(rests);
        let whole = rests.iter().filter_map(|rests| rests.last());
        Self {
            left: rests.iter().map(|rests| rests.len() - 1).collect(),
            hash: whole.fold(0, |sum, rest| rest.hash.wrapping_add(sum)),
            rests,
            turn,
            path: Vec::new(),
            tried: None,
            failed: HashSet::default(),
        }
    }

    /// Tries the next column, or takes a move back if there is none.
    fn step(&mut self) -> Result<(), ReadError> {
        let open = (0..self.left.len()).filter(|&column| self.rest(column).next == Some(self.turn));
        let untried = open
            .map(|column| self.rank(column))
            .filter(|rank| self.tried.is_none_or(|tried| *rank < tried));
        let Some((.., Reverse(column))) = untried.max() else {
            self.failed.insert(self.hash);
            return self.take_back();
        };
        self.set_left(column, self.left[column] - 1);
        self.path.push(column);
        self.tried = None;
        match self.failed.contains(&self.hash) {
            true => self.take_back(),
            false => Ok(()),
        }
    }

    /// Puts back the last disc taken. With none to put back, every order has failed.
    fn take_back(&mut self) -> Result<(), ReadError> {
        let column = self.path.pop().ok_or(ReadError::Unreachable)?;
        self.set_left(column, self.left[column] + 1);
        self.tried = Some(self.rank(column));
        Ok(())
    }

    /// Takes or puts back one disc, so that `column` has `left` of them.
    fn set_left(&mut self, column: usize, left: usize) {
        self.hash = self.hash.wrapping_sub(self.rest(column).hash);
        self.left[column] = left;
        self.hash = self.hash.wrapping_add(self.rest(column).hash);
        self.turn = self.turn.other();
    }

    /// What is left of `column`.
    fn rest(&self, column: usize) -> &Rest {
        &self.rests[column][self.left[column]]
    }

    /// The place of `column` in the order of trying, the highest first.
    fn rank(&self, column: usize) -> Rank {
        let rest = self.rest(column);
        (rest.repeats, self.left[column], Reverse(column))
    }
}
