//! What a front end asks of the store, and the replies.

use std::collections::HashSet;
use std::sync::Arc;

use super::record::{GameId, GameRecord, Setting};
use super::{OpeningResults, Progress, Save, Statistics};
use crate::coach::Mistake;
use crate::learn::{Day, Grade};
use crate::net::protocol::Endpoint;
use crate::notation::reader::Export;
use crate::rules::Shape;
use crate::session::{Adaptation, Edit, Tree};

/// How far back the history has been read. The default is its newest end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HistoryCursor {
    /// How many bytes at the start of the file are still unread.
    pub unread: Option<u64>,
    /// The games read so far. An older line of one of them is an ending that was taken back.
    pub seen: HashSet<GameId>,
}

/// Some finished games, newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HistoryPage {
    pub games: Vec<GameRecord>,
    /// Where the next page starts; `None` after the oldest game.
    pub next: Option<HistoryCursor>,
}

/// Work for the store. Each is done after those that were sent before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreRequest {
    /// Keep a game, and if it is over, put it in the history.
    Save(Box<Save>),
    /// The player wants no more of this finished game's series.
    Close(Box<Save>),
    /// Delete an unfinished game, if its file is still as it was listed.
    Discard(Box<GameRecord>),
    /// This copy now plays at this endpoint, or at none. Other copies skip the saves of that series.
    Claim(Option<Endpoint>),
    /// Keep how an exercise went.
    Grade(Grade),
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
    /// A warning for the first time that something could not be written.
    CannotSave(String),
    /// A sentence that says where an export went, or why it did not.
    Exported(String),
    /// The game played last comes first.
    Unfinished(Vec<GameRecord>),
    /// The page that starts with this many bytes unread.
    Finished(Option<u64>, HistoryPage),
    Counted(Statistics),
    Progress(Box<Progress>),
    /// The latest comes first.
    Mistakes(Vec<Mistake>),
    /// One more game has been judged in the background.
    Judged,
    Tree(Box<Tree>),
    Openings(Shape, Arc<OpeningResults>),
}
