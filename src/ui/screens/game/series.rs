//! A series on the screen: turns each key into an action, and each update into the next phase.

use std::time::Duration;

use super::computer::Computer;
use super::phase::{self, Confirmation, Intent, Origin, Phase};
use crate::coach::{Evaluation, HintSteps, Review};
use crate::engine::{Choice, Level};
use crate::net::{LinkEvent, Peer, PeerRefusal, Status};
use crate::referee::Forfeit;
use crate::rules::{Disc, Ending};
use crate::session::{Action, Change, First, Player, Session, Setup, Topic};
use crate::store::autosave::SeriesKey;
use crate::ui::board::{BoardInput, Gesture, LATE_KEYS};
use crate::ui::keys::{self, Keys};
use crate::ui::widgets::{Answer, Buttons, Cast};
use crate::ui::{
    Context, Controller, Exit, Input, Prompt, Route, Screen, Target, Transition, Update,
};
use crate::util::text;

/// The lines round a program's command: a heading, the question, its buttons and a notice.
const PROGRAM_LINES: usize = 4;

/// The longest that leaving waits for the friend to acknowledge a result.
const GOODBYE_WAIT: Duration = Duration::from_secs(1);

/// How long each step of a winner's flourish lasts, and how many there are.
pub(super) const FLOURISH: (Duration, u32) = (Duration::from_millis(110), 12);

/// A series on the screen. The cursor and the animation are no part of the game itself.
pub struct GameScreen {
    /// The series.
    pub controller: Controller,
    pub phase: Phase,
    /// The open question.
    pub(super) confirmation: Option<(Confirmation, Buttons<Answer>)>,
    pub(super) board: BoardInput,
    pub(super) computer: Computer,
    /// The last move, while it is one that the computer has just chosen.
    pub(super) choice: Option<Choice>,
    /// Why an outside program has lost the game.
    pub(super) forfeit: Option<Forfeit>,
    pub(super) hint: HintSteps,
    /// What is known of each column, while that is on show.
    pub(super) evaluation: Option<Evaluation>,
    pub(super) shows_threats: bool,
    /// The review of a game that is over, which gives the one line that is said of it.
    pub(super) review: Option<Review>,
    /// When the flourish for a person's win began, while it lasts.
    pub(super) flourish: Option<Duration>,
    pub(super) origin: Origin,
    /// Whether the first game has yet to start.
    pub(super) starts_afresh: bool,
    /// Until when it waits for the friend's goodbye, once the player has left.
    pub(super) leaving: Option<Duration>,
}

impl GameScreen {
    /// Shows the series of `controller`, or the wait for its friend.
    pub fn open(controller: Controller, context: &mut Context) -> Self {
        let mut screen = Self {
            phase: Phase::Waiting,
            confirmation: None,
            board: BoardInput::new(controller.session().game().shape(), context),
            computer: Computer::default(),
            choice: None,
            forfeit: None,
            hint: HintSteps::default(),
            evaluation: None,
            shows_threats: false,
            review: None,
            flourish: None,
            origin: Origin::Menu,
            starts_afresh: false,
            leaving: None,
            controller,
        };
        // Nothing has come from a friend yet, so there is no transition.
        let _ = screen.follow(context);
        if screen.controller.program_to_confirm().is_some() {
            screen.phase = Phase::RunProgram(Buttons::yes_or_no(Answer::No));
        }
        screen
    }

    /// Starts a series, after asking who goes first where that is open.
    pub fn new_series(setup: Setup, context: &mut Context) -> Self {
        let controller = Controller::new(Session::new(setup, First::You), None);
        let mut screen = Self::open(controller, context);
        screen.starts_afresh = true;
        let _ = screen.next_game(context);
        screen
    }

