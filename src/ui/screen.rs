//! What every screen is asked, and how it asks for another screen.

use std::any::Any;
use std::time::Duration;

use super::board::{BoardInput, Scene};
use super::keys::KeyRow;
use super::widgets::{Cast, Panel, Phrase};
use super::{Context, Controller, Event, Input};
use crate::coach::{CoachReply, CoachRequest, Line, Review};
use crate::learn::Course;
use crate::net::protocol::Role;
use crate::notation::reader::{Export, Options};
use crate::referee::Match;
use crate::rules::{Game, Move};
use crate::session::Setup;
use crate::store::StoreReply;

/// A screen to open, with what it needs.
pub enum Route {
    Options,
    Classic,
    Friend(Role),
    NewSeries(Setup),
    /// A series that has been resumed, or that waits for a friend.
    Series(Box<Controller>),
    /// A second try at a position, which leads back to the screen that it came from.
    SecondTry(Setup),
    Review(Box<Review>, Cast),
    /// A line of best play, to step through.
    Line(Box<Line>),
    Lessons,
    /// A course of exercises, and any move with which the learner has begun it.
    Course(Box<dyn Course>, Option<Move>),
    PuzzleChoice,
    Mistakes,
    /// The analysis board, which reads positions with these options: at this one, or else where it was left.
    Analysis(Options, Option<Export>),
    Watch(Box<Match>),
    Progress,
}

impl Route {
    /// The start of `course`.
    pub fn course(course: impl Course + 'static) -> Self {
        Self::Course(Box::new(course), None)
    }

    /// The analysis board at the end of these moves.
    pub fn analysis_of(start: Export) -> Self {
        Self::Analysis(Options::for_paste(start.game.shape()), Some(start))
    }
}

/// What a screen asks of the stack of screens.
#[must_use]
pub enum Transition {
    Stay,
    /// Opens a screen over this one, to which it will lead back.
    Push(Route),
    /// Closes so many screens, and opens one in their place.
    Swap(usize, Route),
    /// Opens a screen in place of all that are open, so that it leads back to the home menu.
    Replace(Route),
    /// Closes this screen. Beneath the last one is the menu.
    Back,
    /// Closes every other screen.
    CloseOthers,
    Help,
}

impl Transition {
    /// Starts a series with the menu's choices, unless they are refused.
    pub fn new_series(context: &mut Context) -> Self {
        let route = context.take_setup().map(Route::NewSeries);
        route.map_or(Self::Stay, Self::Replace)
    }

    /// Continues the series that was saved last, unless that is refused.
    pub fn resume_latest(context: &mut Context) -> Self {
        let route = context.resume_latest().map(Route::Series);
        route.map_or(Self::Stay, Self::Replace)
    }

    /// Opens `course` over this screen.
    pub fn course(course: impl Course + 'static) -> Self {
        Self::Push(Route::course(course))
    }
}

/// What a screen shows: a board with a panel beside it, or a panel alone.
pub struct View<'a> {
    pub scene: Option<Scene>,
    pub panel: Panel<'a>,
    /// Buttons for one row over the board. Where they do not fit there, they end the panel.
    pub choices: Vec<Phrase>,
}

impl<'a> View<'a> {
    /// A board and its panel.
    pub const fn new(scene: Scene, panel: Panel<'a>) -> Self {
        Self {
            scene: Some(scene),
            panel,
            choices: Vec::new(),
        }
    }

    /// A panel alone.
    pub const fn page(panel: Panel<'a>) -> Self {
        Self {
            scene: None,
            panel,
            choices: Vec::new(),
        }
    }
}

/// A screen's state, keys and look. Only the one on show is asked, unless a method says so.
pub trait Screen: Any {
    /// Handles one input from the player.
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition;

    /// The rows of its key table, for the footer and the help.
    fn keys(&self, context: &Context) -> Vec<KeyRow>;

    /// What it shows now.
    fn view<'a>(&'a self, context: &'a Context) -> View<'a>;

    /// The heading of its section of `assets/help.txt`.
    fn help_section(&self) -> &'static str {
        "The rules"
    }

    /// Does whatever has come due by now.
    fn advance(&mut self, _: &mut Context) -> Transition {
        Transition::Stay
    }

    /// When [`Self::advance`] next has something to do, or something that moves needs a frame.
    fn wake_at(&self, _now: Duration) -> Option<Duration> {
        None
    }

    /// Takes the answer to a task that it started.
    fn receive(&mut self, _: Event, _: &mut Context) {}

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

    /// Whether a text field has the keyboard, so that letters are not shortcuts.
    fn takes_text(&self, _: &Context) -> bool {
        false
    }
}
