//! The playing screen: drops, corrections, and the questions that guard a game.

use std::time::Duration;

use super::{Gesture, Table};
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::{Answer, Command, Job, Screen};
use crate::engine::Choice;
use crate::net::protocol::PeerAction;
use crate::rules::Cell;
use crate::session::{Refusal, Session};

/// A step that would cost the game in hand, and so is asked about first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Restart,
    Resign,
    Leave,
    /// The friend's request, which the keys that drop cannot answer before the given time.
    TakeBack(Duration),
}

impl Table {
    /// Serves one input during a game.
    pub(in crate::app) fn handle_playing(mut self, input: Input, context: &mut Context) -> Screen {
        if self.doubt.is_some() {
            return self.handle_doubt(&input, context);
        }
        match self.hand.handle(input, self.session.game(), context) {
            Some(Gesture::Command(command)) => return self.command(command, context),
            Some(Gesture::Drop(column)) if self.session.is_remote() => {
                context.act(PeerAction::Move(column))
            }
            Some(Gesture::Drop(column)) => {
                let played = self.session.play(column);
                self.show_move(played, context);
            }
            None => {}
        }
        Screen::Playing(self)
    }

    /// Lands a falling disc, lets the computer move, and ends the game, as each comes due.
    pub(in crate::app) fn advance(mut self, context: &mut Context) -> Screen {
        self.hand.advance(context.now);
        if self.doubt.is_none()
            && let Some(choice) = self.computer.advance(&mut self.session, context)
        {
            context.notice = None;
            let played = self.session.play_computer(choice);
            self.show_move(played, context);
        }
        self.coaching.follow(self.session.game());
        self.or_game_over(context)
    }

    /// Whether the engine has anything to do for this table.
    pub(in crate::app) fn wants_engine(&self) -> bool {
        self.computer.is_at_work(self.question().is_some())
    }

    /// When the next frame of a drop, or the computer's move, is due. A question holds the computer.
    pub(in crate::app) fn wake_at(&self, now: Duration) -> Option<Duration> {
        let frame = self.hand.next_frame(now);
        frame.or(self.computer.due().filter(|_| self.doubt.is_none()))
    }

    /// Passes on the engine's answer.
    pub(in crate::app) fn receive(&mut self, job: Job, choice: Choice) {
        self.computer.receive(job, choice);
    }

    /// The keys that matter during a game.
    pub(in crate::app) fn playing_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        if self.doubt.is_some() {
            return vec![(C::Yes, "yes"), (C::No, "no"), (C::Quit, "quit")];
        }
        if self.session.is_remote() {
            return Self::FRIEND_HINTS.to_vec();
        }
        let mut hints = vec![(C::Right, "move"), (C::Enter, "drop")];
        if !self.session.is_classic() {
            hints.extend([(C::Hint, "hint"), (C::Evaluate, "evaluate")]);
            hints.extend([(C::Undo, "undo"), (C::Redo, "redo"), (C::Review, "review")]);
        }
        hints.extend([(C::Replay, "restart"), (C::Resign, "resign")]);
        hints.extend([self.back_hint(), (C::Help, "help"), (C::Quit, "quit")]);
        hints
    }

    /// Serves the keys that act on the game as a whole.
    fn command(mut self, command: Command, context: &mut Context) -> Screen {
        use Command as C;
        match command {
            C::Undo if self.session.is_remote() => context.act(PeerAction::TakeBack),
            C::Replay if self.session.is_remote() => {
                context.refuse("finish this game, or resign with x")
            }
            C::Back if self.session.is_remote() => self.doubt = Some((Doubt::Leave, Answer::Yes)),
            C::Undo => self.revise(Session::undo, context),
            C::Redo => self.revise(Session::redo, context),
            C::Hint | C::Evaluate => self
                .consult(command)
                .unwrap_or_else(|cause| context.refuse(cause)),
            C::Review => return self.review(Screen::Playing, context),
            C::Back if self.is_safe_to_leave(context) => {
                return self.carry_out(Doubt::Leave, context);
            }
            C::Back => self.doubt = Some((Doubt::Leave, Answer::Yes)),
            C::Replay => self.doubt = Some((Doubt::Restart, Answer::Yes)),
            C::Resign => self.doubt = Some((Doubt::Resign, Answer::Yes)),
            _ => context.refuse(keys::STRAY),
        }
        Screen::Playing(self)
    }

    /// Whether the game is saved, or has nothing in it to lose.
    fn is_safe_to_leave(&self, context: &Context) -> bool {
        self.session.is_untouched() || !(self.session.is_classic() || context.saving.has_failed)
    }

    /// Lets the disc of a move fall, or shows why the move was refused.
    fn show_move(&mut self, played: Result<Cell, Refusal>, context: &mut Context) {
        match played {
            Ok(_) => self.hand.let_fall(self.session.game(), context),
            Err(cause) => context.refuse(cause),
        }
    }

    /// Serves one input while a question is open; Esc means no.
    fn handle_doubt(mut self, input: &Input, context: &mut Context) -> Screen {
        let Some((doubt, mut marked)) = self.doubt.take() else {
            return Screen::Playing(self);
        };
        let too_soon = matches!(doubt, Doubt::TakeBack(heeded) if context.now < heeded);
        let answer = match input {
            Input::Command(Command::Back) => Some(Answer::No),
            Input::Command(Command::Enter | Command::Space) if too_soon => None,
            _ => marked.handle(input, context),
        };
        match (answer, doubt) {
            (Some(Answer::Yes), _) => return self.carry_out(doubt, context),
            (Some(Answer::No), Doubt::TakeBack(_)) => context.act(PeerAction::Decline),
            (Some(Answer::No), _) => {}
            (None, _) => self.doubt = Some((doubt, marked)),
        }
        Screen::Playing(self)
    }

    /// Takes the step that the player is sure of.
    fn carry_out(mut self, doubt: Doubt, context: &mut Context) -> Screen {
        match doubt {
            Doubt::Restart => return self.next_game(context),
            Doubt::Leave => return self.leave(),
            Doubt::Resign if self.session.is_remote() => context.act(PeerAction::Resign),
            Doubt::Resign => self.revise(Session::resign, context),
            Doubt::TakeBack(_) => context.act(PeerAction::Accept),
        }
        Screen::Playing(self)
    }
}
