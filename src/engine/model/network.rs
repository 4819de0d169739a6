//! The network, which is run straight from its file.
//!
//! The rows of each group's features are summed and rectified. The groups' total goes through one
//! hidden layer, whose bias is the row of the board's feature, to a single output.
//!
//! The file is rows of little-endian `i16`: one for each feature, each hidden unit and the output.
//! The arithmetic is in whole numbers, so every processor gives the same result.

use std::array;

use super::features::{self, Features};

/// The units in each layer.
pub const WIDTH: usize = 80;
/// Where the hidden units' rows begin. The features' come before.
pub const HIDDEN: usize = features::COUNT;
/// The row of the output's weights, which is the last.
pub const OUTPUT: usize = HIDDEN + WIDTH;
/// A weight of 1 in the file.
pub const UNIT: i32 = 512;

/// The bytes of a weight for each unit of a layer.
type Row = [[u8; 2]; WIDTH];

/// Keeps the built-in file's rows within cache lines.
#[repr(align(64))]
struct Aligned<T: ?Sized>(T);

/// The contents of `assets/model.bin`.
static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../assets/model.bin"));

/// The contents of a model's file.
#[derive(Clone, Copy, Debug)]
pub struct Network<'a>(pub &'a [u8]);

impl Network<'_> {
    /// The one that is built into the program.
    pub fn built_in() -> Self {
        Self(&FILE.0)
    }

    /// The log-odds that the side to move wins, where a draw is half a win.
    pub fn run(self, features: &Features) -> f32 {
        let rows: &[Row] = self.0.as_chunks().0.as_chunks().0;
        let mut total = [0_i16; WIDTH];
        for group in features.groups() {
            let mut sum = [0_i16; WIDTH];
            for row in group.iter().map(|&feature| &rows[usize::from(feature)]) {
                for unit in 0..WIDTH {
                    sum[unit] = sum[unit].saturating_add(i16::from_le_bytes(row[unit]))
                }
            }
            (0..WIDTH).for_each(|unit| total[unit] = total[unit].saturating_add(sum[unit].max(0)));
        }
        let (bias, layers) = (
            &rows[usize::from(features.of_board)],
            &rows[HIDDEN..=OUTPUT],
        );
        let hidden = array::from_fn(|unit| {
            let sum = (dot(&total, &layers[unit]) >> UNIT.ilog2())
                + i32::from(i16::from_le_bytes(bias[unit]));
            sum.clamp(0, i16::MAX.into()) as i16
        });
        dot(&hidden, &layers[WIDTH]) as f32 / (UNIT * UNIT) as f32
    }
}

/// The dot product of a `layer` and a `row`.
#[inline(always)]
fn dot(layer: &[i16; WIDTH], row: &Row) -> i32 {
    let product = |unit: usize| i32::from(layer[unit]) * i32::from(i16::from_le_bytes(row[unit]));
    (0..WIDTH).map(product).fold(0, i32::wrapping_add)
}
