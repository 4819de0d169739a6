//! Guesses which move is best, so that it is searched first. A wrong guess costs only time.

use super::lanes::{Lanes, Word};
use super::outlook::{Outlook, each_way};
use super::pairing::Plan;

/// How many things are counted about a move.
pub const FEATURES: usize = 30;

/// What each count is worth.
pub type Weights = [i64; FEATURES];

/// The counts.
#[inline(always)]
pub fn features<L: Lanes, const N: u64>(
    outlook: &Outlook<L, N>,
    plan: &Plan<L>,
    centrality: L,
) -> [L; FEATURES] {
    let &Outlook {
        layout,
        played,
        ours,
        theirs,
        empty,
        playable,
        threats,
        dangers,
        replies,
        ..
    } = outlook;
    let (zero, one) = (L::splat(Word::ZERO), L::splat(Word::ONE));
    let upper = L::splat(layout.top_parity);
    let (mut near, mut their_near, mut joined, mut built, mut blocked, mut broken) =
        (zero, zero, zero, zero, zero, zero);
    let (mut low_lines, mut their_upper, mut their_low) = (zero, zero, zero);
    each_way!(way => {
        let windows = outlook.windows(way);
        let through = windows.touching(played);
        let their_open = windows.without(ours & !played);
        let their_building = windows.lacking(theirs, their_open).two;
        near = near | windows.cells_of(outlook.building[way]);
        their_near = their_near | windows.cells_of(their_building & !through);
        if way < 3 {
            joined = joined | (outlook.open[way] & through).up(0);
            built = built | outlook.building[way] & through;
            blocked = blocked | their_open & through;
            broken = broken | their_building & through;
            low_lines = low_lines | windows.without(!(ours | empty & !upper));
            their_upper = their_upper | windows.without(!(theirs | empty & upper));
            their_low = their_low | windows.without(!(theirs | empty & !upper));
        }
    });
    let reach = layout.up_to(dangers | threats);
    let useful = threats & !layout.above(dangers) & !playable;
    let (near, their_near) = (near & empty & !threats, their_near & empty & !dangers);
    let next = layout.above(playable);
    let over = layout.above(played);
    [
        (useful & upper).count(),
        (useful & !upper).count(),
        one.where_any(threats & playable),
        one.where_any(useful & layout.above(threats) & layout.up_to(dangers)),
        (threats & next).count(),
        (near & upper & reach).count(),
        (near & !upper & reach).count(),
        (near & playable).count(),
        (near & next).count(),
        (their_near & playable).count(),
        (their_near & upper & reach).count(),
        (their_near & !upper & reach).count(),
        joined.count(),
        built.count(),
        blocked.count(),
        broken.count(),
        one.where_any(played & upper),
        replies.count(),
        plan.escapes.count(),
        plan.wins.count(),
        low_lines.count(),
        their_upper.count(),
        their_low.count(),
        centrality,
        one.where_any(over & their_near),
        one.where_any(over & near),
        one.where_any(useful & upper & reach),
        one.where_any(useful & !upper & reach),
        one.where_any(played & L::splat(layout.top)),
        one.where_any(over & threats),
    ]
}

/// The weighted sum of a move's counts.
#[inline(always)]
pub fn merit<L: Lanes>(features: &[L; FEATURES], weights: &Weights) -> L {
    let mut sum = L::splat(Word::ZERO);
    for index in 0..FEATURES {
        sum = sum.plus(features[index].times(weights[index]));
    }
    sum
}
