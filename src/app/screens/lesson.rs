//! The lesson screen: a lesson's idea and exercises, paced so that each move can be seen.

use std::time::Duration;

use crate::app::board_input::Gesture;
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::habit::LATE_KEYS;
use crate::app::keys::{self, KeyHint};
use crate::app::navigation::{Handler, Transition};
use crate::app::popups::Section;
use crate::app::study::{LineViewer, REPLY_PAUSE};
use crate::app::{BoardInput, Command};
use crate::coach::lesson::{Lesson, LessonRun, Phase};
use crate::coach::{CoachReply, CoachRequest};
use crate::rules::{Column, Move, Shape};
use crate::store::request::StoreRequest;

/// The lesson that is being taken, and the interface state around it.
#[derive(Clone, Debug)]
pub struct LessonScreen {
    run: LessonRun,
    board: BoardInput,
    /// The line after a wrong move, while the learner steps through it.
    viewer: Option<LineViewer>,
    /// The other side's move, until its time has come.
    reply: Option<CoachReply>,
    /// When the learner last dropped a disc.
    dropped_at: Option<Duration>,
    shows_threats: bool,
}

impl LessonScreen {
    /// Opens on the idea of `lesson`.
    pub(in crate::app) fn open(lesson: &'static Lesson, context: &Context) -> Self {
        Self {
            run: LessonRun::new(lesson, &context.lessons),
            board: BoardInput::new(Shape::STANDARD, context.choices.confirm),
            viewer: None,
            reply: None,
            dropped_at: None,
            shows_threats: false,
        }
    }

    /// The lesson, and where the learner is in it.
    pub const fn run(&self) -> &LessonRun {
        &self.run
    }

    /// The cursor and the falling disc.
    pub const fn board(&self) -> &BoardInput {
        &self.board
    }

    /// The line that is being stepped through, if one is.
    pub const fn viewer(&self) -> Option<&LineViewer> {
        self.viewer.as_ref()
    }

    /// Whether the threats are marked on the board.
    pub const fn shows_threats(&self) -> bool {
        self.shows_threats
    }

    /// What Enter stands for while there is no disc to drop.
    fn enter_command(&self) -> Option<Command> {
        match self.run.phase() {
            Some(Phase::Wrong(_)) => Some(Command::Replay),
            Some(Phase::Solved) | None => Some(Command::No),
            Some(_) => None,
        }
    }

    /// The time at which `wait` has passed since the learner's last drop.
    fn after_drop(&self, wait: Duration) -> Duration {
        self.dropped_at.map_or(Duration::ZERO, |it| it + wait)
    }

    /// Plays the learner's disc, or says why not. After a wrong move, it takes that one's place.
    fn drop_in(&mut self, column: Column, context: &mut Context) {
        if self.enter_command() == Some(Command::No) {
            return context.refuse("press Enter to go on");
        }
        self.viewer = None;
        if context.check(self.run.play(column)).is_some() {
            self.board
                .let_fall(&self.run.slide(&context.lessons).game, context);
            self.dropped_at = Some(context.now);
        }
    }

    /// Steps through the line after a wrong move, or says that there is none.
    fn step(&mut self, command: Command, context: &mut Context) {
        match (&mut self.viewer, self.run.refutation()) {
            (Some(viewer), _) => _ = viewer.step(command),
            (None, Some(line)) => self.viewer = Some(LineViewer::at_first_move(line.to_line())),
            (None, None) => context.refuse("there is no line to show here"),
        }
    }

    /// Handles the keys that are not about choosing a column.
    fn command(&mut self, command: Command, context: &mut Context) -> Transition {
        use Command as C;
        let request = self.run.request();
        match command {
            C::Back if self.viewer.is_some() => self.viewer = None,
            C::Back => return Transition::Back,
            C::No if self.run.is_over(&context.lessons) => return Transition::Back,
            C::No => {
                self.run.go_on(&context.lessons);
                self.board = BoardInput::new(Shape::STANDARD, context.choices.confirm);
            }
            C::Replay | C::Undo => _ = context.check(self.run.retry()),
            C::Solution => _ = context.check(self.run.reveal()),
            C::Hint => self.run.show_idea(),
            C::Threats => self.shows_threats = !self.shows_threats,
            C::LineBack | C::LineForward => self.step(command, context),
            _ => context.refuse(keys::STRAY),
        }
        self.viewer.take_if(|_| self.run.refutation().is_none());
        self.reply.take_if(|_| self.run.request() != request);
        Transition::Stay
    }
}

impl Handler for LessonScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let enter = matches!(input, Input::Command(Command::Enter | Command::Space));
        let game = self.run.slide(&context.lessons).game;
        let gesture = self.board.handle(input, &game, context);
        match (gesture, self.enter_command().filter(|_| enter)) {
            (Some(Gesture::Play(_)), Some(_)) if context.now < self.after_drop(LATE_KEYS) => {}
            (Some(Gesture::Play(_)), Some(command)) | (Some(Gesture::Command(command)), _) => {
                return self.command(command, context);
            }
            (Some(Gesture::Play(Move::Drop(column))), None) => self.drop_in(column, context),
            (Some(Gesture::Play(_)) | None, _) => {}
        }
        Transition::Stay
    }

    fn help_section(&self) -> Section {
        Section::Lesson
    }

    fn has_coach_text(&self) -> bool {
        true
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let (solution, idea) = ((C::Solution, "solution"), (C::Hint, "idea"));
        let mut hints = match (self.enter_command(), self.run.phase()) {
            (Some(C::Replay), _) => vec![(C::Enter, "retry"), solution],
            (Some(_), Some(_)) => vec![(C::Enter, "go on"), (C::Replay, "retry")],
            (Some(_), None) => vec![(C::Enter, "go on")],
            (None, _) => vec![
                (C::Enter, "drop"),
                solution,
                (C::Right, "move"),
                idea,
                (C::No, "next"),
            ],
        };
        hints.extend(
            self.run
                .refutation()
                .map(|_| (C::LineForward, "what follows")),
        );
        hints.extend([(C::Threats, "threats"), (C::Back, "back")]);
        hints
    }

    /// Lands a falling disc, plays the reply once it is due, and saves a solved exercise.
    fn advance(&mut self, context: &mut Context) -> Transition {
        self.board.advance(context.now);
        let is_due = self.after_drop(REPLY_PAUSE) <= context.now;
        if let Some(reply) = self.reply.take_if(|_| is_due) {
            self.run.receive(reply);
            self.board
                .let_fall(&self.run.slide(&context.lessons).game, context);
            context.notice = None;
        }
        let solved = self.run.settle(&mut context.lessons);
        context.send(solved.map(StoreRequest::Lesson));
        Transition::Stay
    }

    fn wake_at(&self, now: Duration) -> Option<Duration> {
        let due = self.reply.as_ref().map(|_| self.after_drop(REPLY_PAUSE));
        self.board.next_frame(now).or(due)
    }

    fn coach_request(&self) -> Option<CoachRequest> {
        self.run.request()
    }

    fn receive_coach(&mut self, reply: CoachReply) {
        match self.run.phase() {
            Some(Phase::Replying) => self.reply = Some(reply),
            _ => self.run.receive(reply),
        }
        // The board may now show a line, whose last disc is not the one that was dropped.
        if self.run.refutation().is_some() {
            self.board.land();
        }
    }

    fn board_input(&mut self) -> Option<&mut BoardInput> {
        Some(&mut self.board)
    }
}
