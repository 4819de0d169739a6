//! One game of a match as it is played, and what is known of it afterwards.

use std::time::Duration;

use super::Forfeit;
use super::schedule::Pairing;
use crate::coach::{GameJudge, Mistake, Scorecard};
use crate::engine::Cancel;
use crate::rules::{Disc, Game, Outcome};

/// A game of a match. Whatever comes in twos is the first player's, and then the second's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchGame {
    pub pairing: Pairing,
    pub game: Game,
    /// The side that has lost off the board, and why.
    pub forfeit: Option<(Disc, Forfeit)>,
    pub(super) times: [MoveTimes; 2],
    pub(super) scorecards: [Scorecard; 2],
}

/// What a match that is being watched reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatchEvent {
    /// A game has started, had a move, or been forfeited.
    Changed(Box<MatchGame>),
    /// There will be no more.
    Over,
}

impl MatchGame {
    /// At its opening.
    pub fn new(pairing: Pairing) -> Self {
        Self {
            game: pairing.opening.clone(),
            pairing,
            forfeit: None,
            times: Default::default(),
            scorecards: Default::default(),
        }
    }

    /// Both players' colours.
    pub const fn seats(&self) -> [Disc; 2] {
        [self.pairing.seat, self.pairing.seat.other()]
    }

    /// Which player has `side`: 0 for the first, and 1 for the second.
    pub fn player(&self, side: Disc) -> usize {
        usize::from(side != self.pairing.seat)
    }

    /// Its result, once it has one.
    pub fn outcome(&self) -> Option<Outcome> {
        let by_forfeit = self.forfeit.as_ref().map(|(loser, _)| loser.other());
        by_forfeit.map(Outcome::Win).or(self.game.outcome())
    }

    /// Judges the moves of `player`; `None` if cancelled. Its mistakes are led by each win in one that it overlooked.
    pub(super) fn judge(
        &mut self,
        player: usize,
        judge: &mut GameJudge,
        cancel: &Cancel,
    ) -> Option<()> {
        let (given, side) = (self.pairing.opening.ply(), self.seats()[player]);
        let mut card = judge.judge(&self.game, given, side, cancel)?;
        let (mut position, mut at_once) = (self.game.clone(), Vec::new());
        while position.ply() > given
            && let Some(played) = position.undo()
        {
            at_once.extend(
                (position.turn() == side)
                    .then(|| Mistake::at_once(&position, played))
                    .flatten(),
            );
        }
        card.mistakes.retain(|mistake| mistake.depth > 1);
        card.mistakes.splice(..0, at_once);
        self.scorecards[player] = card;
        Some(())
    }

    /// The first player's points: 1 for a win, and a half for a tie.
    pub(super) fn points(&self) -> f64 {
        match self.outcome() {
            Some(Outcome::Win(side)) => f64::from(side == self.pairing.seat),
            _ => 0.5,
        }
    }
}

/// How long a player's moves took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveTimes {
    moves: u32,
    total: Duration,
    pub longest: Duration,
}

impl MoveTimes {
    /// Those of one move.
    pub const fn of(time: Duration) -> Self {
        Self {
            moves: 1,
            total: time,
            longest: time,
        }
    }

    /// Adds `more` moves.
    pub fn add(&mut self, more: Self) {
        self.moves = self.moves.saturating_add(more.moves);
        self.total += more.total;
        self.longest = self.longest.max(more.longest);
    }

    /// The mean, if there was a move.
    pub fn mean(self) -> Option<Duration> {
        self.total.checked_div(self.moves)
    }
}
