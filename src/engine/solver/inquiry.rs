//! One call to the solver: the run of null-window questions that narrows a score's bounds.

use super::watch::Watch;
use super::{Bounds, Progress, Prover, aim};
use crate::rules::{Column, Game, MoveError};

/// Above this many cells a bisection starts too deep to finish, and would miss a short win.
const BISECTED_CELLS: usize = 64;
/// Once the bounds are this near a draw, a larger board is bisected too.
const BISECTED_SCORE: i32 = 6;
/// The nodes that each column gets in the first round of a rationed analysis.
const FIRST_RATION: u64 = 1 << 14;

/// How much of a score is wanted.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    Exact,
    /// Win, draw or loss.
    Sign,
    /// Whether it is at least this.
    Reaches(i32),
}

impl Goal {
    /// The next question about `game`; `None` once `bounds` meet the goal.
    fn target(self, bounds: Bounds, game: &Game) -> Option<i32> {
        let cells = game.shape().cells();
        let Bounds { lower, upper } = bounds;
        let vast = cells > BISECTED_CELLS && upper.max(-lower) > BISECTED_SCORE;
        match self {
            _ if lower >= upper => None,
            Self::Reaches(target) => (lower < target && target <= upper).then_some(target),
            Self::Sign if bounds.sign().is_some() => None,
            // Working in from the ends deepens the search a ply at a time.
            _ if vast => Some(if upper > -lower { upper } else { lower + 1 }),
            Self::Sign => Some(upper.min(1)),
            Self::Exact => Some(aim::next_target(lower, upper, cells - game.moves().len())),
        }
    }
}

/// A position that is being narrowed down.
pub struct Question {
    game: Game,
    bounds: Bounds,
    /// The answer is for the side that has just moved.
    for_mover: bool,
}

impl Question {
    /// What `game` is worth to the side to move.
    pub fn position(game: &Game) -> Self {
        Self {
            game: game.clone(),
            bounds: Bounds::of(game),
            for_mover: false,
        }
    }

    /// What playing `column` is worth to the side that plays it.
    pub fn column(game: &Game, column: Column) -> Result<Self, MoveError> {
        let game = game.after(column)?;
        Ok(Self {
            bounds: Bounds::of(&game),
            game,
            for_mover: true,
        })
    }

    /// What is proven so far, for the side that asked.
    pub fn answer(&self) -> Bounds {
        if self.for_mover {
            -self.bounds
        } else {
            self.bounds
        }
    }

    /// The next target on the way to `goal`.
    fn target(&self, goal: Goal) -> Option<i32> {
        goal.target(self.bounds, &self.game)
    }
}

/// A prover at work under one set of limits.
pub struct Inquiry<'a> {
    pub prover: &'a mut dyn Prover,
    pub threads: usize,
    pub watch: Watch<'a>,
    pub progress: &'a Progress,
}

impl Inquiry<'_> {
    /// Asks until `goal` is met or a limit is reached, and gives what was proven.
    pub fn narrow(&mut self, question: &mut Question, goal: Goal) -> Bounds {
        self.narrow_within(question, goal, u64::MAX);
        question.answer()
    }

    /// Gives each question a growing ration in turn, so that a hard one cannot starve the rest.
    pub fn share(&mut self, questions: &mut [Question], goal: Goal, rationed: bool) {
        let mut ration = if rationed { FIRST_RATION } else { u64::MAX };
        let open = |question: &Question| question.target(goal).is_some();
        while questions.iter().any(open) && self.watch.spend(0).is_ok() {
            for question in questions.iter_mut().filter(|question| open(question)) {
                self.narrow_within(question, goal, ration);
            }
            ration = ration.saturating_mul(4);
        }
    }

    /// Like `narrow`, but for at most about `ration` more nodes.
    fn narrow_within(&mut self, question: &mut Question, goal: Goal, ration: u64) {
        let watch = self.watch.for_nodes(ration);
        self.progress.show(Some(question.answer()));
        while let Some(target) = question.target(goal)
            && watch.spend(0).is_ok()
            && let Ok(answer) = (self.prover).test(&question.game, target, self.threads, &watch)
        {
            question.bounds.learn(target, answer);
            self.progress.show(Some(question.answer()));
        }
    }
}
