//! What the solver asks of a prover, and the loop of null-window searches that answers under the standard rules.

use std::cell::OnceCell;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use crate::engine::model::{Evaluator, Logit, ModelPosition};
use crate::engine::{Bounds, Budget, Score, Stopped};
use crate::rules::{Game, Move};

/// The nodes that each column gets in the first round of an analysis with limits.
const FIRST_QUOTA: u64 = 1 << 14;

/// What one call to the solver may use.
pub struct Call<'a> {
    pub threads: usize,
    pub budget: Budget<'a>,
    /// Whether there is a limit on time or nodes.
    pub limited: bool,
    pub progress: &'a Progress,
}

/// Narrows scores in unfinished games of one shape, and keeps what it has proved from one call to the next.
///
/// Each method stops once `goal` is met or a limit is reached.
pub trait Prover: Send {
    /// The bounds for the side to move.
    fn position(&mut self, game: &Game, goal: Goal, call: &Call) -> Bounds;

    /// The bounds on each of the legal `moves`, for the side that plays it. They are tried in this order.
    fn moves(&mut self, game: &Game, moves: &[Move], goal: Goal, call: &Call) -> Vec<Bounds>;
}

/// A null-window search: decides on which side of a target a score lies.
pub trait NullWindow: Send {
    /// A bound on the score of an unfinished game, for the side to move.
    ///
    /// A result of `target` or more is a lower bound, and a smaller one is an upper bound.
    fn test(
        &mut self,
        game: &Game,
        target: i32,
        threads: usize,
        budget: &Budget,
    ) -> Result<i32, Stopped>;
}

/// A position, and the bounds proven on its score so far.
struct Query {
    game: Game,
    bounds: Bounds,
    /// The answer is for the side that has just moved.
    for_mover: bool,
    /// The model's estimate of the best first target, once it has been asked for.
    likely: OnceCell<i32>,
}

impl Query {
    /// The score of `game`, for the side to move or else `for_mover`.
    fn new(game: Game, for_mover: bool) -> Self {
        Self {
            bounds: Bounds::of(&game),
            game,
            for_mover,
            likely: OnceCell::new(),
        }
    }

    /// What is proven so far, for the side that asked.
    fn answer(&self) -> Bounds {
        match self.for_mover {
            true => -self.bounds,
            false => self.bounds,
        }
    }

    /// The next target on the way to `goal`. A `limited` search starts at a draw and not at the
    /// likely score, so that who wins is proven first.
    fn target(&self, goal: Goal, limited: bool) -> Option<i32> {
        let goal = match goal {
            Goal::Reaches(target) if self.for_mover => {
                Goal::Reaches(Score(target).opposing_target().0)
            }
            goal => goal,
        };
        goal.target(self.bounds, &self.game, || match limited {
            true => LEAST_WIN,
            false => *self.likely.get_or_init(|| likely_target(&self.game)),
        })
    }
}

impl Prover for Box<dyn NullWindow> {
    fn position(&mut self, game: &Game, goal: Goal, call: &Call) -> Bounds {
        let mut query = Query::new(game.clone(), false);
        narrow(self.as_mut(), &mut query, goal, call, u64::MAX)
    }

    /// Each move gets a growing quota of nodes in turn, so that a hard one cannot starve the rest.
    fn moves(&mut self, game: &Game, moves: &[Move], goal: Goal, call: &Call) -> Vec<Bounds> {
        let ask = |&played: &Move| Some(Query::new(game.after(played).ok()?, true));
        let mut queries = Vec::from_iter(moves.iter().filter_map(ask));
        let is_shared = call.limited && !matches!(goal, Goal::Reaches(_));
        let mut quota = if is_shared { FIRST_QUOTA } else { u64::MAX };
        let open = |query: &Query| query.target(goal, call.limited).is_some();
        let falls_short =
            |query: &Query| matches!(goal, Goal::Reaches(it) if query.answer().upper < it);
        while queries.iter().any(open)
            && !queries.iter().any(falls_short)
            && call.budget.spend(0).is_ok()
        {
            for query in queries.iter_mut().filter(|query| open(query)) {
                narrow(self.as_mut(), query, goal, call, quota);
                if falls_short(query) {
                    break;
                }
            }
            quota = quota.saturating_mul(4);
        }
        queries.iter().map(Query::answer).collect()
    }
}

