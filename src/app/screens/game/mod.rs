//! The game screen: turns each key into an action of the series, and each update into what is on show.

mod coaching;
mod computer;
mod key_hints;
mod phase;
pub mod program_question;

use std::time::Duration;

use crate::app::board_input::Gesture;
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::habit::LATE_KEYS;
use crate::app::keys::{self, KeyHint};
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::popups::Section;
use crate::app::{Answer, BoardInput, Command, Controller, Exit, Job, Prompt, Update};
use crate::coach::{CoachReply, CoachRequest, Evaluation, Review};
use crate::engine::Choice;
use crate::net::Status;
use crate::net::protocol::LinkEvent;
use crate::notation::reader::Export;
use crate::referee::{Failure, Forfeit};
use crate::rules::{Ending, Game, Move};
use crate::session::{Action, Change, First, Player, Session, Setup, Topic, Turn};
use crate::store::request::SeriesKey;
use coaching::Coaching;
pub use coaching::HintStep;
use computer::Computer;
use phase::Decision;
pub use phase::{Confirmation, Phase};

/// The longest that leaving waits for the friend to acknowledge a result.
const GOODBYE_WAIT: Duration = Duration::from_secs(1);

/// A series on the screen. The cursor and the animation are no part of the game itself.
#[derive(Clone, Debug)]
pub struct GameScreen {
    controller: Controller,
    phase: Phase,
    /// The open question and its selected answer.
    confirmation: Option<(Confirmation, Answer)>,
    board: BoardInput,
    computer: Computer,
    /// The last move, while it is one that the computer has just chosen.
    choice: Option<Choice>,
    /// Why an outside program has just lost the game, until the player has read it.
    forfeit: Option<Forfeit>,
    coaching: Coaching,
    /// Whether the first game has yet to start.
    starts_afresh: bool,
    is_retry: bool,
    /// Whether a failure to meet the friend ends the program, as there is no screen to go back to.
    quits_if_not_met: bool,
    /// Until when it waits for the friend's goodbye, once the player has left.
    leaving: Option<Duration>,
}

impl GameScreen {
    /// Shows the series of `controller`, or the wait for its friend.
    pub(in crate::app) fn open(controller: Controller, context: &mut Context) -> Self {
        let mut screen = Self {
            phase: Phase::Waiting,
            confirmation: None,
            board: BoardInput::new(controller.session().game().shape(), context.choices.confirm),
            computer: Computer::default(),
            choice: None,
            forfeit: None,
            coaching: Coaching::default(),
            starts_afresh: false,
            is_retry: false,
            quits_if_not_met: false,
            leaving: None,
            controller,
        };
        // Nothing has come from a friend yet, so there is no transition.
        let _ = screen.follow(context);
        if screen.controller.program_to_confirm().is_some() {
            screen.phase = Phase::RunProgram(Answer::No);
        }
        screen
    }

    /// Starts a series, after asking who goes first where that is open.
    pub(in crate::app) fn new_series(setup: Setup, context: &mut Context) -> Self {
        let mut screen = Self::open(
            Controller::new(Session::new(setup, First::You), None),
            context,
        );
        screen.starts_afresh = true;
        let _ = screen.next_game(context);
        screen
    }

    /// Starts a second try, which leads back to the screen that it came from.
    pub(in crate::app) fn retry(setup: Setup, context: &mut Context) -> Self {
        Self {
            is_retry: true,
            ..Self::new_series(setup, context)
        }
    }

    /// The series.
    pub const fn controller(&self) -> &Controller {
        &self.controller
    }

    /// The game, the players and the score.
    pub const fn session(&self) -> &Session {
        self.controller.session()
    }

    /// Which step of the series is on show.
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// The open question, with its selected answer.
    pub const fn confirmation(&self) -> Option<(Confirmation, Answer)> {
        self.confirmation
    }

    /// The cursor, the typed number and the falling disc.
    pub const fn board(&self) -> &BoardInput {
        &self.board
    }

