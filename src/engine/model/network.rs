//! The network, and its file: every weight in order, as a little-endian `i16` in 4096ths.
//!
//! Each column's features are summed and rectified. The columns' total goes through one hidden
//! layer, whose bias is the board's feature, to a single output.

use std::sync::LazyLock;

use wide::f32x8;

use super::features::{self, Features};

/// The units in each layer.
pub const WIDTH: usize = 32;
/// Where the hidden layer's rows begin, one for each of its inputs. The features' come before.
pub const HIDDEN: usize = features::COUNT;
/// The row of the output's weights.
pub const OUTPUT: usize = HIDDEN + WIDTH;
/// How many rows a network has.
pub const ROWS: usize = OUTPUT + 1;
/// A weight of 1 in the file.
const UNIT: f32 = 4096.0;

/// The weights in `assets/model.bin`.
static BUILT_IN: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("../../../assets/model.bin")));

/// A number for each unit of a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Row(pub [f32x8; WIDTH / 8]);

impl Row {
    /// The row whose numbers `of` gives, by unit.
    pub fn from_fn(mut of: impl FnMut(usize) -> f32) -> Self {
        let part = |part| f32x8::from_array(std::array::from_fn(|lane| of(8 * part + lane)));
        Self(std::array::from_fn(part))
    }

    /// Its numbers, by unit.
    #[inline(always)]
    pub fn units(&self) -> impl Iterator<Item = f32> {
        self.0.iter().flat_map(|part| part.as_array()).copied()
    }

    /// The result of `join` on the same units of both rows.
    #[inline(always)]
    pub fn zip(self, other: &Self, join: impl Fn(f32x8, f32x8) -> f32x8) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([join(a, e), join(b, f), join(c, g), join(d, h)])
    }

    /// This row plus `factor` times `other`.
    #[inline(always)]
    pub fn plus(self, factor: f32, other: &Self) -> Self {
        self.zip(other, |ours, theirs| ours + theirs * f32x8::splat(factor))
    }

    /// This row with 0 in place of each negative number.
    #[inline(always)]
    pub fn rectified(self) -> Self {
        self.zip(&Self::default(), f32x8::fast_max)
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: &Self) -> f32 {
        let [a, b, c, d] = self.zip(other, |ours, theirs| ours * theirs).0;
        (a + b + c + d).to_array().iter().sum()
    }
}

/// The weights of a model.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// There are [`ROWS`] of them.
    pub rows: Vec<Row>,
}

/// What each layer made of a position.
pub struct Layers {
    /// The total of the columns.
    pub columns: Row,
    pub hidden: Row,
    /// The log-odds that the side to move wins, where a draw is half a win.
    pub output: f32,
}

impl Network {
    /// The one that is built into the program.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// Reads a file's `bytes`.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let row = |bytes: &[u8; 2 * WIDTH]| {
            let weights = bytes.as_chunks().0;
            Row::from_fn(|unit| f32::from(i16::from_le_bytes(weights[unit])) / UNIT)
        };
        let rows = bytes.as_chunks().0.iter().map(row).collect();
        Self { rows }
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.iter().flat_map(Row::units);
        weights
            .flat_map(|weight| ((weight * UNIT).round() as i16).to_le_bytes())
            .collect()
    }

    /// The rectified sum of one column's `features`.
    #[inline(always)]
    pub fn column(&self, features: &[u16]) -> Row {
        let mut sum = Row::default();
        for &feature in features {
            sum = sum.zip(&self.rows[usize::from(feature)], |sum, row| sum + row);
        }
        sum.rectified()
    }

    /// Runs every layer.
    pub fn run(&self, features: &Features) -> Layers {
        let mut columns = Row::default();
        for column in features.columns() {
            columns = columns.plus(1.0, &self.column(column));
        }
        let mut hidden = self.rows[usize::from(features.board())];
        for (part, rows) in columns.0.iter().zip(self.rows[HIDDEN..OUTPUT].chunks(8)) {
            for (&input, row) in part.as_array().iter().zip(rows) {
                hidden = hidden.plus(input, row);
            }
        }
        let hidden = hidden.rectified();
        Layers {
            columns,
            hidden,
            output: hidden.dot(&self.rows[OUTPUT]),
        }
    }
}
