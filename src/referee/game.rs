//! One game of a match as it is played, and what is known of it afterwards.

use std::process::ExitStatus;
use std::time::Duration;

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
    pub fn judge(&mut self, player: usize, judge: &mut GameJudge, cancel: &Cancel) -> Option<()> {
        let (given, side) = (self.pairing.opening.ply(), self.seats()[player]);
        let mut card = judge.judge(&self.game, given, side, cancel)?;
        let (mut position, mut at_once) = (self.game.clone(), Vec::new());
        while position.ply() > given
            && let Some(played) = position.undo()
        {
            let mistake = (position.turn() == side).then(|| Mistake::at_once(&position, played));
            at_once.extend(mistake.flatten());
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

/// Why a program gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// With the last lines that it wrote to stderr. All of it is safe to show.
    #[error("{0}")]
    CannotStart(String, Vec<String>),
    #[error("{0}")]
    Forfeit(Forfeit),
    #[error("it was stopped")]
    Cancelled,
    #[error("the match stopped after an internal error")]
    Panicked,
}

/// What follows the cause of a forfeit by an agent that joined late.
const JOINED_LATE: &str = ". A likely cause: it joined this game part-way, and on Kaggle every game starts from the empty board";

/// A fault that loses a program its game. Any text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}{}", if *.joined_late { JOINED_LATE } else { "" })]
pub struct Forfeit {
    pub cause: Cause,
    /// The last lines that it wrote to stderr.
    pub stderr: Vec<String>,
    /// Whether it is a Kaggle agent that was not there for the game's first moves.
    pub joined_late: bool,
}

/// What a program did wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("it ended without an answer ({0})")]
    Ended(ExitStatus),
    #[error("it closed its output without an answer")]
    Closed,
    #[error("it gave no answer within {} s", .0.as_secs_f64())]
    TooSlow(Duration),
    /// It has answered nothing since it was started.
    #[error(
        "it gave no answer within {} s. If it prints one, it must flush its output, as with print(column, flush=True)",
        .0.as_secs_f64()
    )]
    Silent(Duration),
    /// With the answer, and why it is no legal move.
    #[error("it answered \"{0}\", but {1}")]
    Illegal(String, String),
    #[error(
        "it printed more than one line for a move: \"{0}\" was extra. Any other output belongs on stderr"
    )]
    ExtraLine(String),
    #[error("it printed something that is no move: {0}")]
    Unreadable(crate::util::input::BadLine),
}

/// The end of a program's `stderr`, indented under a heading; nothing if it wrote nothing.
pub fn stderr_lines(stderr: &[String]) -> impl Iterator<Item = String> {
    let heading = (!stderr.is_empty()).then(|| "The end of its stderr:".to_owned());
    let indented = stderr.iter().map(|line| format!("  {line}"));
    heading.into_iter().chain(indented)
}
