//! Principal variation search of rising depth, under either set of rules. Forced moves do not count towards the depth.

use std::cmp::Reverse;

use super::evaluation::{INFINITY, Value, is_decisive, win_value};
use crate::engine::limits::Cancel;
use crate::rules::{Game, Move};

/// The longest sequence that is followed, forced moves included. It bounds the stack.
const MAX_PLIES: u8 = 100;
/// A move as a small number, behind its rank, so that the most promising sorts first.
pub type Ranked = (Reverse<Value>, usize);

/// What the side to move faces. It has no win in one.
pub enum Outlook {
    /// Every move loses at once.
    Lost,
    Tie,
    /// Every move but this one loses at once.
    Forced(usize),
    Open,
}

/// A position that the search can walk. A move is a number below 256, and work is roughly in windows read.
pub trait Searchable {
    /// How many moves lead to it, from any fixed start.
    fn ply(&self) -> usize;

    /// The most moves that the game can still have.
    fn moves_left(&self) -> usize;

    /// Its key in the table.
    fn key(&self) -> u64;

    /// Makes a move that neither wins nor loses at once, and gives the work of that.
    fn play(&mut self, id: usize) -> usize;

    /// Takes back the latest move, which was `id`.
    fn undo(&mut self, id: usize);

    /// What the side to move faces.
    fn outlook(&self) -> Outlook;

    /// Adds the `breadth` most promising safe moves to `list`, the table's `best` first, and gives the work of that.
    fn list_moves(&self, list: &mut Vec<Ranked>, best: Option<usize>, breadth: usize) -> usize;

    /// The value for the side to move, with no further search.
    fn evaluate(&self, effort: Effort) -> Value;
}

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
    /// Moves further than this behind the best get only an upper bound. `None` rates them all.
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
pub struct Estimator<'a, P> {
    position: P,
    effort: Effort,
    cancel: &'a Cancel,
    table: Table,
    /// The moves being tried at every ply, each with its place in the order.
    moves: Vec<Ranked>,
    /// The ply at which a sequence is cut short.
    horizon: usize,
    work: usize,
    limit: usize,
}

impl<'a, P: Searchable> Estimator<'a, P> {
    /// A search with no work done.
    pub fn new(position: P, effort: Effort, cancel: &'a Cancel) -> Self {
        Self {
            horizon: position.ply() + usize::from(MAX_PLIES),
            position,
            effort,
            cancel,
            table: Table::new(effort.work),
            moves: Vec::new(),
            work: 0,
            limit: usize::MAX,
        }
    }

    /// The value of a move that neither wins nor loses at once, `depth` moves deep; an upper bound if not above `alpha`.
    pub fn rate(&mut self, id: usize, depth: u8, alpha: Value) -> Option<Value> {
        self.limit = match depth {
            ..=1 => usize::MAX,
            _ => self.effort.work,
        };
        if alpha == -INFINITY {
            self.after(id, depth - 1, alpha, INFINITY)
        } else {
            self.scout(id, depth - 1, alpha, INFINITY)
        }
    }

    /// The value, for its player, of a move that neither wins nor loses at once.
    fn after(&mut self, id: usize, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
        self.work += self.position.play(id);
        let value = self.value(depth, -beta, -alpha);
        self.position.undo(id);
        Some(-value?)
    }

    /// Like [`after`](Self::after), but tries a null window first, and the full one only if needed.
    fn scout(&mut self, id: usize, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
        let value = self.after(id, depth, alpha, alpha + 1)?;
        if alpha < value && value < beta {
            return self.after(id, depth, alpha, beta);
        }
        Some(value)
    }

    /// The value for the side to move, which has no win in one; a bound if outside the window.
    fn value(&mut self, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
        if self.work > self.limit || self.cancel.is_cancelled() {
            return None;
        }
        let depth = usize::from(depth).min(self.position.moves_left()) as u8;
        match self.position.outlook() {
            Outlook::Lost => Some(self.loss()),
            Outlook::Tie => Some(0),
            _ if self.position.ply() >= self.horizon => Some(self.position.evaluate(self.effort)),
            Outlook::Forced(id) => self.after(id, depth, alpha, beta),
            Outlook::Open if depth == 0 => Some(self.position.evaluate(self.effort)),
            Outlook::Open => self.branch(depth, alpha, beta),
        }
    }

    /// The value of a position that offers a choice, from the table or by trying the moves.
    fn branch(&mut self, depth: u8, alpha: Value, beta: Value) -> Option<Value> {
        let key = self.position.key();
        let known = self.table.find(key);
        if let Some(entry) = known.filter(|entry| entry.settles(depth, alpha, beta)) {
            return Some(entry.value);
        }
        let (value, id) = self.try_moves(known, depth, alpha, beta)?;
        self.table.store(Entry {
            key,
            value,
            depth,
            best: id as u8,
            at_least: value > alpha,
            at_most: value < beta,
        });
        Some(value)
    }

