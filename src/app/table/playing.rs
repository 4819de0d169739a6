//! The playing screen: drops, corrections, and the questions that guard a game.

use std::time::Duration;

use super::entry::Typed;
use super::{Fall, Table};
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::KeyHint;
use crate::app::{Answer, Command, Job, Screen, Target};
use crate::engine::Choice;
use crate::rules::Cell;
use crate::session::{Refusal, Session, Turn};

/// A step that would cost the game in hand, and so is asked about first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Restart,
    Resign,
    Leave,
}

impl Table {
    /// Serves one input during a game.
    pub(in crate::app) fn handle_playing(mut self, input: Input, context: &mut Context) -> Screen {
        if !matches!(input, Input::Hover(_)) {
            self.fall = None;
            if let Turn::Over(_) = self.session.turn() {
                return self.game_over(context).handle(input, context);
            }
        }
        if self.doubt.is_some() {
            return self.handle_doubt(&input, context);
        }
        let typed = match input {
            Input::Command(command) => return self.command(command, context),
            Input::Char(key) => self.entry.type_char(key, context.now),
            Input::Paste(pasted) => self.entry.paste(&pasted, context.now),
            Input::Hover(target) | Input::Click(target) => self.point(target, &input),
        };
        self.act_on(typed, context);
        Screen::Playing(self)
    }

    /// Lands a falling disc, lets the computer move, and ends the game, as each comes due.
    pub(in crate::app) fn advance(mut self, context: &mut Context) -> Screen {
        self.fall.take_if(|fall| fall.is_over(context.now));
        if self.doubt.is_none()
            && let Some(choice) = self.computer.advance(&mut self.session, context)
        {
            context.notice = None;
            let played = self.session.play_computer(choice);
            self.show_move(played, context);
        }
        match self.session.turn() {
            Turn::Over(_) if self.fall.is_none() => self.game_over(context),
            _ => Screen::Playing(self),
        }
    }

    /// When the next frame of a drop, or the computer's move, is due. A question holds the computer.
    pub(in crate::app) fn wake_at(&self, now: Duration) -> Option<Duration> {
        let frame = self.fall.map(|fall| fall.next_frame(now));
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
        let mut hints = vec![(C::Right, "move"), (C::Enter, "drop")];
        if !self.is_classic() {
            hints.extend([(C::Undo, "undo"), (C::Redo, "redo")]);
        }
        hints.extend([(C::Replay, "restart"), (C::Resign, "resign")]);
        hints.extend([(C::Back, "menu"), (C::Help, "help"), (C::Quit, "quit")]);
        hints
    }

    /// Serves the keys that work on a typed number, and passes the others on.
    fn command(mut self, command: Command, context: &mut Context) -> Screen {
        let typed = match command {
            Command::Enter if self.entry.swallows_enter(context.now) => {
                context.keep_notice();
                Typed::Nothing
            }
            Command::Enter | Command::Space | Command::Down => self.entry.submit(self.cursor()),
            Command::Erase => self.entry.erase(),
            Command::Back if !self.typed().is_empty() => {
                self.entry.clear();
                Typed::Nothing
            }
            _ => return self.game_command(command, context),
        };
        self.act_on(typed, context);
        Screen::Playing(self)
    }

    /// Serves the keys that end any typing.
    fn game_command(mut self, command: Command, context: &mut Context) -> Screen {
        use Command as C;
        self.entry.clear();
        match command {
            C::Left | C::Right | C::Home | C::End => {
                self.cursor.steer(command, self.session.game())
            }
            C::Undo => self.revise(Session::undo, context),
            C::Redo => self.revise(Session::redo, context),
            C::Back if self.session.is_untouched() => return self.carry_out(Doubt::Leave, context),
            C::Back => self.doubt = Some((Doubt::Leave, Answer::Yes)),
            C::Replay => self.doubt = Some((Doubt::Restart, Answer::Yes)),
            C::Resign => self.doubt = Some((Doubt::Resign, Answer::Yes)),
            _ => context.refuse("that key does nothing here: ? lists the keys"),
        }
        Screen::Playing(self)
    }

    /// Follows the mouse; a click on a column asks for a drop there.
    fn point(&mut self, target: Target, input: &Input) -> Typed {
        match (target, input) {
            (Target::Column(column), Input::Click(_)) => {
                self.entry.clear();
                return Typed::Drop(column);
            }
            (Target::Column(column), _) if self.typed().is_empty() => self.cursor.hover(column),
            _ => {}
        }
        Typed::Nothing
    }

    /// Moves the cursor, drops a disc, or says why not.
    fn act_on(&mut self, typed: Typed, context: &mut Context) {
        match typed {
            Typed::Drop(column) => {
                self.cursor.aim(column, self.session.game());
                let played = self.session.play(column);
                self.show_move(played, context);
            }
            Typed::Aim(column) => self.cursor.aim(column, self.session.game()),
            Typed::Refused(cause) => context.refuse(cause),
            Typed::Nothing => {}
        }
    }

    /// Lets the disc of a move fall, or shows why the move was refused.
    fn show_move(&mut self, played: Result<Cell, Refusal>, context: &mut Context) {
        match played {
            Ok(_) => {
                self.fall = Some(Fall::new(context.now));
                self.cursor.follow(self.session.game());
            }
            Err(cause) => context.refuse(cause),
        }
    }

    /// Serves one input while a question is open; Esc means no.
    fn handle_doubt(mut self, input: &Input, context: &mut Context) -> Screen {
        let Some((doubt, mut marked)) = self.doubt.take() else {
            return Screen::Playing(self);
        };
        if *input != Input::Command(Command::Back) {
            match marked.handle(input, context) {
                Some(Answer::Yes) => return self.carry_out(doubt, context),
                Some(Answer::No) => {}
                None => self.doubt = Some((doubt, marked)),
            }
        }
        Screen::Playing(self)
    }

    /// Takes the step that the player is sure of.
    fn carry_out(mut self, doubt: Doubt, context: &mut Context) -> Screen {
        self.computer.stop(context);
        match doubt {
            Doubt::Restart => self.next_game(context),
            Doubt::Leave => Screen::default(),
            Doubt::Resign => {
                self.revise(Session::resign, context);
                Screen::Playing(self)
            }
        }
    }
}
