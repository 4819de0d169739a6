//! A puzzle's id, which depends on its position alone.

use std::fmt;
use std::num::ParseIntError;

use serde::{Deserialize, Serialize};

use crate::rules::{Cell, Column, Disc, Grid, Shape};

/// The 32-bit FNV-1a hash's starting value.
const FNV_BASIS: u32 = 0x811c_9dc5;
/// The 32-bit FNV-1a hash's multiplier.
const FNV_PRIME: u32 = 0x0100_0193;

/// How many hexadecimal digits an id has.
const DIGITS: usize = 8;

/// A puzzle's name, shared by its mirror image, whatever the move order, and in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PuzzleId(u32);

impl PuzzleId {
    /// The smaller hash of the grid read from the left and from the right.
    pub fn of(grid: &Grid) -> Self {
        let columns = grid.shape().each_column();
        Self(hash(grid, columns.clone()).min(hash(grid, columns.rev())))
    }

    /// Reads an id that a player gives, which must be whole.
    pub fn read(text: &str) -> Result<Self, String> {
        let is_whole = text.len() == DIGITS && text.chars().all(|it| it.is_ascii_hexdigit());
        let read = Self::try_from(text.to_owned()).ok();
        let refusal = || format!("an id has {DIGITS} characters, each 0 to 9 or a to f");
        read.filter(|_| is_whole).ok_or_else(refusal)
    }
}

/// Hashes a byte for each cell of `columns`, from the bottom up, and any unusual board.
fn hash(grid: &Grid, columns: impl Iterator<Item = Column>) -> u32 {
    let (shape, rows) = (grid.shape(), grid.shape().rows());
    let board = (shape != Shape::STANDARD).then_some([rows as u8, shape.connect() as u8]);
    let cells = columns.flat_map(|column| (0..rows).map(move |row| Cell { column, row }));
    let bytes = cells.map(|cell| match grid.get(cell) {
        None => b'.',
        Some(Disc::Red) => b'R',
        Some(Disc::Yellow) => b'Y',
    });
    let mix = |hash, byte| u32::wrapping_mul(hash ^ u32::from(byte), FNV_PRIME);
    let bytes = bytes.chain(board.into_iter().flatten());
    bytes.fold(FNV_BASIS, mix)
}

/// Writes eight hexadecimal digits.
impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

/// Reads what `Display` writes.
impl TryFrom<String> for PuzzleId {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, ParseIntError> {
        u32::from_str_radix(&text, 16).map(Self)
    }
}

/// The form in which it is stored.
impl From<PuzzleId> for String {
    fn from(id: PuzzleId) -> Self {
        id.to_string()
    }
}
