//! Results counted by opponent and board.

mod report;

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Against, Played};
use crate::coach::puzzle::PuzzleProgress;
use crate::engine::Level;
use crate::rules::{Outcome, Shape};

/// How many of the latest games at a level are weighed for the advice to move up.
const RECENT: u32 = 7;
/// How many of those must be unassisted wins.
const OUTGROWN: u32 = 5;

/// The first seat's results against one opponent on one board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Row {
    pub games: u32,
    /// From the empty board, and without a hint, the evaluation or an undo.
    pub wins: u32,
    pub assisted_wins: u32,
    pub ties: u32,
    pub losses: u32,
    /// Unassisted wins in a row, up to the latest game.
    pub streak: u32,
    pub best_streak: u32,
    /// The wins in a row that end with the oldest game counted so far.
    #[serde(skip)]
    run: u32,
    #[serde(skip)]
    recent_wins: u32,
}

impl Row {
    /// The heads of the columns that [`Self::figures`] fills.
    pub const HEADS: [&str; 6] = ["Wins", "Assisted", "Ties", "Losses", "Streak", "Best"];

    /// The counts, in the order of a table.
    pub const fn figures(&self) -> [u32; 6] {
        let (now, best) = (self.streak, self.best_streak);
        [
            self.wins,
            self.assisted_wins,
            self.ties,
            self.losses,
            now,
            best,
        ]
    }

    /// Counts a game that is older than all before it.
    fn count(&mut self, played: &Played) {
        let wins = self.wins;
        *match played.outcome() {
            Some(Outcome::Win(disc)) if disc != played.seat => &mut self.losses,
            Some(Outcome::Win(_)) if played.assisted || played.given > 0 => &mut self.assisted_wins,
            Some(Outcome::Win(_)) => &mut self.wins,
            Some(Outcome::Tie) | None => &mut self.ties,
        } += 1;
        self.games += 1;
        self.run = if self.wins > wins { self.run + 1 } else { 0 };
        self.best_streak = self.best_streak.max(self.run);
        if self.run == self.games {
            self.streak = self.run;
        }
        if self.games <= RECENT {
            self.recent_wins = self.wins;
        }
    }
}

/// The whole history, in numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    rows: BTreeMap<(Against, Shape), Row>,
    /// The level and board of the latest game against the computer.
    latest: Option<(Level, Shape)>,
    puzzles: PuzzleProgress,
}

impl Statistics {
    /// No games yet, and this standing at the puzzles.
    pub fn new(puzzles: PuzzleProgress) -> Self {
        Self {
            puzzles,
            ..Self::default()
        }
    }

    /// Counts a finished game. Games must come newest first.
    pub fn count(&mut self, played: &Played) {
        let shape = played.game.shape();
        if let Against::Computer { level } = played.against {
            self.latest.get_or_insert((level, shape));
        }
        let key = (played.against.clone().without_link(), shape);
        self.rows.entry(key).or_default().count(played);
    }

    /// The levels from the weakest, then people; within each, the boards from the narrowest.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&Against, Shape, Row)> {
        let rows = self.rows.iter();
        rows.map(|((against, shape), &row)| (against, *shape, row))
    }

    /// The level to try next, if the player has outgrown the one last played.
    pub(super) fn next_level(&self) -> Option<Level> {
        let (level, shape) = self.latest?;
        let row = self.rows.get(&(Against::Computer { level }, shape))?;
        let next = Level::ALL.iter().copied().find(|&next| next > level);
        next.filter(|_| row.recent_wins >= OUTGROWN)
    }
}
