//! Narrows the value of each move, by searches of rising depth and by the tablebase.

use std::io;

use super::bits::{Bits, with_bits};
use super::board::{Board, PopPosition};
use super::table::Table;
use super::tablebase::Tablebase;
use super::win_search::WinSearch;
use crate::engine::limits::{Budget, Stopped};
use crate::engine::solver::prover::{Call, Goal, Prover};
use crate::engine::solver::score::{Bounds, Score, win_after};
use crate::rules::{Game, Move, Shape};

/// The most moves of the winner that a search looks for. It bounds the stack.
const MAX_DEPTH: u16 = 500;
/// Before work goes into a tablebase, the search gets one node for this many of its bytes.
const BYTES_PER_NODE: usize = 32;

/// What is to be proven of the moves of a position.
#[derive(Clone, Copy)]
enum Question {
    /// This, of the best of them.
    Position(Goal),
    /// This, of them all.
    Moves(Goal),
}

impl Question {
    /// Whether these bounds answer it.
    fn is_answered(self, bounds: &[Bounds]) -> bool {
        let lower = bounds.iter().map(|it| it.lower).max();
        let upper = bounds.iter().map(|it| it.upper).max();
        match self {
            Self::Moves(Goal::Exact | Goal::Sign) => bounds.iter().all(|it| it.exact().is_some()),
            Self::Moves(Goal::Reaches(target)) => {
                bounds.iter().any(|it| it.upper < target)
                    || bounds.iter().all(|it| it.lower >= target)
            }
            Self::Position(Goal::Reaches(target)) => lower >= Some(target) || upper < Some(target),
            _ if lower == upper => true,
            Self::Position(_) => false,
            Self::Moves(Goal::BestMove) => {
                bounds.iter().filter(|it| Some(it.upper) >= lower).count() == 1
            }
        }
    }
}

/// A prover for `shape` whose tables take `bytes` at most. Draws on 5×4 need 64 MiB.
pub fn prover(shape: Shape, bytes: usize) -> io::Result<Box<dyn Prover>> {
    with_bits!(shape, prover_on(shape, bytes))
}

/// That prover, on bitboards of one size.
fn prover_on<B: Bits>(shape: Shape, bytes: usize) -> io::Result<Box<dyn Prover>> {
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
    /// The central drops are tried first.
    fn position(&mut self, game: &Game, goal: Goal, call: &Call) -> Bounds {
        let mut moves = Vec::from_iter(game.legal_moves());
        let last = game.shape().columns() - 1;
        let off_centre = |it: &Move| it.column().map(|column| last.abs_diff(2 * column.index()));
        moves.sort_by_key(|it| (!matches!(it, Move::Drop(_)), off_centre(it)));
        let bounds = self.narrow(game, &moves, Question::Position(goal), call.budget);
        Bounds::of_best(&Vec::from_iter(moves.into_iter().zip(bounds))).unwrap_or(Bounds::of(game))
    }

    fn moves(&mut self, game: &Game, moves: &[Move], goal: Goal, call: &Call) -> Vec<Bounds> {
        self.narrow(game, moves, Question::Moves(goal), call.budget)
    }
}

