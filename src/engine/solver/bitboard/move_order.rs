//! Move ordering: estimates which move is best, so that it is searched first.
//!
//! A move's priority is a weighted sum of counts. `generate/move_order.rs` fits the weights
//! to the size of the search itself.

use super::child_features::{ChildFeatures, each_direction};
use super::lanes::{Counts, Lanes, Word};
use super::layout::VERTICAL;
use super::node::Node;
use super::weights::COUNTS;

/// With more cells free than this, the early weights apply.
const LATE_FREE: i32 = 14;

/// The priority of the move in each lane, as a signed number.
#[inline(always)]
pub fn priority<L: Lanes, const S: u64>(
    features: &ChildFeatures<L, S>,
    opponent_windows: L,
    centrality: L::Counts,
    case: usize,
) -> L::Counts {
    let counts = counts(features, opponent_windows, centrality);
    let weights = &features.layout.weights.0[case];
    let mut sum = L::Counts::splat(0);
    for index in 0..COUNTS {
        sum = sum.plus(counts[index].times(weights[index]));
    }
    sum
}

/// Which weights apply: by the stage of the game, who will fill the last cell, and whether the
/// mover needs a win.
#[inline(always)]
pub fn case<W: Word>(node: &Node<W>, target: i32) -> usize {
    let (early, even) = (node.free() > LATE_FREE, node.free() % 2 == 0);
    usize::from(early) * 4 + usize::from(even) * 2 + usize::from(target > 0)
}

/// What is counted about each move. A threat just above one of theirs is no use, and left out.
#[inline(always)]
fn counts<L: Lanes, const S: u64>(
    features: &ChildFeatures<L, S>,
    opponent_windows: L,
    centrality: L::Counts,
) -> [L::Counts; COUNTS] {
    let (layout, played, playable) = (features.layout, features.played, features.playable);
    let (threats, opponent_threats) = (features.threats, features.opponent_threats);
    let effects = WindowEffects::new(features);
    let upper = L::splat(layout.top_parity);
    let useful = threats & !layout.above(opponent_threats) & !playable;
    let (next, over) = (layout.above(playable), layout.above(played));
    [
        (useful & upper).count(),
        (useful & !upper).count(),
        (threats & playable).any(),
        (useful & layout.above(threats) & layout.up_to(opponent_threats)).any(),
        (threats & next).any(),
        (effects.threat_makers & playable).count(),
        (effects.threat_makers & next).count(),
        effects.built.count(),
        effects.blocked.count(),
        (played & upper).any(),
        features.replies.count(),
        opponent_windows.count(),
        centrality,
        (over & threats).any(),
        (over & effects.threat_makers).any(),
    ]
}

/// What a move does to windows that are not yet threats.
struct WindowEffects<L> {
    /// The free cells in which a disc of ours would make a threat.
    threat_makers: L,
    /// Our windows through the move that now lack at most two discs.
    built: L,
    /// Their windows that the move has blocked.
    blocked: L,
}

impl<L: Lanes> WindowEffects<L> {
    /// Vertical windows are neither built nor blocked, since they are so easily stopped.
    #[inline(always)]
    fn new<const S: u64>(features: &ChildFeatures<L, S>) -> Self {
        let zero = L::splat(Word::ZERO);
        let (mut threat_makers, mut built, mut blocked) = (zero, zero, zero);
        each_direction!(direction => {
            let windows = features.windows(direction);
            threat_makers = threat_makers | windows.cells_of(features.lacking_two[direction]);
            if direction != VERTICAL {
                let through = windows.touching(features.played);
                built = built | features.lacking_two[direction] & through;
                blocked = blocked | windows.without(features.ours & !features.played) & through;
            }
        });
        Self {
            threat_makers: threat_makers & features.empty & !features.threats,
            built,
            blocked,
        }
    }
}