    /// Makes it lead back to this `origin`. For the shell, a failure to meet the friend ends the program too.
    pub(in crate::ui::screens) fn opened_from(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Whether the player has left, and the friend's goodbye is awaited.
    pub const fn is_leaving(&self) -> bool {
        self.leaving.is_some()
    }

    /// Whether the engine has anything to do for this game.
    pub fn wants_engine(&self) -> bool {
        self.phase == Phase::Playing && self.computer.is_at_work(self.coach_request().is_some())
    }

    /// Takes what the link reports.
    pub fn handle_link(
        &mut self,
        key: SeriesKey,
        event: LinkEvent,
        context: &mut Context,
    ) -> Transition {
        self.controller.handle_link(key, event);
        self.follow(context)
    }

    /// Takes the time since the last event from the clock that is running, which may end the game.
    pub fn count_time(&mut self, context: &mut Context) {
        self.controller.count_time(context.now);
        // Time alone opens no other screen.
        let _ = self.follow(context);
    }

    /// Runs or stops the clock. At one keyboard it runs only while a move can be made on a board that `is_seen`.
    pub fn run_clock(&mut self, is_seen: bool, context: &mut Context) {
        let waits = self.board.is_falling() || self.computer.due().is_some();
        let is_open = is_seen && self.confirmation.is_none() && !waits;
        let goes_on = self.phase == Phase::Playing && !self.is_leaving() && context.exit.is_none();
        let runs = goes_on && (is_open || self.controller.peer().is_some());
        self.controller.run_clock(context.now, runs);
        let _ = self.follow(context);
    }

    /// Leaves because the program is ending, and comes on show for any wait.
    pub fn quit(&mut self, context: &mut Context) -> Transition {
        let _ = self.leave(context);
        Transition::CloseOthers
    }

    /// The game, the players and the score.
    pub(super) const fn session(&self) -> &Session {
        self.controller.session()
    }

    /// What the players are called, and their colours in this game.
    pub(super) fn cast(&self) -> Cast {
        let setup = self.session().setup();
        Cast::new(&setup.names, self.session().seats()[0], setup.opponent())
    }

    /// The keys of this phase, beside those of the board and of any buttons.
    pub(super) fn table(&self) -> Keys<Intent> {
        let leads_back = self.origin == Origin::SecondTry || self.phase == Phase::Waiting;
        let back = if leads_back { "back" } else { "menu" };
        let has_invitation = self.controller.peer().and_then(Peer::invitation).is_some();
        match self.phase {
            Phase::Playing => phase::playing_keys(&self.controller, back),
            Phase::GameOver(_) | Phase::ReplayPrompt(_) => phase::ending_keys(self.session(), back),
            _ => Keys::new()
                .when(has_invitation && self.phase == Phase::Waiting, |it| {
                    it.offer(keys::COPY, Intent::CopyInvitation)
                        .help("copy the command for your friend")
                })
                .key(keys::BACK, Intent::Back)
                .shown(back),
        }
    }

    /// The choices at the end of this game.
    pub(super) fn ending_buttons(&self) -> Buttons<Intent> {
        phase::ending_buttons(&self.controller, self.origin)
    }

    /// Does what the player asks, or says why not.
    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let done = self.controller.act(action);
        context.check(done);
        self.follow(context)
    }

