//! The cards that the generator knows, each of which is a whole win from its position.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use super::search::PROOF_LIMIT;
use crate::coach::plan::numbered::{Numbered, STANDARD, column_of, forcing_win, playout};
use crate::coach::plan::{CellsHash, Check, Playout};
use crate::coach::repertoire::{Key, Repertoire, key};
use crate::generate::book::children;
use crate::rules::{Column, Game, Shape};

/// A card, with the other cards that it needs.
#[derive(Clone, Debug)]
pub struct Node {
    pub game: Game,
    pub column: Column,
    pub plan: Option<Numbered>,
    /// The next positions that the plan wins.
    pub covered: Vec<Game>,
    /// The other next positions, which have cards.
    pub needed: Vec<(Key, Game)>,
}

impl Node {
    /// The card that plays `column` in `game` and has no plan.
    pub fn bare(game: &Game, column: Column) -> Self {
        let mut next = Vec::new();
        add_next(game, column, &mut next);
        Self {
            game: game.clone(),
            column,
            plan: None,
            covered: Vec::new(),
            needed: next.into_iter().map(|it| (key_of(&it), it)).collect(),
        }
    }

    /// Every next position.
    pub fn next(&self) -> Vec<Game> {
        let needed = self.needed.iter().map(|it| &it.1);
        self.covered.iter().chain(needed).cloned().collect()
    }

    /// This card with `plan` in place of any other.
    pub fn with_plan(&self, plan: Numbered) -> Self {
        let (covered, needed): (Vec<Game>, Vec<Game>) =
            self.next().into_iter().partition(|it| wins(&plan, it));
        Self {
            plan: Some(plan).filter(|_| !covered.is_empty()),
            covered,
            needed: needed.into_iter().map(|it| (key_of(&it), it)).collect(),
            ..self.clone()
        }
    }
}

/// The key of `game`.
pub fn key_of(game: &Game) -> Key {
    key(&playout(game)).0
}

/// Whether that key is of its mirror image.
pub fn is_mirrored(game: &Game) -> bool {
    key(&playout(game)).1
}

/// Whether `plan` wins `game`, in which Red is to move.
pub fn wins(plan: &Numbered, game: &Game) -> bool {
    Check::new(&STANDARD, PROOF_LIMIT, 0, |it: &Playout| plan.step(it)).wins_by_rule(playout(game))
}

/// Adds the positions after `column` in `game`, Yellow's moves and any blocks, in which Red first has to know something.
fn add_next(game: &Game, column: Column, next: &mut Vec<Game>) {
    for replied in game.after(column).iter().flat_map(children) {
        let position = playout(&replied);
        match position.blocks() {
            _ if forcing_win(&position).is_some() => {}
            0 if next.iter().any(|it| it.grid() == replied.grid()) => {}
            0 => next.push(replied),
            block => add_next(&replied, column_of(block), next),
        }
    }
}

/// Every card that is known, whether or not the empty board's needs it.
#[derive(Default)]
pub struct Tree(pub HashMap<Key, Node, CellsHash>);

impl Tree {
    /// The cards of `repertoire`.
    pub fn of(repertoire: &Repertoire) -> Result<Self> {
        let mut tree = Self::default();
        for game in repertoire.cards.iter().map(|card| card.game()) {
            let plan = repertoire.lookup(&playout(&game)).and_then(|it| it.plan);
            if let Some(bare) = repertoire.card_move(&game).map(|it| Node::bare(&game, it)) {
                tree.insert(plan.map_or(bare.clone(), |it| bare.with_plan(it)));
            }
        }
        let mut needed = tree.0.values().flat_map(|it| &it.needed);
        let wins = needed.all(|it| tree.0.contains_key(&it.0));
        ensure!(wins, "the repertoire does not win");
        Ok(tree)
    }

    /// Adds `node`, and gives the card that it replaces.
    pub fn insert(&mut self, node: Node) -> Option<Node> {
        self.0.insert(key_of(&node.game), node)
    }

    /// The keys of the cards that the empty board's needs, itself first, and each once.
    pub fn used(&self) -> Vec<Key> {
        self.beneath(key_of(&Game::new(Shape::STANDARD)))
    }

    /// The keys of the cards that the card of `root` needs, itself first, and each once.
    pub fn beneath(&self, root: Key) -> Vec<Key> {
        let (mut all, mut seen, mut place) = (vec![root], HashSet::<Key, CellsHash>::default(), 0);
        while let Some(node) = all.get(place).and_then(|it| self.0.get(it)) {
            let needed = node.needed.iter().map(|it| it.0);
            all.extend(needed.filter(|&it| seen.insert(it)));
            place += 1;
        }
        all
    }

    /// The plans of the cards that are used, each with its mirror image counted as itself, the most used first.
    pub fn plans(&self) -> Vec<(Numbered, Vec<Key>)> {
        let mut users: HashMap<Numbered, Vec<Key>> = HashMap::new();
        for key in self.used() {
            if let Some(plan) = self.0.get(&key).and_then(|it| it.plan) {
                let either_way = plan.min(plan.turned(true));
                users.entry(either_way).or_default().push(key);
            }
        }
        let mut plans = Vec::from_iter(users);
        plans.sort_by_key(|it| (std::cmp::Reverse(it.1.len()), it.0));
        plans
    }
}
