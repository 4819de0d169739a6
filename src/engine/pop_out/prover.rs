//! Narrows the value of each move, by searches of rising depth and by the tablebase.

use std::io;

use super::bits::Bits;
use super::board::{Board, Position};
use super::search::Search;
use super::table::Table;
use super::tablebase::Tablebase;
use super::value::{Bounds, Value};
use crate::engine::limits::{Budget, Stopped};
use crate::rules::{Game, Move, Outcome, Shape};

/// The most moves of the winner that a search looks for. It bounds the stack.
const MAX_DEPTH: u16 = 500;
/// Before work goes into a tablebase, the search gets one node for this many of its bytes.
const BYTES_PER_NODE: usize = 32;

/// How much is to be proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The value of every move.
    Each,
    /// The value of the position, with a move that has it.
    Value,
    /// A move that no other beats, whatever its value.
    Move,
    /// Whether some move gets at least this value.
    AnyReaches(Value),
    /// Whether every move does.
    AllReach(Value),
}

impl Goal {
    /// Whether these bounds meet it.
    fn is_met(self, bounds: &[Bounds]) -> bool {
        let lower = bounds.iter().map(|it| it.lower).max();
        match self {
            Self::Each => bounds.iter().all(|it| it.exact().is_some()),
            Self::AnyReaches(target) => {
                lower >= Some(target) || bounds.iter().all(|it| it.upper < target)
            }
            Self::AllReach(target) => {
                bounds.iter().any(|it| it.upper < target)
                    || bounds.iter().all(|it| it.lower >= target)
            }
            _ if lower == bounds.iter().map(|it| it.upper).max() => true,
            Self::Value => false,
            Self::Move => bounds.iter().filter(|it| Some(it.upper) >= lower).count() == 1,
        }
    }

    /// For how many moves it must be shown, at each depth, that they do not lose.
    const fn survivors(self) -> usize {
        match self {
            Self::Each | Self::AllReach(_) => usize::MAX,
            Self::Value | Self::AnyReaches(_) => 1,
            Self::Move => 2,
        }
    }
}

/// The tables of one shape, whatever the size of its bitboards.
pub trait Prover: Send + Sync {
    /// What is proven of each of the legal `moves` once `goal` is met or the `budget` is spent.
    fn narrow(&mut self, game: &Game, moves: &[Move], goal: Goal, budget: Budget) -> Vec<Bounds>;
}

/// A prover for `shape` whose tables take `bytes` at most.
pub fn prover<B: Bits>(shape: Shape, bytes: usize) -> io::Result<Box<dyn Prover>> {
    let tablebase_bytes = Tablebase::size(shape).filter(|&size| size <= bytes / 2);
    let table_bytes = bytes - tablebase_bytes.unwrap_or(0);
    Ok(Box::new(Tables::<B> {
        board: Board::new(shape),
        ties: Vec::new(),
        table: Some(Table::new(table_bytes)?),
        table_bytes,
        tablebase: None,
        tablebase_bytes,
    }))
}

/// What a prover keeps from one call to the next.
struct Tables<B> {
    board: Board<B>,
    /// The sorted keys of the positions that had stood twice in the latest game.
    ties: Vec<B>,
    /// `None` if the memory for a new one was refused.
    table: Option<Table>,
    table_bytes: usize,
    tablebase: Option<Tablebase>,
    /// `None` if no tablebase fits.
    tablebase_bytes: Option<usize>,
}

impl<B: Bits> Prover for Tables<B> {
    fn narrow(&mut self, game: &Game, moves: &[Move], goal: Goal, budget: Budget) -> Vec<Bounds> {
        self.set_ties(self.board.repeated(game, 2));
        let mut root = Root::new(&self.board, game, moves, goal);
        if let Some(bytes) = self.tablebase_bytes {
            self.look_up(&mut root);
            self.search(&mut root, budget.for_nodes((bytes / BYTES_PER_NODE) as u64));
            if !root.is_done() {
                self.build_tablebase(budget);
                self.look_up(&mut root);
            }
        }
        self.search(&mut root, budget);
        root.bounds
    }
}

impl<B: Bits> Tables<B> {
    /// Empties the table if it was filled under other `ties`.
    fn set_ties(&mut self, ties: Vec<B>) {
        if ties != self.ties || self.table.is_none() {
            // The old table goes first, so that two are never held at once.
            (self.ties, self.table) = (ties, None);
            self.table = Table::new(self.table_bytes).ok();
        }
    }

    /// The ties of a board that is small enough for a tablebase, where a key is one word.
    fn small_ties(&self) -> Vec<u64> {
        self.ties.iter().flat_map(|key| key.words()).collect()
    }

    /// Searches until the goal is met or the `budget` is spent.
    fn search(&mut self, root: &mut Root<B>, budget: Budget) {
        if let Some(table) = &mut self.table {
            let mut search = Search::new(&self.board, table, &self.ties, budget);
            // A stop leaves the bounds as far as they have come.
            let _ = root
                .deepen(&mut search)
                .and_then(|()| search.check_budget());
        }
    }

