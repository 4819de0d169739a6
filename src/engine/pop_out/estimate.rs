//! Pop Out as the estimate's search sees it, with its repetitions and its ties.

use std::cmp::Reverse;

use super::bits::{Bits, with_bits};
use super::board::{Board, MoveId, Position};
use super::evaluation::evaluate;
use crate::engine::estimate::search::{self, Effort, Outlook, Ranked, Search, Searchable};
use crate::engine::estimate::{INFINITY, Value, is_decisive, win_value};
use crate::engine::limits::Cancel;
use crate::rules::{Game, Move, Outcome};

/// The work of a visit and of ranking a move, for each word of a bitboard and each disc of a line.
const VISIT_WORK: usize = 8;
const RANK_WORK: usize = 1;

/// The move that takes a tie, on a full board or by a repetition.
const TIE: MoveId = u8::MAX as MoveId;

/// Every legal move with its estimated value for the mover, best first; `None` if `cancel` stopped it.
///
/// A tie is 0, and a threat is worth about 80.
pub fn rate(game: &Game, effort: Effort, cancel: &Cancel) -> Option<Vec<(Move, Value)>> {
    with_bits!(game.shape(), rate_on(game, effort, cancel))
}

/// Does what [`rate`] does, on bitboards of one size.
fn rate_on<B: Bits>(game: &Game, effort: Effort, cancel: &Cancel) -> Option<Vec<(Move, Value)>> {
    let board = &Board::<B>::new(game.shape());
    let (root, seen) = (board.position(board.discs(game)), board.repeated(game, 1));
    let mut search = Search::new(Path::new(board, game), effort, cancel);
    let mut trial = game.clone();
    let mut rate = |played: Move, depth, alpha| {
        let (id, next) = match (trial.peek(played, |next| next.outcome())?, board.id(played)) {
            (Some(Outcome::Win(side)), _) if side == game.turn() => return Some(win_value(1)),
            (Some(Outcome::Win(_)), _) => return Some(-win_value(1)),
            (None, Some(id)) if game.shape().has_lines() => (id, board.after(&root, id)),
            _ => return Some(0),
        };
        match seen.binary_search(&board.key(next.discs)) {
            _ if board.can_win(&next) => Some(-win_value(2)),
            Err(_) => search.rate(id, depth, alpha),
            // Going back to an earlier position is half of the way to a tie.
            Ok(_) => search
                .rate(id, depth, -INFINITY)
                .map(|it| if is_decisive(it) { it } else { it / 2 }),
        }
    };
    search::deepen(game, effort, cancel, &mut rate)
}

/// The positions from the root to the one in hand.
struct Path<'a, B> {
    board: &'a Board<B>,
    /// The one in hand; `None` once a tie has been taken.
    current: Option<Position<B>>,
    earlier: Vec<Position<B>>,
    /// The sorted keys of the positions that are a tie on arrival.
    ties: Vec<B>,
    /// The moves from the root until the game reaches its limit.
    moves_left: usize,
}

impl<'a, B: Bits> Path<'a, B> {
    /// The path that has only the position of `game`.
    fn new(board: &'a Board<B>, game: &Game) -> Self {
        Self {
            board,
            current: Some(board.position(board.discs(game))),
            earlier: Vec::new(),
            ties: board.repeated(game, 2),
            moves_left: game.shape().max_moves() - game.ply(),
        }
    }

    /// The moves that do not lose at once.
    fn safe_moves<'p>(&'p self, position: &'p Position<B>) -> impl Iterator<Item = MoveId> + 'p {
        let tie = self
            .board
            .can_tie(position.discs, &self.ties)
            .then_some(TIE);
        self.board.safe_moves(position).chain(tie)
    }

    /// The work of so many `units` on this board.
    const fn work(&self, units: usize) -> usize {
        units * B::WORDS * self.board.connect
    }
}

impl<B: Bits> Searchable for Path<'_, B> {
    fn ply(&self) -> usize {
        self.earlier.len()
    }

    fn moves_left(&self) -> usize {
        self.moves_left - self.ply()
    }

    /// A win's value counts the moves to it, so a position has a key for each ply.
    fn key(&self) -> u64 {
        let key = self
            .current
            .map_or(0, |it| self.board.key(it.discs).hash()[0]);
        key.wrapping_add(self.ply() as u64)
    }

    fn play(&mut self, id: MoveId) -> usize {
        let before = self.current.take();
        self.earlier.extend(before);
        self.current = before
            .filter(|_| id != TIE)
            .map(|it| self.board.after(&it, id));
        self.work(VISIT_WORK)
    }

    fn undo(&mut self, _: MoveId) {
        self.current = self.earlier.pop();
    }

    fn outlook(&self) -> Outlook {
        let Some(position) = self.current.as_ref().filter(|_| self.moves_left() > 1) else {
            return Outlook::Tie;
        };
        let key = self.board.key(position.discs);
        if self.ties.binary_search(&key).is_ok()
            || self
                .earlier
                .iter()
                .any(|it| self.board.key(it.discs) == key)
        {
            return Outlook::Tie;
        }
        let mut moves = self.safe_moves(position);
        match (moves.next(), moves.next()) {
            (None, _) => Outlook::Lost,
            (Some(only), None) => Outlook::Forced(only),
            _ => Outlook::Open,
        }
    }

    fn list_moves(
        &self,
        list: &mut Vec<Ranked>,
        table_move: Option<MoveId>,
        breadth: usize,
    ) -> usize {
        let Some(position) = &self.current else {
            return 0;
        };
        let rank = |id| match id {
            _ if Some(id) == table_move => INFINITY,
            TIE => 0,
            _ => self.board.priority(position, id),
        };
        let mut moves = Vec::from_iter(self.safe_moves(position).map(|id| (Reverse(rank(id)), id)));
        moves.sort_unstable();
        // Pops rank low, so they have room of their own.
        let mut room = [breadth; 2];
        list.extend(moves.iter().filter(|&&(_, id)| {
            let left = &mut room[usize::from(id >= self.board.columns.len())];
            left.checked_sub(1).inspect(|&less| *left = less).is_some()
        }));
        self.work(RANK_WORK) * moves.len()
    }

    fn evaluate(&self, _: Effort) -> Value {
        self.current
            .map_or(0, |it| match self.board.can_tie(it.discs, &self.ties) {
                true => evaluate(self.board, &it).max(0),
                false => evaluate(self.board, &it),
            })
    }
}
