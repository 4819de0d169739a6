//! The logs of results: the history of games, and the attempts at puzzles.

use std::io;

use super::home::{Home, Warnings};
use super::lock::WriteLock;
use super::{file, index, log};
use crate::coach::puzzle::{PuzzleProgress, PuzzleResult};
use crate::rules::Shape;
use crate::store::record::{
    self, Finished, HistoryCursor, Openings, Page, PuzzleAttempt, Statistics,
};

/// A line for each ending of a game.
const HISTORY: &str = "history.jsonl";
/// A line for each attempt at a puzzle.
const PUZZLES: &str = "puzzles.jsonl";
/// The same for the player's mistakes, kept apart since one may have the id of a built-in puzzle.
const PRACTICE: &str = "practice.jsonl";
/// How many games make a page.
const PAGE: usize = 200;

/// Adds a game to the history.
pub fn add_game(home: &Home, finished: &Finished, lock: &WriteLock) -> io::Result<()> {
    file::append(&home.data(HISTORY)?, &record::encode(finished)?, lock)
}

/// Adds the result of a puzzle.
pub fn add_puzzle(home: &Home, result: PuzzleResult) -> io::Result<()> {
    let line = record::encode(&PuzzleAttempt::from(result))?;
    let name = result.mistake_day.map_or(PUZZLES, |_| PRACTICE);
    file::append(&home.data(name)?, &line, &home.lock()?)
}

/// The next games back from `cursor`.
pub fn history_page(home: &Home, cursor: HistoryCursor, warnings: &mut Warnings) -> Page {
    let mut games = Vec::new();
    let take = |finished| {
        games.push(finished);
        games.len() < PAGE
    };
    let next = read_history(home, cursor, take, warnings);
    Page { games, next }
}

/// Counts the whole history.
pub fn statistics(home: &Home, warnings: &mut Warnings) -> Statistics {
    let mut statistics = Statistics::new(puzzle_progress(home, warnings));
    index::read(home, HISTORY, warnings).count(&mut statistics);
    statistics
}

/// Counts the openings of the history's games on this board.
pub fn openings(home: &Home, shape: Shape, warnings: &mut Warnings) -> Openings {
    let mut openings = Openings::default();
    let take = |finished: Finished| {
        if finished.played.game.shape() == shape {
            openings.count(&finished.played);
        }
        true
    };
    read_history(home, HistoryCursor::default(), take, warnings);
    openings
}

/// The player's progress after every attempt at a puzzle.
pub fn puzzle_progress(home: &Home, warnings: &mut Warnings) -> PuzzleProgress {
    let (mut results, mut progress) = (Vec::new(), PuzzleProgress::default());
    let mut take = |attempt: PuzzleAttempt| {
        results.push(attempt.into());
        true
    };
    for name in [PUZZLES, PRACTICE] {
        log::read(home, name, None, &mut take, warnings);
    }
    for result in results.into_iter().rev() {
        progress.apply(result);
    }
    progress
}

/// Gives `take` each game back from a cursor while it wants more, and says where that ended.
pub fn read_history(
    home: &Home,
    HistoryCursor { unread, mut seen }: HistoryCursor,
    mut take: impl FnMut(Finished) -> bool,
    warnings: &mut Warnings,
) -> Option<HistoryCursor> {
    let once = |finished: Finished| !seen.insert(finished.id) || take(finished);
    let unread = Some(log::read(home, HISTORY, unread, once, warnings));
    (unread > Some(0)).then_some(HistoryCursor { unread, seen })
}
