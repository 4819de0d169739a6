//! Finds positions for the exercises of `assets/lessons.toml` in seeded games.
//!
//! It only offers them. The choice among them, and every sentence, is made by hand.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};

use super::puzzles::player;
use crate::coach::{Coach, Explanation, Threat, tactics};
use crate::engine::{Cancel, Forecast, Limits, Score, Solver};
use crate::learn::Goal;
use crate::notation;
use crate::rules::{Game, Move};
use crate::util::rng::SeededRng;

/// With fewer discs on the board, a position takes too long to solve.
const MIN_DISCS: usize = 12;
/// The longest win that is asked for by its length.
const LONGEST: usize = 5;

/// Keeps the solvers' tables from one game to the next.
pub struct Finder {
    solver: Solver,
    coach: Coach,
}

impl Default for Finder {
    /// A finder that analyses on one thread.
    fn default() -> Self {
        Self {
            solver: Solver::new().with_threads(NonZeroUsize::MIN),
            coach: Coach::default(),
        }
    }
}

impl Finder {
    /// A line for each position of the game of this `seed` that could be an exercise.
    pub fn search(&mut self, seed: u64) -> Result<Vec<String>> {
        let (mut game, mut found) = (player::game(&mut SeededRng::new(seed)), Vec::new());
        while game.undo().is_some() && game.ply() >= MIN_DISCS {
            found.extend(self.describe(&game)?);
        }
        Ok(found)
    }

    /// The moves, goal, right columns, pattern, and the threats before and after the best move.
    ///
    /// `None` if every move meets the goal, or if one that meets it could give away the result.
    fn describe(&mut self, game: &Game) -> Result<Option<String>> {
        let all = self.solver.analyse(game, &Limits::none())?.into_iter();
        let scores = Vec::from_iter(all.map(|(column, bounds)| (bounds.lower(), column)));
        let &(best, column) = scores.iter().max().context("the game is over")?;
        let reaching = |least: Score| -> Vec<Move> {
            scores
                .iter()
                .filter(|it| it.0 >= least)
                .map(|it| it.1)
                .collect()
        };
        let right = reaching(best.least_with_result());
        let accepted = |goal: &Goal| reaching(goal.least_score(game));
        let fits = |goal: &Goal| matches!(goal, Goal::WinIn(_)) || accepted(goal) == right;
        let goal = goals(best.forecast(game)).into_iter().find(fits);
        let Some(goal) = goal.filter(|it| accepted(it).len() < scores.len()) else {
            return Ok(None);
        };
        let note = self.coach.judge(game, column, &Cancel::new());
        let pattern = note.and_then(|it| it.explanation).map(|it| pattern(&it));
        Ok(Some(format!(
            "{} {goal:?} {} safe={} {} before={} after={}",
            notation::format(game),
            String::from_iter(accepted(&goal).iter().map(Move::to_string)),
            game.open_columns()
                .filter(|&it| tactics::is_safe(game, it))
                .count(),
            pattern.as_deref().unwrap_or("draw"),
            threats(game),
            threats(&game.after(column)?),
        )))
    }
}

/// The goals that could be set with this `forecast`, the plainest first.
fn goals(forecast: Forecast) -> Vec<Goal> {
    let (block, defend) = (Goal::SafeFor(1), Goal::SafeFor(2));
    match forecast {
        Forecast::Win(discs @ ..=LONGEST) => vec![Goal::WinIn(discs)],
        Forecast::Win(_) => vec![block, defend, Goal::KeepWin],
        Forecast::Draw => vec![block, defend, Goal::AvoidLoss],
        Forecast::Loss(_) => Vec::new(),
    }
}

/// The motif, the winner's discs, how many replies are forced, and the deciding cells.
fn pattern(explanation: &Explanation) -> String {
    let (moves, pattern) = (explanation.line.len(), &explanation.pattern);
    let forced = (1..moves)
        .step_by(2)
        .filter(|&it| explanation.is_forced(it));
    let cells = pattern
        .cells
        .iter()
        .map(|it| format!(":{},{}", it.column, it.row + 1));
    let (discs, cells) = (moves.div_ceil(2), String::from_iter(cells));
    format!("{:?}:{discs}:{}{cells}", pattern.motif, forced.count())
}

/// Each threat as its side's letter, its column and row, and an `x` if it is useless.
fn threats(game: &Game) -> String {
    let each = Threat::all(game).into_iter().map(|it| {
        let useless = if it.is_useless { "x" } else { "" };
        format!(
            "{:.1}{},{}{useless};",
            it.side,
            it.cell.column,
            it.cell.row + 1
        )
    });
    each.collect()
}
