//! Chooses the next question to ask about a score.

/// The target of the next null-window search, in `lower + 1..=upper`; needs `lower < upper`.
///
/// An early win or loss is ruled out first, since that search is shallow, and such a score is
/// found by bisection. Any other is approached from a draw, one step at a time: each search then
/// finds much of its proof in the table.
pub fn next_target(lower: i32, upper: i32, free: usize) -> i32 {
    let early = (free as i32 * 7 / 20).max(2);
    if lower >= early || upper <= -early {
        lower + (upper - lower + 1) / 2
    } else if upper >= early {
        early
    } else if lower <= -early {
        1 - early
    } else {
        1.clamp(lower + 1, upper)
    }
}