    /// Goes on with the tablebase for the present ties, or starts one.
    fn build_tablebase(&mut self, budget: Budget) {
        let ties = self.small_ties();
        let kept = self.tablebase.take().filter(|it| it.ties() == ties);
        self.tablebase = kept.or_else(|| Tablebase::new(self.board.shape, ties));
        if let Some(tablebase) = &mut self.tablebase {
            // An unfinished tablebase answers nothing.
            let _ = tablebase.build(budget);
        }
    }

    /// Takes from the tablebase what holds in this game. More ties never turn a draw into a win.
    fn look_up(&self, root: &mut Root<B>) {
        let ties = self.small_ties();
        let applies = |it: &&Tablebase| it.ties().iter().all(|key| ties.contains(key));
        let Some(tablebase) = self.tablebase.as_ref().filter(applies) else {
            return;
        };
        for (next, bounds) in root.positions.iter().zip(&mut root.bounds) {
            let key = self.board.key(next.discs).words().next();
            let value = key
                .filter(|_| bounds.exact().is_none())
                .and_then(|key| tablebase.value_of_move_to(key));
            if let Some(value) = value.filter(|&it| it == Value::Draw || tablebase.ties() == ties) {
                *bounds = Bounds::at(value.within(root.moves_left));
            }
        }
    }
}

/// The moves of the position that was asked about.
struct Root<B> {
    /// The position after each move, and what is proven of the move.
    positions: Vec<Position<B>>,
    bounds: Vec<Bounds>,
    /// The moves of both sides before the game reaches its limit.
    moves_left: usize,
    goal: Goal,
}

impl<B: Bits> Root<B> {
    /// The `moves` of `game`, with what the rules alone tell of them.
    fn new(board: &Board<B>, game: &Game, moves: &[Move], goal: Goal) -> Self {
        let position = board.position(board.discs(game));
        let after = |&played: &Move| {
            board
                .id(played)
                .map_or(position, |id| board.after(&position, id))
        };
        Self {
            positions: moves.iter().map(after).collect(),
            bounds: first_bounds(game, moves),
            moves_left: game.shape().max_moves() - game.ply(),
            goal,
        }
    }

    /// Whether the goal is met.
    fn is_done(&self) -> bool {
        self.goal.is_met(&self.bounds)
    }

    /// Looks for wins and then for losses, one move deeper each time, until the goal is met.
    fn deepen(&mut self, search: &mut Search<B>) -> Result<(), Stopped> {
        for depth in 1..=MAX_DEPTH {
            for index in 0..self.bounds.len() {
                if self.is_done() {
                    return Ok(());
                }
                self.seek_win(search, index, depth)?;
            }
            let mut survivors = 0;
            for index in 0..self.bounds.len() {
                if survivors < self.goal.survivors() {
                    self.seek_loss(search, index, depth)?;
                    survivors += usize::from(self.bounds[index].lower > Value::Loss(depth));
                }
            }
            search.check_budget()?;
        }
        Ok(())
    }

    /// Settles whether a move wins within `depth`.
    fn seek_win(
        &mut self,
        search: &mut Search<B>,
        index: usize,
        depth: u16,
    ) -> Result<(), Stopped> {
        let bounds = &mut self.bounds[index];
        while let (None, Value::Win(moves)) = (bounds.exact(), bounds.upper)
            && moves <= depth
        {
            match search.loses(&self.positions[index], moves - 1)? {
                true => bounds.lower = bounds.upper,
                false => bounds.upper = Value::Win(moves + 1).within(self.moves_left),
            }
        }
        Ok(())
    }

    /// Settles whether a move loses within `depth`.
    fn seek_loss(
        &mut self,
        search: &mut Search<B>,
        index: usize,
        depth: u16,
    ) -> Result<(), Stopped> {
        let bounds = &mut self.bounds[index];
        while let (None, Value::Loss(moves)) = (bounds.exact(), bounds.lower)
            && moves <= depth
        {
            match search.wins(&self.positions[index], moves)? {
                true => bounds.upper = bounds.lower,
                false => bounds.lower = Value::Loss(moves + 1).within(self.moves_left),
            }
        }
        Ok(())
    }
}

/// What the rules alone tell of each of the legal `moves`.
pub fn first_bounds(game: &Game, moves: &[Move]) -> Vec<Bounds> {
    let (shape, mover) = (game.shape(), game.turn());
    let moves_left = shape.max_moves() - game.ply();
    let mut game = game.clone();
    let bounds = |&played: &Move| match game.peek(played, |next| next.outcome()).flatten() {
        Some(Outcome::Win(winner)) if winner == mover => Bounds::at(Value::Win(1)),
        Some(Outcome::Win(_)) => Bounds::at(Value::Loss(0)),
        None if shape.has_lines() => Bounds {
            lower: Value::Loss(1).within(moves_left),
            upper: Value::Win(2).within(moves_left),
        },
        Some(Outcome::Tie) | None => Bounds::at(Value::Draw),
    };
    moves.iter().map(bounds).collect()
}
