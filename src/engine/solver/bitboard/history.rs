//! The history heuristic: a cell that has settled other positions of this search is tried earlier.
//!
//! It makes each side keep to one plan, so that the lines of a proof transpose into each other.
//! It changes only the order, so no score depends on it.

use std::hint::select_unpredictable;

use super::children::{CONTEXTS, Children};
use super::lanes::Word;
use super::layout::Layout;
use super::node::Node;
use super::tables::shared::MIX;
use super::windows::{ANY_SHAPE, Windows};

/// No score goes further from zero.
const LIMIT: i32 = 4096;
/// What a score changes by, for each doubling of the nodes that the move took.
const STEP: i32 = 192;
/// The priority that a score at the limit is worth.
const PRIORITY: i32 = 290;

/// For each side, cell and context, how well a move there has done of late.
pub struct History<W> {
    /// By a hash, so two may share a score. There are none until the search has proved to be hard.
    scores: Option<Box<[i16; 1 << u16::BITS]>>,
    /// For each bit, the cells that share a window with its cell.
    stars: [W; 128],
}

impl<W: Word> History<W> {
    /// One that has not started.
    pub fn new(layout: &Layout<W>) -> Self {
        let star = |bit: usize| {
            (0..4).fold(W::ZERO, |star, direction| {
                let windows = Windows::<W, ANY_SHAPE>::new(layout, direction);
                let through = windows.touching(W::ONE.shl(bit as u64));
                star | windows.cells_of(through & windows.without(W::ZERO))
            })
        };
        Self {
            scores: None,
            stars: std::array::from_fn(star),
        }
    }

    /// Starts to learn, unless it has. An easy search takes less time than clearing the scores.
    pub fn start(&mut self) {
        self.scores.get_or_insert_with(|| Box::new([0; _]));
    }

    /// Forgets everything, and stops.
    pub fn clear(&mut self) {
        self.scores = None;
    }

    /// Adds each move's scores to its priority, and notes their places for [`Self::reward`].
    #[inline(always)]
    pub fn order(&self, node: &Node<W>, children: &mut Children<W>) {
        let Some(scores) = &self.scores else { return };
        for (slot, _) in node.moves().enumerate() {
            let places = self.places(node, &children.node(node, slot));
            let above_least = places.map(|it| i32::from(scores[usize::from(it)]) + LIMIT);
            let priority = above_least.iter().sum::<i32>() * PRIORITY / LIMIT;
            children.places[slot] = places;
            children.promote(slot, u64::from(children.is_open(slot)) * priority as u64);
        }
    }

    /// Rewards the move in `best`, which reached the target after so many `nodes`, at the cost of the others.
    #[inline(always)]
    pub fn reward(&mut self, node: &Node<W>, children: &Children<W>, best: usize, nodes: u64) {
        let Some(scores) = &mut self.scores else {
            return;
        };
        let step = LIMIT.min(STEP * (1 + (nodes + 1).ilog2() as i32));
        for (slot, _) in node.moves().enumerate() {
            // A move that was tried and failed loses more than one that was not tried.
            let penalty = select_unpredictable(children.is_open(slot), -step / 2, -step);
            let change = select_unpredictable(slot == best, step, penalty);
            for place in children.places[slot].map(usize::from) {
                // A score moves less the nearer it is to the limit, and old results fade.
                scores[place] += (change - i32::from(scores[place]) * change.abs() / LIMIT) as i16;
            }
        }
    }

    /// Where the scores of the move from `node` to `child` are: by whether it forces the reply, by
    /// the last move, by the discs in line with it, and by both sides' threats.
    #[inline(always)]
    fn places(&self, node: &Node<W>, child: &Node<W>) -> [u16; CONTEXTS] {
        let hash = |one: W, other: W| {
            ((one.folded() ^ other.folded().rotate_left(29)).wrapping_mul(MIX) >> 48) as u16
        };
        let bit = child.last.lowest() % W::BITS;
        let star = self.stars[bit];
        [
            u16::from(child.has_choice()) << 8,
            (2 + node.last.lowest() as u16) << 8,
            hash(node.position.mover & star, node.position.occupied & star),
            hash(child.opponent_threats, node.opponent_threats),
        ]
        .map(|it| it ^ (node.free() as usize % 2 * W::BITS + bit) as u16)
    }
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
            History::new(&layout),
        );
        let ordered = |history: &History<u64>| {
            let mut children = Children::new();
            let _ = Kernel::scalar::<ANY_SHAPE>().expand(&layout, &node, 1, &mut children);
            history.order(&node, &mut children);
            children
        };
        assert_ne!(ordered(&history).take_best(), Some(0));
        history.start();
        for _ in 0..100 {
            history.reward(&node, &ordered(&history), 0, u64::MAX - 1);
        }
        assert!(
            history
                .scores
                .as_ref()
                .unwrap()
                .iter()
                .all(|&it| i32::from(it).abs() <= LIMIT)
        );
        assert_eq!(ordered(&history).take_best(), Some(0));
        history.clear();
        assert_ne!(ordered(&history).take_best(), Some(0));
    }
}
