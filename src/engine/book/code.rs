//! Names an opening position in 32 bits.

use crate::engine::solver::Opening;
use crate::rules::Shape;

/// A position and its mirror image, as the lesser of their two numbers in base 3.
///
/// Each column is its discs from the bottom up, 1 for the mover's and 2 for the other side's,
/// and a 0 parts it from the next. There are always six zeros, so leading ones are not lost, and
/// the fourteen discs of an [`Opening`] make twenty digits, which is less than 2^32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(pub(super) u32);

impl Code {
    /// The code that `opening` shares with its mirror image, and with no other position.
    pub fn new(opening: Opening) -> Self {
        let columns = 0..Shape::STANDARD.columns();
        Self(number(opening, columns.clone()).min(number(opening, columns.rev())))
    }
}

/// The digits of the columns, taken in this order.
fn number(opening: Opening, columns: impl Iterator<Item = usize>) -> u32 {
    columns.fold(0, |number, column| {
        let digit = |number: u32, movers| number * 3 + if movers { 1 } else { 2 };
        opening.stack(column).fold(number * 3, digit)
    })
}
