//! The opening book for the standard board, built into the binary.
//!
//! It holds the exact score of every position of eight discs, and bounds for the deeper
//! positions that were slowest to search. The solver consults it at every early node, so a
//! shallower score follows from a search that ends at the eighth disc.

mod opening;
mod record;

pub use opening::{Code, OPENING_DISCS, Opening, OpeningStore};
pub use record::Record;

/// Every position with this many discs has its exact score in the book.
pub const FULL_DISCS: usize = 8;

/// Records in the order of their codes.
#[derive(Clone, Copy, Debug)]
pub struct Book(&'static [[u8; Record::BYTES]]);

impl Book {
    /// The book in `assets/`. It is searched in place, so it costs nothing until it is used.
    pub const BUILT_IN: Self = Self(include_bytes!("../../../assets/book.bin").as_chunks().0);

    /// The record for a position and its mirror image, if there is one.
    pub fn find(self, code: Code) -> Option<Record> {
        let code_of = |bytes: &[u8; Record::BYTES]| Record::decode(*bytes).code;
        let index = self.0.binary_search_by_key(&code, code_of).ok()?;
        Some(Record::decode(self.0[index]))
    }
}

impl OpeningStore for Book {
    fn lookup(&self, opening: Opening) -> Option<(i32, i32)> {
        self.find(Code::new(opening)).map(Record::bounds)
    }
}

#[cfg(test)]
mod tests;