    /// The computer's choice, if the last move is one that it has just made.
    pub const fn choice(&self) -> Option<Choice> {
        self.choice
    }

    /// Why an outside program has just lost the game, until the player has read it.
    pub const fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }

    /// The hint for the move that a person is to make, if one was asked for.
    pub fn hint(&self) -> Option<HintStep<'_>> {
        self.coaching
            .hint()
            .filter(|_| self.confirmation.is_none() && !self.session().is_over())
    }

    /// Whether the threats are marked on the board.
    pub fn shows_threats(&self) -> bool {
        self.coaching.shows_threats && !self.session().is_over()
    }

    /// What is known of each column, while the evaluation is on.
    pub const fn evaluation(&self) -> Option<&Evaluation> {
        self.coaching.evaluation.known()
    }

    /// Whether this is a second try at some other game, to which it leads back.
    pub const fn is_retry(&self) -> bool {
        self.is_retry
    }

    /// Whether the player has left, and the friend's goodbye is awaited.
    pub(in crate::app) const fn is_leaving(&self) -> bool {
        self.leaving.is_some()
    }

    /// Makes a failure to meet the friend end the program.
    pub(in crate::app) const fn quit_if_not_met(&mut self) {
        self.quits_if_not_met = true;
    }

    /// Whether the engine has anything to do for this game.
    pub(in crate::app) fn wants_engine(&self) -> bool {
        self.phase == Phase::Playing && self.computer.is_at_work(self.coach_question().is_some())
    }

    /// Takes the engine's answer.
    pub(in crate::app) fn receive_choice(&mut self, job: Job, choice: Choice) {
        self.computer.receive(job, choice);
    }

    /// Takes an outside program's move, or its failure. One that cannot be started ends ours too.
    pub(in crate::app) fn receive_answer(
        &mut self,
        job: Job,
        answer: Result<Move, Failure>,
        context: &mut Context,
    ) {
        match answer {
            _ if !self.computer.awaits(job) => {}
            Ok(played) => self.receive_choice(job, Choice::new(played, false)),
            Err(Failure::Forfeit(forfeit)) => {
                context.check(self.controller.forfeit_program());
                self.forfeit = Some(forfeit);
                let _ = self.follow(context);
            }
            Err(failure) => context.exit = Some(Exit::Failed(failure.to_string())),
        }
    }

    /// Takes what the link reports.
    pub(in crate::app) fn handle_link(
        &mut self,
        key: SeriesKey,
        event: LinkEvent,
        context: &mut Context,
    ) -> Transition {
        self.controller.handle_link(key, event);
        self.follow(context)
    }

    /// Takes the time since the last event from the clock that is running, which may end the game.
    pub(in crate::app) fn count_time(&mut self, context: &mut Context) {
        self.controller.count_time(context.now);
        // Time alone opens no other screen.
        let _ = self.follow(context);
    }

    /// Runs or stops the clock. At one keyboard it runs only while a move can be made on a board that `is_seen`.
    pub(in crate::app) fn run_clock(&mut self, is_seen: bool, context: &mut Context) {
        let waits = self.board.is_falling() || self.computer.due().is_some();
        let is_open = is_seen && self.confirmation.is_none() && !waits;
        let goes_on = self.phase == Phase::Playing && !self.is_leaving() && context.exit.is_none();
        let allowed = goes_on && (is_open || self.controller.peer().is_some());
        self.controller.run_clock(context.now, allowed);
        let _ = self.follow(context);
    }

    /// Leaves because the program is ending, and comes on show for any wait.
    pub(in crate::app) fn quit(&mut self, context: &mut Context) -> Transition {
        let _ = self.leave(context);
        Transition::CloseOthers
    }

    /// Does what the player asks, or says why not.
    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let done = self.controller.act(action);
        context.check(done);
        self.follow(context)
    }

    /// Starts the controller's tasks, and shows its updates.
    fn follow(&mut self, context: &mut Context) -> Transition {
        self.controller
            .take_tasks()
            .into_iter()
            .for_each(|task| context.start(task));
        let (updates, mut transition) = (self.controller.take_updates(), Transition::Stay);
        context.notice.take_if(|_| !updates.is_empty());
        for update in updates {
            match (update, self.phase) {
                (Update::Changed(_, Change::NewGame), _) => {
                    transition = self.show_new_game(context)
                }
                (Update::Changed(_, change), _) => self.show_change(change, context),
                (Update::Message(text), _) => context.notice = Some(text.to_owned()),
                (Update::Link(Status::Failed(why)), Phase::Waiting) => {
                    transition = self.not_met(why, context)
                }
                (Update::Link(left @ Status::Left), Phase::Waiting) => {
                    transition = self.not_met(left.sentence(), context)
                }
                (Update::Link(_) | Update::Listening, _) => {}
            }
        }
        self.follow_take_back(context.now);
        transition
    }

    /// Opens or closes the question of the friend's take-back. The end of a game closes any question.
    fn follow_take_back(&mut self, now: Duration) {
        let is_asked = self.controller.prompt() == Some(Prompt::TakeBack);
        self.confirmation = match (self.confirmation, is_asked) {
            _ if self.session().is_over() => None,
            (None, true) => Some((Confirmation::TakeBack(now + LATE_KEYS), Answer::Yes)),
            (Some((Confirmation::TakeBack(_), _)), false) => None,
            (open, _) => open,
        };
    }

    /// Sets out the board. A new game against a friend takes the place of any other screen.
    fn show_new_game(&mut self, context: &mut Context) -> Transition {
        self.board = BoardInput::new(self.session().game().shape(), context.choices.confirm);
        (self.phase, self.confirmation, self.choice) = (Phase::Playing, None, None);
        (self.computer, self.coaching) = Default::default();
        self.controller.peer().map_or(Transition::Stay, |_| {
            context.notice = Some(format!("You are {}.", self.session().seats()[0]));
            Transition::CloseOthers
        })
    }

    /// Lets a new disc fall, or shows another position and drops the search that it outdates.
    fn show_change(&mut self, change: Change, context: &Context) {
        let game = self.controller.session().game();
        if let Change::Played(_) = change {
            self.board.let_fall(game, context);
        } else {
            self.board.show(game);
            self.computer = Computer::Idle;
        }
        (self.phase, self.choice) = (Phase::Playing, None);
        self.coaching.reset();
    }

    /// Says why the players did not meet, on the screen before or else as the program's last word.
    fn not_met(&mut self, why: String, context: &mut Context) -> Transition {
        let transition = self.leave(context);
        match self.quits_if_not_met {
            true => context.exit = Some(Exit::Failed(why)),
            false => context.refuse(why),
        }
        transition
    }

    /// Says goodbye to any friend. The screen closes once there is no more to wait for.
    fn leave(&mut self, context: &mut Context) -> Transition {
        if self.leaving.is_none() {
            self.leaving = Some(context.now + GOODBYE_WAIT);
            self.controller.run_clock(context.now, false);
            self.controller.leave();
        }
        self.follow(context)
    }

    /// Starts the next game, or first asks who goes first.
    fn next_game(&mut self, context: &mut Context) -> Transition {
        let Some(first) = self.session().setup().settled_first() else {
            self.phase = Phase::WhoGoesFirst(Answer::Yes);
            return Transition::Stay;
        };
        self.start_game(first, context)
    }

    /// Starts a game, or against a friend asks for one.
    fn start_game(&mut self, first: First, context: &mut Context) -> Transition {
        if !self.starts_afresh {
            return self.act(Action::NewGame(first), context);
        }
        let session = Session::new(self.session().setup().clone(), first);
        self.controller = Controller::new(session, Some(context.new_key()));
        self.starts_afresh = false;
        self.follow(context)
    }

    /// Moves on to the result once the last disc has landed, and then to the replay prompt.
    fn show_ending(&mut self, now: Duration) {
        if self.session().is_over() && !self.board.is_falling() {
            self.phase.end_game(self.session().is_classic(), now);
        }
    }

    /// The kind of request that the coach should be working on.
    fn coach_question(&self) -> Option<fn(Game) -> CoachRequest> {
        self.coaching
            .request()
            .filter(|_| self.phase == Phase::Playing && self.session().turn() == Turn::Person)
    }

    /// What one input comes to: in the open question, on the board, or before or after a game.
    fn decide(&mut self, input: Input, context: &mut Context) -> Option<Decision> {
        match (self.phase, &mut self.confirmation) {
            (Phase::Playing, Some((step, _))) if step.ignores(&input, context.now) => None,
            (Phase::Playing, Some((_, selected))) => {
                let answer = selected.handle(&input, context)?;
                self.confirmation.take()?.0.decision(answer)
            }
            (Phase::Playing, None) => {
                let game = self.controller.session().game();
                Some(match self.board.handle(input, game, context)? {
                    Gesture::Command(command) => Decision::Command(command),
                    Gesture::Play(played) => Decision::Act(Action::Play(played)),
                })
            }
            _ => self.phase.handle(&input, &self.controller, context),
        }
    }

    /// Does what the player has decided. A no to another game ends the program, as in line mode.
    fn carry_out(&mut self, decision: Decision, context: &mut Context) -> Transition {
        match decision {
            Decision::Act(action) => self.act(action, context),
            Decision::Command(command) => self.handle_command(command, context),
            Decision::Start(first) => self.start_game(first, context),
            Decision::NextGame => self.next_game(context),
            Decision::Leave => self.leave(context),
            Decision::EndSeries => {
                context.exit = (!self.is_retry).then_some(Exit::Chosen);
                self.controller.decline_replay();
                self.leave(context)
            }
            Decision::TakeBack(is_allowed) => {
                context.check(self.controller.answer_take_back(is_allowed));
                self.follow(context)
            }
        }
    }

    /// Closes the box of a forfeit, and says whether that is all that `input` does.
    fn close_forfeit(&mut self, input: &Input) -> bool {
        let is_late = matches!(self.phase, Phase::GameOver(_)) && phase::is_for_the_board(input);
        let closes = !is_late && !matches!(input, Input::Hover(_));
        let is_own = matches!(input, Input::Command(Command::Back) | Input::Click(_));
        self.forfeit.take_if(|_| closes).is_some() && is_own
    }

    /// Handles the keys that act on the game as a whole.
    fn handle_command(&mut self, command: Command, context: &mut Context) -> Transition {
        let mut confirm = |step| self.confirmation = Some((step, Answer::Yes));
        let (session, alone) = (self.controller.session(), self.controller.peer().is_none());
        let is_kept = session.is_untouched() || !(session.is_classic() || context.cannot_save);
        match command {
            Command::Back if alone && is_kept => return self.leave(context),
            Command::Back => confirm(Confirmation::Leave),
            Command::Replay if alone => confirm(Confirmation::Restart),
            Command::Replay => context.refuse("finish this game, or resign with x"),
            Command::Resign => confirm(Confirmation::Resign),
            Command::Undo => return self.act(Action::Undo, context),
            Command::Redo => return self.act(Action::Redo, context),
            Command::Hint => return self.consult(Topic::Hint, context),
            Command::Evaluate => return self.consult(Topic::Evaluation, context),
            Command::Threats => return self.consult(Topic::Threats, context),
            Command::Review => return self.consult(Topic::Review, context),
            _ => context.refuse(keys::STRAY),
        }
        Transition::Stay
    }

    /// Asks for a hint, switches the evaluation or the threats, or opens the review, if that is allowed.
    fn consult(&mut self, topic: Topic, context: &mut Context) -> Transition {
        let allowed = self.controller.act(Action::Consult(topic));
        match context.check(allowed).map(|()| topic) {
            Some(Topic::Hint) => {
                self.coaching.ask_for_hint();
                self.aim_at_hint();
            }
            Some(Topic::Threats) => self.coaching.shows_threats ^= true,
            Some(Topic::Evaluation) => self.coaching.evaluation.toggle(),
            Some(Topic::Review) => {
                let _ = self.follow(context);
                self.computer = Computer::Idle;
                return Transition::Push(review_of(self.session()));
            }
            None => {}
        }
        self.follow(context)
    }

    /// Brings the cursor to the hint's column, if that is on show.
    fn aim_at_hint(&mut self) {
        if let Some(column) = self.coaching.hinted_column() {
            self.board.suggest(column, self.controller.session().game());
        }
    }
}

