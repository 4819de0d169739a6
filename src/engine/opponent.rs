//! The front door for playing: an opponent's settings go in, and its move comes out.

use std::time::Duration;

use super::perfect::Perfect;
use super::style::{self, Style};
use super::{Cancel, Level, Limits, Solver};
use crate::rng::Dice;
use crate::rules::{Column, Game};

/// The longest that `perfect` thinks on the player's time, so that a game left alone goes idle.
const PONDER_TIME: Duration = Duration::from_secs(3);

/// Who the computer plays as.
///
/// Within one release, the same opponent gives the same answer to the same moves, except where
/// `perfect` runs out of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    level: Level,
    seed: u64,
    time: Duration,
}

impl Opponent {
    /// How long `perfect` may think, unless it is told otherwise.
    pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(2);

    /// An opponent whose `seed` decides among the moves that it rates alike.
    pub const fn new(level: Level, seed: u64) -> Self {
        Self {
            level,
            seed,
            time: Self::DEFAULT_TIME,
        }
    }

    /// Sets how long `perfect` may look for a proof on a board other than 7×6. The default is 2 s.
    #[must_use]
    pub const fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }
}

/// The computer's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    column: Column,
    proven: bool,
}

impl Choice {
    /// A move for which nothing is proven.
    pub(crate) const fn unproven(column: Column) -> Self {
        Self {
            column,
            proven: false,
        }
    }

    /// A move that the solver has shown to be as good as any.
    pub(super) const fn proven(column: Column) -> Self {
        Self {
            column,
            proven: true,
        }
    }

    /// Whether the solver proved that no move is better. Only `perfect` asks it.
    pub const fn is_proven(self) -> bool {
        self.proven
    }

    /// A legal column of the game that was asked about.
    pub const fn column(self) -> Column {
        self.column
    }
}

/// Chooses moves. Keep one for many moves, so that it can reuse its memory.
#[derive(Debug, Default)]
pub struct Engine {
    solver: Solver,
}

impl Engine {
    /// An engine that has claimed no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The move of `opponent` for the side to move; `None` if the game is over or `cancel` was raised.
    pub fn choose(&mut self, game: &Game, opponent: Opponent, cancel: &Cancel) -> Option<Choice> {
        let moves = game.moves().iter().map(|column| column.number() as u64);
        let dice = &mut Dice::keyed(opponent.seed, moves);
        let choice = match Style::of(opponent.level, game.shape()) {
            _ if game.outcome().is_some() => None,
            Style::Random => dice
                .pick(&game.legal_moves().collect::<Vec<_>>())
                .map(Choice::unproven),
            Style::Glance(sight) => style::glanced(game, sight, dice).map(Choice::unproven),
            Style::Search(effort) => {
                style::searched(game, effort, dice, cancel).map(Choice::unproven)
            }
            Style::Solve(effort) => {
                let solver = &mut self.solver;
                Perfect {
                    solver,
                    game,
                    dice,
                    cancel,
                }
                .choose(effort, opponent.time)
            }
        };
        choice.filter(|_| !cancel.is_cancelled())
    }

    /// Prepares for the reply to `choice`, made in `game`, for a few seconds or until `cancel` is raised.
    ///
    /// Only `perfect` does anything. It changes how soon a proof comes, and not which move it gives.
    pub(crate) fn ponder(
        &mut self,
        game: &Game,
        choice: Choice,
        opponent: Opponent,
        cancel: &Cancel,
    ) {
        if let (Level::Perfect, Ok(next)) = (opponent.level, game.after(choice.column)) {
            let limits = Limits::none().with_cancel(cancel).with_time(PONDER_TIME);
            // What counts is the table that this leaves behind.
            let _ = self.solver.analyse(&next, &limits);
        }
    }
}
