//! The history heuristic: a cell that has settled other positions of this search is tried earlier.
//!
//! It makes each side keep to one plan, so that the lines of a proof transpose into each other.
//! It changes only the order, so no score depends on it.

use std::hint::select_unpredictable;

use super::children::Children;
use super::lanes::Word;
use super::layout::Layout;
use super::node::Node;

/// No score goes further from zero.
const LIMIT: i32 = 4096;
/// What a score changes by, for each doubling of the nodes that the move took.
const STEP: i32 = 56;
/// The priority that a score at the limit is worth, in each of a move's three contexts.
const PRIORITIES: [i32; 3] = [400, 300, 300];
/// The patterns of the discs round a cell.
const PATTERNS: usize = 32;

/// For each side, cell and context, how well a move there has done of late.
pub struct History {
    scores: Vec<i16>,
    /// Whether any may differ from zero. An easy search takes less time than clearing them.
    is_used: bool,
}

impl History {
    /// One that knows nothing, for words `W`.
    pub fn new<W: Word>() -> Self {
        Self {
            scores: vec![0; 2 * W::BITS * contexts::<W>()],
            is_used: false,
        }
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.scores.fill(0);
        }
    }

    /// Adds each move's scores to its priority.
    #[inline(always)]
    pub fn order<W: Word>(&self, layout: &Layout<W>, node: &Node<W>, children: &mut Children<W>) {
        for (slot, cell) in node.moves().enumerate() {
            let places = places(layout, node, cell, children.forces(slot));
            let above_least = |(place, priority): (usize, i32)| {
                (i32::from(self.scores[place]) + LIMIT) * priority
            };
            let sum: i32 = places.into_iter().zip(PRIORITIES).map(above_least).sum();
            children.promote(
                slot,
                select_unpredictable(children.is_open(slot), sum as u64 / LIMIT as u64, 0),
            );
        }
    }

    /// Rewards the move in `best`, which reached the target after so many `nodes`, at the cost of the others.
    #[inline(always)]
    pub fn reward<W: Word>(
        &mut self,
        layout: &Layout<W>,
        node: &Node<W>,
        children: &Children<W>,
        best: usize,
        nodes: u64,
    ) {
        self.is_used = true;
        let step = STEP * (1 + (nodes + 1).ilog2() as i32);
        for (slot, cell) in node.moves().enumerate() {
            // A move that was tried and failed loses more than one that was not tried.
            let penalty = select_unpredictable(children.is_open(slot), -step / 2, -step);
            let change = select_unpredictable(slot == best, step, penalty);
            for place in places(layout, node, cell, children.forces(slot)) {
                // A score moves less the nearer it is to the limit, and old results fade.
                self.scores[place] +=
                    (change - i32::from(self.scores[place]) * change.abs() / LIMIT) as i16;
            }
        }
    }
}

/// How many contexts a cell has.
const fn contexts<W: Word>() -> usize {
    2 + PATTERNS + W::BITS
}

/// Where the scores of a move in `cell` are: by whether it `forces` the reply, by the discs round it, and by the last move.
#[inline(always)]
fn places<W: Word>(layout: &Layout<W>, node: &Node<W>, cell: W, forces: bool) -> [usize; 3] {
    let (mover, occupied, stride) = (node.position.mover, node.position.occupied, layout.stride);
    let round = [
        mover.shl(1),
        mover.shl(stride),
        mover.shr(stride),
        occupied.shl(stride),
        occupied.shr(stride),
    ];
    let pattern = round.iter().fold(0, |pattern, &it| {
        2 * pattern + usize::from(it & cell != W::ZERO)
    });
    let first = (node.free() as usize % 2 * W::BITS + cell.lowest()) * contexts::<W>();
    [
        usize::from(forces),
        2 + pattern,
        2 + PATTERNS + node.last.lowest() % W::BITS,
    ]
    .map(|it| first + it)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Weights;
    use crate::engine::solver::bitboard::kernel::Kernel;
    use crate::engine::solver::bitboard::windows::ANY_SHAPE;
    use crate::rules::Shape;
    use crate::testing::game;

    #[test]
    fn a_move_that_keeps_succeeding_comes_first_until_the_history_is_cleared() {
        let layout = Layout::<u64>::new(Shape::STANDARD, &Weights::BUILT_IN).unwrap();
        let (node, mut history) = (
            Node::of_game(&layout, &game("4")).unwrap(),
            History::new::<u64>(),
        );
        let ordered = |history: &History| {
            let mut children = Children::new();
            let _ = Kernel::scalar::<ANY_SHAPE>().expand(&layout, &node, 1, &mut children);
            history.order(&layout, &node, &mut children);
            children
        };
        assert_ne!(ordered(&history).take_best(), Some(0));
        for _ in 0..100 {
            history.reward(&layout, &node, &ordered(&history), 0, u64::MAX - 1);
        }
        assert!(
            history
                .scores
                .iter()
                .all(|&it| i32::from(it).abs() <= LIMIT)
        );
        assert_eq!(ordered(&history).take_best(), Some(0));
        history.clear();
        assert_ne!(ordered(&history).take_best(), Some(0));
    }
}
