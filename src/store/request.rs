//! What a front end asks of the store, and the replies.

use std::sync::Arc;

use super::progress::Progress;
use super::record::{HistoryCursor, Openings, Page, SavedGame, Setting, Snapshot, Statistics};
use crate::coach::Mistake;
use crate::coach::lesson::SolvedExercise;
use crate::coach::puzzle::{Day, PuzzleResult};
use crate::net::protocol::Endpoint;
use crate::notation::reader::Export;
use crate::rules::Shape;
use crate::session::{Adaptation, Edit, Tree};

/// Identifies one series among those that this run of the program has opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SeriesKey(u64);

impl SeriesKey {
    /// A key that no earlier series had.
    #[must_use]
    pub const fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// The new state of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub series: SeriesKey,
    /// The file that the game was resumed from, as it was then.
    pub origin: Option<SavedGame>,
    pub snapshot: Snapshot,
}

impl Save {
    /// The same for every state of one game, and for no other game.
    pub const fn key(&self) -> (SeriesKey, u32) {
        (self.series, self.snapshot.series.round)
    }
}

/// Work for the store. Each is done after those that were sent before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreRequest {
    /// Keep a game, and if it is over, put it in the history.
    Save(Box<Save>),
    /// The player wants no more of this finished game's series.
    Close(Box<Save>),
    /// Delete an unfinished game, if its file is still as it was listed.
    Discard(Box<SavedGame>),
    /// This copy now plays at this endpoint, or at none. Other copies skip the saves of that series.
    Claim(Option<Endpoint>),
    /// Keep the result of a puzzle.
    Puzzle(PuzzleResult),
    /// Keep that an exercise of a lesson was solved.
    Lesson(SolvedExercise),
    /// Put these values in the settings file.
    Remember(Vec<Setting>),
    /// Keep the step of `adaptive` for the next run, unless the moves come through a pipe.
    Adapt(Adaptation),
    /// Write a game's move string to a file of its own.
    Export(Export),
    /// List the games that are under way, and every network game that no other copy is using.
    ListUnfinished,
    /// Read the next page of the history.
    ListFinished(HistoryCursor),
    /// Work out the statistics.
    Count,
    /// Work out the player's progress on this day.
    ReadProgress(Day),
    /// List the mistakes in the games that have been judged so far.
    ListMistakes,
    /// Read the analysis board's tree for this board.
    ReadTree(Shape),
    /// Repeat these edits on that tree.
    EditTree(Shape, Vec<Edit>),
    /// Count how the games on this board went after each move of the opening.
    ReadOpenings(Shape),
}

/// An answer or a message from the store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreReply {
    /// A sentence for the player about a file, safe to print.
    Warning(String),
    /// The same, the first time that something could not be written.
    CannotSave(String),
    /// A sentence that says where an export went, or why it did not.
    Exported(String),
    /// The game played last comes first.
    Unfinished(Vec<SavedGame>),
    /// The page that starts with this many bytes unread.
    Finished(Option<u64>, Page),
    Counted(Statistics),
    Progress(Box<Progress>),
    /// The latest comes first.
    Mistakes(Vec<Mistake>),
    /// One more game has been judged in the background.
    Judged,
    Tree(Box<Tree>),
    Openings(Shape, Arc<Openings>),
}
