//! Finds positions of the middle game in which one question decides the move, for the drill and the lessons.

use std::ops::RangeInclusive;

use super::timed_solver::TimedSolver;
use super::{Question, Survey};
use crate::engine::Score;
use crate::rules::{Game, Move, Shape};
use crate::util::rng::SeededRng;

/// How many discs such a position has.
const DISCS: RangeInclusive<usize> = 8..=20;
/// Each move of a game that is searched is the best of so many safe ones, drawn at random.
const DRAWS: usize = 3;

/// A position of the standard board, and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drill {
    pub game: Game,
    /// Every move that keeps the result, from left to right.
    pub accepted: Vec<Move>,
    /// Whether that result is a win. Otherwise it is a draw.
    pub is_won: bool,
}

/// The first such position for `question` in the games that `seed` gives; `None` if cancelled.
pub fn find(solver: &mut TimedSolver, question: Question, seed: u64) -> Option<Drill> {
    let mut rng = SeededRng::new(seed);
    let mut game = Game::new(Shape::STANDARD);
    while !solver.cancel.is_cancelled() {
        let mut survey = Survey::new(&game);
        let is_candidate = DISCS.contains(&game.ply()) && is_first(&mut survey, question);
        if is_candidate && let Some(drill) = decided(solver, &mut survey, question) {
            return Some(drill);
        }
        let is_played =
            careless_move(&mut survey, &mut rng).is_some_and(|it| game.play(it).is_ok());
        if !is_played || game.ply() > *DISCS.end() {
            game = Game::new(Shape::STANDARD);
        }
    }
    None
}

/// A move that overlooks nothing at once, and tends to lie on many lines.
fn careless_move(survey: &mut Survey, rng: &mut SeededRng) -> Option<Move> {
    let safe = survey.passing(Question::Beneath);
    let drawn = Vec::from_iter((0..DRAWS).filter_map(|_| rng.pick(&safe)));
    let best = survey.points_to(Question::OpenLines, &drawn);
    best.unwrap_or(drawn).first().copied()
}

/// Whether `question` is the first to narrow the moves that do not lose at once. A tie-break need only be near it.
fn is_first(survey: &mut Survey, question: Question) -> bool {
    let safe = survey.passing(Question::Beneath);
    let narrows = |&it: &Question| it > Question::Beneath && survey.points_to(it, &safe).is_some();
    let first = Question::ALL.into_iter().find(narrows);
    first == Some(question) || question.is_tie_break() && first >= Some(Question::CellAbove)
}

/// The position as a drill, if some safe move gives the result away and `question` points only to others.
fn decided(solver: &mut TimedSolver, survey: &mut Survey, question: Question) -> Option<Drill> {
    let (game, safe) = (survey.game.clone(), survey.passing(Question::Beneath));
    let mut pointed = survey.points_to(question, &safe)?;
    let is_won = solver.reaches(&game, Score::WIN)?;
    let result = if is_won { Score::WIN } else { Score::DRAW };
    let mut accepted = solver.best(&game, result)?.moves;
    accepted.sort();
    pointed.sort();
    // The question is to give the reason for every move that is accepted.
    let named = survey.idea(&accepted, None).map(|it| it.question);
    (pointed == accepted && named == Some(question)).then_some(Drill {
        game,
        accepted,
        is_won,
    })
}
