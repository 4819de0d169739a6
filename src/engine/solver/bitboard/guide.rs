//! Orders moves by the learned model, at the plies where a wrong first move costs many nodes.
//!
//! The model only changes the order, so no score depends on it.

use super::children::Children;
use super::lanes::Word;
use super::layout::Layout;
use super::node::Node;
use crate::engine::model::{Evaluator, Logit, ModelPosition};
use crate::rules::Game;

/// The nodes that a call to the solver takes before it uses the model. A shorter one gains nothing.
const START_NODES: u64 = 200_000;
/// The average cost of a ply, in nodes, from which the model saves more time than it takes.
const MIN_COST: u64 = 10_000;
/// About how many of a ply's latest positions its average cost is taken over.
const SAMPLES: u64 = 64;
/// The priority that one unit of log-odds is worth.
const LOGIT_PRIORITY: f32 = 1000.0;
/// Log-odds beyond this count as this: among sure wins, the counts know better which is quick.
const MAX_LOGIT: f32 = 4.0;

/// What a search has seen at one number of free cells.
#[derive(Clone, Copy)]
struct Ply<W> {
    /// The discs of the latest position.
    occupied: W,
    /// [`SAMPLES`] times a moving average of the positions' costs.
    total_cost: u64,
}

/// One thread's use of the model in one search.
pub struct Guide<'a, W> {
    layout: &'a Layout<W>,
    root: &'a Game,
    /// The nodes that this search takes before it uses the model.
    start: u64,
    /// The plies from the end of the game up to the root, by their number of free cells.
    plies: Vec<Ply<W>>,
    /// Set up when it is first needed, so that an easy position never loads the network.
    model: Option<(Evaluator<'static>, ModelPosition)>,
    /// The columns played in the model's position since the root.
    line: Vec<usize>,
}

impl<'a, W: Word> Guide<'a, W> {
    /// A guide for a search from `root`, in a call to the solver that has `spent` so many nodes.
    pub fn new(layout: &'a Layout<W>, root: &'a Game, spent: u64) -> Self {
        let ply = Ply {
            occupied: W::ZERO,
            total_cost: MIN_COST * SAMPLES,
        };
        Self {
            layout,
            root,
            start: START_NODES.saturating_sub(spent),
            plies: vec![ply; root.shape().cells() - root.ply() + 1],
            model: None,
            line: Vec::new(),
        }
    }

    /// Notes that the search branches at `node` after so many `nodes`, and reorders the moves if
    /// that should pay. Every ancestor of `node` must have been entered.
    #[inline(always)]
    pub fn enter(&mut self, node: &Node<W>, nodes: u64, children: &mut Children<W>) {
        let ply = &mut self.plies[node.free() as usize];
        ply.occupied = node.position.occupied;
        if ply.total_cost >= MIN_COST * SAMPLES && nodes >= self.start && children.has_choice() {
            self.reorder(node, children);
        }
    }

    /// Notes the cost of `node`: the `nodes` beneath it if it `reached` its target. Otherwise every
    /// move had to be searched, and no order would have saved anything.
    #[inline(always)]
    pub fn leave(&mut self, node: &Node<W>, nodes: u64, reached: bool) {
        let total = &mut self.plies[node.free() as usize].total_cost;
        *total = *total - *total / SAMPLES + nodes * u64::from(reached);
    }

    /// Adds the model's estimate of each open move to its priority.
    #[inline(never)]
    fn reorder(&mut self, node: &Node<W>, children: &mut Children<W>) {
        let layout = self.layout;
        let (evaluator, position) = self.model_at(node);
        for (slot, cell) in node.moves().enumerate() {
            if children.is_open(slot) {
                let Logit(logit) = evaluator.score_move(position, layout.column(cell));
                let above_least = logit.clamp(-MAX_LOGIT, MAX_LOGIT) + MAX_LOGIT;
                children.promote(slot, (above_least * LOGIT_PRIORITY) as u64);
            }
        }
    }

    /// The model, with its position brought to `node` from where the two lines part.
    fn model_at(&mut self, node: &Node<W>) -> &mut (Evaluator<'static>, ModelPosition) {
        let new = || (Evaluator::built_in(), ModelPosition::of(self.root));
        let model = self.model.get_or_insert_with(new);
        let steps = self.plies[node.free() as usize..].windows(2).rev();
        let columns = steps.map(|step| self.layout.column(step[0].occupied ^ step[1].occupied));
        let pairs = columns.clone().zip(&self.line);
        let kept = pairs.take_while(|(new, old)| new == *old).count();
        self.line.truncate(kept);
        self.line.extend(columns.skip(kept));
        let (_, position) = model;
        position.rewind(self.root.ply() + kept);
        for &column in &self.line[kept..] {
            position.play(column);
        }
        model
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Weights;
    use crate::rules::Shape;
    use crate::testing::quiet_game;
    use crate::util::rng::SeededRng;

    #[test]
    fn the_model_follows_the_search_from_line_to_line() {
        let layout = Layout::<u64>::new(Shape::STANDARD, &Weights::BUILT_IN).unwrap();
        let mut rng = SeededRng::new(1);
        let root = quiet_game(Shape::STANDARD, 3, &mut rng);
        let mut guide = Guide::new(&layout, &root, 0);
        for _ in 0..100 {
            let mut game = root.clone();
            while let Ok(node) = Node::of_game(&layout, &game)
                && rng.below(8) > 0
            {
                guide.enter(&node, 0, &mut Children::new());
                if rng.below(3) == 0 {
                    assert_eq!(
                        guide.model_at(&node).1.key(),
                        ModelPosition::of(&game).key()
                    );
                }
                let cell = node.moves().take(1 + rng.below(2)).last().unwrap();
                let column = game
                    .open_columns()
                    .find(|column| column.index() == layout.column(cell));
                game = game.after(column.unwrap()).unwrap();
            }
        }
        assert!(guide.model.is_some());
    }
}
