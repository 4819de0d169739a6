//! The opening book for the standard board, built into the binary.
//!
//! It holds the exact score of every position of eight discs, and bounds for the deeper
//! positions that were slowest to search. The solver consults it at every early node, so a
//! shallower score follows from a search that ends at the eighth disc.

mod opening;

pub use opening::{Code, OPENING_DISCS, Opening, OpeningStore};

/// Every position with this many discs has its exact score in the book.
pub const FULL_DISCS: usize = 8;

/// Records in the order of their codes.
#[derive(Clone, Copy, Debug)]
pub struct Book(&'static [[u8; Record::BYTES]]);

impl Book {
    /// The book in `assets/`. It is searched in place, so it costs nothing until it is used.
    pub const BUILT_IN: Self = Self(include_bytes!("../../../assets/book.bin").as_chunks().0);
}

impl OpeningStore for Book {
    fn lookup(&self, opening: Opening) -> Option<(i32, i32)> {
        let code_of = |bytes: &[u8; Record::BYTES]| Record::decode(*bytes).code;
        let index = self.0.binary_search_by_key(&Code::new(opening), code_of);
        Some(Record::decode(self.0[index.ok()?]).bounds())
    }
}

/// Proven bounds on the score of a position, for the side to move. They meet in an exact entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub code: Code,
    lower: i8,
    upper: i8,
}

impl Record {
    /// The size of a record: the code, low byte first, then the lower and the upper bound.
    pub const BYTES: usize = 6;

    /// A record from the solver's bounds, which on the standard board fit a byte.
    pub const fn new(code: Code, (lower, upper): (i32, i32)) -> Self {
        Self {
            code,
            lower: lower as i8,
            upper: upper as i8,
        }
    }

    /// The lower and the upper bound.
    pub const fn bounds(self) -> (i32, i32) {
        (self.lower as i32, self.upper as i32)
    }

    /// All that two records of one position say; `None` if they contradict each other.
    pub fn merge(self, other: Self) -> Option<Self> {
        let (lower, upper) = (self.lower.max(other.lower), self.upper.min(other.upper));
        (lower <= upper).then_some(Self {
            lower,
            upper,
            ..self
        })
    }

    /// Reads what [`Self::encode`] wrote.
    pub const fn decode([a, b, c, d, lower, upper]: [u8; Self::BYTES]) -> Self {
        Self {
            code: Code(u32::from_le_bytes([a, b, c, d])),
            lower: lower.cast_signed(),
            upper: upper.cast_signed(),
        }
    }

    /// Its bytes in the book.
    pub const fn encode(self) -> [u8; Self::BYTES] {
        let [a, b, c, d] = self.code.0.to_le_bytes();
        [a, b, c, d, self.lower as u8, self.upper as u8]
    }
}

#[cfg(test)]
mod tests;
