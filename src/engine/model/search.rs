//! A best-first search guided by the model: Monte Carlo graph search, with no playouts.
//!
//! Effort is counted in work done, never in time, so the same position always gets the same answer.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use super::evaluator::{Evaluator, Logit};
use super::position::ModelPosition;
use crate::engine::limits::Cancel;
use crate::rules::{Column, Game, Move};

/// How strongly the search is drawn to moves that it has seldom tried.
const EXPLORATION: f32 = 1.2;
/// The part of the exploration that all moves share evenly, so that one which the network misjudges is still tried.
const EVEN_SHARE: f32 = 0.1;
/// The most moves tried in any position but the first: those in the most open windows.
const BREADTH: usize = 13;
/// The work of following one move.
const STEP_WORK: usize = 120;
/// The index of the first position's node.
const ROOT: usize = 0;

/// Which columns a search spends its work on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// Those that may be the best. The others' chances are rough.
    Best,
    /// Half goes to those, and half is shared among all.
    Every,
}

/// Every legal move, best first, for this much `work`; `None` if the game is over or on a cancel.
///
/// Each has its estimated chance, from 0 to 1, where a draw is half a win. Even at either end it is no proof.
pub fn rate(game: &Game, work: usize, focus: Focus, cancel: &Cancel) -> Option<Vec<(Move, f32)>> {
    game.outcome().is_none().then_some(())?;
    let mut search = ModelSearch::new(game);
    let wins: Vec<Column> = (game.winning_cells(game.turn()).map(|cell| cell.column)).collect();
    let safe = search.position.safe_moves();
    let others = Vec::from_iter(safe.filter(|&it| !wins.contains(&Column::at(it))));
    search.expand(ROOT, others);
    let mut shares = false;
    while search.work() < work && !search.is_settled(focus) && !cancel.is_cancelled() {
        shares = !shares && focus == Focus::Every;
        search.descend(shares);
    }
    let mut ratings = Vec::from_iter(wins.into_iter().map(|column| (Move::Drop(column), 1.0)));
    ratings.extend(search.ratings(focus));
    let is_left = |played: &Move| ratings.iter().all(|rating| rating.0 != *played);
    let losses = Vec::from_iter(game.legal_moves().filter(is_left));
    ratings.extend(losses.into_iter().map(|played| (played, 0.0)));
    (!cancel.is_cancelled()).then_some(ratings)
}

/// A position. Every order of moves that leads to it shares it.
struct Node {
    /// The network's score, for the side that has just moved.
    logit: Logit,
    /// That side's chance, by the search so far.
    chance: f32,
    /// Whether the search has followed it to the end of the game.
    is_decided: bool,
    /// Its moves; none until it is expanded.
    edges: Range<usize>,
}

/// A move.
struct Edge {
    column: usize,
    /// The node that it leads to.
    node: usize,
    /// Its share of the exploration.
    prior: f32,
    visits: u32,
}

/// One search of one position.
struct ModelSearch {
    position: ModelPosition,
    evaluator: Evaluator<'static>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Each node's index, by its position's key.
    known: HashMap<u64, usize>,
    /// How many moves have been followed.
    steps: usize,
}

impl ModelSearch {
    /// A search that has only its root.
    fn new(game: &Game) -> Self {
        Self {
            position: ModelPosition::of(game),
            evaluator: Evaluator::built_in(),
            nodes: vec![Node::new(Logit(0.0))],
            edges: Vec::new(),
            known: HashMap::new(),
            steps: 0,
        }
    }

    /// The work done so far.
    const fn work(&self) -> usize {
        self.evaluator.work + STEP_WORK * self.steps
    }

