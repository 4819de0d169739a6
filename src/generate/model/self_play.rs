//! Plays the network against itself, and labels the positions by the solver or by what followed.

use std::num::NonZeroUsize;

use anyhow::Result;

use crate::engine::model::features::Features;
use crate::engine::model::network::Network;
use crate::engine::model::{Evaluator, ModelPosition};
use crate::engine::{Limits, Memory, Solver};
use crate::rules::{Column, Game, Shape};
use crate::util::rng::SeededRng;

/// The nodes that the solver usually has for a game. One game in eight has four times as many, and so on.
const NODES: u64 = 800;
/// The most times that those are raised. The longest searches reach back to about 14 discs on 8×7.
const MOST_RAISES: u32 = 6;
/// The size of each board's table.
const TABLE_MIB: usize = 8;
/// The most random moves that open a game.
const OPENING: usize = 18;
/// After those, one move in this many is random.
const EXPLORE: usize = 8;
/// How much of a label comes from the next position's label, and not its estimate: TD(λ).
const LAMBDA: f32 = 0.75;

/// A position, and the chance that the network should give the side to move.
pub struct Sample {
    pub features: Features,
    pub chance: f32,
}

/// One position of a game.
struct Step {
    /// `None` where the move is forced, since the network is never asked about those.
    features: Option<Features>,
    /// The chance of the side to move after its best move: proven, or else estimated.
    chance: f32,
    /// Whether the rest of the game says more: the best move was played, and nothing is proven.
    follows: bool,
}

/// Plays games on one board.
pub struct SelfPlay {
    game: Game,
    position: ModelPosition,
    solver: Solver,
}

impl SelfPlay {
    /// A player for boards of this `shape`.
    pub fn new(shape: Shape) -> Result<Self> {
        let solver = Solver::new().with_threads(NonZeroUsize::MIN);
        Ok(Self {
            game: Game::new(shape),
            position: ModelPosition::new(shape),
            solver: (solver.with_book(false)).with_memory(Memory::from_mib(TABLE_MIB)?),
        })
    }

    /// Plays one game, and gives its positions.
    pub fn play(&mut self, network: Network, rng: &mut SeededRng) -> Result<Vec<Sample>> {
        self.game = Game::new(self.game.shape());
        self.position.rewind(0);
        let (mut evaluator, mut steps) = (Evaluator::new(network), Vec::new());
        let opening = rng.below(OPENING + 1);
        loop {
            let safe: Vec<usize> = self.position.safe_moves().collect();
            let Some(random) = rng.pick(&safe) else {
                let is_tie = self.position.board().free() == 0;
                let nodes = NODES << (2 * (rng.bits().trailing_zeros() / 3).min(MOST_RAISES));
                self.prove(&mut steps, nodes);
                return Ok(label(steps, if is_tie { 0.5 } else { 0.0 }));
            };
            let (best, estimate) = self.best(&mut evaluator, &safe);
            let explores = steps.len() < opening || rng.below(EXPLORE) == 0;
            let column = if explores { random } else { best };
            steps.push(Step {
                features: (!self.position.is_forced()).then(|| Features::of(&self.position)),
                chance: estimate,
                follows: column == best,
            });
            self.game.play(Column::at(column))?;
            self.position.play(column);
        }
    }

    /// The one of the `safe` moves that the network likes best, and its chance.
    fn best(&mut self, evaluator: &mut Evaluator, safe: &[usize]) -> (usize, f32) {
        let score = |&column| (column, evaluator.score_move(&mut self.position, column));
        let scored = safe.iter().map(score);
        let best = scored.max_by(|a, b| a.1.0.total_cmp(&b.1.0));
        best.map_or((0, 0.0), |(column, logit)| (column, logit.chance()))
    }

    /// Has the solver label the game's `steps` from the last back, until it has spent so many `nodes`.
    fn prove(&mut self, steps: &mut [Step], mut nodes: u64) {
        for step in steps.iter_mut().rev() {
            self.game.undo();
            let limits = Limits::none().with_nodes(nodes);
            let Ok(sign) = self.solver.solve_weak(&self.game, &limits) else {
                return;
            };
            nodes = nodes.saturating_sub(self.solver.nodes());
            (step.chance, step.follows) = (f32::from(sign as i8 + 1) / 2.0, false);
        }
    }
}

/// Labels a game's `steps` from the last back, given the `result` for the side to move at its end.
fn label(steps: Vec<Step>, result: f32) -> Vec<Sample> {
    let mut chance = result;
    let sample = |step: Step| {
        let weight = if step.follows { LAMBDA } else { 0.0 };
        chance = weight * (1.0 - chance) + (1.0 - weight) * step.chance;
        let features = step.features?;
        Some(Sample { features, chance })
    };
    steps.into_iter().rev().filter_map(sample).collect()
}
