//! The screens after a game: the result, and then the replay prompt.

use std::time::Duration;

use super::Table;
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::KeyHint;
use crate::app::who_goes_first::Series;
use crate::app::{Answer, Command, Exit, Screen};
use crate::net::protocol::PeerAction;
use crate::session::{Session, Turn};

/// How long the result stands alone, so that a key meant for the game cannot sweep it away.
const RESULT_ALONE: Duration = Duration::from_millis(400);

impl Table {
    /// The result, if the game is over and its last disc has landed; and else the game.
    pub(in crate::app) fn or_game_over(self, context: &Context) -> Screen {
        match self.session.is_over() && self.hand.fall.is_none() {
            true => Screen::GameOver(self, Some(context.now + RESULT_ALONE)),
            false => Screen::Playing(self),
        }
    }

    /// What follows once the result has stood alone. The classic game has no replay prompt.
    pub(in crate::app) fn after_result(self) -> Screen {
        match self.session.is_classic() {
            true => Screen::GameOver(self, None),
            false => Screen::ReplayPrompt(self, Answer::Yes),
        }
    }

    /// Starts the next game of the series, or against a friend asks for it.
    pub(super) fn next_game(self, context: &mut Context) -> Screen {
        if self.session.is_remote() {
            context.act(PeerAction::Rematch);
            return Screen::ReplayPrompt(self, Answer::Yes);
        }
        match self.origin {
            Some(review) => Self::open_retry(self.session.setup().clone(), review, context),
            None => Series::Next(self.session).open(context),
        }
    }

    /// Serves one input at the result. `until` it has been seen, the keys that drop do nothing.
    pub(in crate::app) fn handle_game_over(
        self,
        until: Option<Duration>,
        input: &Input,
        context: &mut Context,
    ) -> Screen {
        use Command as C;
        match input {
            Input::Hover(_) => {}
            Input::Command(C::Enter | C::Space | C::Down) | Input::Click(_) if until.is_some() => {}
            _ if !self.session.is_classic() => {
                return self.handle_replay(Answer::Yes, input, context);
            }
            Input::Command(C::Enter | C::Space | C::Back) => return Screen::default(),
            Input::Command(C::Replay) => return self.next_game(context),
            _ => context.refuse("the game is over: Enter leads to the menu"),
        }
        Screen::GameOver(self, until)
    }

    /// Serves one input at the replay prompt. A no ends the program, as in line mode.
    pub(in crate::app) fn handle_replay(
        mut self,
        mut marked: Answer,
        input: &Input,
        context: &mut Context,
    ) -> Screen {
        match input {
            Input::Command(Command::Back) => return self.leave(),
            Input::Command(Command::Review) => {
                return self.review(|table| Screen::ReplayPrompt(table, marked), context);
            }
            Input::Command(Command::Replay) => return self.next_game(context),
            Input::Command(Command::Undo) => self.revise(Session::undo, context),
            Input::Command(Command::Redo) => self.revise(Session::redo, context),
            _ => match marked.handle(input, context) {
                Some(Answer::Yes) => return self.next_game(context),
                Some(Answer::No) if self.is_retry() => return self.leave(),
                Some(Answer::No) => self.end_series(context),
                None => {}
            },
        }
        match self.session.turn() {
            Turn::Over(_) => Screen::ReplayPrompt(self, marked),
            _ => Screen::Playing(self),
        }
    }

    /// Ends the program, and with it the series, which is not offered again.
    fn end_series(&self, context: &mut Context) {
        let request = context.saving.close(&self.session);
        context.send(request);
        context.exit = Some(Exit::Chosen);
    }

    /// The keys that matter once the game is over.
    pub(in crate::app) fn ending_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let mut hints = if self.session.is_classic() {
            vec![(C::Enter, "menu"), (C::Replay, "same seed again")]
        } else {
            vec![
                (C::Review, "review"),
                (C::Replay, "replay"),
                (C::Undo, "undo"),
                self.back_hint(),
            ]
        };
        hints.retain(|hint| hint.0 != C::Undo || !self.session.is_remote());
        hints.extend([(C::Help, "help"), (C::Quit, "quit")]);
        hints
    }
}
