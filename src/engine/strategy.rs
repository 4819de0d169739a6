//! The ways of choosing a move.

use std::time::Duration;

use super::estimate::{self, Effort};
use super::heuristic::Heuristic;
use super::limits::{Cancel, Limits};
use super::model::{self, Focus, Rating};
use super::solver::score::Score;
use super::solver::{SolveError, Solver};
use crate::rules::{Column, Disc, Game};
use crate::util::rng::SeededRng;

/// Of columns rated alike, only this many nearest the last move are drawn from, so that
/// play on a wide board stays where the player is looking.
const SHORTLIST: usize = 7;
/// The most work that any estimate gets: about a quarter of a second.
pub(super) const MAX_WORK: usize = 45_000_000;
/// The model rates two columns alike if their log-odds differ by less than about this.
const ALIKE: f32 = 0.03;
/// With less time than this the solver is not started: the first use of its table could take as long.
const LEAST_SOLVER_TIME: Duration = Duration::from_millis(100);

/// A way of choosing moves.
#[derive(Clone, Copy, Debug)]
pub(super) enum Strategy {
    /// Any legal column.
    Random,
    /// A win in one, or else the best column by a heuristic, with no search.
    Heuristic(Heuristic),
    /// A win in one, a block, or else one of the columns that a search rates best.
    Search(Effort),
    /// The column that a search rates best among those that the solver shows to keep a win or a draw.
    KeepOutcome(Effort),
    /// A proven best move, or where time runs out, the model's choice among the columns not proven worse.
    Solve,
}

impl Strategy {
    /// The search for when time has run out: about a millisecond.
    pub const HURRIED: Self = Self::Search(Effort {
        depth: 4,
        plans_endgame: false,
        ..Effort::deep(100_000)
    });

    /// Itself, or a search in place of the solver if the `allowance` is too short for that.
    pub fn within(self, allowance: Duration) -> Self {
        match self {
            _ if allowance >= LEAST_SOLVER_TIME => self,
            Self::KeepOutcome(effort) => Self::Search(effort),
            Self::Solve => Self::Search(Effort::deep(MAX_WORK)),
            _ => self,
        }
    }
}

/// A win in one that `heuristic` notices, or else the column that it picks.
pub(super) fn by_heuristic(
    game: &Game,
    heuristic: Heuristic,
    rng: &mut SeededRng,
) -> Option<Column> {
    let columns = heuristic.noticed(game.legal_moves().collect(), rng);
    let wins = game.winning_cells(game.turn()).map(|cell| cell.column);
    let wins: Vec<_> = wins
        .filter(|column| heuristic.finds_every_win || columns.contains(column))
        .collect();
    rng.pick(&wins)
        .or_else(|| heuristic.choose(game, &columns, rng))
}

/// One of the columns in which a disc of `side` would win now, if there are any.
fn winning_column(game: &Game, side: Disc, rng: &mut SeededRng) -> Option<Column> {
    let wins: Vec<_> = game.winning_cells(side).collect();
    rng.pick(&wins).map(|cell| cell.column)
}

/// A win in one, a block, or else one of the columns that a search rates within its margin of the best.
pub(super) fn by_search(
    game: &Game,
    effort: Effort,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Option<Column> {
    let side = game.turn();
    if let Some(column) =
        winning_column(game, side, rng).or_else(|| winning_column(game, side.other(), rng))
    {
        return Some(column);
    }
    ranked_columns(game, effort, rng, cancel)?.first().copied()
}

/// The column that a search ranks first among those that win, or else draw, or else among all.
///
/// The solver has no limit, so its table and its threads cannot change the answer.
pub(super) fn keeping_outcome(
    game: &Game,
    effort: Effort,
    solver: &mut Solver,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Option<Column> {
    if game.winning_cells(game.turn().other()).next().is_some() {
        return by_search(game, effort, rng, cancel);
    }
    let ranked = ranked_columns(game, effort, rng, cancel)?;
    let limits = Limits::none().with_cancel(cancel);
    let mut first_to_keep = || -> Result<_, SolveError> {
        for target in [Score(1), Score::DRAW] {
            for &column in &ranked {
                if solver.column_reaches(game, column, target, &limits)? {
                    return Ok(Some(column));
                }
            }
        }
        Ok(None)
    };
    first_to_keep().ok().flatten().or(ranked.first().copied())
}

/// The legal columns, best first by a search, with the seed deciding among those within the margin.
fn ranked_columns(
    game: &Game,
    effort: Effort,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Option<Vec<Column>> {
    let ratings = estimate::rate(game, effort, cancel)?;
    let candidates = estimate::count_within(ratings.iter().map(|it| it.value), effort.margin);
    let columns = ratings.iter().map(|rating| rating.column).collect();
    Some(with_drawn_first(columns, candidates, Some, game, rng))
}

/// The legal columns, best first by the model, with the seed deciding among those rated alike.
pub(super) fn ranked_by_model(
    game: &Game,
    work: usize,
    rng: &mut SeededRng,
    cancel: &Cancel,
) -> Option<Vec<Column>> {
    let ratings = model::rate(game, work, Focus::Best, cancel)?;
    let best = ratings.first()?.chance;
    let is_alike = |rating: &&Rating| (rating.chance - best).abs() < ALIKE * best * (1.0 - best);
    let candidates = ratings.iter().take_while(is_alike).count().max(1);
    let columns = ratings.iter().map(|rating| rating.column).collect();
    Some(with_drawn_first(columns, candidates, Some, game, rng))
}

/// The same `moves`, led by a seeded choice among the first `candidates`.
pub(super) fn with_drawn_first<M: Copy>(
    mut moves: Vec<M>,
    candidates: usize,
    column: fn(M) -> Option<Column>,
    game: &Game,
    rng: &mut SeededRng,
) -> Vec<M> {
    let focus = game.last_column().unwrap_or(game.shape().centre());
    moves[..candidates].sort_by_key(|&it| column(it).map(|it| it.index().abs_diff(focus.index())));
    moves.swap(0, rng.below(candidates.min(SHORTLIST)));
    moves
}
