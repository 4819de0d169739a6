//! The question before each one-player game.

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use super::{Answer, Command, Screen, Table, Target};
use crate::session::{First, Session, Setup};

/// A game about to start.
#[derive(Clone, Debug)]
pub(super) enum Series {
    /// The first of a series.
    New(Setup),
    /// The one after the game that this session holds.
    Next(Session),
}

impl Series {
    /// Asks who goes first where that is open, and otherwise starts the game.
    pub fn open(self, context: &mut Context) -> Screen {
        match self.setup().settled_first() {
            Some(first) => self.start(first, context),
            None => Screen::WhoGoesFirst(WhoGoesFirst {
                series: self,
                marked: Answer::Yes,
            }),
        }
    }

    /// Sets out the board.
    fn start(self, first: First, context: &mut Context) -> Screen {
        let session = match self {
            Self::New(setup) => Session::new(setup, first),
            Self::Next(mut session) => {
                session.replay(first);
                session
            }
        };
        let autosave = context.saving.autosave(None);
        Screen::Playing(Table::new(session, Some(autosave), context))
    }

    /// The settings that the game will have.
    const fn setup(&self) -> &Setup {
        match self {
            Self::New(setup) => setup,
            Self::Next(session) => session.setup(),
        }
    }
}

/// The open question, and the game that waits on it.
#[derive(Clone, Debug)]
pub struct WhoGoesFirst {
    series: Series,
    marked: Answer,
}

impl WhoGoesFirst {
    /// The keys that work while the question is open.
    pub(super) const KEY_HINTS: &[KeyHint] = &[
        (Command::Yes, "yes"),
        (Command::No, "no"),
        (Command::Back, "menu"),
        (Command::Help, "help"),
        (Command::Quit, "quit"),
    ];

    /// The settings of the game that waits.
    pub const fn setup(&self) -> &Setup {
        self.series.setup()
    }

    /// The answer that Enter gives.
    pub const fn marked(&self) -> Answer {
        self.marked
    }

    /// Starts the game on an answer, or goes back to the menu.
    pub(super) fn handle(mut self, input: &Input, context: &mut Context) -> Screen {
        let answer = match input {
            Input::Command(Command::Back) => return Screen::default(),
            // Whoever reaches for the board wants to go first.
            Input::Click(Target::Column(_)) => Some(Answer::Yes),
            _ => self.marked.handle(input, context),
        };
        match answer {
            Some(Answer::Yes) => self.series.start(First::Human, context),
            Some(Answer::No) => self.series.start(First::Computer, context),
            None => Screen::WhoGoesFirst(self),
        }
    }
}
