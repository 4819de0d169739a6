//! Proves or refutes that one side, the attacker, wins within a number of its own moves.
//!
//! A shortest win never visits a position twice, so the search need not watch its own path for
//! repetitions. Only the positions that the game has already had twice matter: each is a tie on
//! arrival. That set is fixed during a search, so no entry of the table depends on a path.

use super::bits::Bits;
use super::board::{Board, MoveId, PopPosition};
use super::table::{Entry, Key, Table};
use crate::engine::limits::{Budget, Stopped};

/// One search, over any number of questions about one game.
pub struct WinSearch<'a, B> {
    board: &'a Board<B>,
    table: &'a mut Table,
    /// The sorted keys of the positions that are a tie on arrival.
    ties: &'a [B],
    budget: Budget<'a>,
    /// The moves being tried at every ply, each with its rank.
    moves: Vec<(i32, MoveId)>,
    /// The nodes since the budget was last told, and how many of them make it due.
    nodes: u64,
    interval: u64,
}

impl<'a, B: Bits> WinSearch<'a, B> {
    /// A search with a `table` that was filled under the same `ties`.
    pub fn new(
        board: &'a Board<B>,
        table: &'a mut Table,
        ties: &'a [B],
        budget: Budget<'a>,
    ) -> Self {
        let interval = (2048 / (B::WORDS * board.columns.len())).max(1) as u64;
        Self {
            board,
            table,
            ties,
            budget,
            moves: Vec::new(),
            nodes: 0,
            interval,
        }
    }

    /// Whether the side to move wins within `depth` of its moves, which is at least 1.
    pub fn wins(&mut self, position: &PopPosition<B>, depth: u16) -> Result<bool, Stopped> {
        Ok(self.board.can_win(position) || self.attack(position, depth)?)
    }

    /// Whether the side to move loses within `depth` of the other side's moves, which is at least 1.
    pub fn loses(&mut self, position: &PopPosition<B>, depth: u16) -> Result<bool, Stopped> {
        Ok(!self.board.can_win(position) && self.defend(position, depth)?)
    }

    /// Reports the nodes so far, and refuses if a limit has been reached.
    pub fn check_budget(&mut self) -> Result<(), Stopped> {
        self.budget.spend(std::mem::take(&mut self.nodes))
    }

    /// Whether the attacker, who is to move and has no win in one, wins within `depth`.
    fn attack(&mut self, position: &PopPosition<B>, depth: u16) -> Result<bool, Stopped> {
        let board = self.board;
        self.visit()?;
        match depth {
            ..=1 => Ok(false),
            2 => Ok(board.safe_moves(position).any(|id| {
                let next = board.after(position, id);
                self.has_no_defence(&next) && !board.is_among(next.discs, self.ties)
            })),
            _ => self.branch::<true>(position, depth),
        }
    }

    /// Whether the attacker wins within `depth`. The defender is to move, and has no win in one.
    fn defend(&mut self, position: &PopPosition<B>, depth: u16) -> Result<bool, Stopped> {
        self.visit()?;
        match depth {
            ..=1 => Ok(self.has_no_defence(position)),
            _ if self.board.can_tie(position.discs, self.ties) => Ok(false),
            _ => self.branch::<false>(position, depth),
        }
    }

    /// Whether the attacker wins within `depth`, from the table or by trying the moves.
    fn branch<const ATTACKS: bool>(
        &mut self,
        position: &PopPosition<B>,
        depth: u16,
    ) -> Result<bool, Stopped> {
        let (key, mirrored) = self.key(position, ATTACKS);
        let known = self.table.find(key);
        if let Some(wins) = known.answer(depth) {
            return Ok(wins);
        }
        let (board, columns) = (self.board, self.board.columns.len());
        let facing = |id: MoveId| match (mirrored, id < columns) {
            (false, _) => id,
            (true, true) => columns - 1 - id,
            (true, false) => 3 * columns - 1 - id,
        };
        let first = self.moves.len();
        self.list_moves(position, known.best.map(|id| facing(id.into())));
        let mut best = None;
        for index in first..self.moves.len() {
            let (_, id) = self.moves[index];
            let next = board.after(position, id);
            // Whether the move wins for the attacker, or holds for the defender.
            let decides = match ATTACKS {
                true => !board.is_among(next.discs, self.ties) && self.defend(&next, depth - 1)?,
                false => !self.attack(&next, depth)?,
            };
            if decides {
                best = Some(facing(id) as u8);
                break;
            }
        }
        self.moves.truncate(first);
        let wins = best.is_some() == ATTACKS;
        self.table.store(key, Entry { wins, depth, best });
        Ok(wins)
    }

    /// Lists the safe moves, most promising first.
    fn list_moves(&mut self, position: &PopPosition<B>, table_move: Option<MoveId>) {
        let (board, first) = (self.board, self.moves.len());
        for id in board.safe_moves(position) {
            let rank = match table_move == Some(id) {
                true => i32::MAX,
                false => board.priority(position, id),
            };
            self.moves.push((-rank, id));
        }
        self.moves[first..].sort_unstable();
    }

    /// Whether every move of the side to move, which has no win in one, lets the other side win.
    #[inline(always)]
    fn has_no_defence(&self, position: &PopPosition<B>) -> bool {
        !self.board.safe_drops(position).any()
            && self.board.safe_moves(position).next().is_none()
            && !self.board.can_tie(position.discs, self.ties)
    }

    /// The key in the table, and whether it is the mirror image's. Ties break the symmetry.
    #[inline(always)]
    fn key(&self, position: &PopPosition<B>, attacker_moves: bool) -> (Key, bool) {
        let key = self.board.key(position.discs);
        let least = match self.ties.is_empty() {
            true => key.min(self.board.mirrored(key)),
            false => key,
        };
        (Key::new(least.hash(), attacker_moves), least != key)
    }

    /// Counts a node.
    #[inline(always)]
    fn visit(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        match self.nodes < self.interval {
            true => Ok(()),
            false => self.check_budget(),
        }
    }
}
