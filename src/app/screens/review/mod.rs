//! The review screen: a summary, the key moments, and every move of the game with its verdict.

mod study;

use std::time::Duration;

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::popups::Section;
use crate::app::study::{LineViewer, PlanPlayer, Quiz, Try};
use crate::app::{BoardInput, Command, Step, Target};
use crate::coach::lesson::Lesson;
use crate::coach::{CoachReply, CoachRequest, Explanation, Line, Note, Review};
use crate::engine::Level;
use crate::notation::reader::Export;
use crate::rules::{Disc, Game};
use crate::session::Setup;
pub use study::Study;

/// A review, and the part of it that is on show.
#[derive(Clone, Debug)]
pub struct ReviewScreen {
    review: Review,
    /// The number of the move on show, 0 for the empty board; `None` for the summary.
    ply: Option<usize>,
    /// Which key moment is open, counted from 0.
    moment: Option<usize>,
    /// What is open over the summary or the move. The last is on show, and Esc closes it.
    studies: Vec<Study>,
    shows_threats: bool,
    /// The level at which the computer played the game, if it did.
    level: Option<Level>,
    /// The side whose key moments are wanted; `None` for both.
    side: Option<Disc>,
}

impl ReviewScreen {
    /// Opens `review` on its summary.
    pub(in crate::app) const fn new(
        review: Review,
        level: Option<Level>,
        side: Option<Disc>,
    ) -> Self {
        Self {
            review,
            ply: None,
            moment: None,
            studies: Vec::new(),
            shows_threats: false,
            level,
            side,
        }
    }

    /// The game, and the verdicts so far.
    pub const fn review(&self) -> &Review {
        &self.review
    }

    /// The key moments, once the review is finished.
    pub fn key_moments(&self) -> Vec<&Note> {
        match self.review.is_finished() {
            true => self.review.key_moments(self.side),
            false => Vec::new(),
        }
    }

    /// Which of them is open, counted from 0.
    pub const fn moment(&self) -> Option<usize> {
        self.moment
    }

    /// Whether the summary is on show, or the empty board, which has no verdict to show instead.
    pub fn is_summary(&self) -> bool {
        self.studies.is_empty() && self.ply.is_none_or(|ply| ply == 0)
    }

    /// The number of the move on show or being studied. The summary shows the last.
    pub fn ply(&self) -> usize {
        let moment = self
            .moment
            .and_then(|it| Some(self.key_moments().get(it)?.ply));
        (moment.or(self.ply)).unwrap_or(self.review.game().ply())
    }

    /// The verdict on that move, once it is known; none on the summary.
    pub fn note(&self) -> Option<&Note> {
        self.review.note(self.ply()).filter(|_| !self.is_summary())
    }

    /// The study on show, if one is open.
    pub fn study(&self) -> Option<&Study> {
        self.studies.last()
    }

    /// Whether the threats are marked on the board.
    pub const fn shows_threats(&self) -> bool {
        self.shows_threats
    }

    /// What the board shows.
    pub fn position(&self) -> Game {
        match self.study() {
            None => self.review.position(self.ply()),
            Some(Study::Quiz(quiz)) => quiz.game().clone(),
            Some(Study::Line(viewer)) => viewer.position(),
            Some(Study::Plan(player)) => player.game().clone(),
        }
    }

