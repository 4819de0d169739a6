//! The full-screen front end: the event loop between the terminal, the app and the runtime.

mod display;
mod guard;
mod input;
mod message;
mod output;
mod pictures;
#[cfg(unix)]
mod signals;

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use ratatui::layout::Size;

use crate::referee::MatchGame;
use crate::runtime::{Runtime, has_terminal, warnings};
use crate::ui::{App, Effect, Event, Exit, Launch, Target};
use display::Display;
use message::Message;

/// The most messages handled between two frames, so that a flood of input cannot freeze the picture.
const BATCH: usize = 512;

/// How long after the launch the terminal's answers are waited for on the way out, lest the shell get them as typing.
const ANSWER_TIME: Duration = Duration::from_millis(300);

/// Plays on the full screen until the player quits, and leaves the terminal as it was found.
/// `ignore_no_color` is for a theme that was asked for by name, and `positions` for a match to watch.
pub fn run(
    launch: Launch,
    ignore_no_color: bool,
    positions: Option<Receiver<MatchGame>>,
) -> Result<()> {
    if !has_terminal() {
        bail!("the full screen needs a terminal; try --plain");
    }
    let (sender, inbox) = mpsc::channel();
    // Before the terminal changes, so that no signal can leave it changed.
    #[cfg(unix)]
    signals::listen(sender.clone()).context("cannot listen for signals")?;
    let mut event_loop =
        EventLoop::new(launch, ignore_no_color, &sender).context("cannot set up the terminal")?;
    if let Some(positions) = positions {
        let watched = event_loop.runtime.watch(positions);
        watched.context("cannot start a worker")?;
    }
    event_loop.start().context("cannot draw on the terminal")?;
    input::listen(sender).context("cannot read the terminal")?;
    let ended = event_loop.run(&inbox).or_else(|error| {
        // The app gets its last word on this way out too.
        let _ = event_loop.update(Event::Interrupt);
        // A terminal that has gone away is the end of input, not a failure.
        if has_terminal() { Err(error) } else { Ok(()) }
    });
    let exit = event_loop.app.exit().cloned();
    let late = event_loop.await_answers(&inbox);
    drop(event_loop);
    // The store's last writes ended after the screen had gone.
    for message in late.into_iter().chain(inbox.try_iter()) {
        if let Message::App(event) = message {
            warnings::print_event(&event);
        }
    }
    match exit {
        Some(Exit::Failed(why)) => bail!(why),
        _ => ended,
    }
}

/// The app and what it runs on. Fields drop in order: the terminal is back before workers are awaited.
struct EventLoop {
    display: Display,
    runtime: Runtime,
    app: App,
    /// When the app's time began. It moves on by each suspension that is to cost no clock any time.
    launched: Instant,
    /// The window's size as the app last heard it.
    size: Option<Size>,
}

impl EventLoop {
    /// Takes over the terminal. Workers and panics will report through `sender`.
    fn new(launch: Launch, ignore_no_color: bool, sender: &Sender<Message>) -> io::Result<Self> {
        let (results, panics) = (sender.clone(), sender.clone());
        let on_panic = move || drop(panics.send(Message::Panicked));
        Ok(Self {
            display: Display::open(ignore_no_color, on_panic)?,
            runtime: Runtime::new(move |event| drop(results.send(Message::App(event)))),
            app: App::new(launch),
            launched: Instant::now(),
            size: None,
        })
    }

    /// Draws the first frame, and only then starts the work that the first screen asks for.
    fn start(&mut self) -> Result<()> {
        let Size { width, height } = *self.size.insert(self.display.size()?);
        let resize = Event::Resize { width, height };
        let effects = self.app.update(resize, Duration::ZERO);
        self.display.draw(&self.app)?;
        self.carry_out(effects)
    }

