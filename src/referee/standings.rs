//! The totals of a match so far. A game adds only a hash to their memory.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::game::{Cause, MoveTimes};
use super::rating::{Elo, Pairs};
use super::{MatchGame, Rating};
use crate::coach::{Mistake, Tally};
use crate::session::Results;

/// How many of a player's errors and forfeits are kept for the report.
const KEPT: usize = 3;

/// What is kept of one player's games.
#[derive(Clone, Debug, Default)]
pub(super) struct PlayerRecord {
    pub tally: Tally,
    pub times: MoveTimes,
    /// Its plainest errors, the plainest first, each in another position.
    pub errors: Vec<Mistake>,
    pub forfeits: u32,
    /// The first game that it forfeited in each way.
    pub forfeited: Vec<MatchGame>,
}

/// All that the report of a match needs.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    /// The first player's.
    pub results: Results,
    pub(super) players: [PlayerRecord; 2],
    /// It changes only where the first player is being rated.
    pub rating: Rating,
    pairs: Pairs,
    /// The first player's points in the game before.
    last_points: f64,
    /// A hash of each different game.
    seen: HashSet<u64>,
}

impl Standings {
    /// How many of the games were different.
    pub fn distinct_games(&self) -> usize {
        self.seen.len()
    }

    /// The first player's lead in points of Elo.
    pub(super) fn elo(&self) -> Elo {
        let share = self.results.points() / f64::from(self.results.games());
        Elo::of(share, self.pairs, self.distinct_games())
    }

    /// Whether the first player has ended in every game before its first move.
    pub fn has_only_crashed(&self) -> bool {
        let record = &self.players[0];
        let mut forfeits = record.forfeited.iter().flat_map(|it| &it.forfeit);
        let are_crashes = forfeits.all(|it| matches!(it.1.cause, Cause::Ended(_)));
        record.forfeits > 0 && record.times.mean().is_none() && are_crashes
    }

    /// Counts a finished game.
    pub fn count(&mut self, played: &MatchGame) {
        self.results.count(played.outcome(), played.pairing.seat);
        let points = played.points() + std::mem::replace(&mut self.last_points, played.points());
        if played.pairing.number.is_multiple_of(2) {
            self.pairs[(2.0 * points) as usize] += 1;
        }
        let key = (played.pairing.seat, played.game.moves(), played.outcome());
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(key);
        let is_new = self.seen.insert(hash);
        if let Some(step) = played.pairing.step.filter(|_| is_new) {
            self.rating.count(step, played.points());
        }
        for (player, record) in self.players.iter_mut().enumerate() {
            let card = &played.scorecards[player];
            record.tally = [&record.tally, &card.tally].into_iter().sum();
            record.times.add(played.times[player]);
            card.mistakes.iter().for_each(|it| record.add_error(it));
        }
        if let Some((loser, _)) = played.forfeit {
            self.players[played.player(loser)].add_forfeit(played);
        }
    }
}

impl PlayerRecord {
    /// Keeps `error` if it is among the plainest. Of equals, the one with fewer discs is easier to see.
    fn add_error(&mut self, error: &Mistake) {
        let mut known = self.errors.iter();
        if known.all(|it| it.game.grid() != error.game.grid()) {
            self.errors.push(error.clone());
            self.errors.sort_by_key(|it| (it.depth, it.game.ply()));
            self.errors.truncate(KEPT);
        }
    }

    /// Counts a forfeit, and keeps its game if the cause is new.
    fn add_forfeit(&mut self, played: &MatchGame) {
        let cause = |game: &MatchGame| game.forfeit.as_ref().map(|it| it.1.cause.clone());
        self.forfeits += 1;
        if self.forfeited.len() < KEPT && self.forfeited.iter().all(|it| cause(it) != cause(played))
        {
            self.forfeited.push(played.clone());
        }
    }
}
