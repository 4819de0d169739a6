//! Line mode's one game loop, for every kind of opponent. A pipe is read only when a question is open.

use std::io;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};

use super::coaching::Coaching;
use super::console::{Answer, Console, Query, Stop};
use super::inbox::Arrival;
use super::narration;
use super::questions::{self, Reply};
use super::time::GameTime;
use super::words::Word;
use crate::engine::Choice;
use crate::net::{Role, Status};
use crate::notation;
use crate::referee::{Failure, Forfeit, stderr_lines};
use crate::session::{Action, ComputerTurn, First, Session, Setup, TimeLeft, sentences};
use crate::store::{GameRecord, SeriesKey};
use crate::ui::{Controller, Event, Prompt, Task, Update};
use crate::util::classic_rng::ClassicSeed;
use crate::util::input::Line;

/// How long a side that leaves waits for a lost link, so that its last move and goodbye get through.
const GOODBYE_WAIT: Duration = Duration::from_secs(10);

/// Plays a new series.
pub fn new_series(console: &mut Console, setup: Setup) -> Result<(), Stop> {
    let first = questions::who_goes_first(console, &setup)?;
    let controller = Controller::new(Session::new(setup, first), Some(SeriesKey::default()));
    play(console, controller)
}

/// Plays on from where a series was saved.
pub fn resume(console: &mut Console, saved: GameRecord) -> Result<(), Stop> {
    let time = saved.stamp.time.format("%F %R");
    let controller = Controller::resume(saved.into(), SeriesKey::default())?;
    if controller.peer().is_none() {
        let score = controller.session().score();
        console.say(format_args!("Resuming the game of {time} ({score})."))?;
    }
    if let Some(program) = controller.program_to_confirm() {
        console.say(format_args!("This saved game is against: {program}"))?;
        if !questions::yes_or_no(console, sentences::RUN_PROGRAM)? {
            return Ok(console.say("Nothing was run, and the game is kept.")?);
        }
    }
    play(console, controller)
}

/// Plays the series of `controller` until a player leaves.
pub fn play(console: &mut Console, controller: Controller) -> Result<(), Stop> {
    let mut game = GameLoop {
        time: GameTime::start(controller.session().clock().is_some())?,
        console,
        controller,
        coaching: Coaching::default(),
        shown: None,
    };
    let ended = game.run();
    game.controller.count_time(game.time.now());
    game.controller.run_clock(game.time.now(), false);
    game.start_tasks()?;
    if game.console.inbox.signal().is_some() {
        // No goodbye is said, so a friend waits for the player to come back.
        return ended;
    }
    game.say_goodbye()?;
    if !matches!(ended, Err(Stop::Failed(_))) {
        game.controller.close();
        game.start_tasks()?;
    }
    ended
}

/// The classic game's greeting and instructions.
const WELCOME: &str = "\
Welcome to Connect Four!

You are O and move first. The computer is X.
On your turn, type a column from 1 to 7. Your disc falls to its lowest free cell.
The first to get four in a row, across, down or diagonally, is the winner.
Type help for the other answers, or q to quit.";

/// Plays one classic game, of `O` against `X`. Without a `seed` it asks for the mode; `clock` is read for play mode.
pub fn classic(
    console: &mut Console,
    seed: Option<ClassicSeed>,
    clock: impl FnOnce() -> u64,
) -> Result<(), Stop> {
    console.paragraph(WELCOME)?;
    let seed = match seed {
        Some(seed) => seed,
        None if wants_test_mode(console)? => ask_seed(console)?,
        None => ClassicSeed::from_clock(clock()),
    };
    console.say(format_args!("The seed is {seed}."))?;
    let session = Session::new(Setup::classic(seed), First::You);
    play(console, Controller::new(session, None))
}

/// Asks for the mode; the other one is play mode.
fn wants_test_mode(console: &mut Console) -> Result<bool, Stop> {
    let question = Query {
        prompt: "Choose a mode, test or play (t/p):",
        number: None,
        words: &[Word::Test, Word::Play],
    };
    console.ask(&question, |answer| match answer.word {
        Some(Word::Test) => Ok(true),
        Some(Word::Play) => Ok(false),
        _ => Err(answer.is_not("a mode: type t for test or p for play")),
    })
}

