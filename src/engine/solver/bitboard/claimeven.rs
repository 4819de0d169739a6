//! Proves a draw or a win for the side that has just moved, by claimeven, with no search.
//!
//! The plan is to answer every move. Each free cell is paired with the one above it, and we take
//! the upper one (Victor Allis's claimeven). A column whose lowest free cell is left unpaired
//! has a *single*; singles are paired across columns, and either side may get one.
//!
//! ```text
//!   o  o  o      o  ours by the plan         If they have no window within their discs,
//!   x  x  x      x  theirs                   the x cells and the singles, they cannot win.
//!   o  s  s      s  a single                 If we also have one within our discs and the
//!   x  #  #      #  a disc                   o cells, we win.
//! ```
//!
//! A column ends at our lowest threat on an `o` cell, since the game ends there. So with an odd
//! number of cells free, one column that has our threat on an `x` cell is paired the other way.
//!
//! Two more of Allis's rules take windows from them:
//!
//! - Aftereven. A window straight above one that the plan gives us is never filled, since ours
//!   is filled first.
//! - Baseinverse. Two singles side by side are paired with each other, so we get one of them.

use super::child_features::{ChildFeatures, each_direction};
use super::lanes::{Counts, Lanes, Word};
use super::layout::{ACROSS, VERTICAL};

/// The result of the plan in each lane.
pub struct Claimeven<L> {
    /// The windows that they could still fill; none means that we cannot lose.
    pub opponent_windows: L,
    /// The windows that the plan gives us.
    pub own_windows: L,
    /// The cells that the game can reach under the plan.
    reached: L,
}

impl<L: Lanes> Claimeven<L> {
    /// Works the plan out; `odd` says whether an odd number of cells is free.
    #[inline(always)]
    pub fn new<const S: u64>(features: &ChildFeatures<L, S>, odd: bool) -> Self {
        let (layout, empty) = (features.layout, features.empty);
        let upper = upper_cells(features, odd);
        let claimed = upper & empty & !features.playable;
        let reached = layout.up_to(features.threats & claimed);
        let conceded = features.theirs | empty & reached & !claimed;
        let (mut opponent_windows, mut own_windows) = (L::splat(Word::ZERO), L::splat(Word::ZERO));
        each_direction!(direction => {
            let windows = features.windows(direction);
            let mut theirs = windows.without(!conceded);
            if direction == VERTICAL {
                // With no pairing they are conceded every free cell, but we can still block these.
                theirs = theirs.where_any(upper);
            } else {
                let ours = windows.without(!(features.ours | claimed));
                theirs = theirs & layout.up_to(ours);
                own_windows = own_windows | ours;
            }
            if direction == ACROSS {
                theirs = theirs & !windows.holding_pair(adjacent_singles(features, upper));
            }
            opponent_windows = opponent_windows | theirs;
        });
        Self {
            opponent_windows,
            own_windows,
            reached,
        }
    }

    /// Where the plan fills a window of ours, the fewest cells that can be free at the winning
    /// disc: that disc's own, and those beyond reach. Elsewhere 0.
    #[inline(always)]
    pub fn free_at_win<const S: u64>(&self, features: &ChildFeatures<L, S>) -> L::Counts {
        let unreached = (features.empty & !self.reached).count();
        unreached
            .plus(Lanes::splat(1))
            .where_any(self.own_windows.folded())
    }
}

/// The left cell of each pair of singles that lie side by side. No single is in two pairs.
#[inline(always)]
pub fn adjacent_singles<L: Lanes, const S: u64>(features: &ChildFeatures<L, S>, upper: L) -> L {
    let (across, singles) = (features.windows(ACROSS), upper & features.playable);
    let adjacent = singles & across.previous(singles);
    let first = adjacent & L::splat(features.layout.alternate_columns);
    adjacent & !(across.next(first) | across.previous(first))
}

/// The upper cell of each pair, and the singles; nothing where the free cells cannot be paired.
#[inline(always)]
fn upper_cells<L: Lanes, const S: u64>(features: &ChildFeatures<L, S>, odd: bool) -> L {
    let layout = features.layout;
    let usual = L::splat(layout.top_parity);
    if !odd {
        return usual;
    }
    let candidates = features.threats & !usual & !features.playable;
    let first = candidates.first();
    // Above the threat the pairing does not matter, since the game cannot get there.
    let column = column_up_to(features, first);
    (usual ^ column).where_any(first)
}

/// The cells from the bottom of its column up to and including `cell`, which is not in the top row.
///
/// ```text
///   cell   cell << 1   base   (cell << 1) - base
///     .        1         .            .
///     1        .         .            1
///     .        .         1            1
/// ```
#[inline(always)]
fn column_up_to<L: Lanes, const S: u64>(features: &ChildFeatures<L, S>, cell: L) -> L {
    let layout = features.layout;
    // The columns that stop short of the top are the one with `cell` in it.
    let stopped = L::splat(layout.top) & !layout.up_to(cell);
    let base = stopped.shr(layout.shape.rows() as u64 - 1);
    cell.shl(1).minus(base)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::super::layout::Layout;
    use super::super::node::{Node, win_score};
    use super::super::weights::Weights;
    use super::super::windows::ANY_SHAPE;
    use super::*;
    use crate::rules::{Column, Game};
    use crate::testing::{column, column_score, game_on, quiet_game, shape};
    use crate::util::rng::SeededRng;

    /// Each safe move for which the plan holds, with the score that it promises.
    fn promises(game: &Game) -> Vec<(Column, i32)> {
        let layout = Layout::<u64>::new(game.shape(), &Weights::BUILT_IN).unwrap();
        let Ok(node) = Node::of_game(&layout, game) else {
            return Vec::new();
        };
        let promise = |cell: u64| {
            let features = ChildFeatures::<_, ANY_SHAPE>::new(&layout, &node, cell);
            let plan = Claimeven::new(&features, node.free() % 2 == 0);
            let played = column(cell.lowest() / layout.stride as usize + 1);
            let score = win_score(plan.free_at_win(&features) as i32);
            (plan.opponent_windows == 0).then_some((played, score))
        };
        node.moves().filter_map(promise).collect()
    }

    #[test]
    fn the_plan_never_promises_more_than_minimax_gives() {
        let (mut rng, mut draws, mut wins) = (SeededRng::new(4), 0, 0);
        for (columns, rows, connect) in [
            (4, 4, 3),
            (5, 3, 3),
            (5, 4, 4),
            (5, 5, 4),
            (7, 3, 4),
            (6, 5, 4),
            (7, 6, 4),
            (8, 8, 5),
        ] {
            let shape = shape(columns, rows, connect);
            for free in (7..=11).cycle().take(120) {
                let (mut game, mut known) = (
                    quiet_game(shape, shape.cells() - free, &mut rng),
                    HashMap::new(),
                );
                for (played, promised) in promises(&game) {
                    let score = column_score(&mut game, played, &mut known);
                    assert!(promised <= score, "{played} in {game:?}");
                    *if promised > 0 { &mut wins } else { &mut draws } += 1;
                }
            }
        }
        assert!(draws > 100 && wins > 100, "{draws} draws and {wins} wins");
    }

    #[test]
    fn singles_side_by_side_are_not_both_conceded() {
        // The four free cells would be a line of theirs, if they could have them all.
        let game = game_on(shape(6, 1, 4), "1");
        assert!(promises(&game).contains(&(column(6), 0)));
    }
}
