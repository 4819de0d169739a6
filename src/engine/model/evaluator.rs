//! Scores positions and moves by the network, with no search but for forced blocks.

use super::features::Features;
use super::network::Network;
use super::position::ModelPosition;
use crate::engine::board::Forced;

/// The work of one evaluation, apart from the columns and features that it reads.
const EVALUATION_WORK: usize = 160;
/// The work of reading one column or feature.
const READ_WORK: usize = 4;

/// The log-odds that one side wins, where a draw is half a win. Infinite for a forced result.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Logit(pub f32);

impl Logit {
    /// The chance of winning, from 0 to 1.
    pub fn chance(self) -> f32 {
        1.0 / (1.0 + (-self.0).exp())
    }
}

/// Runs a network. Keep one for many positions, so that it can reuse its memory.
#[derive(Clone, Debug)]
pub struct Evaluator<'a> {
    network: Network<'a>,
    features: Features,
    /// The work done so far, in units that take about as long as those of `estimate`.
    pub work: usize,
}

impl<'a> Evaluator<'a> {
    /// One that has done no work yet.
    pub fn new(network: Network<'a>) -> Self {
        Self {
            network,
            features: Features::default(),
            work: 0,
        }
    }

    /// One that runs the built-in network.
    pub fn built_in() -> Self {
        Self::new(Network::built_in())
    }

    /// How good one of the [safe moves](Position::safe_moves) is for the side that plays it.
    ///
    /// That side must have no win at once. `position` is left as it was.
    pub fn score_move(&mut self, position: &mut ModelPosition, column: usize) -> Logit {
        let discs = position.board().discs();
        position.play(column);
        let Logit(reply) = self.score(position);
        position.rewind(discs);
        Logit(-reply)
    }

    /// How good `position` is for the side to move, which must have no win at once.
    pub fn score(&mut self, position: &mut ModelPosition) -> Logit {
        let (discs, mut sign) = (position.board().discs(), 1.0);
        let logit = loop {
            self.work += EVALUATION_WORK + READ_WORK * position.board().shape().columns();
            match position.board().forced() {
                Forced::Lost => break f32::NEG_INFINITY,
                Forced::Block(column) => position.play(column),
                Forced::No if position.board().free() == 0 => break 0.0,
                Forced::No => {
                    self.features.read(position);
                    self.work += READ_WORK * self.features.count();
                    break self.network.run(&self.features);
                }
            }
            sign = -sign;
        };
        position.rewind(discs);
        Logit(sign * logit)
    }
}