impl<B: Bits> Tables<B> {
    /// What is proven of each of the legal `moves` once `question` is answered or the `budget` is spent.
    fn narrow(
        &mut self,
        game: &Game,
        moves: &[Move],
        question: Question,
        budget: Budget,
    ) -> Vec<Bounds> {
        let ties = self.board.repeated(game, 2);
        if ties != self.ties || self.table.is_none() {
            // A table holds only under the ties that filled it. It goes first, so that two are never held at once.
            (self.ties, self.table) = (ties, None);
            self.table = Table::new(self.table_bytes).ok();
        }
        let mut root = Root::new(&self.board, game, moves, question);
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

    /// The ties of a board that is small enough for a tablebase, where a key is one word.
    fn small_ties(&self) -> Vec<u64> {
        self.ties.iter().flat_map(|key| key.words()).collect()
    }

    /// Searches until the goal is met or the `budget` is spent.
    fn search(&mut self, root: &mut Root<B>, budget: Budget) {
        if let Some(table) = &mut self.table {
            let mut search = WinSearch::new(&self.board, table, &self.ties, budget);
            // A stop leaves the bounds as far as they have come.
            let _ = root.deepen(&mut search);
        }
    }

    /// Goes on with the tablebase for the present ties, or starts one.
    fn build_tablebase(&mut self, budget: Budget) {
        let ties = self.small_ties();
        let kept = self.tablebase.take().filter(|it| it.ties == ties);
        self.tablebase = kept.or_else(|| Tablebase::new(self.board.shape, ties));
        if let Some(tablebase) = &mut self.tablebase {
            // An unfinished tablebase answers nothing.
            let _ = tablebase.build(budget);
        }
    }

    /// Takes from the tablebase what holds in this game. More ties never turn a draw into a win.
    fn look_up(&self, root: &mut Root<B>) {
        let ties = self.small_ties();
        let applies = |it: &&Tablebase| it.ties.iter().all(|key| ties.contains(key));
        let Some(tablebase) = self.tablebase.as_ref().filter(applies) else {
            return;
        };
        for (next, bounds) in root.positions.iter().zip(&mut root.bounds) {
            let key = self.board.key(next.discs).words().next();
            let value = key
                .filter(|_| bounds.exact().is_none())
                .and_then(|key| tablebase.plies_after_move_to(key));
            match value {
                Some(None) => *bounds = Bounds::at(0),
                Some(Some(plies)) if tablebase.ties == ties => {
                    let win = win_after(self.board.shape, root.ply + plies);
                    *bounds = Bounds::at(if plies % 2 == 0 { win } else { -win });
                }
                _ => {}
            }
        }
    }
}

/// The moves of the position that was asked about.
struct Root<B> {
    /// The position after each move, and what is proven of the move.
    positions: Vec<PopPosition<B>>,
    bounds: Vec<Bounds>,
    /// How many moves have been made.
    ply: usize,
    /// The score of a win by the next move, and of one by the reply.
    soonest: [i32; 2],
    question: Question,
}

impl<B: Bits> Root<B> {
    /// The `moves` of `game`, with what the rules alone tell of them.
    fn new(board: &Board<B>, game: &Game, moves: &[Move], question: Question) -> Self {
        let position = board.position(board.discs(game));
        let after = |id: Option<_>| id.map_or(position, |id| board.after(&position, id));
        Self {
            positions: moves.iter().map(|&it| after(board.id(it))).collect(),
            bounds: first_bounds(game, moves),
            ply: game.ply(),
            soonest: [0, 1].map(|wait| win_after(game.shape(), game.ply() + wait)),
            question,
        }
    }

    /// Whether the question is answered.
    fn is_done(&self) -> bool {
        self.question.is_answered(&self.bounds)
    }

    /// Looks for wins and then for losses, one move deeper each time, until the goal is met.
    fn deepen(&mut self, search: &mut WinSearch<B>) -> Result<(), Stopped> {
        for depth in 1..=MAX_DEPTH {
            for index in 0..self.bounds.len() {
                if self.is_done() {
                    // This reports the last nodes.
                    return search.check_budget();
                }
                self.seek_win(search, index, depth)?;
            }
            self.seek_losses(search, depth)?;
            search.check_budget()?;
        }
        Ok(())
    }

    /// Settles whether a move wins within `depth`.
    fn seek_win(
        &mut self,
        search: &mut WinSearch<B>,
        index: usize,
        depth: u16,
    ) -> Result<(), Stopped> {
        let bounds = &mut self.bounds[index];
        while let moves = (self.soonest[0] + 1 - bounds.upper) as u16
            && moves <= depth
            && bounds.upper > bounds.lower.max(0)
        {
            match search.loses(&self.positions[index], moves - 1)? {
                true => bounds.lower = bounds.upper,
                false => bounds.upper -= 1,
            }
        }
        Ok(())
    }

    /// Settles whether each move loses within `depth`, until enough are shown not to.
    fn seek_losses(&mut self, search: &mut WinSearch<B>, depth: u16) -> Result<(), Stopped> {
        // For how many moves it must be shown, at each depth, that they do not lose.
        let enough = match self.question {
            Question::Position(_) => 1,
            Question::Moves(Goal::BestMove) => 2,
            Question::Moves(_) => usize::MAX,
        };
        let mut survivors = 0;
        for (position, bounds) in self.positions.iter().zip(&mut self.bounds) {
            if survivors == enough {
                break;
            }
            while let moves = (self.soonest[1] + 1 + bounds.lower) as u16
                && moves <= depth
                && bounds.lower < bounds.upper.min(0)
            {
                match search.wins(position, moves)? {
                    true => bounds.upper = bounds.lower,
                    false => bounds.lower += 1,
                }
            }
            survivors += usize::from(bounds.lower >= 0.min(i32::from(depth) - self.soonest[1]));
        }
        Ok(())
    }
}

/// What the rules alone tell of each of the legal `moves`.
fn first_bounds(game: &Game, moves: &[Move]) -> Vec<Bounds> {
    let (shape, ply, mut game) = (game.shape(), game.ply(), game.clone());
    let open = match shape.has_lines() {
        true => Bounds::new(-win_after(shape, ply + 1), win_after(shape, ply + 2)),
        false => Bounds::at(0),
    };
    let bounds = |&played: &Move| {
        let score = game.peek(played, |next| Score::of_finished(next)).flatten();
        score.map_or(open, |score| -Bounds::at(score.0))
    };
    moves.iter().map(bounds).collect()
}
