//! Makes `assets/model.bin`, by self-play from random weights, with endings labelled by the solver.

mod learner;
mod self_play;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::rules::Shape;
use crate::util::rng::SeededRng;
use learner::Trainer;
use self_play::SelfPlay;

/// The columns, rows and winning length of each board that is played, and its games in a round.
const BOARDS: [(usize, usize, usize, usize); 18] = [
    (5, 4, 3, 1),
    (9, 6, 3, 1),
    (6, 5, 4, 2),
    (7, 6, 4, 8),
    (7, 7, 4, 4),
    (8, 6, 4, 4),
    (8, 7, 4, 24),
    (8, 8, 4, 4),
    (9, 5, 4, 2),
    (9, 7, 4, 20),
    (10, 7, 4, 4),
    (13, 10, 4, 2),
    (20, 15, 4, 1),
    (9, 6, 5, 2),
    (10, 8, 5, 12),
    (11, 9, 5, 2),
    (15, 12, 5, 1),
    (12, 10, 6, 1),
];
/// The rounds between one writing of the file and the next.
const CHECKPOINT: usize = 100;

/// Trains a model for `rounds`, and writes it to `out` at each checkpoint and at the end.
///
/// `report` is then given the rounds done, and the mean squared error since its last call.
pub fn train(
    rounds: usize,
    seed: u64,
    out: &Path,
    mut report: impl FnMut(usize, f32),
) -> Result<()> {
    let mut rng = SeededRng::new(seed);
    let mut learner = Trainer::new(&mut rng);
    let mut boards = Vec::new();
    for (columns, rows, connect, games) in BOARDS {
        boards.push((SelfPlay::new(Shape::new(columns, rows, connect)?)?, games));
    }
    for round in 1..=rounds {
        let mut samples = Vec::new();
        for (board, games) in &mut boards {
            for _ in 0..*games {
                samples.extend(board.play(learner.network(), &mut rng)?);
            }
        }
        rng.shuffle(&mut samples);
        learner.learn(samples, (round - 1) as f32 / rounds as f32, &mut rng);
        if round % CHECKPOINT == 0 || round == rounds {
            fs::write(out, learner.network().to_bytes())
                .with_context(|| format!("cannot write {out:?}"))?;
            report(round, learner.take_error());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::model::network::Network;
    use crate::testing::shape;

    /// Trains on a small board, and gives the weights and each round's error.
    fn trained(rounds: usize) -> (Network, Vec<f32>) {
        let mut rng = SeededRng::new(1);
        let (mut learner, mut board) = (
            Trainer::new(&mut rng),
            SelfPlay::new(shape(5, 4, 3)).unwrap(),
        );
        let mut round = || {
            let games = (0..40).flat_map(|_| board.play(learner.network(), &mut rng).unwrap());
            let samples = games.collect();
            learner.learn(samples, 0.0, &mut rng);
            learner.take_error()
        };
        let errors = (0..rounds).map(|_| round()).collect();
        (learner.network().clone(), errors)
    }

    #[test]
    fn training_lowers_the_error() {
        let (_, errors) = trained(30);
        assert!(errors[29] < errors[0] * 0.7, "{errors:?}");
    }

    #[test]
    fn a_seed_repeats_its_weights() {
        assert!(trained(2).0 == trained(2).0);
    }
}
