//! Tests of the puzzles, and the brute force that several of them check against.

mod attempt_tests;
mod list_tests;
mod progress_tests;
mod refutation_tests;
mod run_tests;

use std::collections::HashMap;
use std::num::NonZeroUsize;

use super::run::status;
use super::*;
use crate::coach::Coach;
use crate::engine::{Cancel, Memory, Solver};
use crate::learn::{Attempt, Course, Day, Grade, Learner, Phase};
use crate::rules::{Column, Game, Grid, Outcome};
use crate::testing::column;

fn solver() -> Solver {
    let solver = Solver::new().with_threads(NonZeroUsize::MIN);
    solver.with_memory(Memory::from_mib(32).unwrap())
}

/// An attempt at `puzzle`.
fn attempt_at(puzzle: &Puzzle) -> Attempt {
    Attempt::new(puzzle.exercise.clone())
}

/// Has the coach judge the last move of `attempt`, if that is awaited.
fn judge(attempt: &mut Attempt, coach: &mut Coach) {
    if let Some(request) = attempt
        .request()
        .filter(|_| attempt.phase == Phase::Judging)
    {
        coach.answer(&request, &Cancel::new(), |reply| attempt.receive(reply));
    }
}

/// A puzzle that need not be in the list.
fn puzzle(line: &str) -> Puzzle {
    Puzzle::read(line).unwrap()
}

/// The built-in puzzles whose goal is a win, each with its length.
fn wins() -> impl Iterator<Item = (&'static Puzzle, usize)> {
    Puzzle::all()
        .iter()
        .filter_map(|it| Some((it, it.length()?)))
}

/// Anything that can tell whether the side to move wins within some number of its own discs.
trait Oracle {
    fn wins(&mut self, game: &Game, discs: usize) -> bool;

    /// Whether it does so by playing `column`.
    fn wins_by(&mut self, game: &Game, column: Column, discs: usize) -> bool {
        let next = game.after(column).unwrap();
        match next.outcome() {
            Some(outcome) => outcome != Outcome::Tie,
            None => next.open_columns().all(|reply| {
                let next = next.after(reply).unwrap();
                discs > 1 && next.outcome().is_none() && self.wins(&next, discs - 1)
            }),
        }
    }
}

/// Tries every move on the plain rules, and remembers its answers.
#[derive(Default)]
struct BruteForce(HashMap<(Grid, usize), bool>);

impl Oracle for BruteForce {
    fn wins(&mut self, game: &Game, discs: usize) -> bool {
        let key = (game.grid().clone(), discs);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let mut within = |discs| game.open_columns().any(|it| self.wins_by(game, it, discs));
        let wins = within(1) || (discs > 1 && within(discs));
        self.0.insert(key, wins);
        wins
    }
}