    /// Draws, sleeps until there is news, and handles all of it, until the app ends.
    fn run(&mut self, inbox: &Receiver<Message>) -> Result<()> {
        self.catch_up()?;
        while self.app.exit().is_none() {
            let drawn = self.display.draw(&self.app);
            drawn.context("cannot draw on the terminal")?;
            let judging = self.runtime.judge_games(self.app.allows_judging());
            judging.context("cannot start a worker")?;
            // Sleep until a message comes, or the app wants waking.
            let due = self.app.wake_at().unwrap_or(Duration::MAX);
            let wait = due.saturating_sub(self.launched.elapsed());
            let first = inbox.recv_timeout(wait.max(self.display.backlog())).ok();
            // A key can overtake the signal of a resize, and must not meet the old size.
            self.follow_size()?;
            for message in first.into_iter().chain(inbox.try_iter().take(BATCH)) {
                self.handle(message)?;
                if self.app.exit().is_some() {
                    return Ok(());
                }
            }
            self.catch_up()?;
        }
        Ok(())
    }

    /// Waits for any answers that may still be on their way, and returns the other messages that came.
    fn await_answers(&mut self, inbox: &Receiver<Message>) -> Vec<Message> {
        let mut others = Vec::new();
        while self.display.awaits_answer
            && let Ok(message) =
                inbox.recv_timeout(ANSWER_TIME.saturating_sub(self.launched.elapsed()))
        {
            match message {
                Message::Answer(answer) => self.display.receive(answer),
                other if self.launched.elapsed() < ANSWER_TIME => others.push(other),
                other => return others.into_iter().chain([other]).collect(),
            }
        }
        others
    }

    /// Tells the app what the next frame depends on: a new window size, and that its time has come.
    fn catch_up(&mut self) -> Result<()> {
        self.follow_size()?;
        match self.app.wake_at() {
            Some(due) if due <= self.launched.elapsed() => self.update(Event::Tick),
            _ => Ok(()),
        }
    }

    /// Tells the app the window's size, if that has changed.
    fn follow_size(&mut self) -> Result<()> {
        let size = self.display.size().context("cannot measure the terminal")?;
        let Size { width, height } = size;
        if self.size.replace(size) != Some(size) {
            self.update(Event::Resize { width, height })?;
        }
        Ok(())
    }

    /// Gives `message` to the app or to the display, whichever it concerns.
    fn handle(&mut self, message: Message) -> Result<()> {
        match message {
            Message::App(event) => return self.update(event),
            Message::Hover(x, y) => return self.point(x, y, Event::Hover),
            Message::Click(x, y) => return self.point(x, y, Event::Click),
            Message::RightClick(x, y) => return self.point(x, y, Event::RightClick),
            Message::Answer(answer) => self.display.receive(answer),
            Message::Repaint => self.display.invalidate(),
            #[cfg(unix)]
            Message::Job(control) => {
                let stopped = Instant::now();
                signals::apply(control, &mut self.display).context("cannot suspend or resume")?;
                if !self.app.counts_suspension() {
                    self.launched += stopped.elapsed();
                }
            }
            Message::Unreadable(error) => return Err(error).context("cannot read the terminal"),
            Message::Panicked => bail!("the game stopped after an internal error"),
        }
        Ok(())
    }

    /// Sends `event` about whatever the last frame showed at this place, if it showed anything.
    fn point(&mut self, x: u16, y: u16, event: fn(Target) -> Event) -> Result<()> {
        let target = self.display.drawn.target_at(x, y);
        target.map_or(Ok(()), |target| self.update(event(target)))
    }

    /// Applies `event`, and carries out its effects.
    fn update(&mut self, event: Event) -> Result<()> {
        let effects = self.app.update(event, self.launched.elapsed());
        self.carry_out(effects)
    }

    /// Carries out `effects`, in order.
    fn carry_out(&mut self, effects: Vec<Effect>) -> Result<()> {
        let (runtime, display) = (&mut self.runtime, &mut self.display);
        effects.into_iter().try_for_each(|effect| match effect {
            Effect::Run(task) => runtime.start(task).context("cannot start a worker"),
            Effect::Copy(text) => display.copy(&text).context("cannot write to the terminal"),
        })
    }
}
