//! The screen that shows the games of a match, as fast as the viewer wants them.

use std::time::Duration;

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::live_evaluation::LiveEvaluation;
use crate::app::navigation::{Handler, Transition};
use crate::app::popups::Section;
use crate::app::{BoardInput, Command, Exit, Step, Task};
use crate::coach::{CoachReply, CoachRequest, Evaluation};
use crate::notation::reader::Export;
use crate::referee::{Match, MatchEvent, MatchGame};
use crate::session::Results;

/// Each speed, slowest first: its name, and the milliseconds for which it shows a move.
const SPEEDS: [(&str, u64); 4] = [
    ("slow", 2000),
    ("normal", 800),
    ("fast", 250),
    ("fastest", 20),
];
/// The speed at the start.
const NORMAL: usize = 1;
/// How many times as long as a move a result is shown.
const RESULT_FACTOR: u32 = 3;

/// The game on show, the results so far, and how the viewer is going through them.
#[derive(Clone, Debug)]
pub struct WatchScreen {
    settings: Match,
    current: Option<MatchGame>,
    results: Results,
    /// Only its falling disc is used.
    board: BoardInput,
    evaluation: LiveEvaluation,
    speed: usize,
    is_paused: bool,
    /// When the position on show appeared.
    shown_at: Duration,
    /// Whether the next position has been asked for.
    is_waiting: bool,
}

impl WatchScreen {
    /// Before the first game.
    pub(in crate::app) fn open(settings: Match, context: &Context) -> Self {
        Self {
            board: BoardInput::new(settings.shape, false),
            settings,
            current: None,
            results: Results::default(),
            evaluation: LiveEvaluation::on(),
            speed: NORMAL,
            is_paused: false,
            shown_at: context.now,
            is_waiting: false,
        }
    }

    /// The players and the board.
    pub const fn settings(&self) -> &Match {
        &self.settings
    }

    /// The game on show, once the first has started.
    pub const fn current(&self) -> Option<&MatchGame> {
        self.current.as_ref()
    }

    /// The results of the games that have been shown.
    pub const fn results(&self) -> Results {
        self.results
    }

    /// The falling disc.
    pub const fn board(&self) -> &BoardInput {
        &self.board
    }

    /// What is known of each column, while the evaluation is on.
    pub const fn evaluation(&self) -> Option<&Evaluation> {
        self.evaluation.known()
    }

    /// Whether the last game has been shown to its end.
    pub const fn is_over(&self) -> bool {
        self.results.games() == self.settings.games
    }

    /// The speed in a word; `None` while it is paused.
    pub fn speed(&self) -> Option<&'static str> {
        (!self.is_paused).then_some(SPEEDS[self.speed].0)
    }

    /// Shows the next position. A match that ends early has failed, and its report says why.
    pub(in crate::app) fn receive(&mut self, event: MatchEvent, context: &mut Context) {
        let MatchEvent::Changed(played) = event else {
            context.exit = Some(Exit::Chosen);
            return;
        };
        match played.forfeit.is_none() && played.game.ply() > played.pairing.opening.ply() {
            true => self.board.let_fall(&played.game, context),
            false => self.board.show(&played.game),
        }
        self.results.count(played.outcome(), played.pairing.seat);
        self.evaluation.reset();
        (self.current, self.shown_at, self.is_waiting) = (Some(*played), context.now, false);
    }

    /// When the next position is due; `None` while it is paused, waiting or over.
    fn due(&self) -> Option<Duration> {
        let factor = match &self.current {
            None => 0,
            Some(played) if played.outcome().is_some() => RESULT_FACTOR,
            Some(_) => 1,
        };
        let goes_on = !(self.is_paused || self.is_waiting || self.is_over());
        goes_on.then(|| self.shown_at + Duration::from_millis(SPEEDS[self.speed].1) * factor)
    }

    /// Asks for the next position, unless that has been done or there is none.
    fn step(&mut self, context: &mut Context) {
        if !self.is_over() && !std::mem::replace(&mut self.is_waiting, true) {
            context.start(Task::NextPosition);
        }
    }
}

impl Handler for WatchScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        use Command as C;
        let (speed, top) = (self.speed, SPEEDS.len() - 1);
        match input {
            Input::Command(C::Back) => context.exit = Some(Exit::Chosen),
            Input::Command(C::Enter | C::Space) if self.is_over() => {
                context.exit = Some(Exit::Chosen)
            }
            Input::Command(C::Enter | C::Space) => self.is_paused ^= true,
            Input::Command(C::Right | C::LineForward) => {
                self.is_paused = true;
                self.step(context);
            }
            Input::Command(C::Previous) | Input::Char('+') => {
                self.speed = Step::Forward.within(speed, 0, top)
            }
            Input::Command(C::Down | C::Next) | Input::Char('-') => {
                self.speed = Step::Back.within(speed, 0, top)
            }
            Input::Command(C::Evaluate) => self.evaluation.toggle(),
            Input::Hover(_) | Input::Click(_) => {}
            _ => context.refuse(keys::STRAY),
        }
        Transition::Stay
    }

    fn help_section(&self) -> Section {
        Section::Watch
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let pause = (C::Space, if self.is_paused { "go on" } else { "pause" });
        match self.is_over() {
            true => vec![(C::Enter, "report")],
            false => vec![
                pause,
                (C::LineForward, "next"),
                (C::Previous, "speed"),
                (C::Evaluate, "evaluate"),
                (C::Back, "report"),
            ],
        }
    }

    /// Lands a falling disc, and asks for the next position once it is due.
    fn advance(&mut self, context: &mut Context) -> Transition {
        self.board.advance(context.now);
        if self.due().is_some_and(|due| due <= context.now) {
            self.step(context);
        }
        Transition::Stay
    }

    fn wake_at(&self, now: Duration) -> Option<Duration> {
        self.board
            .next_frame(now)
            .into_iter()
            .chain(self.due())
            .min()
    }

    fn coach_request(&self) -> Option<CoachRequest> {
        let played = self
            .current()
            .filter(|it| self.evaluation.is_awaited() && it.outcome().is_none())?;
        Some(CoachRequest::Evaluation(played.game.clone()))
    }

    fn receive_coach(&mut self, reply: CoachReply) {
        if let CoachReply::Evaluation(known) = reply {
            self.evaluation.receive(known);
        }
    }

    fn export(&self) -> Option<Export> {
        self.current().map(|played| Export {
            game: played.game.clone(),
            given: played.pairing.opening.ply(),
        })
    }
}
