//! The one checker of plans: it plays a rule against every reply, with every choice that the rule leaves open.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::board::{Cells, PlanBoard, Playout, each};

/// Hashes positions, which are pairs of [`Cells`].
pub type CellsHash = BuildHasherDefault<CellsHasher>;

/// What a rule does at one of its turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The game is known to be won from here.
    Won,
    /// It allows each of these cells. With none, it fails.
    Play(Cells),
}

/// The check of one rule. It ends at the first game that is not won.
pub struct Check<'a, R> {
    board: &'a PlanBoard,
    rule: R,
    /// Both sides' discs in each position visited with the opponent to move.
    seen: HashSet<(Cells, Cells), CellsHash>,
    limit: usize,
    /// Varies the order of the replies. With 0 they are tried from the left.
    salt: u64,
    /// After a failure, each of the rule's turns in that game with its move, the last first.
    pub failure: Vec<(Playout, Cells)>,
}

impl<'a, R: FnMut(&Playout) -> Step> Check<'a, R> {
    /// A check of `rule` on `board` that gives up after a `limit` of positions.
    pub fn new(board: &'a PlanBoard, limit: usize, salt: u64, rule: R) -> Self {
        Self {
            board,
            rule,
            seen: HashSet::default(),
            limit,
            salt,
            failure: Vec::new(),
        }
    }

    /// How many positions it has visited.
    pub fn visited(&self) -> usize {
        self.seen.len()
    }

    /// Whether the rule allows a move in `position`, and every move that it allows wins.
    pub fn wins_by_rule(&mut self, position: Playout) -> bool {
        let Step::Play(moves) = (self.rule)(&position) else {
            return true;
        };
        let board = self.board;
        let failed = match moves {
            0 => Some(0),
            _ => each(moves).find(|&cell| !self.wins_against_all(board.after_own(position, cell))),
        };
        self.failure.extend(failed.map(|cell| (position, cell)));
        failed.is_none()
    }

    /// Whether the rule wins after every move of the opponent in `position`.
    pub fn wins_against_all(&mut self, position: Playout) -> bool {
        let moves = position.playable;
        if moves == 0 || position.blocks() != 0 || self.seen.len() >= self.limit {
            return false;
        }
        let first = Cells::MAX << (self.salt.wrapping_mul(position.own.discs ^ moves) >> 58);
        let mut replies = each(moves & first).chain(each(moves & !first));
        !self.seen.insert(position.discs())
            || replies.all(|cell| self.wins_by_rule(self.board.after_opponent(position, cell)))
    }
}

/// Hashes by multiplication, since the standard hasher would take most of the search's time.
#[derive(Default)]
pub struct CellsHasher(u64);

impl Hasher for CellsHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
