//! Turns the generator's tree into a repertoire, with its cards in the order in which they come up against the levels.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::{Context, Result};

use super::tree::{Tree, key_of};
use crate::coach::plan::numbered::{Numbered, playout};
use crate::coach::repertoire::{Card, Key, Repertoire};
use crate::engine::{Cancel, Engine, Level, Opponent};
use crate::notation;
use crate::rules::{Column, Game, Shape};

/// The levels whose games decide the order, with equal weight.
pub const LEVELS: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];

/// The levels, and the moves that they have made with each seed, which a smaller tree mostly meets again.
#[derive(Default)]
pub struct Opponents {
    engine: Engine,
    replies: HashMap<(u64, String), Column>,
}

impl Opponents {
    /// The cards that come up in the game of this `seed` against `repertoire`, which picks the level.
    pub fn cards_met(&mut self, repertoire: &Repertoire, seed: u64) -> Result<Vec<usize>> {
        let mut game = Game::new(Shape::STANDARD);
        loop {
            let advice = repertoire.advice(&game);
            let column = advice.context("the repertoire has no move")?.column;
            if game.play(column).is_err() || game.outcome().is_some() {
                return Ok(repertoire.cards_in(&game));
            }
            game.play(self.reply(&game, seed)?)?;
        }
    }

    /// Yellow's move in `game`.
    fn reply(&mut self, game: &Game, seed: u64) -> Result<Column> {
        let known = (seed, notation::format(game));
        if let Some(&reply) = self.replies.get(&known) {
            return Ok(reply);
        }
        let opponent = Opponent::new(LEVELS[seed as usize % LEVELS.len()], seed);
        let choice = self.engine.choose(game, opponent, &Cancel::new());
        let reply = self.replies.entry(known);
        Ok(*reply.or_insert(choice.context("a level has no move")?.column()))
    }
}

/// The repertoire of `tree`, in the order that so many sample `games` give.
pub fn repertoire(tree: &Tree, opponents: &mut Opponents, games: u64) -> Result<Repertoire> {
    let draft = draft(tree);
    let (mut cards, mut met) = (draft.cards.to_vec(), vec![0_u32; draft.cards.len()]);
    for seed in 0..games {
        let indexes = opponents.cards_met(&draft, seed)?;
        indexes.iter().for_each(|&it| met[it] += 1);
        if let Some(&last) = indexes.last() {
            cards[last].games += 1;
        }
    }
    let mut order = Vec::from_iter(0..cards.len());
    order.sort_by_key(|&it| (Reverse(met[it]), cards[it].moves.len()));
    // A card is taught after those on the way to it.
    let way = |&index: &usize| draft.cards_in(&cards[index].game());
    let mut is_placed = vec![false; cards.len()];
    let ways = order.iter().flat_map(way);
    let order = ways.filter(|&it| !std::mem::replace(&mut is_placed[it], true));
    let ordered = order.map(|it| cards[it].clone()).collect();
    Ok(Repertoire::new(ordered, draft.plans.to_vec()))
}

/// The cards of `tree` from the top down, each with moves that follow the cards before it.
fn draft(tree: &Tree) -> Repertoire {
    let plans = Vec::from_iter(tree.plans().into_iter().map(|it| it.0));
    let mut ways: HashMap<Key, Game> = HashMap::new();
    let card = |key: Key| {
        let node = tree.0.get(&key)?;
        let game = ways.remove(&key).unwrap_or_else(|| node.game.clone());
        let is_turned = game.grid() != node.game.grid();
        let turned = |it| game.shape().turned(it, is_turned);
        for (_, next) in &node.needed {
            let mut way = game.clone();
            for column in next.columns().skip(game.ply()) {
                let _ = way.play(turned(column));
            }
            ways.entry(key_of(&way)).or_insert(way);
        }
        let plan = node.plan.map(|it| it.turned(is_turned));
        Some(card(&game, turned(node.column), plan, &plans))
    };
    let cards = tree.used().into_iter().filter_map(card).collect();
    Repertoire::new(cards, plans.clone())
}

/// The card that plays `column` in `game` with any `plan`, which is among `plans`. The plan's own move is not written.
fn card(game: &Game, column: Column, plan: Option<Numbered>, plans: &[Numbered]) -> Card {
    let by_plan = plan.and_then(|it| it.column(&playout(game)));
    let place = |plan: Numbered| {
        [false, true].into_iter().find_map(|is_turned| {
            let place = plans.iter().position(|&it| it == plan.turned(is_turned))?;
            Some((place, is_turned))
        })
    };
    Card {
        moves: game.columns().map(|it| it.to_string()).collect(),
        column: Some(column).filter(|&it| by_plan != Some(it)),
        plan: plan.and_then(place),
        games: 0,
    }
}