    /// Starts the controller's tasks, and shows its updates.
    pub(super) fn follow(&mut self, context: &mut Context) -> Transition {
        for task in self.controller.take_tasks() {
            context.start(task);
        }
        let (updates, mut transition) = (self.controller.take_updates(), Transition::Stay);
        context.notice.take_if(|_| !updates.is_empty());
        for update in updates {
            match (update, &self.phase) {
                (Update::Changed(_, Change::NewGame), _) => {
                    transition = self.show_new_game(context)
                }
                (Update::Changed(_, change), _) => self.show_change(change, context),
                (Update::Message(text), _) => context.notice = Some(text),
                (Update::Link(Status::Failed(why)), Phase::Waiting) => {
                    transition = self.not_met(why, context)
                }
                (Update::Link(left @ Status::Left), Phase::Waiting) => {
                    transition = self.not_met(left.sentence(), context)
                }
                (Update::Link(_), Phase::ReplayPrompt(_)) => {
                    self.phase = Phase::ReplayPrompt(self.ending_buttons())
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
        let question = Confirmation::TakeBack(now + LATE_KEYS);
        self.confirmation = match (self.confirmation.take(), is_asked) {
            _ if self.session().is_over() => None,
            (None, true) => Some((question, Buttons::yes_or_no(Answer::Yes))),
            (Some((Confirmation::TakeBack(_), _)), false) => None,
            (open, _) => open,
        };
    }

    /// Sets out the board. A new game against a friend takes the place of any other screen.
    fn show_new_game(&mut self, context: &mut Context) -> Transition {
        self.board = BoardInput::new(self.session().game().shape(), context);
        self.show_change(Change::NewGame, context);
        (self.confirmation, self.evaluation, self.shows_threats) = (None, None, false);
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
        (self.phase, self.hint) = (Phase::Playing, HintSteps::default());
        (self.choice, self.forfeit, self.review, self.flourish) = (None, None, None, None);
        self.evaluation = self.evaluation.take().and(Some(Evaluation::default()));
    }

    /// Says why the players did not meet, on the screen before or else as the program's last word.
    fn not_met(&mut self, why: String, context: &mut Context) -> Transition {
        let transition = self.leave(context);
        match self.origin {
            Origin::Shell => context.exit = Some(Exit::Failed(why)),
            Origin::Menu | Origin::SecondTry => context.refuse(why),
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

    /// Starts the next game, or first asks who goes first. Two people swap colours after each game that they finish.
    fn next_game(&mut self, context: &mut Context) -> Transition {
        let session = self.session();
        let keeps_red = (session.seats()[0] == Disc::Red) != session.is_over();
        match session.setup().settled_first() {
            Some(_) if *session.setup().opponent() == Player::Person && !self.starts_afresh => {
                self.start_game(First::from_answer(keeps_red), context)
            }
            Some(first) => self.start_game(first, context),
            None => {
                self.phase = Phase::WhoGoesFirst(Buttons::yes_or_no(Answer::Yes));
                self.flourish = None;
                Transition::Stay
            }
        }
    }

    /// Starts a game, or against a friend asks for one.
    fn start_game(&mut self, first: First, context: &mut Context) -> Transition {
        if !std::mem::take(&mut self.starts_afresh) {
            return self.act(Action::NewGame(first), context);
        }
        let session = Session::new(self.session().setup().clone(), first);
        self.controller = Controller::new(session, Some(context.new_key()));
        self.follow(context)
    }

    /// Lights the line once the last disc has landed, and then moves on to the result and the choices.
    pub(super) fn show_ending(&mut self, context: &Context) {
        let (Some(ending), false) = (self.session().ending(), self.board.is_falling()) else {
            return;
        };
        let winner = ending.winner().map(|side| self.session().player(side));
        let is_celebrated = winner == Some(&Player::Person) && context.choices.settings.animation;
        let is_past = |start: &mut Duration| context.now >= *start + FLOURISH.0 * FLOURISH.1;
        match self.phase {
            Phase::Playing => {
                self.phase = Phase::GameOver(context.now + LATE_KEYS);
                self.review = (!self.session().is_classic()).then(|| self.new_review());
            }
            Phase::GameOver(until) if until <= context.now => {
                self.phase = Phase::ReplayPrompt(self.ending_buttons());
                self.flourish = is_celebrated.then_some(context.now);
            }
            _ => _ = self.flourish.take_if(is_past),
        }
    }

    /// The step that the flourish is at, while it lasts.
    pub(super) fn flourish_step(&self, now: Duration) -> Option<u32> {
        let elapsed = now.saturating_sub(self.flourish?);
        Some(elapsed.div_duration_f32(FLOURISH.0) as u32)
    }

    /// The review of the game as it stands, with nothing judged yet.
    fn new_review(&self) -> Review {
        let session = self.session();
        let loser = session.ending().and_then(Ending::loser_off_board);
        Review::new(session.game().clone(), loser, session.setup().found)
    }

    /// Whether the window shows all of the command of a saved game's program. Only then does a yes count.
    pub(super) fn shows_whole_command(&self, context: &Context) -> bool {
        let program = self.controller.program_to_confirm();
        let lines = program.map(|it| text::wrap(&it.to_string(), context.page.width.into()).len());
        lines.is_some_and(|it| it + PROGRAM_LINES <= context.page.height.into())
    }

    /// Handles one input while a game is in play.
    pub(super) fn handle_play(&mut self, input: &Input, context: &mut Context) -> Transition {
        let Some((question, buttons)) = &mut self.confirmation else {
            let game = self.controller.session().game();
            return match self.board.handle(input, game, &self.table(), context) {
                Some(Gesture::Intent(intent)) => self.carry_out(intent, context),
                Some(Gesture::Play(played)) => self.act(Action::Play(played), context),
                None => Transition::Stay,
            };
        };
        let question = *question;
        let is_new = matches!(question, Confirmation::TakeBack(from) if context.now < from);
        if is_new && BoardInput::is_move(input) {
            return Transition::Stay;
        }
        let Some(answer) = buttons.answer(input, context) else {
            return Transition::Stay;
        };
        self.confirmation = None;
        match (question, answer) {
            (Confirmation::TakeBack(_), _) => {
                _ = context.check(self.controller.answer_take_back(answer == Answer::Yes))
            }
            (_, Answer::No) => {}
            (Confirmation::Restart, _) => return self.next_game(context),
            (Confirmation::Resign, _) => return self.act(Action::Resign, context),
            (Confirmation::Leave, _) => return self.leave(context),
        }
        self.follow(context)
    }

    /// Handles one input that is for the question before a game, or for the choices after it.
    pub(super) fn handle_question(&mut self, input: &Input, context: &mut Context) -> Transition {
        let is_read = self.shows_whole_command(context);
        match &mut self.phase {
            // A player who clicks on the board wants to go first.
            Phase::WhoGoesFirst(_) if matches!(input, Input::Click(Target::Column(_))) => {
                return self.start_game(First::You, context);
            }
            Phase::WhoGoesFirst(buttons) => {
                if let Some(answer) = buttons.handle(input, context) {
                    return self.start_game(First::from_answer(answer == Answer::Yes), context);
                }
            }
            Phase::RunProgram(buttons) => match buttons.handle(input, context) {
                Some(Answer::No) => return self.leave(context),
                Some(Answer::Yes) if is_read => self.phase = Phase::Playing,
                Some(Answer::Yes) => context.refuse("read the command first"),
                None => {}
            },
            Phase::ReplayPrompt(buttons) => {
                if let Some(intent) = buttons.handle(input, context) {
                    return self.carry_out(intent, context);
                }
            }
            Phase::Waiting if input.key().is_some() => context.refuse(PeerRefusal::NotMet),
            _ => {}
        }
        Transition::Stay
    }

    /// Does what a key or a button asks for.
    pub(super) fn carry_out(&mut self, intent: Intent, context: &mut Context) -> Transition {
        let (session, is_alone) = (self.controller.session(), self.controller.peer().is_none());
        let is_kept =
            is_alone && (session.is_untouched() || !(session.is_classic() || context.cannot_save));
        match intent {
            Intent::Act(action) => return self.act(action, context),
            Intent::Consult(topic) => return self.consult(topic, context),
            Intent::NextGame => return self.next_game(context),
            Intent::Back if is_kept || self.phase != Phase::Playing => return self.leave(context),
            Intent::Back => return self.carry_out(Intent::Confirm(Confirmation::Leave), context),
            Intent::Confirm(Confirmation::Restart) if !is_alone => {
                context.refuse("finish this game, or resign with x")
            }
            Intent::Confirm(question) => {
                self.confirmation = Some((question, Buttons::yes_or_no(Answer::Yes)))
            }
            Intent::CopyInvitation => {
                if let Some(command) = self.controller.peer().and_then(Peer::invitation) {
                    context.copy(command);
                }
            }
            Intent::LevelUp(level) => self.level_up(level, context),
            Intent::EndSeries => {
                context.exit = (self.origin == Origin::Shell).then_some(Exit::Chosen);
                self.controller.decline_replay();
                return self.leave(context);
            }
        }
        Transition::Stay
    }

    /// Ends this series, and starts one on the same terms against `level`.
    fn level_up(&mut self, level: Level, context: &mut Context) {
        self.controller.decline_replay();
        self.controller.close();
        let _ = self.follow(context);
        context.choices.choose_level(level);
        let setup = Setup {
            players: [Player::Person, Player::Computer(level)],
            seed: context.clock(),
            ..self.session().setup().clone()
        };
        *self = Self::new_series(setup, context).opened_from(self.origin);
    }

    /// Asks for a hint, switches the evaluation or the threats, or opens the review, if that is allowed.
    fn consult(&mut self, topic: Topic, context: &mut Context) -> Transition {
        let allowed = self.controller.act(Action::Consult(topic));
        let (topic, transition) = (context.check(allowed).map(|()| topic), self.follow(context));
        match topic {
            Some(Topic::Hint) => self.hint.ask(),
            Some(Topic::Threats) => self.shows_threats ^= true,
            Some(Topic::Evaluation) => {
                self.evaluation = self.evaluation.take().xor(Some(Evaluation::default()))
            }
            Some(Topic::Review) => {
                self.computer = Computer::Idle;
                let finished = self.review.clone().filter(|it| it.is_finished);
                let review = finished.unwrap_or_else(|| self.new_review());
                return Transition::Push(Route::Review(Box::new(review), self.cast()));
            }
            None => {}
        }
        if topic == Some(Topic::Hint) {
            let game = self.controller.session().game();
            self.board.suggest(self.hint.named_move(), game);
        }
        transition
    }
}