/// Searches for at most about `quota` more nodes, and gives what is then proven of `query`.
fn narrow(
    search: &mut dyn NullWindow,
    query: &mut Query,
    goal: Goal,
    call: &Call,
    quota: u64,
) -> Bounds {
    let budget = call.budget.for_nodes(quota);
    call.progress.publish(Some(query.answer()));
    while let Some(target) = query.target(goal, call.limited)
        && budget.spend(0).is_ok()
        && let Ok(answer) = search.test(&query.game, target, call.threads, &budget)
    {
        query.bounds.update(target, answer);
        call.progress.publish(Some(query.answer()));
    }
    query.answer()
}

/// How far a solver's present call has got, or its last one. Polling it does not slow the search.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

/// What the search writes and other threads read.
#[derive(Debug, Default)]
struct Shared {
    nodes: AtomicU64,
    bounds: Mutex<Option<Bounds>>,
}

impl Progress {
    /// The positions searched so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// What is proven of the position or column being searched; `None` before the search begins.
    pub fn bounds(&self) -> Option<Bounds> {
        *self.0.bounds.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Resets for a new call, and returns the node counter.
    pub(super) fn restart(&self) -> &AtomicU64 {
        self.publish(None);
        self.0.nodes.store(0, Relaxed);
        &self.0.nodes
    }

    /// Publishes new bounds.
    pub(super) fn publish(&self, bounds: Option<Bounds>) {
        *self.0.bounds.lock().unwrap_or_else(PoisonError::into_inner) = bounds;
    }
}

/// Above this many cells a bisection starts too deep to finish, and would miss a short win.
const BISECTED_CELLS: usize = 64;
/// Once the bounds are this near a draw, a larger board is bisected too.
const BISECTED_SCORE: i32 = 6;
/// So is one with no more free cells than this, where an exact score is wanted.
const BISECTED_FREE: usize = 42;
/// With fewer free cells than this, a search is too short to gain from the model's estimate.
const ESTIMATED_FREE: usize = 26;
/// The score that one unit of the model's log-odds stands for.
const LOGIT_SCORE: f32 = 1.5;
/// Log-odds beyond this say no more about the score.
const MAX_LOGIT: f32 = 5.0;
/// The target that tells a win from a draw.
pub const LEAST_WIN: i32 = 1;

/// How much of a score is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Exact,
    /// Win, draw or loss.
    Sign,
    /// Whether it is at least this. Of several moves: whether all are.
    Reaches(i32),
    /// Of several moves: one that no other beats, whatever its score.
    BestMove,
}

impl Goal {
    /// The next target for `game`; `None` once `bounds` meet the goal. An exact score is
    /// approached from the target that `first` gives.
    pub fn target(self, bounds: Bounds, game: &Game, first: impl Fn() -> i32) -> Option<i32> {
        let cells = game.shape().cells();
        let Bounds { lower, upper } = bounds;
        let free = cells - game.ply();
        let large = cells > BISECTED_CELLS && upper.max(-lower) > BISECTED_SCORE;
        match self {
            _ if lower >= upper => None,
            Self::Reaches(target) => (lower < target && target <= upper).then_some(target),
            Self::Sign if bounds.sign().is_some() => None,
            Self::Exact | Self::BestMove if !large || free <= BISECTED_FREE => {
                Some(next_target(lower, upper, free, first))
            }
            Self::Sign if !large => Some(upper.min(1)),
            // Working in from the ends deepens the search a ply at a time.
            _ => Some(if upper > -lower { upper } else { lower + 1 }),
        }
    }
}

/// The target of the next null-window search, in `lower + 1..=upper`; needs `lower < upper`.
///
/// An early win or loss is ruled out first, since that search is shallow, and such a score is
/// found by bisection. Any other is approached from `first`, one step at a time: each search then
/// finds much of its proof in the table.
pub fn next_target(lower: i32, upper: i32, free: usize, first: impl Fn() -> i32) -> i32 {
    let early = (free as i32 * 7 / 20).max(2);
    if lower >= early || upper <= -early {
        lower + (upper - lower + 1) / 2
    } else if upper >= early {
        early
    } else if lower <= -early {
        1 - early
    } else {
        first().clamp(lower + 1, upper)
    }
}

/// The target that the winner just reaches, by the model's estimate. The side to move must have no
/// win at once.
pub fn likely_target(game: &Game) -> i32 {
    if game.shape().cells() - game.ply() < ESTIMATED_FREE {
        return LEAST_WIN;
    }
    let Logit(logit) = Evaluator::built_in().score(&mut ModelPosition::of(game));
    let score = (logit.clamp(-MAX_LOGIT, MAX_LOGIT) * LOGIT_SCORE).round() as i32;
    match logit >= 0.0 {
        true => score.max(LEAST_WIN),
        false => (score + 1).min(0),
    }
}