/// The review of the game of `session`.
fn review_of(session: &Session) -> Route {
    let (setup, loser) = (
        session.setup(),
        session.ending().and_then(Ending::loser_off_board),
    );
    Route::Review {
        review: Review::new(session.game().clone(), loser).after(setup.found),
        level: setup.opponent().level(),
        side: (*setup.opponent() != Player::Person).then(|| session.seats()[0]),
    }
}

impl Handler for GameScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        // The key has landed any falling disc, and meets the phase that the fall was leading to.
        self.show_ending(context.now);
        if self.is_leaving() || self.close_forfeit(&input) {
            return Transition::Stay;
        }
        let decision = self.decide(input, context);
        decision.map_or(Transition::Stay, |it| self.carry_out(it, context))
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        let back = if self.is_retry { "back" } else { "menu" };
        match (self.confirmation, &self.forfeit) {
            (Some(_), _) => Answer::KEY_HINTS.to_vec(),
            (_, Some(_)) => vec![(Command::Back, "close")],
            _ => key_hints::of(self.phase, &self.controller, back),
        }
    }

    fn help_section(&self) -> Section {
        match self.session().game().shape().has_pops() {
            true => Section::PopOut,
            false => Section::Game,
        }
    }

    fn has_coach_text(&self) -> bool {
        self.hint().is_some() || self.shows_threats()
    }

    fn analysable(&self) -> Option<Game> {
        let is_open = self.session().is_over() && !self.session().is_classic();
        Some(self.export().filter(|_| is_open)?.game)
    }

    /// Lands a falling disc, lets the computer move, ends the game, and closes the screen once it is left.
    fn advance(&mut self, context: &mut Context) -> Transition {
        if let Some(deadline) = self.leaving {
            if self.controller.awaits_acknowledgement() && context.now < deadline {
                return Transition::Stay;
            }
            self.controller.close();
            let _ = self.follow(context);
            return Transition::Back;
        }
        self.board.advance(context.now);
        if (self.phase, self.confirmation) == (Phase::Playing, None)
            && let Some(choice) = self.computer.advance(self.controller.session(), context)
        {
            let played = self.controller.play_computer(choice);
            let _ = self.follow(context);
            self.choice = context.check(played).map(|()| choice);
        }
        self.show_ending(context.now);
        Transition::Stay
    }

    /// An open question holds the computer back.
    fn wake_at(&self, now: Duration) -> Option<Duration> {
        let computer = self.computer.due().filter(|_| self.confirmation.is_none());
        self.leaving.or(match self.phase {
            Phase::Playing => self.board.next_frame(now).or(computer),
            Phase::GameOver(until) => until,
            _ => None,
        })
    }

    fn coach_request(&self) -> Option<CoachRequest> {
        Some(self.coach_question()?(self.session().game().clone()))
    }

    fn receive_coach(&mut self, reply: CoachReply) {
        let is_hint = matches!(reply, CoachReply::Hint(_));
        self.coaching.receive(reply);
        if is_hint {
            self.aim_at_hint();
        }
    }

    fn export(&self) -> Option<Export> {
        (!matches!(self.phase, Phase::Waiting | Phase::WhoGoesFirst(_)))
            .then(|| self.session().export())
    }

    fn board_input(&mut self) -> Option<&mut BoardInput> {
        Some(&mut self.board)
    }
}
