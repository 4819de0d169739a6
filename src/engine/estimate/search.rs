//! Alpha-beta search to a given depth, which follows forced moves for free.

use std::cmp::Reverse;

use super::board::Board;
use super::evaluation;
use super::root::Effort;
use super::table::{Entry, Table};
use super::value::{INFINITY, Value, win_with};
use crate::engine::Cancel;

/// The longest sequence that is followed, forced moves included. It bounds the stack.
pub(super) const MAX_PLIES: u8 = 100;
/// The work of visiting a position, apart from the columns and windows that it reads.
const VISIT: usize = 100;

/// What the opponent's threats leave to the side to move.
enum Pressure {
    Free,
    Block(usize),
    Lost,
}

/// One search of one position. Its methods give `None` when it has to stop.
pub(super) struct Search<'a> {
    board: Board,
    effort: Effort,
    cancel: &'a Cancel,
    table: Table,
    /// The moves under trial at every ply, each with its place in the order.
    moves: Vec<(Reverse<Value>, usize)>,
    /// The number of discs at which a sequence is cut short.
    horizon: usize,
    work: usize,
    limit: usize,
}

impl<'a> Search<'a> {
    /// A search that only `cancel` stops, until [`enforce_budget`](Self::enforce_budget).
    pub fn new(board: Board, effort: Effort, cancel: &'a Cancel) -> Self {
        Self {
            horizon: board.discs() + usize::from(MAX_PLIES),
            board,
            effort,
            cancel,
            table: Table::new(effort.work),
            moves: Vec::new(),
            work: 0,
            limit: usize::MAX,
        }
    }

    /// Makes it stop once the effort's work is spent, counting what it has done so far.
    pub fn enforce_budget(&mut self) {
        self.limit = self.effort.work;
    }

    /// The value of any legal `column`, `depth` moves deep; an upper bound if not above `alpha`.
    pub fn rate(&mut self, column: usize, depth: u8, alpha: Value) -> Option<Value> {
        let (board, side) = (&self.board, self.board.turn());
        let fatal =
            |other| board.threats(side.other(), other) >> u8::from(other == column) & 1 != 0;
        if board.wins_in(side, column) {
            Some(win_with(board.discs() + 1))
        } else if (0..board.shape().columns()).any(fatal) {
            Some(-win_with(board.discs() + 2))
        } else if alpha == -INFINITY {
            self.after(column, depth - 1, alpha, INFINITY)
        } else {
            self.challenge(column, depth - 1, alpha, INFINITY)
        }
    }

    /// The value, for its player, of a move that neither wins nor loses at once.
    fn after(&mut self, column: usize, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
        self.work += VISIT + 2 * (self.board.play(column) + self.board.shape().columns());
        let value = self.value(depth, -beta, -alpha);
        self.board.undo(column);
        Some(-value?)
    }

    /// Like [`after`](Self::after), but cheaper for a move that turns out not to beat `alpha`.
    fn challenge(&mut self, column: usize, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
        let value = self.after(column, depth, alpha, alpha + 1)?;
        if alpha < value && value < beta {
            return self.after(column, depth, alpha, beta);
        }
        Some(value)
    }

    /// The value for the side to move, which has no win in one; a bound if outside the window.
    fn value(&mut self, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
        if self.work > self.limit || self.cancel.is_cancelled() {
            return None;
        }
        let depth = usize::from(depth).min(self.board.room()) as u8;
        match self.pressure() {
            Pressure::Lost => Some(self.loss()),
            _ if self.board.room() == 0 => Some(0),
            _ if self.board.discs() >= self.horizon => Some(self.guess()),
            Pressure::Block(column) => self.after(column, depth, alpha, beta),
            Pressure::Free if depth == 0 => Some(self.guess()),
            Pressure::Free => self.branch(depth, alpha, beta),
        }
    }

    /// The value of a position that offers a choice, from the table or by trying the moves.
    fn branch(&mut self, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
        let key = self.board.key();
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| entry.settles(depth, alpha, beta)) {
            return Some(entry.value);
        }
        let first = self.moves.len();
        self.list_moves(known.map(|entry| usize::from(entry.column)));
        let best = self.try_moves(first, depth, alpha, beta);
        self.moves.truncate(first);
        let (value, column) = best?;
        self.table.put(Entry {
            key,
            value,
            depth,
            column: column as u8,
            at_least: value > alpha,
            at_most: value < beta,
        });
        Some(value)
    }

    /// The best value and column among the moves listed from `first` on; a loss if there are none.
    fn try_moves(
        &mut self,
        first: usize,
        depth: u8,
        alpha: Value,
        beta: Value,
    ) -> Option<(Value, usize)> {
        let mut best = (self.loss(), 0);
        for index in first..self.moves.len() {
            let (_, column) = self.moves[index];
            let value = if index == first {
                self.after(column, depth - 1, alpha, beta)?
            } else {
                self.challenge(column, depth - 1, alpha.max(best.0), beta)?
            };
            if value > best.0 {
                best = (value, column);
            }
            if value >= beta {
                break;
            }
        }
        Some(best)
    }

    /// Lists the most appealing moves that do not open a threat to the opponent, `favourite` first.
    fn list_moves(&mut self, favourite: Option<usize>) {
        let (board, first) = (&self.board, self.moves.len());
        let (shape, opponent) = (board.shape(), board.turn().other());
        for column in 0..shape.columns() {
            if board.height(column) < shape.rows() && board.threats(opponent, column) & 2 == 0 {
                let (appeal, read) = board.appeal(column);
                let spoils_own_threat = board.threats(board.turn(), column) & 2 != 0;
                let rank = match favourite {
                    Some(favourite) if favourite == column => INFINITY,
                    _ if spoils_own_threat => appeal / 4,
                    _ => appeal,
                };
                self.moves.push((Reverse(rank), column));
                self.work += read + 6;
            }
        }
        self.moves[first..].sort_unstable();
        self.moves.truncate(first + self.effort.breadth);
    }

    /// Looks for the opponent's wins in one. Two of them, or one beneath another, cannot be met.
    fn pressure(&self) -> Pressure {
        let (board, opponent) = (&self.board, self.board.turn().other());
        let columns = 0..board.shape().columns();
        let mut urgent = columns.filter(|&column| board.wins_in(opponent, column));
        match (urgent.next(), urgent.next()) {
            (None, _) => Pressure::Free,
            (Some(column), None) if board.threats(opponent, column) & 2 == 0 => {
                Pressure::Block(column)
            }
            _ => Pressure::Lost,
        }
    }

    /// The value of losing to the opponent's next disc.
    fn loss(&self) -> Value {
        -win_with(self.board.discs() + 2)
    }

    /// The value for the side to move, with no further search.
    fn guess(&self) -> Value {
        let lines = evaluation::by_lines(&self.board);
        if self.effort.plans_endgame {
            lines + evaluation::by_threats(&self.board)
        } else {
            lines
        }
    }
}
