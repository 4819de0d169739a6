//! The weights of the move order, and their file: every weight in order, as a little-endian `i16`.

/// How many things are counted about a move.
pub const COUNTS: usize = 15;
/// How many cases have weights of their own.
pub const CASES: usize = 8;

/// For each case, a weight for each count. They are as wide as a lane, so that a load spreads one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(pub [[i64; COUNTS]; CASES]);

impl Weights {
    /// Those in `assets/move-order.bin`.
    pub const BUILT_IN: Self =
        Self::from_bytes(include_bytes!("../../../../assets/move-order.bin"));

    /// Reads the contents of a file.
    pub const fn from_bytes(bytes: &[u8; 2 * COUNTS * CASES]) -> Self {
        let (mut weights, mut index) = ([[0; COUNTS]; CASES], 0);
        while index < COUNTS * CASES {
            let weight = i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
            weights[index / COUNTS][index % COUNTS] = weight as i64;
            index += 1;
        }
        Self(weights)
    }

    /// The contents of their file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.0.as_flattened().iter();
        weights
            .flat_map(|&weight| (weight as i16).to_le_bytes())
            .collect()
    }
}
