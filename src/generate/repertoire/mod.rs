//! Makes `assets/repertoire.txt`: first any whole win for Red, and then smaller and plainer ones.

mod grow;
mod order;
mod search;
mod tree;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::coach::repertoire::Key;
pub use crate::coach::repertoire::Repertoire;
use crate::rules::{Game, Shape};
use grow::Grower;
pub use order::{LEVELS, Opponents};
use tree::Tree;

/// The sample games that decide the order of the cards.
const GAMES: u64 = 400;
/// The time for one try at a card, for each card beneath it. It grows with the tries that have failed.
const TIME_PER_CARD: Duration = Duration::from_millis(12);
/// The longest that one try takes.
const LONGEST_TRY: Duration = Duration::from_secs(8);
/// The time for one try at giving two plans' cards one plan.
const MERGE_TIME: Duration = Duration::from_millis(60);

/// A repertoire that is being made.
pub struct Generator {
    grower: Grower,
    opponents: Opponents,
    /// How often a smaller win has been looked for at each card.
    tries: HashMap<Key, u32>,
}

impl Generator {
    /// Starts from the `text` of a repertoire. If that has no cards, it first finds a whole win.
    pub fn resume(text: &str, seed: u64) -> Result<Self> {
        let mut grower = Grower::new(Tree::of(&text.parse()?)?, seed);
        let grown = grower.grow(&Game::new(Shape::STANDARD), &mut { usize::MAX });
        grown.context("no win was found")?;
        Ok(Self {
            grower,
            opponents: Opponents::default(),
            tries: HashMap::new(),
        })
    }

    /// Looks for fewer cards for this much `time`.
    pub fn shrink_cards(&mut self, time: Duration) {
        let deadline = Instant::now() + time;
        while Instant::now() < deadline {
            let tree = &self.grower.tree;
            let used = tree.used().into_iter();
            let mut sizes = Vec::from_iter(used.map(|it| (it, tree.beneath(it).len())));
            sizes.retain(|it| it.1 > 1);
            self.grower.rng.shuffle(&mut sizes);
            let sample = sizes.into_iter().take(100);
            for (key, size) in sample.take_while(|_| Instant::now() < deadline) {
                let tries = self.tries.entry(key).or_default();
                *tries += 1;
                let time = TIME_PER_CARD * size.min(60) as u32 * (4 + *tries) / 4;
                self.grower.shrink(key, time.min(LONGEST_TRY));
            }
        }
    }

    /// Looks for fewer plans for this much `time`: it gives the rarest plans' cards a more common one, or merges two.
    pub fn shrink_plans(&mut self, time: Duration) {
        let deadline = Instant::now() + time;
        while Instant::now() < deadline {
            let plans = self.grower.tree.plans();
            let (count, rng) = (plans.len().max(1), &mut self.grower.rng);
            let Some((_, users)) = plans.get(rng.below(count).max(rng.below(count))) else {
                return;
            };
            let larger = plans.iter().filter(|it| it.1.len() >= users.len());
            let kept = Vec::from_iter(larger.filter(|it| it.1 != *users).map(|it| it.0));
            self.grower.share(users, &kept);
            self.merge_with_neighbour(users[0]);
        }
    }

    /// Makes the plans plainer for this much `time`.
    pub fn simplify_plans(&mut self, time: Duration) {
        let (deadline, mut plans) = (Instant::now() + time, self.grower.tree.plans());
        while Instant::now() < deadline && !plans.is_empty() {
            let place = self.grower.rng.below(plans.len());
            let (plan, users) = &mut plans[place];
            *plan = self.grower.simplify(*plan, users).unwrap_or(*plan);
        }
    }

    /// The repertoire as it stands.
    pub fn repertoire(&mut self) -> Result<Repertoire> {
        order::repertoire(&self.grower.tree, &mut self.opponents, GAMES)
    }

    /// Tries to give the plan of the card of `key` and that of a card with much the same discs one plan.
    fn merge_with_neighbour(&mut self, key: Key) -> Option<()> {
        let (tree, rng) = (&self.grower.tree, &mut self.grower.rng);
        let plans = tree.plans();
        let distance = |it: &Key| (it.0 ^ key.0).count_ones() + (it.1 ^ key.1).count_ones();
        let own = plans.iter().find(|it| it.1.contains(&key))?;
        let rest = plans.iter().filter(|it| it.0 != own.0);
        let others = rest.flat_map(|it| it.1.iter().map(move |user| (it, user)));
        let (other, near) =
            others.min_by_key(|it| distance(it.1) as usize + it.0.1.len() / 2 + rng.below(4))?;
        // Each plan is turned to suit the discs of its card's key.
        let upright = |key: &Key| {
            let node = tree.0.get(key)?;
            Some(node.plan?.turned(tree::is_mirrored(&node.game)))
        };
        let starts = [upright(&key)?, upright(near)?];
        let mut users = Vec::new();
        for ((_, keys), plan) in [own, other].into_iter().zip(starts) {
            users.extend(
                keys.iter()
                    .map(|key| (*key, tree.0[key].plan != Some(plan))),
            );
        }
        self.grower.merge(&users, &starts, MERGE_TIME)
    }
}