    /// The best value and move, starting with that of any `known` entry; a loss if there are none.
    fn try_moves(
        &mut self,
        known: Option<Entry>,
        depth: u8,
        alpha: Value,
        beta: Value,
    ) -> Option<(Value, usize)> {
        let (first, breadth) = (self.moves.len(), self.effort.breadth);
        let stored = known.map(|entry| usize::from(entry.best));
        self.work += self.position.list_moves(&mut self.moves, stored, breadth);
        let mut best = (self.loss(), 0);
        for index in first..self.moves.len() {
            let (_, id) = self.moves[index];
            let value = if index == first {
                self.after(id, depth - 1, alpha, beta)?
            } else {
                self.scout(id, depth - 1, alpha.max(best.0), beta)?
            };
            if value > best.0 {
                best = (value, id);
            }
            if value >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        Some(best)
    }

    /// The value of losing to the opponent's next move.
    fn loss(&self) -> Value {
        -win_value(self.position.ply() + 2)
    }
}

/// The legal moves of `game` and their values, best first, at the last depth that `rate` finishes.
///
/// `rate` takes a move, a depth, and the value at or below which an upper bound will do.
pub fn deepen(
    game: &Game,
    effort: Effort,
    cancel: &Cancel,
    rate: &mut impl FnMut(Move, u8, Value) -> Option<Value>,
) -> Option<Vec<(Move, Value)>> {
    let (shape, margin) = (game.shape(), effort.margin);
    let useful = match shape.has_lines() {
        true => shape.max_moves() - game.ply(),
        false => 1,
    };
    let mut ratings = rate_at_depth(rate, game.legal_moves(), 1, None)?;
    for depth in 2..=usize::from(effort.depth.min(MAX_PLIES)).min(useful) as u8 {
        if is_settled(&ratings, margin) {
            break;
        }
        match rate_at_depth(rate, ratings.iter().map(|pair| pair.0), depth, margin) {
            Some(deeper) => ratings = deeper,
            None => break,
        }
    }
    (!cancel.is_raised()).then_some(ratings)
}

/// How many of `ratings`, which come best first, are within `margin` of the best.
pub fn count_within(ratings: &[(Move, Value)], margin: Option<Value>) -> usize {
    let cutoff = cutoff(ratings.first().map_or(0, |pair| pair.1), margin);
    ratings.partition_point(|pair| pair.1 > cutoff)
}

/// Rates `moves` at one depth, and sorts them best first.
fn rate_at_depth(
    rate: &mut impl FnMut(Move, u8, Value) -> Option<Value>,
    moves: impl Iterator<Item = Move>,
    depth: u8,
    margin: Option<Value>,
) -> Option<Vec<(Move, Value)>> {
    let mut ratings = Vec::new();
    let mut alpha = -INFINITY;
    for played in moves {
        let value = rate(played, depth, alpha)?;
        alpha = alpha.max(cutoff(value, margin));
        ratings.push((played, value));
    }
    ratings.sort_by_key(|pair| Reverse(pair.1));
    Some(ratings)
}

/// The highest value that is outside the margin. A slower win or a quicker loss always is.
fn cutoff(best: Value, margin: Option<Value>) -> Value {
    match margin {
        None => -INFINITY,
        Some(_) if is_decisive(best) => best - 1,
        Some(margin) => best - margin - 1,
    }
}

/// Whether looking further is pointless: the result is known, or just one move does not lose.
fn is_settled(ratings: &[(Move, Value)], margin: Option<Value>) -> bool {
    let decided = |some: &[(Move, Value)]| some.iter().all(|pair| is_decisive(pair.1));
    decided(&ratings[..count_within(ratings, margin)]) || margin.is_some() && decided(&ratings[1..])
}

/// The result of searching one position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    /// The position's Zobrist key.
    pub key: u64,
    /// For the side to move.
    pub value: Value,
    /// How many moves ahead the search looked; 0 in an unused entry.
    pub depth: u8,
    /// The move that did best.
    pub best: u8,
    /// Whether the true value is no lower than `value`.
    pub at_least: bool,
    /// Whether the true value is no higher than `value`.
    pub at_most: bool,
}

impl Entry {
    /// Whether it answers a search to `depth` for a value between `alpha` and `beta`.
    pub fn settles(&self, depth: u8, alpha: Value, beta: Value) -> bool {
        let high = self.at_least && self.value >= beta;
        let low = self.at_most && self.value <= alpha;
        self.depth >= depth && (high || low || self.at_least && self.at_most)
    }
}

/// Pairs of entries: the deepest with that index, and the latest.
pub struct Table(Vec<[Entry; 2]>);

impl Table {
    /// An empty table, of 4 MiB at most, for a search that may do `work`.
    pub fn new(work: usize) -> Self {
        let pairs = (work >> 9).clamp(1, 1 << 17).next_power_of_two();
        Self(vec![Default::default(); pairs])
    }

    /// The entry for the position with `key`, unless it was never stored or has been replaced.
    pub fn find(&self, key: u64) -> Option<Entry> {
        let pair = self.0[self.index(key)];
        pair.into_iter()
            .find(|entry| entry.key == key && entry.depth > 0)
    }

    /// Stores `entry` over an older one.
    pub fn store(&mut self, entry: Entry) {
        let index = self.index(entry.key);
        let [deepest, latest] = &mut self.0[index];
        if entry.depth >= deepest.depth || entry.key == deepest.key {
            *deepest = entry;
        } else {
            *latest = entry;
        }
    }

    /// The index of the pair that `key` belongs in.
    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}