    /// The moves of `node`.
    fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.nodes[node].edges.clone()]
    }

    /// Whether more work is pointless.
    fn is_settled(&self, focus: Focus) -> bool {
        let mut nodes = self.edges(ROOT).iter().map(|edge| &self.nodes[edge.node]);
        match focus {
            Focus::Best if self.nodes[ROOT].is_decided => true,
            Focus::Best => nodes.filter(|node| !node.is_loss()).count() < 2,
            Focus::Every => nodes.all(|node| node.is_decided),
        }
    }

    /// The root's moves, best first. With a focus on the best, that is the most visited.
    fn ratings(&self, focus: Focus) -> Vec<(Move, f32)> {
        let mut edges: Vec<&Edge> = self.edges(ROOT).iter().collect();
        let rank = |edge: &Edge| match &self.nodes[edge.node] {
            // Of two losses, the one that took longer to see is the harder to punish.
            node if focus == Focus::Every || node.is_loss() => (node.chance, edge.visits as f32),
            node if self.nodes[ROOT].is_decided => (node.chance, 0.0),
            node => (edge.visits as f32 + node.chance, node.logit.0),
        };
        edges.sort_by(|a, b| {
            let (a, b) = (rank(a), rank(b));
            b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1))
        });
        let rating = |edge: &Edge| {
            let played = Move::Drop(Column::at(edge.column));
            (played, self.nodes[edge.node].chance)
        };
        edges.into_iter().map(rating).collect()
    }

    /// Follows the most promising moves to a new position, expands it, and updates those above.
    ///
    /// With `shares`, the first move is the least visited.
    fn descend(&mut self, shares: bool) {
        let (discs, mut path) = (self.position.board().discs(), vec![ROOT]);
        let mut next = match shares || self.nodes[ROOT].is_decided {
            true => self.least_visited(),
            false => self.most_promising(ROOT),
        };
        while let Some(edge) = next.take().map(|index| &mut self.edges[index]) {
            let node = edge.node;
            edge.visits += 1;
            self.position.play(edge.column);
            match &self.nodes[node] {
                reached if reached.is_decided => break,
                reached if reached.edges.is_empty() => self.expand(node, self.candidates()),
                _ => {
                    path.push(node);
                    next = self.most_promising(node);
                }
            }
        }
        self.steps += path.len();
        self.position.rewind(discs);
        path.into_iter().rev().for_each(|node| self.update(node));
    }

    /// The undecided move of the root with the fewest visits.
    fn least_visited(&self) -> Option<usize> {
        let edges = self.nodes[ROOT].edges.clone();
        let open = edges.filter(|&edge| !self.nodes[self.edges[edge].node].is_decided);
        open.min_by_key(|&edge| self.edges[edge].visits)
    }

    /// The move of `node` with the highest chance, after a bonus for being little tried (PUCT).
    fn most_promising(&self, node: usize) -> Option<usize> {
        let visits: u32 = self.edges(node).iter().map(|edge| edge.visits).sum();
        let bonus = EXPLORATION * (visits as f32 + 1.0).sqrt();
        let promise = |(index, edge): (usize, &Edge)| {
            let child = &self.nodes[edge.node];
            let promise = child.chance + bonus * edge.prior / (edge.visits as f32 + 1.0);
            (!child.is_loss()).then_some((index, promise))
        };
        let edges = self.nodes[node].edges.clone().zip(self.edges(node));
        let best = edges.filter_map(promise).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|best| best.0)
    }

    /// The safe moves of the current position, or on a wide board the likeliest of them.
    fn candidates(&self) -> Vec<usize> {
        let mut columns: Vec<usize> = self.position.safe_moves().collect();
        if columns.len() > BREADTH {
            columns.sort_by_cached_key(|&column| {
                let [red, yellow] = self.position.empty_cells(column)[0];
                Reverse(red.level() + yellow.level() + 8 * (red.vertical() + yellow.vertical()))
            });
            columns.truncate(BREADTH);
        }
        columns
    }

    /// Gives `node`, the current position, a move for each of `columns`.
    fn expand(&mut self, node: usize, columns: Vec<usize>) {
        let first = self.edges.len();
        for column in columns {
            let node = self.child(column);
            let Logit(logit) = self.nodes[node].logit;
            self.edges.push(Edge {
                column,
                node,
                prior: logit.clamp(-30.0, 30.0).exp(),
                visits: 0,
            });
        }
        let edges = &mut self.edges[first..];
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        let least = EVEN_SHARE / edges.len() as f32;
        for edge in edges.iter_mut() {
            edge.prior = least + (1.0 - EVEN_SHARE) * edge.prior / total;
        }
        self.nodes[node].edges = first..self.edges.len();
        self.update(node);
    }

    /// The node after `column`, which is scored if it is new.
    fn child(&mut self, column: usize) -> usize {
        let discs = self.position.board().discs();
        self.position.play(column);
        let node = *self.known.entry(self.position.key()).or_insert_with(|| {
            let Logit(reply) = self.evaluator.score(&mut self.position);
            let mut node = Node::new(Logit(-reply));
            node.is_decided |= self.position.board().free() == 0;
            self.nodes.push(node);
            self.nodes.len() - 1
        });
        self.steps += 1;
        self.position.rewind(discs);
        node
    }

    /// Sets the chance of `node` from its moves: their mean by visits, without those that lose.
    fn update(&mut self, node: usize) {
        let (mut sum, mut visits, mut best) = (0.0, 0.0, 0.0_f32);
        let (mut all_decided, mut wins) = (true, false);
        for edge in self.edges(node) {
            let child = &self.nodes[edge.node];
            all_decided &= child.is_decided;
            wins |= child.is_decided && child.chance == 1.0;
            best = best.max(child.chance);
            if !child.is_loss() {
                sum += edge.visits as f32 * child.chance;
                visits += edge.visits as f32;
            }
        }
        let node = &mut self.nodes[node];
        node.is_decided = all_decided || wins;
        node.chance = match node.is_decided {
            true => 1.0 - best,
            false => 1.0 - (sum + best) / (visits + 1.0),
        };
    }
}

impl Node {
    /// An unexpanded node with this score.
    fn new(logit: Logit) -> Self {
        Self {
            logit,
            chance: logit.chance(),
            is_decided: logit.0.is_infinite(),
            edges: 0..0,
        }
    }

    /// Whether the search has seen that the move to it loses.
    fn is_loss(&self) -> bool {
        self.is_decided && self.chance == 0.0
    }
}
