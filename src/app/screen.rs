//! The screens, and which one serves each call.

use std::time::Duration;

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use super::who_goes_first::Series;
use super::{
    Answer, ClassicMenu, Command, FriendMenu, History, Job, Look, Meeting, Menu, Puzzles,
    Reviewing, Stats, Table, WhoGoesFirst,
};
use crate::coach::puzzle::Refutation;
use crate::coach::{Ask, Finding};
use crate::engine::Choice;
use crate::protocol::Code;
use crate::rules::Game;

/// Where the player is. A screen owns just what it needs.
#[derive(Clone, Debug)]
pub enum Screen {
    Menu(Menu),
    ClassicMenu(ClassicMenu),
    FriendMenu(FriendMenu),
    Meeting(Meeting),
    WhoGoesFirst(WhoGoesFirst),
    Playing(Table),
    /// The result alone, until the given time if a replay prompt is to follow.
    GameOver(Table, Option<Duration>),
    ReplayPrompt(Table, Answer),
    Review(Reviewing),
    Puzzles(Puzzles),
    History(History),
    Stats(Stats),
    /// The settings, and the marked one.
    Looks(Look),
}

impl Default for Screen {
    fn default() -> Self {
        Self::Menu(Menu::default())
    }
}

impl Screen {
    /// The first screen of a series with the menu's values.
    pub(super) fn new_series(context: &mut Context) -> Self {
        Series::New(context.choices.take_setup()).open(context)
    }

    /// The screen that follows from a player's input.
    pub(super) fn handle(self, input: Input, context: &mut Context) -> Self {
        match self {
            Self::Menu(menu) => menu.handle(input, context),
            Self::ClassicMenu(menu) => menu.handle(input, context),
            Self::FriendMenu(menu) => menu.handle(input, context),
            Self::Meeting(meeting) => meeting.handle(&input, context),
            Self::WhoGoesFirst(question) => question.handle(&input, context),
            Self::Playing(table) => table.handle_playing(input, context),
            Self::GameOver(table, until) => table.handle_game_over(until, &input, context),
            Self::ReplayPrompt(table, answer) => table.handle_replay(answer, &input, context),
            Self::Review(review) => review.handle(&input, context),
            Self::Puzzles(puzzles) => puzzles.handle(input, context),
            Self::History(history) => history.handle(&input, context),
            Self::Stats(stats) => stats.handle(&input, context),
            Self::Looks(look) => look.handle(&input, context),
        }
    }

    /// Does whatever has come due by now.
    pub(super) fn advance(self, context: &mut Context) -> Self {
        match self {
            Self::Menu(menu) => Self::Menu(menu.advance(context)),
            Self::Playing(table) => table.advance(context),
            Self::Puzzles(puzzles) => puzzles.advance(context),
            Self::GameOver(table, Some(until)) if until <= context.now => {
                Self::ReplayPrompt(table, Answer::Yes)
            }
            screen => screen,
        }
    }

    /// When [`Self::advance`] next has something to do, or a moving disc needs a frame.
    pub(super) fn wake_at(&self, now: Duration) -> Option<Duration> {
        match self {
            Self::Playing(table) => table.wake_at(now),
            Self::Puzzles(puzzles) => puzzles.wake_at(now),
            Self::GameOver(_, until) => *until,
            _ => None,
        }
    }

    /// Hands over the engine's answer; only a game in play can still want it.
    pub(super) fn receive(&mut self, job: Job, choice: Choice) {
        if let Self::Playing(table) = self {
            table.receive(job, choice);
        }
    }

    /// Hands over the judgement of a wrong move; only a puzzle can still want it.
    pub(super) fn receive_refutation(&mut self, job: Job, refutation: Refutation) {
        if let Self::Puzzles(puzzles) = self {
            puzzles.receive(job, refutation);
        }
    }

    /// What the coach should be working on for this screen.
    pub(super) fn ask(&self) -> Option<Ask> {
        match self {
            Self::Playing(table) => table.ask(),
            Self::Review(review) => review.ask(),
            _ => None,
        }
    }

    /// Hands over a part of the answer to [`Self::ask`].
    pub(super) fn learn(&mut self, finding: Finding) {
        match self {
            Self::Playing(table) => table.learn(finding),
            Self::Review(review) => review.learn(finding),
            _ => {}
        }
    }

    /// The table on show, or the one behind a review.
    pub(super) fn table_mut(&mut self) -> Option<&mut Table> {
        match self {
            Self::Playing(table) | Self::GameOver(table, _) | Self::ReplayPrompt(table, _) => {
                Some(table)
            }
            Self::Review(review) => review.back.table_mut(),
            _ => None,
        }
    }

    /// The game that is on show, or marked in a list.
    pub(super) fn game(&self) -> Option<&Game> {
        match self {
            Self::Playing(table) | Self::GameOver(table, _) | Self::ReplayPrompt(table, _) => {
                Some(table.session().game())
            }
            Self::Review(review) => Some(review.review().game()),
            Self::History(history) => Some(&history.game(history.selected())?.1.game),
            _ => None,
        }
    }

    /// Whether a text field has the keyboard, so that letters are not commands.
    pub(super) fn takes_text(&self) -> bool {
        matches!(self, Self::ClassicMenu(menu) if menu.seed().is_some())
            || matches!(self, Self::FriendMenu(menu) if menu.takes_text())
    }

    /// Hands over a random code; only the form can still want it.
    pub(super) fn suggest(&mut self, code: &Code) {
        if let Self::FriendMenu(menu) = self {
            menu.suggest(code);
        }
    }

    /// Whether `input` asks for the help, by its key or through the menu.
    pub(super) fn opens_help(&self, input: &Input) -> bool {
        *input == Input::Command(Command::Help)
            || matches!(self, Self::Menu(menu) if menu.opens_help(input))
    }

    /// The keys that matter here, the most useful first.
    pub(super) fn key_hints(&self) -> Vec<KeyHint> {
        match self {
            Self::Menu(menu) => menu.key_hints(),
            Self::ClassicMenu(menu) => menu.key_hints(),
            Self::FriendMenu(menu) => menu.key_hints(),
            Self::Meeting(meeting) => meeting.key_hints(),
            Self::WhoGoesFirst(_) => WhoGoesFirst::KEY_HINTS.to_vec(),
            Self::Playing(table) => table.playing_hints(),
            Self::GameOver(table, _) | Self::ReplayPrompt(table, _) => table.ending_hints(),
            Self::Review(review) => review.key_hints(),
            Self::Puzzles(puzzles) => puzzles.key_hints(),
            Self::History(history) => history.key_hints(),
            Self::Stats(_) => Stats::KEY_HINTS.to_vec(),
            Self::Looks(_) => Look::KEY_HINTS.to_vec(),
        }
    }
}
