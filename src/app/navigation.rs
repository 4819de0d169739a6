//! What every screen can be asked, and how it asks for another screen.

use std::time::Duration;

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use super::popups::Section;
use super::{BoardInput, Controller};
use crate::coach::lesson::Lesson;
use crate::coach::puzzle::PuzzleRun;
use crate::coach::{CoachReply, CoachRequest, Review};
use crate::engine::Level;
use crate::notation::reader::{Export, Options};
use crate::referee::Match;
use crate::rules::{Disc, Game};
use crate::session::Setup;
use crate::store::request::StoreReply;

/// A screen to open, with what it needs.
pub(super) enum Route {
    ClassicMenu,
    FriendMenu,
    /// A new series.
    NewSeries(Setup),
    /// A series that has been resumed, or that waits for a friend.
    Series(Box<Controller>),
    /// A second try at a position, which leads back to the screen that it came from.
    Retry(Setup),
    Review {
        review: Review,
        /// The level at which the computer played it, if it did.
        level: Option<Level>,
        /// The person's side, unless both sides were played here.
        side: Option<Disc>,
    },
    Lessons,
    Lesson(&'static Lesson),
    Puzzles(Box<PuzzleRun>),
    PuzzleChoice,
    Mistakes,
    /// The analysis board, which reads positions with these options: at this one, or else where it was left.
    Analysis(Options, Option<Export>),
    Watch(Box<Match>),
    History,
    Stats,
    Progress,
    Settings,
}

impl Route {
    /// The analysis board at the end of these moves.
    pub fn analysis_of(start: Export) -> Self {
        Self::Analysis(Options::for_paste(start.game.shape()), Some(start))
    }
}

/// What a screen asks of the stack of screens.
#[must_use]
pub(super) enum Transition {
    Stay,
    /// Opens a screen over this one, to which it will lead back.
    Push(Route),
    /// Opens a screen in place of all that are open, so that it leads back to the home menu.
    Replace(Route),
    /// Closes this screen. Beneath the last one is the menu.
    Back,
    /// Closes every other screen.
    CloseOthers,
    /// Opens the help.
    Help,
}

/// A screen's answers to the state machine. Only the one on show is asked, unless a method says so.
pub(super) trait Handler {
    /// Handles one input from the player.
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition;

    /// The keys that matter now, the most useful first. Help and quit are added to them.
    fn key_hints(&self) -> Vec<KeyHint>;

    /// The section that the help opens on.
    fn help_section(&self) -> Section {
        Section::Rules
    }

    /// Whether the coach says something, which a small window may cut short.
    fn has_coach_text(&self) -> bool {
        false
    }

    /// Does whatever has come due by now.
    fn advance(&mut self, _: &mut Context) -> Transition {
        Transition::Stay
    }

    /// When [`Self::advance`] next has something to do, or a moving disc needs a frame.
    fn wake_at(&self, _now: Duration) -> Option<Duration> {
        None
    }

    /// What the coach should be working on.
    fn coach_request(&self) -> Option<CoachRequest> {
        None
    }

    /// Takes a part of the answer to [`Self::coach_request`].
    fn receive_coach(&mut self, _: CoachReply) {}

    /// Takes what the store has read. Every open screen gets it.
    fn receive_store(&mut self, _: &StoreReply) {}

    /// The game that is on show, or selected in a list.
    fn export(&self) -> Option<Export> {
        None
    }

    /// The position on show, if it may be taken to the analysis board.
    fn analysable(&self) -> Option<Game> {
        None
    }

    /// The cursor and the falling disc, if there is a board to play on.
    fn board_input(&mut self) -> Option<&mut BoardInput> {
        None
    }

    /// Whether a text field has the keyboard, so that letters are not commands.
    fn takes_text(&self) -> bool {
        false
    }
}
