//! Proves that the other side cannot win with its next few discs, with no search.
//!
//! The plan is that of [`claimeven`](super::claimeven), but it need only last to the horizon.
//! That makes it stronger in two ways.
//!
//! - A column that they cannot fill before their last disc may be paired the other way, with
//!   its top cell left over. So an odd column needs no single, and any parity can be paired.
//! - They must play each of their cells beneath a window before they can fill it. A window that
//!   costs more discs than they have is no danger.
//!
//! ```text
//!   3  .      o  ours by the plan
//!   o  2      s  a single, which costs them 1
//!   2  o      1  theirs, for so many discs
//!   o  1      #  a disc
//!   1  s
//!   #  #
//! ```

use super::child_features::{ChildFeatures, each_direction};
use super::claimeven::adjacent_singles;
use super::lanes::{Counts, Lanes, Word};
use super::layout::{ACROSS, VERTICAL};

/// The most discs that the plan is tried against. Beyond that it seldom holds.
pub const MAX_HORIZON: i32 = 3;

/// The windows that they could fill against the plan with `horizon` discs, from 2 to
/// [`MAX_HORIZON`]. `odd` says whether an odd number of cells is free.
#[inline(always)]
pub fn opponent_windows<L: Lanes, const S: u64>(
    features: &ChildFeatures<L, S>,
    odd: bool,
    horizon: i32,
) -> L {
    let (layout, empty) = (features.layout, features.empty);
    let upper = upper_cells(features, odd, horizon);
    let claimed = upper & empty & !features.playable;
    let conceded = features.theirs | empty & !claimed & layout.up_to(features.threats & claimed);
    let second = layout.above(claimed & layout.above(empty & !upper));
    let third = second & layout.above(layout.above(second));
    let costs = [empty & !second | third, second];
    let mut found = L::splat(Word::ZERO);
    each_direction!(direction => {
        let windows = features.windows(direction);
        let mut theirs = windows.without(!conceded);
        theirs = match direction {
            // With no pairing they are conceded every free cell, but we can still block these.
            VERTICAL => theirs.where_any(upper),
            _ => theirs & !windows.costing_over(costs, horizon),
        };
        if direction == ACROSS {
            theirs = theirs & !windows.holding_pair(adjacent_singles(features, upper));
        }
        found = found | theirs;
    });
    found
}

/// The upper cell of each pair, and the singles; nothing where the free cells cannot be paired.
///
/// Every long odd column is paired the other way. If that leaves an odd number of singles, the
/// first long column changes its pairing.
#[inline(always)]
fn upper_cells<L: Lanes, const S: u64>(
    features: &ChildFeatures<L, S>,
    odd: bool,
    horizon: i32,
) -> L {
    let layout = features.layout;
    let usual = L::splat(layout.top_parity);
    // Filling `2 * horizon - 2` cells or more takes all of their discs.
    let long = features.playable & L::splat(layout.beneath_rows[(2 * horizon - 3) as usize % 4]);
    let singles = (long & usual).count().plus(Lanes::splat(odd.into()));
    let unpaired = L::of_counts(singles & Lanes::splat(1));
    let turned = long & usual ^ long.first().where_any(unpaired);
    (usual ^ (turned | layout.beyond(turned))).where_none(unpaired.where_none(long))
}

#[cfg(test)]
mod tests {
    use super::super::layout::Layout;
    use super::super::node::Node;
    use super::super::weights::Weights;
    use super::super::windows::ANY_SHAPE;
    use super::*;
    use crate::rules::Game;
    use crate::testing::{column, quiet_game, shape};
    use crate::util::rng::SeededRng;

    /// Whether the side to move can force a line with so many `discs`, by the rules alone.
    fn wins_within(game: &Game, discs: i32) -> bool {
        let after = |game: &Game, column| game.after(column).unwrap();
        let forces = |next: Game| {
            let loses = |reply: Game| reply.outcome().is_none() && wins_within(&reply, discs - 1);
            next.outcome().is_none() && next.open_columns().all(|reply| loses(after(&next, reply)))
        };
        game.winning_cells(game.turn()).next().is_some()
            || discs > 1
                && game
                    .open_columns()
                    .any(|column| forces(after(game, column)))
    }

    #[test]
    fn where_the_plan_holds_they_have_no_win_within_the_horizon() {
        let (mut rng, mut held, mut lost) = (SeededRng::new(4), 0, 0);
        for (columns, rows, connect) in [(5, 4, 3), (6, 5, 4), (7, 6, 4), (8, 8, 4), (8, 7, 5)] {
            let shape = shape(columns, rows, connect);
            let layout = Layout::<u64>::new(shape, &Weights::BUILT_IN).unwrap();
            for round in 0..120 {
                let game = quiet_game(shape, shape.cells() * (2 + round % 6) / 10, &mut rng);
                let Ok(node) = Node::of_game(&layout, &game) else {
                    continue;
                };
                for (cell, horizon) in node.moves().flat_map(|cell| [(cell, 2), (cell, 3)]) {
                    let features = ChildFeatures::<_, ANY_SHAPE>::new(&layout, &node, cell);
                    let holds = opponent_windows(&features, node.free() % 2 == 0, horizon) == 0;
                    let next = game.after(column(layout.column(cell) + 1)).unwrap();
                    let wins = wins_within(&next, horizon);
                    assert!(!(holds && wins), "{horizon} discs in {next:?}");
                    (held, lost) = (held + u32::from(holds), lost + u32::from(wins));
                }
            }
        }
        assert!(held > 500 && lost > 500, "{held} held and {lost} lost");
    }
}
