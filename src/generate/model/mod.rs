//! Makes `assets/model.bin`, by self-play from random weights, with each game labelled by the solver as far back as it gets.

mod self_play;
mod trainer;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::book::replace;
use crate::engine::model::network::Network;
use crate::rules::Shape;
use crate::util::rng::SeededRng;
use self_play::SelfPlay;
use trainer::Trainer;

/// The columns, rows and winning length of each board that is played, and its games in a round.
#[rustfmt::skip]
const BOARDS: [(usize, usize, usize, usize); 18] = [
    (5, 4, 3, 1), (9, 6, 3, 1), (6, 5, 4, 2), (7, 6, 4, 8), (7, 7, 4, 4), (8, 6, 4, 4),
    (8, 7, 4, 32), (8, 8, 4, 4), (9, 5, 4, 2), (9, 7, 4, 24), (10, 7, 4, 4), (13, 10, 4, 2),
    (20, 15, 4, 1), (9, 6, 5, 2), (10, 8, 5, 12), (11, 9, 5, 2), (15, 12, 5, 1), (12, 10, 6, 1),
];
/// The rounds between one writing of the files and the next.
const CHECKPOINT: u64 = 200;

/// Trains a model up to so many `rounds`, from the `checkpoint` if there is one. It writes that and `out` as it goes.
///
/// `report` is then given the rounds done, and the mean squared error since its last call.
pub fn train(
    rounds: u64,
    seed: u64,
    out: &Path,
    checkpoint: &Path,
    mut report: impl FnMut(u64, f64),
) -> Result<()> {
    let mut trainer = Trainer::new(&mut SeededRng::new(seed));
    if checkpoint.exists() {
        let bytes = fs::read(checkpoint).with_context(|| format!("cannot read {checkpoint:?}"))?;
        let resumed = trainer.resume(&bytes);
        resumed.with_context(|| format!("{checkpoint:?} is not a checkpoint of this network"))?;
    }
    let board = |&(columns, rows, connect, games)| {
        Ok((SelfPlay::new(Shape::new(columns, rows, connect)?)?, games))
    };
    let mut boards = BOARDS.iter().map(board).collect::<Result<Vec<_>>>()?;
    while trainer.round < rounds {
        play_round(&mut trainer, &mut boards, rounds, seed)?;
        if trainer.round.is_multiple_of(CHECKPOINT) || trainer.round == rounds {
            replace(checkpoint, &trainer.checkpoint())?;
            replace(out, &trainer.file())?;
            report(trainer.round, trainer.take_error());
        }
    }
    Ok(())
}

/// Plays each board's games, and learns from them.
fn play_round(
    trainer: &mut Trainer,
    boards: &mut [(SelfPlay, usize)],
    rounds: u64,
    seed: u64,
) -> Result<()> {
    let mut rng = SeededRng::keyed(seed, [trainer.round]);
    let (file, mut samples) = (trainer.file(), Vec::new());
    for (board, games) in boards {
        for _ in 0..*games {
            samples.extend(board.play(Network(&file), &mut rng)?);
        }
    }
    trainer.learn(samples, rounds, &mut rng);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::shape;

    /// Trains on a small board, and gives each round's error.
    fn errors(trainer: &mut Trainer, rounds: usize) -> Vec<f64> {
        let mut boards = [(SelfPlay::new(shape(5, 4, 3)).unwrap(), 40)];
        let round = |_| {
            play_round(trainer, &mut boards, 1000, 1).unwrap();
            trainer.take_error()
        };
        (0..rounds).map(round).collect()
    }

    fn trainer(seed: u64) -> Trainer {
        Trainer::new(&mut SeededRng::new(seed))
    }

    #[test]
    fn training_lowers_the_error() {
        let errors = errors(&mut trainer(1), 30);
        assert!(errors[29] < errors[0] * 0.7, "{errors:?}");
    }

    #[test]
    fn a_seed_repeats_its_weights_and_a_checkpoint_keeps_them() {
        let [mut one, mut again, mut resumed] = [1, 1, 2].map(trainer);
        assert_eq!(errors(&mut one, 2), errors(&mut again, 2));
        assert_eq!(resumed.resume(&one.file()), None);
        resumed.resume(&one.checkpoint()).unwrap();
        assert!(resumed.round == 2 && resumed.checkpoint() == again.checkpoint());
    }
}
