//! One turn of the computer: carries out a strategy under the game's rules.

use std::time::Duration;

use super::limits::Cancel;
use super::opponent::Choice;
use super::perfect::Perfect;
use super::pop_out;
use super::solver::Solver;
use super::strategy::{self, Strategy};
use crate::rules::{Game, Move};
use crate::util::rng::SeededRng;

/// What choosing one move of an unfinished game may use.
pub(super) struct Turn<'a> {
    pub game: &'a Game,
    pub rng: &'a mut SeededRng,
    /// How long `perfect` may look for a proof.
    pub time: Duration,
    /// How long the clock allows, which with no clock is the longest that there is.
    pub allowance: Duration,
    pub solver: &'a mut Solver,
    pub pop_out_solver: &'a mut pop_out::Solver,
}

impl Turn<'_> {
    /// The move of `strategy`; `None` if `cancel` stopped it before it had one.
    pub fn choose(&mut self, strategy: Strategy, cancel: &Cancel) -> Option<Choice> {
        let (game, rng, solver) = (self.game, &mut *self.rng, &mut *self.solver);
        let is_pop_out = game.shape().is_pop_out();
        let played = match strategy {
            Strategy::Random => rng.pick(&Vec::from_iter(game.each_move())),
            Strategy::Solve if is_pop_out => {
                let time = self.time.min(self.allowance);
                return pop_out::perfect(game, self.pop_out_solver, time, rng, cancel);
            }
            Strategy::Solve => {
                return Perfect {
                    solver,
                    game,
                    cancel,
                }
                .choose(self.time, self.allowance, rng);
            }
            Strategy::Heuristic(it) if is_pop_out => pop_out::by_heuristic(game, it, rng),
            Strategy::Heuristic(it) => strategy::by_heuristic(game, it, rng).map(Move::Drop),
            Strategy::Search(effort) | Strategy::KeepOutcome(effort) if is_pop_out => {
                pop_out::ranked_moves(game, effort, rng, cancel)
                    .first()
                    .copied()
            }
            Strategy::Search(effort) => {
                strategy::by_search(game, effort, rng, cancel).map(Move::Drop)
            }
            Strategy::KeepOutcome(effort) => {
                strategy::keeping_outcome(game, effort, solver, rng, cancel).map(Move::Drop)
            }
        };
        played.map(|played| Choice::new(played, false))
    }
}