/// Asks for test mode's seed until it gets a valid one.
fn ask_seed(console: &mut Console) -> Result<ClassicSeed, Stop> {
    let question = Query {
        prompt: &format!("Enter a seed (1-{}):", u32::MAX),
        number: Some("the same seed and columns give the same game"),
        words: &[],
    };
    console.ask(&question, |answer| Ok(answer.text.parse()?))
}

/// A series, and what it runs on.
struct GameLoop<'a> {
    console: &'a mut Console,
    controller: Controller,
    coaching: Coaching,
    time: GameTime,
    /// The prompt that has been shown and not answered. A script must see each just once.
    shown: Option<Prompt>,
}

impl GameLoop<'_> {
    /// Tells what has happened, and gets the next action from whoever is to act, over and over.
    fn run(&mut self) -> Result<(), Stop> {
        loop {
            self.start_tasks()?;
            self.narrate()?;
            self.controller.run_clock(self.time.now(), true);
            let counts = self.controller.counts_suspension();
            self.time.count_suspension(counts);
            let session = self.controller.session();
            match (self.status(), ComputerTurn::of(session)) {
                (Some(Status::Failed(why)), _) => return Err(anyhow!("{why}").into()),
                (Some(Status::Left), _) => return Ok(()),
                _ if session.is_classic() && session.is_over() => return Ok(()),
                (_, Some(turn)) => self.play_computer(turn)?,
                (_, None) => self.wait()?,
            }
        }
    }

    /// The state of the link, in a network game.
    fn status(&self) -> Option<&Status> {
        self.controller.peer().map(|peer| &peer.status)
    }

    /// Starts the controller's tasks. A host waits for its saves, so that it shows no move it could lose.
    fn start_tasks(&mut self) -> io::Result<()> {
        for task in self.controller.take_tasks() {
            self.console.runtime.start(task)?;
        }
        if self.controller.peer().map(|peer| peer.endpoint.role) == Some(Role::Host) {
            self.console.runtime.flush();
        }
        Ok(())
    }

    /// Prints the updates. The prompt must be shown again if they break into its line, or outdate it.
    fn narrate(&mut self) -> io::Result<()> {
        let updates = self.controller.take_updates();
        let breaks_in =
            !updates.is_empty() && self.shown.is_some() && self.console.close_prompt()?;
        let has_changed = updates.iter().any(|it| matches!(it, Update::Changed(..)));
        if has_changed {
            self.coaching.hint = None;
        }
        if breaks_in || has_changed {
            self.shown = None;
        }
        narration::tell(self.console, &self.controller, &updates)
    }

    /// Waits for the computer's move, and plays it unless its time has run out.
    fn play_computer(&mut self, turn: ComputerTurn) -> anyhow::Result<()> {
        let (runtime, cancel) = (&mut self.console.runtime, &self.console.inbox.interrupt);
        let answer = match turn {
            ComputerTurn::Drawn(choice) => Ok(choice),
            ComputerTurn::Search(request) => {
                let choice = runtime.choose(request, cancel)?;
                Ok(choice.context("the computer found no move")?)
            }
            ComputerTurn::Ask(mut request) => {
                // An outside program's time for the move ends where its clock does.
                if let Some(TimeLeft(left)) = self.controller.session().time_to_move() {
                    request.clock = left;
                }
                let answer = runtime.ask_program(request, cancel)?;
                let answer = answer.context("the program gave no move")?;
                answer.map(|played| Choice::new(played, false))
            }
        };
        self.controller.count_time(self.time.now());
        match answer {
            _ if self.controller.session().is_over() => Ok(()),
            Ok(choice) => self.play_choice(choice),
            Err(Failure::Forfeit(forfeit)) => self.forfeit_program(&forfeit),
            Err(failure) => Err(failure.into()),
        }
    }

    /// Plays the computer's move and names it.
    fn play_choice(&mut self, choice: Choice) -> anyhow::Result<()> {
        self.controller.play_computer(choice)?;
        let session = self.controller.session();
        let sentence = sentences::played(session, session.seats()[1], choice.played());
        self.console.say(sentence)?;
        Ok(self.console.say_each(sentences::basis(session, choice))?)
    }

    /// Says what the outside program did wrong, and ends the game.
    fn forfeit_program(&mut self, forfeit: &Forfeit) -> anyhow::Result<()> {
        let moves = notation::format(self.controller.session().game());
        let cause = format!("In position {moves}, {forfeit}.");
        self.console.say(cause)?;
        self.console.say_each(stderr_lines(&forfeit.stderr))?;
        Ok(self.controller.forfeit_program()?)
    }

    /// Shows any new prompt, and handles the next line or the link's next event.
    fn wait(&mut self) -> Result<(), Stop> {
        let due = self.controller.prompt();
        if let Some(prompt) = due.filter(|_| due != self.shown) {
            let text = questions::text(prompt, self.controller.session());
            self.console.prompt(&text)?;
        }
        self.shown = due;
        // A person can leave, or ask for a move back, while the game waits for the other side.
        let wants_line = due.is_some() || self.console.is_terminal;
        let warning = self.controller.clock_due(TimeLeft::until_warning_or_end);
        let limit = warning.map(|due| due.saturating_sub(self.time.now()));
        let arrival = self.console.inbox.wait(wants_line, limit);
        self.count_time(matches!(arrival, Arrival::Line(_)))?;
        match arrival {
            Arrival::Line(line) => return self.answer(line?),
            Arrival::Event(event) => self.handle(event),
        }
        Ok(())
    }

    /// Takes the wait from the running clock, and warns as it enters its last ten seconds.
    fn count_time(&mut self, is_answered: bool) -> io::Result<()> {
        let is_low = |it: &Controller| it.session().time_to_move().is_some_and(TimeLeft::is_low);
        let was_low = is_low(&self.controller);
        self.controller.count_time(self.time.now());
        if was_low || is_answered || !is_low(&self.controller) {
            return Ok(());
        }
        if self.console.close_prompt()? {
            self.shown = None;
        }
        narration::show_clocks(self.console, self.controller.session())
    }

    /// Gives the controller what the link reports. No other event needs an answer.
    fn handle(&mut self, event: Event) {
        if let Event::Link(key, event) = event {
            self.controller.handle_link(key, event);
        }
    }

    /// Deals with one `line` of input. With no prompt open, it is taken for the usual one.
    fn answer(&mut self, line: Option<Line>) -> Result<(), Stop> {
        let session = self.controller.session();
        let prompt = self.shown.take().unwrap_or(match session.is_over() {
            true => Prompt::PlayAgain,
            false => Prompt::Column,
        });
        let text = questions::text(prompt, session);
        let question = questions::question(prompt, &text, session.setup());
        let act = |answer: Answer| questions::act(&mut self.controller, prompt, answer);
        let reply = self.console.take_answer(line, &question, act)?;
        self.start_tasks()?;
        reply.map_or(Ok(()), |reply| self.follow(reply))
    }

    /// Does what is left to do about an answer.
    fn follow(&mut self, reply: Reply) -> Result<(), Stop> {
        let (console, session) = (&mut *self.console, self.controller.session());
        match reply {
            Reply::Done => {}
            Reply::ShowMoves => {
                console.paragraph(format_args!("Moves: {}", notation::format(session.game())))?
            }
            Reply::Consult(topic) => {
                // Pondering would take the processor from the coach.
                console.runtime.start(Task::CancelSearch)?;
                let cancel = &console.inbox.interrupt;
                console.paragraph(self.coaching.answer(topic, session, cancel)?)?;
            }
            Reply::PlayAgain(true) => {
                let first = questions::who_goes_first(console, session.setup())?;
                let started = self.controller.act(Action::NewGame(first));
                started.or_else(|cause| console.refuse(cause))?;
            }
            Reply::PlayAgain(false) => {
                self.controller.decline_replay();
                return Err(Stop::Quit);
            }
        }
        Ok(())
    }

    /// Says goodbye to any friend, and waits until they have answered or cannot be reached.
    fn say_goodbye(&mut self) -> io::Result<()> {
        if self.status() == Some(&Status::Lost(None)) {
            let words = "Waiting a moment for the link, to say goodbye.";
            // The goodbye matters more than a line that cannot be written.
            let _ = self.console.say(words);
        }
        let deadline = Instant::now() + GOODBYE_WAIT;
        self.controller.leave();
        loop {
            self.start_tasks()?;
            let awaited = matches!(self.status(), Some(Status::Connected | Status::Lost(None)));
            let arrival = awaited.then(|| self.console.inbox.wait_until(deadline));
            match arrival.flatten() {
                Some(Arrival::Event(event)) => self.handle(event),
                Some(Arrival::Line(_)) => {}
                None => return Ok(()),
            }
        }
    }
}
