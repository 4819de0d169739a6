//! The screens, and which one serves each call.

use std::time::Duration;

use super::context::Context;
use super::event::Input;
use super::keys::KeyHint;
use super::who_goes_first::Series;
use super::{
    Answer, ClassicMenu, Command, FriendMenu, Hand, History, Job, Look, Meeting, Menu, Puzzles,
    Reviewing, Stats, Table, WhoGoesFirst,
};
use crate::coach::{CoachReply, CoachRequest};
use crate::engine::{Choice, Level};
use crate::net::protocol::Code;
use crate::rules::Game;
use crate::session::remote::Remote;
use crate::store::record::Against;
use crate::store::request::StoreReply;

/// Where the player is. A screen owns just what it needs.
#[derive(Clone, Debug)]
pub enum Screen {
    Menu(Menu),
    ClassicMenu(ClassicMenu),
    FriendMenu(FriendMenu),
    Meeting(Meeting),
    WhoGoesFirst(WhoGoesFirst),
    Playing(Table),
    /// The result. It stands alone until the given time, and in the classic game for good.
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

    /// The series that was saved last. A friend who cannot be met leads `back`, or ends the program.
    pub(super) fn resume(back: Option<Self>, context: &mut Context) -> Self {
        let Some((session, autosave)) = context.saving.resume() else {
            return Self::default();
        };
        match Remote::restore(&session) {
            None => Self::Playing(Table::new(session, Some(autosave), context)),
            Some(Ok(remote)) => Meeting::open(remote, back, context),
            Some(Err(cause)) => {
                context.refuse(format!("{cause:#}"));
                Self::default()
            }
        }
    }

    /// Lands a falling disc, so that a key meets the screen that the fall was leading to.
    pub(super) fn hurry(mut self, context: &Context) -> Self {
        self.hand_mut().into_iter().for_each(Hand::land);
        match self {
            Self::Playing(table) => table.or_game_over(context),
            screen => screen,
        }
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
            Self::GameOver(table, Some(until)) if until <= context.now => table.after_result(),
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

    /// What the coach should be working on for this screen.
    pub(super) fn ask(&self) -> Option<CoachRequest> {
        match self {
            Self::Playing(table) => table.ask(),
            Self::Review(review) => review.ask(),
            Self::Puzzles(puzzles) => puzzles.ask(),
            _ => None,
        }
    }

    /// Hands over a part of the answer to [`Self::ask`].
    pub(super) fn learn(&mut self, finding: CoachReply) {
        match self {
            Self::Playing(table) => table.learn(finding),
            Self::Review(review) => review.learn(finding),
            Self::Puzzles(puzzles) => puzzles.learn(&finding),
            _ => {}
        }
    }

    /// Whether the engine has anything to do for this screen.
    pub(super) fn wants_engine(&self) -> bool {
        matches!(self, Self::Playing(table) if table.wants_engine())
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

    /// The hand over the board on show.
    pub(super) const fn hand_mut(&mut self) -> Option<&mut Hand> {
        match self {
            Self::Playing(table) | Self::GameOver(table, _) | Self::ReplayPrompt(table, _) => {
                Some(&mut table.hand)
            }
            Self::Puzzles(puzzles) => Some(&mut puzzles.hand),
            _ => None,
        }
    }

    /// Hands over what the store has read, to a screen on show or to one that Esc leads back to.
    pub(super) fn hear(&mut self, reply: StoreReply) {
        match (self, reply) {
            (Self::Stats(stats), StoreReply::Counted(counted)) => stats.counted = Some(counted),
            (Self::FriendMenu(menu), StoreReply::Unfinished(games)) => menu.unfinished = games,
            (Self::History(history), reply) => history.receive(reply),
            (Self::Review(review), reply) => review.back.hear(reply),
            (screen, reply) => {
                if let Some(origin) = screen.table_mut().and_then(Table::origin_mut) {
                    origin.hear(reply);
                }
            }
        }
    }

    /// The level at which the computer played the game on show, if it played.
    pub(super) fn level(&self) -> Option<Level> {
        match self {
            Self::Playing(table) | Self::GameOver(table, _) | Self::ReplayPrompt(table, _) => {
                table.session().level()
            }
            Self::Review(review) => review.back.level(),
            Self::History(history) => match history.game(history.selected())?.1.against {
                Against::Computer { level } => Some(level),
                _ => None,
            },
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
