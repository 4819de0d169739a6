//! The game screen, and what the app asks of it.

mod computer;
mod panel;
mod phase;
mod series;

use std::time::Duration;

use crate::coach::{CoachReply, CoachRequest, Review};
use crate::engine::Choice;
use crate::notation::reader::Export;
use crate::referee::Failure;
use crate::rules::Game;
use crate::session::Turn;
use crate::ui::board::BoardInput;
use crate::ui::keys::{self, KeyRow, Keys};
use crate::ui::{Context, Event, Exit, Input, Screen, Transition, View};
pub use phase::Origin;
use phase::Phase;
use series::FLOURISH;
pub use series::GameScreen;

impl Screen for GameScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        // The key has landed any falling disc, and meets the phase that the fall was leading to.
        self.show_ending(context);
        let is_hover = matches!(input, Input::Hover(_));
        match self.phase {
            _ if self.is_leaving() => return Transition::Stay,
            Phase::Playing => return self.handle_play(&input, context),
            Phase::GameOver(_) if is_hover || BoardInput::is_move(&input) => {
                return Transition::Stay;
            }
            Phase::GameOver(_) => self.phase = Phase::ReplayPrompt(self.ending_buttons()),
            _ => _ = self.flourish.take_if(|_| !is_hover),
        }
        match input.key().and_then(|key| self.table().intent(key)) {
            Some(intent) => self.carry_out(intent, context),
            None => self.handle_question(&input, context),
        }
    }

    fn keys(&self, _: &Context) -> Vec<KeyRow> {
        match (&self.phase, &self.confirmation) {
            (Phase::Playing, Some((_, buttons))) => buttons.rows_with_back(),
            (Phase::Playing, None) if self.controller.peer().is_none_or(phase::can_return) => {
                BoardInput::rows(self.session().game(), self.table())
            }
            (Phase::Playing, None) => {
                Keys::new()
                    .key(keys::BACK, ())
                    .help("leave the game")
                    .shown("leave")
                    .rows
            }
            (Phase::WhoGoesFirst(buttons) | Phase::RunProgram(buttons), _) => {
                [buttons.rows(), self.table().rows].concat()
            }
            (Phase::GameOver(_), _) => [self.ending_buttons().rows(), self.table().rows].concat(),
            (Phase::ReplayPrompt(buttons), _) => [buttons.rows(), self.table().rows].concat(),
            (Phase::Waiting, _) => self.table().rows,
        }
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        panel::view(self, context)
    }

    fn help_section(&self) -> &'static str {
        let has_pops = self.session().game().shape().has_pops();
        if has_pops { "Pop Out" } else { "The rules" }
    }

    /// Lets the computer move, ends the game, and closes the screen once it is left.
    fn advance(&mut self, context: &mut Context) -> Transition {
        if let Some(deadline) = self.leaving {
            if self.controller.awaits_acknowledgement() && context.now < deadline {
                return Transition::Stay;
            }
            self.controller.close();
            let _ = self.follow(context);
            return Transition::Back;
        }
        let is_free = self.phase == Phase::Playing && self.confirmation.is_none();
        if is_free && let Some(choice) = self.computer.advance(self.controller.session(), context) {
            let played = self.controller.play_computer(choice);
            let _ = self.follow(context);
            self.choice = context.check(played).map(|()| choice);
        }
        self.show_ending(context);
        Transition::Stay
    }

    /// An open question holds the computer back.
    fn wake_at(&self, now: Duration) -> Option<Duration> {
        let move_due = self.computer.due().filter(|_| self.confirmation.is_none());
        let next_step = |step| Some(self.flourish? + FLOURISH.0 * (step + 1));
        self.leaving.or(match self.phase {
            Phase::Playing => self.board.next_frame(now).or(move_due),
            Phase::GameOver(until) => Some(until),
            _ => self.flourish_step(now).and_then(next_step),
        })
    }

    /// Takes the engine's move, or an outside program's move or failure. One that cannot be started ends ours too.
    fn receive(&mut self, event: Event, context: &mut Context) {
        match event {
            Event::Chose(job, choice) => self.computer.receive(job, choice),
            Event::Answered(job, answer) if self.computer.awaits(job) => match answer {
                Ok(played) => self.computer.receive(job, Choice::new(played, false)),
                Err(Failure::Forfeit(forfeit)) => {
                    context.check(self.controller.forfeit_program());
                    let _ = self.follow(context);
                    self.forfeit = Some(forfeit);
                }
                Err(failure) => context.exit = Some(Exit::Failed(failure.to_string())),
            },
            _ => {}
        }
    }

    /// A hint goes before the evaluation.
    fn coach_request(&self) -> Option<CoachRequest> {
        let game = self.session().game();
        let awaited = self.evaluation.as_ref().filter(|it| !it.is_finished);
        let evaluation = || awaited.map(|_| CoachRequest::Evaluation(game.clone()));
        let review = self.review.as_ref().filter(|it| !it.is_finished);
        match (&self.phase, self.session().turn()) {
            (Phase::Playing, Turn::Person) => self.hint.request(game, None).or_else(evaluation),
            (Phase::GameOver(_) | Phase::ReplayPrompt(_), _) => review.map(Review::request),
            _ => None,
        }
    }

    fn receive_coach(&mut self, reply: CoachReply) {
        match (reply, &mut self.evaluation, &mut self.review) {
            (CoachReply::Evaluation(known), Some(shown), _) => *shown = known,
            (reply, _, Some(review)) => review.receive(reply),
            (reply, ..) => {
                self.hint.receive(reply);
                let game = self.controller.session().game();
                self.board.suggest(self.hint.named_move(), game);
            }
        }
    }

    fn export(&self) -> Option<Export> {
        (!matches!(self.phase, Phase::Waiting | Phase::WhoGoesFirst(_)))
            .then(|| self.session().export())
    }

    fn analysable(&self) -> Option<Game> {
        let is_allowed = self.session().is_over() && !self.session().is_classic();
        Some(self.export().filter(|_| is_allowed)?.game)
    }

    fn board_input(&mut self) -> Option<&mut BoardInput> {
        Some(&mut self.board)
    }
}
