//! Fits the network to samples by gradient descent on the cross-entropy, with AdaGrad for each row.

use std::collections::VecDeque;

use wide::f32x8;

use super::self_play::Sample;
use crate::engine::model::Logit;
use crate::engine::model::network::{HIDDEN, Network, OUTPUT, ROWS, Row, WIDTH};
use crate::util::rng::SeededRng;

/// The learning rate at the start.
const RATE: f32 = 0.13;
/// What each row's sum of squared gradients starts at, which keeps its first steps small.
const FIRST_SQUARES: f32 = 30.0;
/// How many of the latest batches of samples are kept.
const KEPT: usize = 40;
/// How many of those are learned again with each new one.
const REPLAYS: usize = 2;

/// A network in training.
pub struct Trainer {
    network: Network,
    /// For each row, the sum of its squared gradients so far.
    squares: Vec<f64>,
    rate: f32,
    /// The latest batches, the newest first.
    batches: VecDeque<Vec<Sample>>,
    /// The sum of the squared errors, and their number.
    errors: (f64, usize),
}

impl Trainer {
    /// Starts from small random weights.
    pub fn new(rng: &mut SeededRng) -> Self {
        let row = |index| {
            let most = if index < HIDDEN { 0.03 } else { 0.25 };
            Row::from_fn(|_| most * (rng.below(2001) as f32 / 1000.0 - 1.0))
        };
        let rows = (0..ROWS).map(row).collect();
        Self {
            network: Network { rows },
            squares: vec![FIRST_SQUARES.into(); ROWS],
            rate: RATE,
            batches: VecDeque::new(),
            errors: (0.0, 0),
        }
    }

    /// The weights so far.
    pub const fn network(&self) -> &Network {
        &self.network
    }

    /// The mean squared error on the samples that were new since the last call.
    pub fn take_error(&mut self) -> f32 {
        let (sum, count) = std::mem::take(&mut self.errors);
        (sum / count.max(1) as f64) as f32
    }

    /// Learns a new `batch` and some earlier ones. The steps shrink as `progress` goes from 0 to 1.
    pub fn learn(&mut self, batch: Vec<Sample>, progress: f32, rng: &mut SeededRng) {
        self.rate = RATE * (2.0 - 2.0 * progress).min(1.0);
        for sample in &batch {
            let error = self.step(sample);
            self.errors = (self.errors.0 + f64::from(error * error), self.errors.1 + 1);
        }
        let mut batches = std::mem::take(&mut self.batches);
        batches.push_front(batch);
        batches.truncate(KEPT);
        for _ in 0..REPLAYS {
            for sample in &batches[rng.below(batches.len())] {
                self.step(sample);
            }
        }
        self.batches = batches;
    }

    /// Moves every weight that `sample` uses against its gradient, and gives the error before that.
    fn step(&mut self, Sample { features, chance }: &Sample) -> f32 {
        let layers = self.network.run(features);
        let error = Logit(layers.output).chance() - chance;
        let rows = &self.network.rows;
        let hidden = where_active(Row::default().plus(error, &rows[OUTPUT]), &layers.hidden);
        let columns = Row::from_fn(|unit| hidden.dot(&rows[HIDDEN + unit]));
        self.descend([OUTPUT], error, &layers.hidden);
        self.descend([features.board().into()], 1.0, &hidden);
        for (unit, input) in layers.columns.units().enumerate() {
            self.descend([HIDDEN + unit], input, &hidden);
        }
        for column in features.columns() {
            let gradient = where_active(columns, &self.network.column(column));
            self.descend(column.iter().map(|&row| row.into()), 1.0, &gradient);
        }
        error
    }

    /// Moves each of `rows` against a gradient of `factor` times `direction`.
    fn descend(&mut self, rows: impl IntoIterator<Item = usize>, factor: f32, direction: &Row) {
        let square = factor * factor * direction.dot(direction) / WIDTH as f32;
        for index in rows {
            self.squares[index] += f64::from(square);
            let step = self.rate / (self.squares[index] as f32).sqrt();
            let row = &mut self.network.rows[index];
            *row = row.plus(-step * factor, direction);
        }
    }
}

/// A `gradient` taken back through the rectifier that gave `output`.
fn where_active(gradient: Row, output: &Row) -> Row {
    gradient.zip(output, |gradient, output| {
        gradient & output.simd_gt(f32x8::ZERO)
    })
}
