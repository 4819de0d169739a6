//! Pop Out as the estimate's search sees it, with its repetitions and its ties.

use std::cmp::Reverse;

use super::bits::{Bits, with_bits};
use super::board::{Board, MoveId, PopPosition};
use crate::engine::estimate::search::{Effort, Estimator, Outlook, Ranked, Searchable};
use crate::engine::estimate::{INFINITY, Value, is_decisive, search, win_value};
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
    let path = Path {
        board,
        current: Some(root),
        earlier: Vec::new(),
        ties: board.repeated(game, 2),
        moves_left: game.shape().max_moves() - game.ply(),
    };
    let mut search = Estimator::new(path, effort, cancel);
    let mut trial = game.clone();
    let mut rate = |played: Move, depth, alpha| {
        let (id, next) = match (trial.peek(played, |next| next.outcome())?, board.id(played)) {
            (Some(Outcome::Win(side)), _) if side == game.turn() => return Some(win_value(1)),
            (Some(Outcome::Win(_)), _) => return Some(-win_value(1)),
            (None, Some(id)) if game.shape().has_lines() => (id, board.after(&root, id)),
            _ => return Some(0),
        };
        if board.can_win(&next) {
            Some(-win_value(2))
        } else if board.is_among(next.discs, &seen) {
            // Going back to an earlier position is half of the way to a tie.
            let value = search.rate(id, depth, -INFINITY)?;
            Some(if is_decisive(value) { value } else { value / 2 })
        } else {
            search.rate(id, depth, alpha)
        }
    };
    search::deepen(game, effort, cancel, &mut rate)
}

/// The positions from the root to the one in hand.
struct Path<'a, B> {
    board: &'a Board<B>,
    /// The one in hand; `None` once a tie has been taken.
    current: Option<PopPosition<B>>,
    earlier: Vec<PopPosition<B>>,
    /// The sorted keys of the positions that are a tie on arrival.
    ties: Vec<B>,
    /// The moves from the root until the game reaches its limit.
    moves_left: usize,
}

impl<B: Bits> Path<'_, B> {
    /// The moves that do not lose at once.
    fn safe_moves<'p>(&'p self, position: &'p PopPosition<B>) -> impl Iterator<Item = MoveId> + 'p {
        let can_tie = self.board.can_tie(position.discs, &self.ties);
        let tie = can_tie.then_some(TIE);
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
        let hash = self.current.map(|it| self.board.key(it.discs).hash()[0]);
        hash.unwrap_or(0).wrapping_add(self.ply() as u64)
    }

    fn play(&mut self, id: MoveId) -> usize {
        if let Some(before) = self.current {
            self.earlier.push(before);
            self.current = (id != TIE).then(|| self.board.after(&before, id));
        }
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
        let mut earlier = self.earlier.iter().map(|it| self.board.key(it.discs));
        if self.ties.binary_search(&key).is_ok() || earlier.any(|it| it == key) {
            return Outlook::Tie;
        }
        let mut moves = self.safe_moves(position);
        match (moves.next(), moves.next()) {
            (None, _) => Outlook::Lost,
            (Some(only), None) => Outlook::Forced(only),
            _ => Outlook::Open,
        }
    }

    fn list_moves(&self, list: &mut Vec<Ranked>, best: Option<MoveId>, breadth: usize) -> usize {
        let Some(position) = &self.current else {
            return 0;
        };
        let rank = |id| match id {
            _ if Some(id) == best => INFINITY,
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

/// What an open window is worth for each disc in it, and on top if it lacks two at most, or one.
const DISC: i32 = 3;
const LACKS_TWO: i32 = 8;
const LACKS_ONE: i32 = 20;
/// A disc in the bottom row gives its owner a move to spare, and the right to pop its column.
const BOTTOM: i32 = 16;
/// An empty cell that would complete a row or a diagonal.
const THREAT: i32 = 60;

/// How good `position` is for the side to move: higher is better, and 0 is level.
pub fn evaluate<B: Bits>(board: &Board<B>, position: &PopPosition<B>) -> i32 {
    let (own, other) = (position.discs.own, position.discs.other);
    let worth = |side: B, opponent: B, threats: B| {
        let [up, slanted @ ..] = board.steps();
        let along = |step| windows(board, side, opponent, step);
        along(up) / 3
            + slanted.into_iter().map(along).sum::<i32>()
            + BOTTOM * (side & board.bottom).count() as i32
            + THREAT * (threats & !opponent).count() as i32
    };
    worth(own, other, position.own_threats) - worth(other, own, position.other_threats)
}

/// The worth to `side` of the windows along `step` in which `opponent` has no disc.
fn windows<B: Bits>(board: &Board<B>, side: B, opponent: B, step: usize) -> i32 {
    let (free, places) = (board.cells & !opponent, 0..board.connect);
    let open = places
        .clone()
        .fold(free, |open, place| open & free.down(place * step));
    // The first cells of the open windows that so far lack no disc, one at most, and two at most.
    let (mut whole, mut one, mut two, mut discs) = (open, open, open, 0);
    for place in places {
        let next = side.down(place * step);
        (whole, one, two) = (whole & next, one & next | whole, two & next | one);
        discs += (open & next).count() as i32;
    }
    DISC * discs + LACKS_TWO * two.count() as i32 + LACKS_ONE * one.count() as i32
}
