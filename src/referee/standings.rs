//! The totals of a match so far. They take the same memory after any number of games.

use super::game::MoveTimes;
use super::judging::ProvenError;
use super::{MatchGame, Rating};
use crate::coach::Tally;
use crate::session::Results;

/// How many of a player's errors and forfeits are kept for the report.
const KEPT: usize = 3;

/// What is kept of one player's games.
#[derive(Clone, Debug, Default)]
pub(super) struct PlayerRecord {
    pub tally: Tally,
    pub times: MoveTimes,
    /// Its plainest errors, the plainest first, each in another position.
    pub errors: Vec<ProvenError>,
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
}

impl Standings {
    /// Counts a finished game.
    pub fn count(&mut self, played: &MatchGame) {
        self.results.count(played.outcome(), played.pairing.seat);
        if let Some(step) = played.pairing.step {
            self.rating.count(step, played.points());
        }
        for (player, record) in self.players.iter_mut().enumerate() {
            let verdicts = &played.verdicts[player];
            record.tally = [&record.tally, &verdicts.tally].into_iter().sum();
            record.times.add(played.times[player]);
            verdicts.errors.iter().for_each(|it| record.add_error(it));
        }
        if played.forfeit.is_some() {
            self.players[played.player(played.game.turn())].add_forfeit(played);
        }
    }
}

impl PlayerRecord {
    /// Keeps `error` if it is among the plainest. Of equals, the one with fewer discs is easier to see.
    fn add_error(&mut self, error: &ProvenError) {
        if self
            .errors
            .iter()
            .all(|it| it.game.grid() != error.game.grid())
        {
            self.errors.push(error.clone());
            self.errors.sort_by_key(|it| (it.depth, it.game.ply()));
            self.errors.truncate(KEPT);
        }
    }

    /// Counts a forfeit, and keeps its game if the cause is new.
    fn add_forfeit(&mut self, played: &MatchGame) {
        let cause = |game: &MatchGame| game.forfeit.as_ref().map(|it| it.cause.clone());
        self.forfeits += 1;
        if self.forfeited.len() < KEPT && self.forfeited.iter().all(|it| cause(it) != cause(played))
        {
            self.forfeited.push(played.clone());
        }
    }
}
