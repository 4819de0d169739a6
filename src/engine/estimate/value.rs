//! The scale on which positions are rated.

/// How good a position is for one side: higher is better, and 0 is level.
pub(crate) type Value = i32;

/// Above every value that a position can have.
pub(super) const INFINITY: Value = 1 << 30;

/// The value of winning with the board's `disc`th disc, so that sooner is better.
pub(super) const fn win_with(disc: usize) -> Value {
    INFINITY - disc as Value
}

/// Whether `value` stands for a win or a loss that the search saw, rather than for a guess.
pub(super) const fn is_decisive(value: Value) -> bool {
    value.abs() > INFINITY / 2
}
