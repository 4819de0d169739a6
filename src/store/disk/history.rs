//! The results: of games in the history, and of puzzles.

use std::io;

use super::file::Lock;
use super::home::{Home, Warnings};
use super::log::Log;
use crate::coach::puzzle::{PuzzleProgress, PuzzleResult};
use crate::store::record::{self, Finished, HistoryCursor, Page, Statistics, Tried};

/// A line for each ending of a game.
const HISTORY: Log<Finished> = Log {
    name: "history.jsonl",
    decode: Finished::decode,
};
/// A line for each attempt at a puzzle.
const PUZZLES: Log<Tried> = Log {
    name: "puzzles.jsonl",
    decode: record::decode,
};
/// How many games make a page.
const PAGE: usize = 200;

impl Home {
    /// Adds a game to the history.
    pub(super) fn add_to_history(&self, finished: &Finished, lock: &Lock) -> io::Result<()> {
        HISTORY.add(self, finished, lock)
    }

    /// Adds the result of a puzzle.
    pub(super) fn add_puzzle(&self, result: PuzzleResult) -> io::Result<()> {
        PUZZLES.add(self, &result.into(), &self.lock()?)
    }

    /// The next games back from `bookmark`.
    pub fn history_page(&self, bookmark: HistoryCursor, warnings: &mut Warnings) -> Page {
        let mut games = Vec::new();
        let take = |finished| {
            games.push(finished);
            games.len() < PAGE
        };
        let next = self.read_history(bookmark, take, warnings);
        Page { games, next }
    }

    /// Counts the whole history.
    pub fn statistics(&self, warnings: &mut Warnings) -> Statistics {
        let mut statistics = Statistics::new(self.progress(warnings));
        let take = |finished: Finished| {
            statistics.count(&finished.played);
            true
        };
        self.read_history(HistoryCursor::default(), take, warnings);
        statistics
    }

    /// What the player's results at the puzzles come to.
    pub fn progress(&self, warnings: &mut Warnings) -> PuzzleProgress {
        let (mut results, mut progress) = (Vec::new(), PuzzleProgress::default());
        let take = |tried: Tried| {
            results.push(tried.into());
            true
        };
        PUZZLES.read(self, None, take, warnings);
        results
            .into_iter()
            .rev()
            .for_each(|result| progress.apply(result));
        progress
    }

    /// Gives `take` each game back from a bookmark while it wants more, and says where that ended.
    fn read_history(
        &self,
        HistoryCursor { unread, mut seen }: HistoryCursor,
        mut take: impl FnMut(Finished) -> bool,
        warnings: &mut Warnings,
    ) -> Option<HistoryCursor> {
        let once = |finished: Finished| !seen.insert(finished.id) || take(finished);
        let unread = Some(HISTORY.read(self, unread, once, warnings));
        (unread > Some(0)).then_some(HistoryCursor { unread, seen })
    }
}
