//! Move ordering: estimates which move is best, so that it is searched first.
//!
//! A move's priority is a weighted sum of counts. The weights were fitted to the size of the search
//! itself: solve a random position with all of them perturbed one way and then the other, and
//! step towards the side that took fewer nodes (SPSA).

use super::child_features::{ChildFeatures, each_direction};
use super::claimeven::Claimeven;
use super::lanes::{Lanes, Word};
use super::layout::VERTICAL;
use super::node::Node;

/// How many things are counted about a move.
pub const COUNTS: usize = 15;
/// With more cells free than this, the early weights apply.
const LATE_FREE: i32 = 14;

/// A row for each case that [`weights`] tells apart, and a column for each of [`counts`].
#[rustfmt::skip]
const WEIGHTS: [[i64; COUNTS]; 8] = [
    [ 373,  394,  510,  243,  293,   44,   34,   64,   61,  151, -205,  -94,   11, -425,  -83],
    [ 441,  424,  285,  335,  356,   91,   56,   61,   42,  119, -188,  -48,    8, -440, -152],
    [ 301,  480,  433,  687,  329,   52,   33,   63,   77,  109, -227,  -82,   35, -232,  -57],
    [ 466,  541,  464,  308,  331,   29,   61,   72,   83,  109, -226,  -59,   45, -225,  -13],
    [ 749,  420,  582,  218,  286,  152,   76,   46,   76,   63, -239, -120,   43, -516,   31],
    [ 853,  609,  492,  285,  355,  206,   67,   69,   56,  134, -200, -107,   -8, -559, -106],
    [ 816,  445,  232,  284,  249,  103,   98,   97,  114,   33, -255,  -39,   57, -380, -122],
    [ 977,  483,  362,  262,  333,   69,   94,   91,  100,  163, -215,   -7,   58, -424, -108],
];

/// The priority of the move in each lane, as a signed number.
#[inline(always)]
pub fn priority<L: Lanes, const S: u64>(
    features: &ChildFeatures<L, S>,
    claimeven: &Claimeven<L>,
    centrality: L,
    weights: &[i64; COUNTS],
) -> L {
    let counts = counts(features, claimeven, centrality);
    let mut sum = L::splat(Word::ZERO);
    for index in 0..COUNTS {
        sum = sum.plus(counts[index].times(weights[index]));
    }
    sum
}

/// The weights for the stage of the game, for who will fill the last cell, and for whether the
/// mover needs a win.
#[inline(always)]
pub fn weights<W: Word>(node: &Node<W>, target: i32) -> &'static [i64; COUNTS] {
    let (early, even) = (node.free() > LATE_FREE, node.free() % 2 == 0);
    &WEIGHTS[usize::from(early) * 4 + usize::from(even) * 2 + usize::from(target > 0)]
}

/// What is counted about each move. A threat just above one of theirs is no use, and left out.
#[inline(always)]
fn counts<L: Lanes, const S: u64>(
    features: &ChildFeatures<L, S>,
    claimeven: &Claimeven<L>,
    centrality: L,
) -> [L; COUNTS] {
    let (layout, played, playable) = (features.layout, features.played, features.playable);
    let (threats, opponent_threats) = (features.threats, features.opponent_threats);
    let effects = WindowEffects::new(features);
    let one = L::splat(Word::ONE);
    let upper = L::splat(layout.top_parity);
    let useful = threats & !layout.above(opponent_threats) & !playable;
    let (next, over) = (layout.above(playable), layout.above(played));
    [
        (useful & upper).count(),
        (useful & !upper).count(),
        one.where_any(threats & playable),
        one.where_any(useful & layout.above(threats) & layout.up_to(opponent_threats)),
        one.where_any(threats & next),
        (effects.threat_makers & playable).count(),
        (effects.threat_makers & next).count(),
        effects.built.count(),
        effects.blocked.count(),
        one.where_any(played & upper),
        features.replies.count(),
        claimeven.opponent_windows.count(),
        centrality,
        one.where_any(over & threats),
        one.where_any(over & effects.threat_makers),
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
