//! Estimates how good each move of Pop Out is, by an alpha-beta search. Nothing here is a proof.

use super::bits::{Bits, with_bits};
use super::board::{Board, MoveId, Position};
use super::evaluation::evaluate;
use super::prover::first_bounds;
use super::value::Value as Proven;
use crate::engine::estimate::{
    self, Effort, Entry, INFINITY, Table, Value, is_decisive, win_value,
};
use crate::engine::limits::Cancel;
use crate::engine::model::Logit;
use crate::rules::{Game, Move};

/// The deepest search, and how much further forced moves are followed. They bound the stack.
const MAX_DEPTH: u8 = 24;
const FORCED_PLIES: usize = 8;
/// The work of a visit and of ranking a move, for each word of a bitboard and each disc of a line.
const VISIT_WORK: usize = 8;
const RANK_WORK: usize = 1;
/// The value at which the odds of winning are e to 1.
const VALUE_PER_LOGIT: f32 = 100.0;

/// Every legal move's chance of winning, best first, for this much `work`; `None` if over or cancelled.
pub(crate) fn chances(game: &Game, work: usize, cancel: &Cancel) -> Option<Vec<(Move, f32)>> {
    let effort = Effort {
        breadth: usize::MAX,
        margin: None,
        ..Effort::deep(work)
    };
    let chance = |(played, value)| (played, Logit(value as f32 / VALUE_PER_LOGIT).chance());
    let all = Vec::from_iter(rate(game, effort, cancel).into_iter().map(chance));
    (!all.is_empty()).then_some(all)
}

/// Every legal move with its estimated value for the mover, best first; none if `cancel` was raised.
///
/// A tie is 0, and a threat is worth about 80. The same game and effort always give the same answer.
pub fn rate(game: &Game, effort: Effort, cancel: &Cancel) -> Vec<(Move, Value)> {
    with_bits!(game.shape(), rate_on(game, effort, cancel)).unwrap_or_default()
}

/// [`rate`], on bitboards of one size.
fn rate_on<B: Bits>(game: &Game, effort: Effort, cancel: &Cancel) -> Option<Vec<(Move, Value)>> {
    let board = Board::<B>::new(game.shape());
    let moves: Vec<Move> = game.each_move().collect();
    let bounds = first_bounds(game, &moves);
    let mut search = Search::new(&board, game, effort, cancel);
    let rate = |index: usize, depth, alpha| match (bounds[index].exact(), board.id(moves[index])) {
        (Some(Proven::Win(_)), _) => Some(win_value(1)),
        (Some(Proven::Loss(_)), _) => Some(-win_value(1)),
        (Some(Proven::Draw), _) | (_, None) => Some(0),
        (None, Some(id)) => search.rate_move(id, depth, alpha),
    };
    let deepest = effort.depth.min(MAX_DEPTH);
    let ratings = estimate::deepen(0..moves.len(), deepest, effort.margin, cancel, rate)?;
    let with_move = |(index, value): (usize, Value)| (moves[index], value);
    Some(ratings.into_iter().map(with_move).collect())
}

/// One search of one position. Its methods give `None` when it has to stop.
struct Search<'a, B> {
    board: &'a Board<B>,
    effort: Effort,
    cancel: &'a Cancel,
    table: Table,
    root: Position<B>,
    /// The sorted keys of the positions that the game has had.
    seen: Vec<B>,
    /// The sorted keys of the positions that are a tie on arrival.
    ties: Vec<B>,
    /// The keys from the root to the position before this one, so one for each ply.
    path: Vec<B>,
    /// The plies before the game reaches its limit, and before a sequence is cut short.
    moves_left: usize,
    horizon: usize,
    work: usize,
    limit: usize,
}

impl<'a, B: Bits> Search<'a, B> {
    /// A search of `game` as it stands.
    fn new(board: &'a Board<B>, game: &Game, effort: Effort, cancel: &'a Cancel) -> Self {
        Self {
            board,
            effort,
            cancel,
            table: Table::new(effort.work),
            root: board.position(board.discs(game)),
            seen: board.repeated(game, 1),
            ties: board.repeated(game, 2),
            path: vec![board.key(board.discs(game))],
            moves_left: game.shape().max_moves() - game.ply(),
            horizon: 0,
            work: 0,
            limit: 0,
        }
    }

