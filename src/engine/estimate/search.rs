//! Principal variation search to a given depth. Forced moves do not count towards the depth.

use std::cmp::Reverse;

use super::evaluation::{self, INFINITY, Value, win_value};
use super::position::Position;
use super::table::{Entry, Table};
use crate::engine::board::Forced;
use crate::engine::limits::Cancel;

/// The longest sequence that is followed, forced moves included. It bounds the stack.
pub(super) const MAX_PLIES: u8 = 100;
/// The work of visiting a position, apart from the columns and windows that it reads.
const VISIT_WORK: usize = 100;

/// The limits and settings of an estimate.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The most moves to look ahead, both sides' together. Forced moves are not counted.
    pub depth: u8,
    /// The budget, roughly in windows read. The first depth is finished whatever it costs.
    pub work: usize,
    /// The most moves tried in each later position, at least 1: those that build or block most.
    pub breadth: usize,
    /// Whether to weigh which side the threats will favour as the board fills. Pop Out ignores it.
    pub plans_endgame: bool,
    /// Columns further than this behind the best get only an upper bound. `None` rates them all.
    pub margin: Option<Value>,
}

impl Effort {
    /// A search as deep as `work` allows, which chooses only among moves very near the best.
    pub const fn deep(work: usize) -> Self {
        Self {
            depth: u8::MAX,
            work,
            breadth: 9,
            plans_endgame: true,
            margin: Some(8),
        }
    }

    /// A search to `depth` that does not plan the endgame, and chooses within a wider margin.
    pub const fn shallow(depth: u8, work: usize) -> Self {
        Self {
            depth,
            plans_endgame: false,
            margin: Some(20),
            ..Self::deep(work)
        }
    }
}

/// One search of one position. Its methods give `None` when it has to stop.
pub(super) struct Search<'a> {
    position: Position,
    effort: Effort,
    cancel: &'a Cancel,
    table: Table,
    /// The moves being tried at every ply, each with its place in the order.
    moves: Vec<(Reverse<Value>, usize)>,
    /// The number of discs at which a sequence is cut short.
    horizon: usize,
    work: usize,
    limit: usize,
}

impl<'a> Search<'a> {
    /// A search with no work done.
    pub fn new(position: Position, effort: Effort, cancel: &'a Cancel) -> Self {
        Self {
            horizon: position.board().discs() + usize::from(MAX_PLIES),
            position,
            effort,
            cancel,
            table: Table::new(effort.work),
            moves: Vec::new(),
            work: 0,
            limit: usize::MAX,
        }
    }

    /// The value of any legal `column`, `depth` moves deep; an upper bound if not above `alpha`.
    pub fn rate(&mut self, column: usize, depth: u8, alpha: Value) -> Option<Value> {
        self.limit = if depth > 1 {
            self.effort.work
        } else {
            usize::MAX
        };
        let (board, side) = (self.position.board(), self.position.board().turn());
        let loses_to = |other| board.wins_at(side.other(), other, u8::from(other == column));
        if board.wins_at(side, column, 0) {
            Some(win_value(board.discs() + 1))
        } else if (0..board.shape().columns()).any(loses_to) {
            Some(-win_value(board.discs() + 2))
        } else if alpha == -INFINITY {
            self.after(column, depth - 1, alpha, INFINITY)
        } else {
            self.scout(column, depth - 1, alpha, INFINITY)
        }
    }

    /// The value, for its player, of a move that neither wins nor loses at once.
    fn after(&mut self, column: usize, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
        let touched = self.position.play(column);
        self.work += VISIT_WORK + 2 * (touched + self.position.board().shape().columns());
        let value = self.value(depth, -beta, -alpha);
        self.position.undo(column);
        Some(-value?)
    }

    /// Like [`after`](Self::after), but tries a null window first, and the full one only if needed.
    fn scout(&mut self, column: usize, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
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
        let board = self.position.board();
        let depth = usize::from(depth).min(board.free()) as u8;
        match board.forced() {
            Forced::Lost => Some(self.loss()),
            _ if board.free() == 0 => Some(0),
            _ if board.discs() >= self.horizon => Some(self.evaluate()),
            Forced::Block(column) => self.after(column, depth, alpha, beta),
            Forced::No if depth == 0 => Some(self.evaluate()),
            Forced::No => self.branch(depth, alpha, beta),
        }
    }

    /// The value of a position that offers a choice, from the table or by trying the moves.
    fn branch(&mut self, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
        let key = self.position.key();
        let known = self.table.find(key);
        if let Some(entry) = known.filter(|entry| entry.settles(depth, alpha, beta)) {
            return Some(entry.value);
        }
        let first = self.moves.len();
        self.list_moves(known.map(|entry| usize::from(entry.best)));
        let best = self.try_moves(first, depth, alpha, beta);
        self.moves.truncate(first);
        let (value, column) = best?;
        self.table.store(Entry {
            key,
            value,
            depth,
            best: column as u8,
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
                self.scout(column, depth - 1, alpha.max(best.0), beta)?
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

    /// Lists the highest-priority moves that do not open a threat to the opponent, `table_move` first.
    fn list_moves(&mut self, table_move: Option<usize>) {
        let (board, first) = (self.position.board(), self.moves.len());
        let (shape, opponent) = (board.shape(), board.turn().other());
        for column in 0..shape.columns() {
            if board.height(column) < shape.rows() && !board.wins_at(opponent, column, 1) {
                let (priority, read) = self.position.move_priority(column);
                let spoils_own_threat = board.wins_at(board.turn(), column, 1);
                let rank = match table_move {
                    Some(table_move) if table_move == column => INFINITY,
                    _ if spoils_own_threat => priority / 4,
                    _ => priority,
                };
                self.moves.push((Reverse(rank), column));
                self.work += read + 6;
            }
        }
        self.moves[first..].sort_unstable();
        self.moves.truncate(first + self.effort.breadth);
    }

    /// The value of losing to the opponent's next disc.
    fn loss(&self) -> Value {
        -win_value(self.position.board().discs() + 2)
    }

    /// The value for the side to move, with no further search.
    fn evaluate(&self) -> Value {
        let lines = self.position.value();
        if self.effort.plans_endgame {
            lines + evaluation::by_threats(self.position.board())
        } else {
            lines
        }
    }
}
