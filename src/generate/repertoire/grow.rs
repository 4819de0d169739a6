//! Finds a first whole win from a position, and then smaller ones.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::search::{Oracle, PlanSearch};
use super::tree::{Node, Tree, key_of, wins};
use crate::coach::plan::CellsHash;
use crate::coach::plan::numbered::Numbered;
use crate::coach::repertoire::Key;
use crate::rules::{Column, Game};
use crate::util::rng::SeededRng;

/// The first moves that lead to the smallest wins that others have found. The search could not compare such large trees.
const FIRST_MOVES: [(&str, usize); 4] = [("41", 5), ("42", 6), ("43", 6), ("44", 4)];
/// The time for a first search for a plan after one move.
const FIRST_TRY: Duration = Duration::from_millis(12);
/// How many of the fastest wins are compared.
const CANDIDATES: usize = 3;
/// With fewer discs than this a first search for a plan is not worth its time.
const LEAST_DISCS: usize = 6;
/// The most cards that a search for another move is to replace, since a new subtree is far from its smallest.
const MOST_REGROWN: usize = 25;
/// How many of the latest and most used plans a search tries first.
const POOL: usize = 1500;

/// A `plan` and its mirror image.
fn both_ways(plan: Numbered) -> [Numbered; 2] {
    [plan, plan.turned(true)]
}

/// The tree, and all that grows and shrinks it.
pub struct Grower {
    pub tree: Tree,
    pub rng: SeededRng,
    oracle: Oracle,
    /// Plans that have won somewhere, with their mirror images. Those that win again move to the front.
    pool: Vec<Numbered>,
    /// The positions for which a first search found no plan, with the length of their win.
    hard: HashMap<Key, usize, CellsHash>,
}

impl Grower {
    /// Starts from `tree`.
    pub fn new(tree: Tree, seed: u64) -> Self {
        let plans = tree.plans().into_iter();
        Self {
            pool: plans.flat_map(|it| both_ways(it.0)).collect(),
            tree,
            rng: SeededRng::new(seed),
            oracle: Oracle::new(),
            hard: HashMap::default(),
        }
    }

    /// Gives `game` a card, and all the cards that it needs, unless that takes more than is `left`.
    pub fn grow(&mut self, game: &Game, left: &mut usize) -> Option<()> {
        if self.is_easy(game) {
            return Some(());
        }
        *left = left.checked_sub(1)?;
        let choices = Vec::from_iter(self.fastest(game).into_iter().take(CANDIDATES));
        let is_alone = choices.len() == 1;
        let nodes = choices.into_iter().map(|it| Node::bare(game, it));
        let node = nodes.min_by_key(|it| if is_alone { 0 } else { self.guess(it) })?;
        let node = self.completed(node, left)?;
        self.tree.insert(node);
        Some(())
    }

    /// Spends about this much `time` on one way, chosen by chance, to make the card of `key` need fewer others.
    pub fn shrink(&mut self, key: Key, time: Duration) -> Option<()> {
        let (node, size) = (self.tree.0.get(&key)?.clone(), self.tree.beneath(key).len());
        let fastest = self.fastest(&node.game).into_iter();
        let others = Vec::from_iter(fastest.filter(|&it| it != node.column));
        let drawn = self.rng.below(others.len().max(1));
        let rank = drawn.min(self.rng.below(others.len().max(1)));
        let other = others.get(rank).map(|&it| Node::bare(&node.game, it));
        let better = match (self.rng.below(6), other) {
            (0, Some(other)) if size <= MOST_REGROWN => self.completed(other, &mut (size / 2))?,
            (1, Some(other)) => self.planned(&other, &other.next(), time)?,
            (2, _) => self.planned(&node, &node.next(), time)?,
            _ => self.stretched(&node, time)?,
        };
        // The new card stays only if the whole tree then has fewer cards.
        let before = self.tree.used().len();
        let old = self.tree.insert(better);
        if let Some(old) = old.filter(|_| self.tree.used().len() >= before) {
            self.tree.insert(old);
        }
        Some(())
    }

    /// Replaces the `plan` of these `users` by others of the `kept` plans, wherever one wins the same positions.
    pub fn share(&mut self, users: &[Key], kept: &[Numbered]) {
        for key in users {
            if let Some(node) = self.tree.0.get_mut(key) {
                let both = kept.iter().copied().flat_map(both_ways);
                let found =
                    PlanSearch::new(&mut self.oracle, &mut self.rng, &node.covered).first_of(both);
                node.plan = found.or(node.plan);
            }
        }
    }

    /// Searches for this much `time` for one plan that serves all of these `users`, and gives it to them.
    pub fn merge(
        &mut self,
        users: &[(Key, bool)],
        plans: &[Numbered],
        time: Duration,
    ) -> Option<()> {
        let covered = |&(key, is_turned): &(Key, bool)| {
            let games = self.tree.0.get(&key).into_iter().flat_map(|it| &it.covered);
            Vec::from_iter(games.map(|it| if is_turned { it.mirrored() } else { it.clone() }))
        };
        let starts = Vec::from_iter(users.iter().flat_map(covered));
        let plan = PlanSearch::new(&mut self.oracle, &mut self.rng, &starts)
            .find(plans, Instant::now() + time)?;
        for (key, is_turned) in users {
            self.tree.0.get_mut(key)?.plan = Some(plan.turned(*is_turned));
        }
        Some(())
    }

