//! Fits the network to samples by gradient descent on the cross-entropy, with AdaGrad for each row.

use std::array;
use std::collections::VecDeque;

use super::self_play::Sample;
use crate::engine::model::Logit;
use crate::engine::model::network::{HIDDEN, OUTPUT, UNIT, WIDTH};
use crate::util::rng::SeededRng;

/// The learning rate at the start.
const RATE: f32 = 0.18;
/// What each row's sum of squared gradients starts at, which keeps its first steps small.
const FIRST_SQUARES: f64 = 30.0;
/// How many of the latest batches of samples are kept.
const KEPT: usize = 60;
/// How many of those are learned again with each new one.
const REPLAYS: usize = 2;

/// A number for each unit of a layer.
type Row = [f32; WIDTH];

/// A network in training.
pub struct Trainer {
    /// How many batches it has learned.
    pub round: u64,
    rows: Vec<Row>,
    /// For each row, the sum of its squared gradients so far.
    squares: Vec<f64>,
    rate: f32,
    /// The latest batches, the newest first.
    batches: VecDeque<Vec<Sample>>,
    /// The sum of the squared errors on new samples, and their number.
    errors: (f64, usize),
}

impl Trainer {
    /// Starts from small random weights.
    pub fn new(rng: &mut SeededRng) -> Self {
        let row = |index| {
            let most = if index < HIDDEN { 0.03 } else { 0.175 };
            array::from_fn(|_| most * (rng.below(2001) as f32 / 1000.0 - 1.0))
        };
        let rows = Vec::from_iter((0..=OUTPUT).map(row));
        Self {
            round: 0,
            squares: vec![FIRST_SQUARES; rows.len()],
            rows,
            rate: RATE,
            batches: VecDeque::new(),
            errors: (0.0, 0),
        }
    }

    /// The round, the squares and the weights, each as a little-endian `f64`.
    pub fn checkpoint(&self) -> Vec<u8> {
        let weights = self.rows.as_flattened().iter().map(|&it| it.into());
        let round = [self.round as f64].into_iter();
        let numbers = round.chain(self.squares.iter().copied()).chain(weights);
        numbers.flat_map(f64::to_le_bytes).collect()
    }

    /// Goes on from a [`Self::checkpoint`]; `None` if that is of another network.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Option<()> {
        (checkpoint.len() == self.checkpoint().len()).then_some(())?;
        let words = checkpoint.as_chunks().0.iter();
        let mut numbers = words.map(|&it| f64::from_le_bytes(it));
        self.round = numbers.next()? as u64;
        for (square, number) in self.squares.iter_mut().zip(&mut numbers) {
            *square = number;
        }
        for (weight, number) in self.rows.as_flattened_mut().iter_mut().zip(numbers) {
            *weight = number as f32;
        }
        Some(())
    }

    /// The weights so far, as their file has them.
    pub fn file(&self) -> Vec<u8> {
        let rounded =
            |weight: &f32| ((weight * UNIT as f32).round_ties_even() as i16).to_le_bytes();
        Vec::from_iter(self.rows.as_flattened().iter().map(rounded)).into_flattened()
    }

    /// The mean squared error on the samples that were new since the last call.
    pub fn take_error(&mut self) -> f64 {
        let (sum, count) = std::mem::take(&mut self.errors);
        sum / count.max(1) as f64
    }

    /// Learns a new `batch` and some earlier ones. The steps shrink to nothing at the last of the `rounds`.
    pub fn learn(&mut self, mut batch: Vec<Sample>, rounds: u64, rng: &mut SeededRng) {
        self.rate = RATE * (2.0 - 2.0 * self.round as f32 / rounds as f32).min(1.0);
        self.round += 1;
        rng.shuffle(&mut batch);
        for sample in &batch {
            let error = self.step(sample);
            self.errors = (self.errors.0 + f64::from(error * error), self.errors.1 + 1);
        }
        let mut batches = std::mem::take(&mut self.batches);
        batches.push_front(batch);
        batches.truncate(KEPT);
        for _ in 0..REPLAYS {
            batches[rng.below(batches.len())]
                .iter()
                .for_each(|it| _ = self.step(it));
        }
        self.batches = batches;
    }

    /// Moves every weight that `sample` uses against its gradient, and gives the error before that.
    fn step(&mut self, Sample { features, chance }: &Sample) -> f32 {
        let groups = Vec::from_iter(features.groups().map(|it| self.group(it)));
        let total = groups
            .iter()
            .fold([0.0; WIDTH], |total, it| plus(total, 1.0, it));
        let bias = &self.rows[usize::from(features.of_board)];
        let hidden =
            array::from_fn(|unit| (bias[unit] + dot(&total, &self.rows[HIDDEN + unit])).max(0.0));
        let error = Logit(dot(&hidden, &self.rows[OUTPUT])).chance() - chance;
        let at_hidden = where_active(self.back(OUTPUT, &[error], &hidden), &hidden);
        let at_total = self.back(HIDDEN, &at_hidden, &total);
        self.descend(&[features.of_board], &at_hidden);
        for (group, output) in features.groups().zip(&groups) {
            self.descend(group, &where_active(at_total, output));
        }
        error
    }

    /// The rectified sum of one group's `features`.
    fn group(&self, features: &[u16]) -> Row {
        let sum = features.iter().fold([0.0; WIDTH], |sum, &it| {
            plus(sum, 1.0, &self.rows[usize::from(it)])
        });
        sum.map(|it| it.max(0.0))
    }

    /// Moves the rows from `first` on, whose units have these `gradients`, and gives the gradient of their `input`.
    fn back(&mut self, first: usize, gradients: &[f32], input: &Row) -> Row {
        let (mut at_input, square) = ([0.0; WIDTH], dot(input, input));
        for (index, &gradient) in (first..).zip(gradients).filter(|it| *it.1 != 0.0) {
            at_input = plus(at_input, gradient, &self.rows[index]);
            let step = self.step_size(index, gradient * gradient * square);
            self.rows[index] = plus(self.rows[index], -step * gradient, input);
        }
        at_input
    }

    /// Moves the rows of these `features` against `gradient`.
    fn descend(&mut self, features: &[u16], gradient: &Row) {
        let square = dot(gradient, gradient);
        for index in features.iter().map(|&it| usize::from(it)) {
            let step = self.step_size(index, square);
            self.rows[index] = plus(self.rows[index], -step, gradient);
        }
    }

    /// Counts a gradient of this `square` for the row at `index`, and gives the size of its step.
    fn step_size(&mut self, index: usize, square: f32) -> f32 {
        self.squares[index] += f64::from(square / WIDTH as f32);
        self.rate / (self.squares[index] as f32).sqrt()
    }
}

/// `row` plus `factor` times `other`.
#[inline(always)]
fn plus(mut row: Row, factor: f32, other: &Row) -> Row {
    (0..WIDTH).for_each(|unit| row[unit] += factor * other[unit]);
    row
}

/// The dot product, in eight sums that a vector register can hold.
#[inline(always)]
fn dot(one: &Row, other: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += one[lane] * other[lane]);
    }
    let halves: [f32; 4] = array::from_fn(|lane| sums[lane] + sums[lane + 4]);
    (halves[0] + halves[2]) + (halves[1] + halves[3])
}

/// A `gradient` taken back through the rectifier that gave `output`.
#[inline(always)]
fn where_active(gradient: Row, output: &Row) -> Row {
    array::from_fn(|unit| {
        let is_active = output[unit] > 0.0;
        if is_active { gradient[unit] } else { 0.0 }
    })
}
