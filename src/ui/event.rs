//! What the state machine is told, and what it asks for.

use std::fmt;

use crate::coach::{CoachReply, CoachRequest};
use crate::engine::Choice;
use crate::net::protocol::{Code, Endpoint, LinkCommand, LinkEvent};
use crate::referee::{Failure, MatchGame};
use crate::rules::{Column, Move};
use crate::session::{ProgramRequest, SearchRequest};
use crate::store::{SeriesKey, StoreReply, StoreRequest};

/// Something that happened outside the state machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    /// Ctrl-C or a signal to end.
    Interrupt,
    Paste(String),
    /// The mouse moved onto something.
    Hover(Target),
    Click(Target),
    RightClick(Target),
    /// The window's size in characters; also sent before the first frame.
    Resize {
        width: u16,
        height: u16,
    },
    /// The time that [`super::App::wake_at`] named has come.
    Tick,
    /// The link of the series with this key has something to report.
    Link(SeriesKey, LinkEvent),
    /// The answer to [`Task::DrawCode`].
    Code(Code),
    /// The engine answered a [`Task::Search`].
    Chose(Job, Choice),
    /// An outside program answered a [`Task::AskProgram`], or failed to.
    Answered(Job, Result<Move, Failure>),
    /// The next position of the match that is watched.
    Match(Box<MatchGame>),
    MatchOver,
    /// The coach answered a [`Task::Coach`], in whole or in part.
    Coach(Job, CoachReply),
    /// The store has news, or answered a [`Task::Store`].
    Stored(StoreReply),
}

/// A key pressed with no modifier but Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    Enter,
    Esc,
    Backspace,
    Tab,
    PageUp,
    PageDown,
    /// A key that no screen has a use for, such as Insert.
    Other,
}

/// Writes it as the footer and the help name it.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(letter) => write!(f, "{letter}"),
            Self::Left => f.write_str("←"),
            Self::Right => f.write_str("→"),
            Self::Up => f.write_str("↑"),
            Self::Down => f.write_str("↓"),
            named => write!(f, "{named:?}"),
        }
    }
}

/// Something on the screen that the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Column(Column),
    /// An entry of the list on show, counted from 0.
    Entry(usize),
    /// An arrow beside the value of such an entry.
    Arrow(usize, Step),
    /// A ply of the analysis board's line, and one of the moves that were tried there. Both count from 0.
    Variation(usize, usize),
    /// A button, or the name of a key, which does what the key does.
    Key(Key),
}

/// One way or the other along a list or a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Forward,
}

impl Step {
    /// The neighbour of `value`, stopping at `least` and `most`.
    pub fn within(self, value: usize, least: usize, most: usize) -> usize {
        let moved = match self {
            Self::Back => value.saturating_sub(1),
            Self::Forward => value.saturating_add(1),
        };
        moved.clamp(least, most)
    }

    /// The neighbour of `current` among `all`, going round at the ends.
    pub fn among<T: Clone + PartialEq>(self, all: &[T], current: T) -> T {
        let index = all.iter().position(|item| *item == current);
        let steps = if self == Self::Back { all.len() - 1 } else { 1 };
        index.map_or(current, |index| all[(index + steps) % all.len()].clone())
    }
}

/// What the state machine asks of the event loop.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "nearly every effect is a task")]
pub enum Effect {
    Run(Task),
    /// Offer this text to the terminal's clipboard.
    Copy(String),
}

/// Why the program is to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    Chosen,
    /// No goodbye is said, so a friend waits as for a lost link.
    Interrupted,
    Failed(String),
}

/// Work that the runtime must start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    /// Find the computer's move, in place of any search that is running.
    Search(Job, SearchRequest),
    /// Stop any search, and any program that is thinking.
    CancelSearch,
    /// Ask an outside program for its move, and start it if it is not running.
    AskProgram(Job, ProgramRequest),
    EndProgram,
    /// Fetch what happens next in the match that is being watched.
    NextPosition,
    /// Listen or connect, in place of any link there is.
    OpenLink(SeriesKey, Endpoint),
    Link(LinkCommand),
    /// Draw a random code for a host.
    DrawCode,
    /// Put a question to the coach, in place of any that it is working on.
    Coach(Job, CoachRequest),
    CancelCoach,
    /// Write or read the player's files.
    Store(StoreRequest),
}

/// Names one piece of background work, so that a late answer can be told from the awaited one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Job(pub u64);

/// What a player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Paste(String),
    Hover(Target),
    Click(Target),
}

impl Input {
    /// The key, if it is one.
    pub const fn key(&self) -> Option<Key> {
        match self {
            Self::Key(key) => Some(*key),
            _ => None,
        }
    }
}
