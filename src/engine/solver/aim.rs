//! Chooses the next question to ask about a score.

/// The target of the next null-window search, in `lower + 1..=upper`; needs `lower < upper`.
///
/// This is Pascal Pons's bisection. It leans away from a draw, since a search for an early win
/// or loss is shallow.
pub fn next_target(lower: i32, upper: i32) -> i32 {
    let middle = lower + (upper - lower) / 2;
    let split = if middle <= 0 {
        middle.min(lower / 2)
    } else {
        middle.max(upper / 2)
    };
    split + 1
}
