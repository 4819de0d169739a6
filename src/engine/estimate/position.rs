//! The standard game as the estimate's search sees it: the board, its Zobrist key and its value by windows.

use std::cmp::Reverse;

use super::evaluation::{self, INFINITY, Value, WindowValues, win_value};
use super::search::{self, Effort, Estimator, Outlook, Ranked, Searchable};
use crate::engine::board::{Board, Forced, Zobrist};
use crate::engine::limits::Cancel;
use crate::rules::{Game, Move};

/// The work of visiting a position, apart from the columns and windows that it reads.
const VISIT_WORK: usize = 100;

/// Every drop with its value, best first; `None` if the game is over or `cancel` stopped it.
///
/// A value is an estimate even where it claims a win, since a narrow search can miss a defence.
pub fn rate(game: &Game, effort: Effort, cancel: &Cancel) -> Option<Vec<(Move, Value)>> {
    game.outcome().is_none().then_some(())?;
    let root = EstimatePosition::of(game);
    let mut search = Estimator::new(root.clone(), effort, cancel);
    let mut rate = |played: Move, depth, alpha| {
        let column = played.column()?.index();
        root.value_at_once(column)
            .or_else(|| search.rate(column, depth, alpha))
    };
    search::deepen(game, effort, cancel, &mut rate)
}

/// A board, with the totals that are updated on each move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EstimatePosition {
    pub board: Board,
    values: WindowValues,
    /// The value of the mover's windows less that of the other side's.
    pub(super) value: Value,
    zobrist: Zobrist,
}

impl EstimatePosition {
    /// The position of `game`, which nobody has won.
    pub fn of(game: &Game) -> Self {
        let shape = game.shape();
        let mut position = Self {
            board: Board::new(shape),
            values: WindowValues::new(shape),
            value: 0,
            zobrist: Zobrist::new(shape),
        };
        for column in game.columns() {
            position.play(column.index());
        }
        position
    }

    /// The value of `column` if it wins at once, or lets the other side do so.
    fn value_at_once(&self, column: usize) -> Option<Value> {
        let (board, side) = (&self.board, self.board.turn());
        let loses_to = |other| board.wins_at(side.other(), other, u8::from(other == column));
        match board.wins_at(side, column, 0) {
            true => Some(win_value(board.discs() + 1)),
            false => (0..board.shape().columns())
                .any(loses_to)
                .then(|| -win_value(board.discs() + 2)),
        }
    }

    /// What a disc in `column` would build and block for the side to move, and the windows read.
    ///
    /// Blocking a threat adds nothing, since the callers deal with threats themselves.
    pub fn move_priority(&self, column: usize) -> (Value, usize) {
        let (side, mut priority, mut read) = (self.board.turn(), 0, 0);
        for windows in self.board.windows_at(column, 0) {
            read += windows.len();
            for window in windows {
                if !self.board.is_threat(window, side.other()) {
                    priority += self.values.gain(window, side);
                }
            }
        }
        (priority, read)
    }
}

impl Searchable for EstimatePosition {
    fn ply(&self) -> usize {
        self.board.discs()
    }

    fn moves_left(&self) -> usize {
        self.board.free()
    }

    fn key(&self) -> u64 {
        self.zobrist.key()
    }

    fn play(&mut self, column: usize) -> usize {
        let (side, mut value) = (self.board.turn(), self.value);
        self.zobrist.toggle(side, self.board.landing(column));
        let add_gain = |window: &_| value += self.values.gain(window, side);
        let touched = self.board.play(column, add_gain);
        self.value = -value;
        VISIT_WORK + 2 * (touched + self.board.shape().columns())
    }

    fn undo(&mut self, column: usize) {
        let (side, mut value) = (self.board.turn().other(), self.value);
        self.board
            .undo(column, |window| value += self.values.gain(window, side));
        self.value = -value;
        self.zobrist.toggle(side, self.board.landing(column));
    }

    fn outlook(&self) -> Outlook {
        match self.board.forced() {
            Forced::Lost => Outlook::Lost,
            _ if self.board.free() == 0 => Outlook::Tie,
            Forced::Block(column) => Outlook::Forced(column),
            Forced::No => Outlook::Open,
        }
    }

    fn list_moves(&self, list: &mut Vec<Ranked>, best: Option<usize>, breadth: usize) -> usize {
        let (board, first, mut work) = (&self.board, list.len(), 0);
        let (shape, opponent) = (board.shape(), board.turn().other());
        for column in 0..shape.columns() {
            if board.height(column) < shape.rows() && !board.wins_at(opponent, column, 1) {
                let (priority, read) = self.move_priority(column);
                let spoils_own_threat = board.wins_at(board.turn(), column, 1);
                let rank = match best {
                    Some(best) if best == column => INFINITY,
                    _ if spoils_own_threat => priority / 4,
                    _ => priority,
                };
                list.push((Reverse(rank), column));
                work += read + 6;
            }
        }
        list[first..].sort_unstable();
        list.truncate(first.saturating_add(breadth));
        work
    }

    fn evaluate(&self, effort: Effort) -> Value {
        match effort.plans_endgame {
            true => self.value + evaluation::by_threats(&self.board),
            false => self.value,
        }
    }
}
