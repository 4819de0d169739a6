//! Results counted by opponent and board, and shown as sentences, a table or JSON.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Serialize;

use super::played::{Against, Played};
use crate::coach::puzzle::{Puzzle, PuzzleProgress};
use crate::engine::Level;
use crate::rules::{Outcome, Shape};
use crate::session::json::rules_field;

/// The format of `stats --json`.
const JSON_FORMAT: u64 = 1;
/// How many of the latest games at a level count for the advice to move up.
const RECENT: u32 = 7;
/// How many of those must be unassisted wins.
const WINS_TO_MOVE_UP: u32 = 5;

/// How a game ended for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum GameResult {
    Win,
    AssistedWin,
    Tie,
    Loss,
}

/// All that the statistics take from a game, so that games of one class count alike.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class {
    against: Against,
    shape: Shape,
    result: GameResult,
}

impl Class {
    /// The class of a finished game.
    pub fn of(played: &Played) -> Self {
        let result = match played.outcome() {
            Some(Outcome::Win(disc)) if disc != played.seat => GameResult::Loss,
            Some(Outcome::Win(_)) if played.assisted || played.given > 0 => GameResult::AssistedWin,
            Some(Outcome::Win(_)) => GameResult::Win,
            Some(Outcome::Tie) | None => GameResult::Tie,
        };
        Self {
            against: played.against.clone().without_link(),
            shape: played.game.shape(),
            result,
        }
    }
}

/// The first player's results against one opponent on one board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Row {
    pub games: u32,
    /// From the empty board, and without the coach's help or an undo.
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
    fn count(&mut self, result: GameResult) {
        let wins = self.wins;
        *match result {
            GameResult::Win => &mut self.wins,
            GameResult::AssistedWin => &mut self.assisted_wins,
            GameResult::Tie => &mut self.ties,
            GameResult::Loss => &mut self.losses,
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
    /// No games yet, and this progress at the puzzles.
    pub fn new(puzzles: PuzzleProgress) -> Self {
        Self {
            puzzles,
            ..Self::default()
        }
    }

    /// Counts a finished game. Games must come newest first.
    pub fn count(&mut self, played: &Played) {
        let Class {
            against,
            shape,
            result,
        } = Class::of(played);
        if let Against::Computer { level } = against {
            self.latest.get_or_insert((level, shape));
        }
        self.rows.entry((against, shape)).or_default().count(result);
    }

    /// The levels from the weakest, then people; within each, the boards from the narrowest.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&Against, Shape, Row)> {
        let rows = self.rows.iter();
        rows.map(|((against, shape), &row)| (against, *shape, row))
    }

    /// The level to try next, if the player has outgrown the one last played.
    pub fn next_level(&self) -> Option<Level> {
        let (level, shape) = self.latest?;
        let row = self.rows.get(&(Against::Computer { level }, shape))?;
        let next = Level::ALL.iter().copied().find(|&next| next > level);
        next.filter(|_| row.recent_wins >= WINS_TO_MOVE_UP)
    }

    /// The sentences that go under the table.
    pub fn notes(&self) -> Vec<String> {
        let none = self.rows.is_empty().then_some("No finished games yet.");
        let shared = self.rows().any(|row| *row.0 == Against::Person);
        let red = shared.then_some("Two players: the results are Red's.");
        let advice = self.next_level().zip(self.latest);
        let advice =
            advice.map(|(next, (level, _))| format!("You have outgrown {level}: try {next}."));
        let fixed = none.into_iter().chain(red).map(str::to_owned);
        let (tally, rating) = (self.puzzles.tally(), self.puzzles.rating());
        let puzzles = match self.puzzles.counts() {
            (_, 0) => "Puzzles: none tried yet.".to_owned(),
            _ => format!("Puzzles: {tally}, rating {rating}."),
        };
        fixed.chain([puzzles]).chain(advice).collect()
    }

    /// The table, and the sentences under it.
    pub fn to_text(&self) -> String {
        let names = self.rows().map(|row| row.0.to_string().chars().count() + 1);
        let boards = self.rows().map(|row| row.1.to_string().len());
        let (name_width, width) = (names.fold(12, usize::max), boards.fold(14, usize::max));
        let line = |against: &dyn Display, board: &str, figures: [String; 6]| {
            let figures = figures.map(|figure| format!("{figure:>9}")).concat();
            format!("{against:<name_width$}{board:<width$}{figures}")
        };
        let mut lines = Vec::new();
        for (against, shape, row) in self.rows() {
            let figures = row.figures().map(|figure| figure.to_string());
            lines.push(line(against, &shape.to_string(), figures));
        }
        if !lines.is_empty() {
            lines.insert(0, line(&"Opponent", "Board", Row::HEADS.map(str::to_owned)));
            lines
                .push("\nAssisted wins had a given start, the coach's help or an undo.".to_owned());
        }
        lines.extend(self.notes());
        lines.join("\n")
    }

    /// The statistics as `stats --json` prints them.
    pub fn to_json(&self) -> serde_json::Value {
        let result = |(against, shape, row): (&Against, Shape, Row)| {
            let mut json = serde_json::json!(row);
            json["against"] = serde_json::json!(against);
            json["columns"] = shape.columns().into();
            json["rows"] = shape.rows().into();
            json["connect"] = shape.connect().into();
            if let Some(rules) = rules_field(shape) {
                json["rules"] = rules.into();
            }
            json
        };
        let (solved, tried) = self.puzzles.counts();
        serde_json::json!({
            "puzzles": {
                "solved": solved,
                "tried": tried,
                "total": Puzzle::all().len(),
                "rating": self.puzzles.rating().0,
            },
            "format": JSON_FORMAT,
            "games": self.rows.values().map(|row| row.games).sum::<u32>(),
            "results": self.rows().map(result).collect::<Vec<_>>(),
            "suggested_level": self.next_level().map(Level::name),
        })
    }
}
