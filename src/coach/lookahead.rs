//! The searches that follow a position's evaluation: its best line, and the right replies to each column.

use super::Evaluation;
use super::assessment::estimates;
use super::timed_solver::TimedSolver;
use crate::engine::{Cancel, Score};
use crate::rules::{Column, Game, Move};

/// The most moves of a line that is only estimated.
const ESTIMATED_MOVES: usize = 6;
/// The work that goes into each of them.
const WORK: usize = 2_000_000;

/// Both sides' best moves from a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BestLine {
    pub moves: Vec<Move>,
    pub is_proven: bool,
}

impl BestLine {
    /// The line to the end of the game if that is proven in time, and else an estimate of its start.
    pub(super) fn find(mut solver: TimedSolver, game: &Game, known: &Evaluation) -> Self {
        let Some((first, assessment)) = known.best() else {
            return Self::default();
        };
        // No column that is still unproven can do better than a win at once.
        let wins_now = game.winning_cells(game.turn()).next().is_some();
        let score = assessment
            .score()
            .filter(|_| wins_now || known.is_exact(game));
        // In Pop Out some moves are seldom proven, and the position may be so without them.
        let mut solve = || {
            game.shape()
                .has_pops()
                .then(|| solver.assessment(game)?.score())
        };
        let score = score.or_else(|| solve().flatten());
        let proven = score.and_then(|score| solver.line(game, score));
        Self {
            is_proven: proven.is_some(),
            moves: proven.unwrap_or_else(|| estimated_line(game, first, solver.cancel())),
        }
    }
}

/// `first`, and then the moves with the best estimates.
fn estimated_line(game: &Game, first: Move, cancel: &Cancel) -> Vec<Move> {
    let (mut ahead, mut next, start) = (game.clone(), Some(first), game.ply());
    while next.is_some_and(|played| ahead.play(played).is_ok())
        && ahead.ply() < start + ESTIMATED_MOVES
    {
        next = estimates(&ahead, WORK, cancel).and_then(|all| Some(all.first()?.0));
    }
    ahead.moves()[start..].to_vec()
}

/// How many of the replies to a column are right: they keep the win or the draw that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replies {
    pub column: Column,
    pub right: usize,
    pub legal: usize,
}

impl Replies {
    /// The counts of those columns for which they are proven in time.
    pub(super) fn find(mut solver: TimedSolver, game: &Game, known: &Evaluation) -> Vec<Self> {
        let count = |column| {
            let score = known.of(Move::Drop(column))?.score()?;
            Self::count(&mut solver, game, column, -score)
        };
        game.open_columns().filter_map(count).collect()
    }

    /// The count for `column`, after which the other side has this `score`.
    fn count(solver: &mut TimedSolver, game: &Game, column: Column, score: Score) -> Option<Self> {
        let (next, mut right) = (game.after(column).ok()?, 0);
        for reply in next.open_columns().filter(|_| score >= Score::DRAW) {
            right += usize::from(solver.move_reaches(&next, reply, score.least_with_result())?);
        }
        let legal = next.open_columns().count();
        (legal > 0).then_some(Self {
            column,
            right,
            legal,
        })
    }
}