    /// The lesson that fits the error on show. A quiz keeps it back, since its title is a hint.
    pub fn lesson(&self) -> Option<&'static Lesson> {
        let is_hidden = matches!(self.study(), Some(Study::Quiz(quiz)) if !matches!(quiz.latest(), Some(Try::Right(_))));
        Lesson::for_error(self.note().filter(|_| !is_hidden)?)
    }

    /// The explanation of the move on show, if it has one.
    fn explanation(&self) -> Option<&Explanation> {
        self.note()?.explanation.as_ref()
    }

    /// A game from before the move on show, against the level of the reviewed game or else the menu's.
    fn retry(&self, context: &Context) -> Setup {
        let level = self.level.unwrap_or(context.choices.level());
        let start = self.review.position(self.ply().saturating_sub(1));
        let side = start.turn();
        context.second_try(start, level, side)
    }

    /// Closes every study, and goes to a move of the game or to the summary.
    fn show(&mut self, ply: Option<usize>) {
        (self.ply, self.moment) = (ply, None);
        self.studies.clear();
    }

    /// Opens key moment `index` over the summary; past the last one, the summary itself.
    fn open_moment(&mut self, index: usize, context: &Context) {
        self.show(None);
        let quiz = self.key_moments().get(index).map(|note| {
            Quiz::new(
                self.review.position(note.ply - 1),
                note.played.subject,
                context,
            )
        });
        self.moment = quiz.is_some().then_some(index);
        self.studies.extend(quiz.map(Box::new).map(Study::Quiz));
    }

    /// Goes on to the next key moment, or says why there is none.
    fn next_moment(&mut self, context: &mut Context) {
        if !self.review.is_finished() {
            context.refuse("the review is not finished yet");
        } else if self.key_moments().is_empty() {
            context.refuse("this review has no key moment");
        } else {
            self.open_moment(self.moment.map_or(0, |index| index + 1), context);
        }
    }

    /// Opens the line of the move on show. A key moment that has none is shown as a move of the game.
    fn open_line(&mut self, open: fn(Line) -> LineViewer, context: &mut Context) {
        match self.note().and_then(Note::line) {
            Some(line) => self.studies.push(Study::Line(Box::new(open(line)))),
            None if self.moment.is_some() => {
                self.ply = Some(self.ply());
                self.studies.clear();
            }
            None => context.refuse("there is no line to show here"),
        }
    }

    /// Opens the plan of the move on show, or says that it has none.
    fn open_plan(&mut self, context: &mut Context) {
        match self.explanation().and_then(|it| it.plan.clone()) {
            Some(plan) => {
                (self.studies).push(Study::Plan(Box::new(PlanPlayer::new(plan, context))))
            }
            None => context.refuse("there is no plan to show here"),
        }
    }

    /// Closes the study on show, or else the review.
    fn back(&mut self) -> Transition {
        if self.studies.pop().is_none() {
            return Transition::Back;
        }
        self.moment.take_if(|_| self.studies.is_empty());
        Transition::Stay
    }

    /// Handles one input over the summary or a move, and returns any command that is left.
    fn browse(&mut self, input: Input, context: &mut Context) -> Option<Command> {
        use Command as C;
        let (ply, last) = (self.ply(), self.review.game().ply());
        match input {
            Input::Command(C::Left | C::Previous) => {
                self.show(Some(Step::Back.within(ply, 0, last)))
            }
            Input::Command(C::Right | C::Down | C::Next) => {
                self.show(Some(Step::Forward.within(ply, 0, last)))
            }
            Input::Command(C::Home) => self.show(Some(0)),
            Input::Command(C::End) => self.show(Some(last)),
            Input::Command(C::Enter | C::Space) if self.is_summary() => return Some(C::Moment),
            Input::Command(C::Enter | C::Space) => return Some(C::Solution),
            Input::Command(command) => return Some(command),
            Input::Click(Target::Entry(index)) => self.show(Some(last.min(index + 1))),
            Input::Click(Target::Moment(index)) => self.open_moment(index, context),
            Input::Hover(_) | Input::Click(_) => {}
            Input::Char(_) | Input::Paste(_) => context.refuse(keys::STRAY),
        }
        None
    }

    /// Handles the keys that mean the same wherever they apply.
    fn command(&mut self, command: Command, context: &mut Context) -> Transition {
        use Command as C;
        let can_open_line = matches!(self.study(), None | Some(Study::Quiz(_)));
        match command {
            C::Back => return self.back(),
            C::Review => return Transition::Back,
            C::Replay => return Transition::Push(Route::Retry(self.retry(context))),
            C::Moment => self.next_moment(context),
            C::Threats => self.shows_threats = !self.shows_threats,
            C::Solution if can_open_line => self.open_line(LineViewer::at_pattern, context),
            C::LineForward if can_open_line => self.open_line(LineViewer::at_first_move, context),
            C::Plan => self.open_plan(context),
            C::Lesson => match self.lesson() {
                Some(lesson) => return Transition::Push(Route::Lesson(lesson)),
                None => context.refuse("there is no lesson to open here"),
            },
            _ => context.refuse(keys::STRAY),
        }
        Transition::Stay
    }
}

impl Handler for ReviewScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let command = match self.studies.last_mut() {
            Some(study) => study.handle(input, context),
            None => self.browse(input, context),
        };
        command.map_or(Transition::Stay, |command| self.command(command, context))
    }

    fn help_section(&self) -> Section {
        Section::Review
    }

    fn has_coach_text(&self) -> bool {
        true
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let (study, explanation) = (self.study(), self.explanation());
        let mut hints = study.map_or_else(Vec::new, Study::key_hints);
        let has_plan = explanation.is_some_and(|it| it.plan.is_some());
        let moment = match self.moment {
            Some(index) if index + 1 == self.key_moments().len() => "summary",
            Some(_) => "next moment",
            None => "key moment",
        };
        let offers = [
            (
                study.is_none() && self.note().is_some_and(Note::has_line),
                (C::Enter, "line"),
            ),
            (
                has_plan && matches!(study, None | Some(Study::Line(_))),
                (C::Plan, "plan"),
            ),
            (!self.key_moments().is_empty(), (C::Moment, moment)),
            (true, (C::Back, "back")),
            (self.lesson().is_some(), (C::Lesson, "lesson")),
            (study.is_none(), (C::Right, "step")),
            (true, (C::Threats, "threats")),
            (
                !matches!(study, Some(Study::Plan(_))),
                (C::Replay, "play on"),
            ),
        ];
        hints.extend(offers.iter().filter(|it| it.0).map(|it| it.1));
        hints.push((C::Analyse, "analyse"));
        hints
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if let Some(board) = self.board_input() {
            board.advance(context.now);
        }
        Transition::Stay
    }

    fn wake_at(&self, now: Duration) -> Option<Duration> {
        match self.study()? {
            Study::Plan(player) => player.board().next_frame(now),
            Study::Quiz(_) | Study::Line(_) => None,
        }
    }

    fn coach_request(&self) -> Option<CoachRequest> {
        match self.study() {
            Some(Study::Quiz(quiz)) => quiz.coach_request(),
            _ => (!self.review.is_finished()).then(|| self.review.request()),
        }
    }

    fn receive_coach(&mut self, reply: CoachReply) {
        match (self.studies.last_mut(), reply) {
            (Some(Study::Quiz(quiz)), CoachReply::Note(note)) => quiz.receive(*note),
            (_, reply) => self.review.receive(reply),
        }
    }

    fn export(&self) -> Option<Export> {
        Some(Export {
            game: self.review.game().clone(),
            given: self.review.given(),
        })
    }

    fn analysable(&self) -> Option<Game> {
        Some(self.position())
    }

    fn board_input(&mut self) -> Option<&mut BoardInput> {
        self.studies.last_mut()?.board_mut()
    }
}