    /// The value of a move that does not end the game, `depth` moves deep; an upper bound if not above `alpha`.
    fn rate_move(&mut self, id: MoveId, depth: u8, alpha: Value) -> Option<Value> {
        let next = self.board.after(&self.root, id);
        let key = self.board.key(next.discs);
        if self.seen.binary_search(&key).is_err() {
            return self.rate(&next, depth, alpha);
        }
        // Going back to an earlier position is half of the way to a tie.
        let value = self.rate(&next, depth, -INFINITY)?;
        Some(if is_decisive(value) { value } else { value / 2 })
    }

    /// The same for the move that leads to `next`, as if the game had not been there before.
    fn rate(&mut self, next: &Position<B>, depth: u8, alpha: Value) -> Option<Value> {
        if self.board.can_win(next) {
            return Some(-win_value(2));
        }
        self.horizon = usize::from(depth) + if depth > 1 { FORCED_PLIES } else { 0 };
        self.limit = if depth > 1 {
            self.effort.work
        } else {
            usize::MAX
        };
        Some(-self.value(next, depth - 1, -INFINITY, -alpha)?)
    }

    /// The value for the side to move, which has no win in one; a bound if outside the window.
    fn value(
        &mut self,
        position: &Position<B>,
        depth: u8,
        alpha: Value,
        beta: Value,
    ) -> Option<Value> {
        let (board, ply) = (self.board, self.path.len());
        self.work += VISIT_WORK * B::WORDS * board.connect;
        if self.work > self.limit || self.horizon > 1 && self.cancel.is_cancelled() {
            return None;
        }
        let key = board.key(position.discs);
        if ply + 1 >= self.moves_left
            || self.path.contains(&key)
            || self.ties.binary_search(&key).is_ok()
        {
            return Some(0);
        }
        let floor = if board.can_tie(position.discs, &self.ties) {
            0
        } else {
            -win_value(ply + 2)
        };
        if ply >= self.horizon || depth == 0 && board.safe_drops(position).count() > 1 {
            return Some(evaluate(board, position).max(floor));
        }
        self.path.push(key);
        let value = self.branch(position, key.hash()[0], depth, alpha.max(floor), beta);
        self.path.pop();
        Some(value?.max(floor))
    }

    /// The value of the best drop or pop, from the table or by trying the moves.
    fn branch(
        &mut self,
        position: &Position<B>,
        key: u64,
        depth: u8,
        alpha: Value,
        beta: Value,
    ) -> Option<Value> {
        let known = self.table.find(key);
        // A win's value counts plies from the root, and a position can come at more than one ply.
        if let Some(entry) =
            known.filter(|it| it.settles(depth, alpha, beta) && !is_decisive(it.value))
        {
            return Some(entry.value);
        }
        let mut best = (-win_value(self.path.len() + 1), 0);
        for id in self.ranked_moves(position, known.map(|entry| entry.best.into())) {
            if alpha.max(best.0) >= beta {
                break;
            }
            let next = self.board.after(position, id);
            let value = -self.value(&next, depth.saturating_sub(1), -beta, -alpha.max(best.0))?;
            if value > best.0 {
                best = (value, id);
            }
        }
        let (value, id) = best;
        if depth > 0 && alpha < beta {
            let (at_least, at_most) = (value > alpha, value < beta);
            self.table.store(Entry {
                key,
                value,
                depth,
                best: id as u8,
                at_least,
                at_most,
            });
        }
        Some(value)
    }

    /// The most promising of the safe moves, `table_move` first.
    fn ranked_moves(&mut self, position: &Position<B>, table_move: Option<MoveId>) -> Vec<MoveId> {
        let board = self.board;
        let mut moves: Vec<MoveId> = board.safe_moves(position).collect();
        self.work += RANK_WORK * B::WORDS * board.connect * moves.len();
        moves.sort_by_cached_key(|&id| (Some(id) != table_move, -board.priority(position, id)));
        // Pops rank low, so they have room of their own.
        let mut room = [self.effort.breadth; 2];
        moves.retain(|&id| {
            let left = &mut room[id / board.columns.len()];
            left.checked_sub(1).inspect(|&less| *left = less).is_some()
        });
        moves
    }
}
