//! The ways of choosing a move, and the turn that carries one out.

use std::time::Duration;

use super::estimate::{self, Effort};
use super::heuristic::Heuristic;
use super::model::{self, Focus, Logit};
use super::{Cancel, Limits, Score, SolveError, Solver, pop_out};
use crate::rules::{Disc, Game, Move};
use crate::util::rng::SeededRng;

/// Of columns rated alike, only this many nearest the last move are drawn from, so that
/// play on a wide board stays where the player is looking.
const SHORTLIST: usize = 7;
/// The most work that any estimate gets: about a quarter of a second.
pub(super) const MAX_WORK: usize = 45_000_000;
/// The model rates two columns alike if their log-odds differ by less than about this.
const ALIKE: f32 = 0.03;
/// The value in a search of Pop Out at which the odds of winning are e to 1.
const VALUE_PER_LOGIT: f32 = 100.0;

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

/// What choosing one move of an unfinished game may use. Each method gives `None` if it is cancelled.
pub(super) struct Turn<'a> {
    pub game: &'a Game,
    pub rng: &'a mut SeededRng,
    pub solver: &'a mut Solver,
    pub cancel: &'a Cancel,
}

impl Turn<'_> {
    /// A win in one that `heuristic` notices, or else the move that it picks.
    pub fn by_heuristic(&mut self, heuristic: Heuristic) -> Option<Move> {
        let (game, rng) = (self.game, &mut *self.rng);
        if game.shape().has_pops() {
            return pop_out::by_heuristic(game, heuristic, rng);
        }
        let columns = heuristic.noticed(game.open_columns().collect(), rng);
        let wins = game.winning_cells(game.turn()).map(|cell| cell.column);
        let wins =
            Vec::from_iter(wins.filter(|it| heuristic.finds_every_win || columns.contains(it)));
        rng.pick(&wins)
            .or_else(|| heuristic.choose(game, &columns, rng))
            .map(Move::Drop)
    }

    /// A win in one, a block, or else one of the moves that a search rates within its margin of the best.
    pub fn by_search(&mut self, effort: Effort) -> Option<Move> {
        let side = self.game.turn();
        self.urgent_drop(side)
            .or_else(|| self.urgent_drop(side.other()))
            .or_else(|| self.ranked(effort, self.cancel)?.first().copied())
    }

    /// The move that a search ranks first among those that win, or else draw, or else among all.
    ///
    /// The solver has no limit, so its table and its threads cannot change the answer.
    pub fn keeping_outcome(&mut self, effort: Effort) -> Option<Move> {
        let game = self.game;
        if game.winning_cells(game.turn().other()).next().is_some() {
            return self.by_search(effort);
        }
        let ranked = self.ranked(effort, self.cancel)?;
        let limits = Limits::none().with_cancel(self.cancel);
        let mut first_to_keep = || -> Result<_, SolveError> {
            for target in [Score::WIN, Score::DRAW] {
                for &played in &ranked {
                    if self.solver.move_reaches(game, played, target, &limits)? {
                        return Ok(Some(played));
                    }
                }
            }
            Ok(None)
        };
        first_to_keep().ok().flatten().or(ranked.first().copied())
    }

    /// The legal moves, best first by a search, with the seed deciding among those within the margin.
    pub fn ranked(&mut self, effort: Effort, cancel: &Cancel) -> Option<Vec<Move>> {
        let has_pops = self.game.shape().has_pops();
        let ratings = match has_pops {
            true => pop_out::rate(self.game, effort, cancel)?,
            false => estimate::rate(self.game, effort, cancel)?,
        };
        let near = estimate::count_within(&ratings, effort.margin);
        // Where a tie can be taken, a side that is ahead, however slightly, does not count it as near enough.
        let ahead = ratings.iter().take_while(|pair| pair.1 > 0).count();
        let is_ahead = has_pops && ahead > 0;
        Some(self.with_drawn_first(&ratings, if is_ahead { near.min(ahead) } else { near }))
    }

    /// The legal drops, best first by the model, with the seed deciding among those rated alike.
    pub fn ranked_by_model(&mut self, work: usize) -> Option<Vec<Move>> {
        let chances = model::rate(self.game, work, Focus::Best, self.cancel)?;
        let best = chances.first()?.1;
        let is_alike = |pair: &&(Move, f32)| (pair.1 - best).abs() < ALIKE * best * (1.0 - best);
        let candidates = chances.iter().take_while(is_alike).count().max(1);
        Some(self.with_drawn_first(&chances, candidates))
    }

    /// One of the drops that would win now for `side`, unless a pop could be the better answer.
    fn urgent_drop(&mut self, side: Disc) -> Option<Move> {
        (!self.game.shape().has_pops()).then_some(())?;
        let wins = Vec::from_iter(self.game.winning_cells(side));
        self.rng.pick(&wins).map(|cell| cell.column.into())
    }

    /// The moves of `ratings`, led by a seeded choice among the first `candidates`.
    fn with_drawn_first<T>(&mut self, ratings: &[(Move, T)], candidates: usize) -> Vec<Move> {
        let mut moves = Vec::from_iter(ratings.iter().map(|pair| pair.0));
        let last = self.game.last_column();
        let focus = last.unwrap_or(self.game.shape().centre());
        moves[..candidates]
            .sort_by_key(|it| it.column().map(|it| it.index().abs_diff(focus.index())));
        moves.swap(0, self.rng.below(candidates.min(SHORTLIST)));
        moves
    }
}

/// Every legal move's chance of winning, best first, for this much `work`; `None` if over or cancelled.
pub(crate) fn chances(game: &Game, work: usize, cancel: &Cancel) -> Option<Vec<(Move, f32)>> {
    if !game.shape().has_pops() {
        return model::rate(game, work, Focus::Every, cancel);
    }
    // The model knows nothing of pops.
    let effort = Effort {
        breadth: usize::MAX,
        margin: None,
        ..Effort::deep(work)
    };
    let chance = |(played, value)| (played, Logit(value as f32 / VALUE_PER_LOGIT).chance());
    game.outcome().is_none().then_some(())?;
    let chances = pop_out::rate(game, effort, cancel)?.into_iter().map(chance);
    Some(chances.collect())
}