    /// Takes one cell of `plan` nearer to "answer on top", if it then still wins for all of its `users`.
    pub fn simplify(&mut self, plan: Numbered, users: &[Key]) -> Option<Numbered> {
        // The plainest board has no number on an odd row, and the lowest on each even row.
        let exceptions =
            Vec::from_iter((0..plan.0.len()).filter(|bit| usize::from(plan.0[*bit]) != bit % 2));
        let (bit, mut plain) = (self.rng.pick(&exceptions)?, plan);
        plain.0[bit] = (bit % 2) as u8;
        let nodes = Vec::from_iter(users.iter().filter_map(|it| self.tree.0.get(it)));
        let own = |node: &Node| plain.turned(node.plan != Some(plan));
        let still_wins = |node: &Node| node.covered.iter().all(|it| wins(&own(node), it));
        nodes.into_iter().all(still_wins).then_some(())?;
        for key in users {
            let node = self.tree.0.get_mut(key)?;
            node.plan = Some(own(node));
        }
        Some(plain)
    }

    /// Whether `game` has a card, or a first search finds it one that needs no other.
    fn is_easy(&mut self, game: &Game) -> bool {
        let key = key_of(game);
        if !self.tree.0.contains_key(&key) && !self.hard.contains_key(&key) {
            let winning = self.oracle.winning(game).into_iter();
            let columns = winning.filter(|_| game.ply() >= LEAST_DISCS);
            let nodes = Vec::from_iter(columns.map(|it| Node::bare(game, it)));
            let mut tries = [Duration::ZERO, FIRST_TRY]
                .into_iter()
                .flat_map(|time| nodes.iter().take(4).map(move |it| (it, time)));
            match tries.find_map(|(node, time)| self.planned(node, &node.next(), time)) {
                Some(node) => _ = self.tree.insert(node),
                None => _ = self.hard.insert(key, self.oracle.length(game)),
            }
        }
        self.tree.0.contains_key(&key)
    }

    /// The columns that win `game`, the fastest first. Among equals the more natural comes first.
    fn fastest(&mut self, game: &Game) -> Vec<Column> {
        let moves = crate::notation::format(game);
        if let Some(&(_, number)) = FIRST_MOVES.iter().find(|it| it.0 == moves) {
            return vec![Column::at(number - 1)];
        }
        let mut columns = self.oracle.winning(game);
        columns
            .sort_by_cached_key(|&it| game.after(it).map_or(0, |next| self.oracle.length(&next)));
        columns
    }

    /// A guess at how many cards `node` needs.
    fn guess(&mut self, node: &Node) -> usize {
        let size = |(key, game): &(Key, Game)| match self.is_easy(game) {
            true => self.tree.beneath(*key).len(),
            false => 3 + self.hard.get(key).map_or(0, |length| length * length / 16),
        };
        node.needed.iter().map(size).sum()
    }

    /// `node` once all that it needs has a card, with whichever of their plans saves the most.
    fn completed(&mut self, node: Node, left: &mut usize) -> Option<Node> {
        for (_, game) in &node.needed {
            self.grow(game, left)?;
        }
        let needed = node.needed.iter();
        let plans = needed.filter_map(|it| self.tree.0.get(&it.0)?.plan);
        let planned = plans.flat_map(both_ways).map(|it| node.with_plan(it));
        let size = |it: &Node| -> usize {
            let sizes = it.needed.iter().map(|it| self.tree.beneath(it.0).len());
            sizes.sum()
        };
        planned.chain([node.clone()]).min_by_key(size)
    }

    /// `node` with a plan that also wins one more of its next positions, and if need be one fewer of the others.
    fn stretched(&mut self, node: &Node, time: Duration) -> Option<Node> {
        let mut starts = node.covered.clone();
        let (key, added) = node.needed.get(self.rng.below(node.needed.len().max(1)))?;
        let gain = self.tree.beneath(*key).len();
        self.rng.shuffle(&mut starts);
        starts.truncate(starts.len().saturating_sub(self.rng.below(gain.min(4))));
        starts.push(added.clone());
        let planned = self.planned(node, &starts, time)?;
        for (_, game) in &planned.needed {
            self.grow(game, &mut { gain })?;
        }
        Some(planned)
    }

    /// `node` with a plan that wins all of these `starts`: one from the pool, or else one that is found in this `time`.
    fn planned(&mut self, node: &Node, starts: &[Game], time: Duration) -> Option<Node> {
        if starts.is_empty() {
            return Some(node.clone());
        }
        let mut search = PlanSearch::new(&mut self.oracle, &mut self.rng, starts);
        let pool = &self.pool[..self.pool.len().min(POOL)];
        let near = node.plan.as_slice();
        let plan = search.first_of(pool.iter().copied()).or_else(|| {
            let first = if near.is_empty() { pool } else { near };
            search.find(first, Instant::now() + time)
        })?;
        self.pool.retain(|it| !both_ways(plan).contains(it));
        self.pool.splice(..0, both_ways(plan));
        Some(node.with_plan(plan))
    }
}
