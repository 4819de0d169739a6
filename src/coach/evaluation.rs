//! An assessment of each move of a position, refined in rounds.

use std::cmp::Reverse;
use std::time::Duration;

use super::assessment::estimates;
use super::tactics::moves_at;
use super::timed_solver::TimedSolver;
use super::{Assessment, Comment};
use crate::engine::{Cancel, Score};
use crate::rules::{Column, Game, Move};

/// The solver's time in the first round. Each later round gets twice as much.
const FIRST_ROUND: Duration = Duration::from_millis(20);
/// The work that goes into a position's estimates.
const WORK: usize = 20_000_000;
/// How many rounds may follow a finished evaluation. The solver has 2 s in the first, and twice as long in each later one.
const DEEPER_ROUNDS: u32 = 10;
/// The estimates' work doubles in this many of those rounds.
const DEEPER_ESTIMATES: u32 = 7;

/// The moves of one position, each with its assessment for the side that would play it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    /// Of two moves with equal assessments, the one with the better estimate comes first.
    moves: Vec<(Move, Assessment)>,
    /// Whether no more will be found out.
    pub is_finished: bool,
    /// How many rounds have followed since it was finished.
    deeper_rounds: u32,
}

impl Evaluation {
    /// Assesses every move, and calls `on_round` after each round. `None` if cancelled.
    pub(super) fn find(
        mut solver: TimedSolver,
        game: &Game,
        mut on_round: impl FnMut(&Self),
    ) -> Option<Self> {
        let (mut evaluation, mut round) = (Self::default(), FIRST_ROUND);
        while !evaluation.is_finished {
            evaluation.add_proofs(solver.limited_to(round).moves(game));
            let exact = evaluation.is_exact(game);
            if round == FIRST_ROUND && !exact {
                evaluation.estimate(game, solver.cancel)?;
            }
            (!solver.cancel.is_cancelled()).then_some(())?;
            // A solver that was refused its memory returns at once, and so never uses up the time.
            evaluation.is_finished = exact || round > solver.time_left().saturating_mul(8);
            on_round(&evaluation);
            round *= 2;
        }
        Some(evaluation)
    }

    /// Whether a further round may find out more about `game`.
    pub(super) fn can_deepen(&self, game: &Game) -> bool {
        self.is_finished && self.deeper_rounds < DEEPER_ROUNDS && !self.is_exact(game)
    }

    /// This evaluation after a further round; `None` if cancelled.
    pub(super) fn deepened(&self, mut solver: TimedSolver, game: &Game) -> Option<Self> {
        let (mut next, cancel) = (self.clone(), solver.cancel);
        next.deeper_rounds += 1;
        let time = Duration::from_secs(1 << next.deeper_rounds);
        next.add_proofs(solver.limited_to(time).moves(game));
        let has_estimates = next.moves.iter().any(|it| it.1.is_estimate());
        if next.deeper_rounds <= DEEPER_ESTIMATES && has_estimates {
            next.estimate(game, cancel)?;
        }
        (!cancel.is_cancelled()).then_some(next)
    }

    /// The assessment of `played`; `None` if it is illegal, or nothing is known of it yet.
    pub fn of(&self, played: Move) -> Option<Assessment> {
        let found = self.moves.iter().find(|known| known.0 == played);
        found.map(|known| known.1)
    }

    /// The exact score of `played`, if that is proven.
    pub(super) fn score(&self, played: Move) -> Option<Score> {
        self.of(played)?.score()
    }

    /// What is known of the moves at `column` in `game`, as a sentence for each.
    pub fn sentence(&self, game: &Game, column: Column) -> Option<String> {
        let moves = moves_at(game, column).into_iter();
        let known = moves.filter_map(|played| self.comment(game, played));
        known.reduce(|first, next| format!("{first} {next}"))
    }

    /// A sentence for each move of `game` whose assessment is known.
    pub fn sentences(&self, game: &Game) -> Vec<String> {
        let moves = game.legal_moves();
        moves.filter_map(|it| self.comment(game, it)).collect()
    }

    /// The assessment of `played` in `game` as a sentence, once it is known.
    fn comment(&self, game: &Game, played: Move) -> Option<String> {
        Some(Comment::new(game, played, self.of(played)?, None).to_string())
    }

    /// The move with the best assessment.
    pub(super) fn best(&self) -> Option<(Move, Assessment)> {
        let moves = self.moves.iter().copied();
        moves.min_by_key(|(_, assessment)| Reverse(assessment.rank()))
    }

    /// Adds proven assessments. An exact score is never replaced.
    pub(super) fn add_proofs(&mut self, proofs: Vec<(Move, Assessment)>) {
        for (played, assessment) in proofs {
            match self.moves.iter_mut().find(|known| known.0 == played) {
                Some((_, Assessment::Exact(_))) => {}
                Some(known) => known.1 = assessment,
                None => self.moves.push((played, assessment)),
            }
        }
    }

    /// Gives an estimate to each move that has no proof; `None` if cancelled.
    pub(super) fn estimate(&mut self, game: &Game, cancel: &Cancel) -> Option<()> {
        let fresh = estimates(game, WORK << self.deeper_rounds, cancel)?;
        let mut proofs = std::mem::replace(&mut self.moves, fresh);
        proofs.retain(|known| !known.1.is_estimate());
        self.add_proofs(proofs);
        Some(())
    }

    /// Whether every legal move of `game` has its exact score.
    pub(super) fn is_exact(&self, game: &Game) -> bool {
        game.legal_moves().all(|it| self.score(it).is_some())
    }
}

/// The most moves of a line that is only estimated.
const ESTIMATED_MOVES: usize = 6;
/// The work that goes into each of them.
const LINE_MOVE_WORK: usize = 2_000_000;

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
        let is_best = wins_now || known.is_exact(game);
        let mut score = assessment.score().filter(|_| is_best);
        // In Pop Out some moves are seldom proven, and the position may be so without them.
        if score.is_none() && game.shape().has_pops() {
            score = solver.assessment(game).and_then(Assessment::score);
        }
        let proven = score.and_then(|score| solver.line(game, score));
        Self {
            is_proven: proven.is_some(),
            moves: proven.unwrap_or_else(|| estimated_line(game, first, solver.cancel)),
        }
    }
}

/// `first`, and then the moves with the best estimates.
fn estimated_line(game: &Game, first: Move, cancel: &Cancel) -> Vec<Move> {
    let (mut ahead, mut next, start) = (game.clone(), Some(first), game.ply());
    while next.is_some_and(|played| ahead.play(played).is_ok())
        && ahead.ply() < start + ESTIMATED_MOVES
    {
        next = estimates(&ahead, LINE_MOVE_WORK, cancel).and_then(|all| Some(all.first()?.0));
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
            let score = -known.score(Move::Drop(column))?;
            let (next, mut right) = (game.after(column).ok()?, 0);
            for reply in next.open_columns().filter(|_| score >= Score::DRAW) {
                let target = score.least_with_result();
                right += usize::from(solver.move_reaches(&next, reply.into(), target)?);
            }
            let legal = next.open_columns().count();
            (legal > 0).then_some(Self {
                column,
                right,
                legal,
            })
        };
        game.open_columns().filter_map(count).collect()
    }
}
