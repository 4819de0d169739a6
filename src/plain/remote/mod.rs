//! A series against a friend in line mode. A pipe is read only when there is a question to answer.

mod narrate;
mod questions;
mod stdin;

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};

use super::console::{Console, Stop};
use crate::net::protocol::{LinkEvent, Role, Stamp};
use crate::net::socket::Link;
use crate::session::remote::{Need, News, Remote, Status};
use crate::store::line_saver::LineSaver;
use crate::store::record::SavedGame;
use crate::util::input::Line;
use stdin::Stdin;

/// How long a side that leaves waits for a lost link, so that its last move and goodbye get through.
const LINGER: Duration = Duration::from_secs(10);

/// Everything that can wake the dialogue.
enum Arrival {
    Signal(LinkEvent),
    /// The line that was asked for; `None` at the end of input.
    Line(io::Result<Option<Line>>),
}

/// The series, and its ways to the friend and to the player.
struct Sitting {
    remote: Remote,
    link: Link,
    stdin: Stdin,
    /// Absent until the players have met.
    keeper: Option<LineSaver>,
    inbox: Receiver<Arrival>,
    /// The question that has been put and not answered. A script must see each just once.
    open: Option<(Need, Stamp)>,
}

/// Plays until either side leaves. `origin` is the file that the series was taken up from, if any.
pub fn remote(
    console: &mut Console,
    remote: Remote,
    origin: Option<SavedGame>,
) -> Result<(), Stop> {
    let mut sitting = Sitting::open(console, remote)?;
    let ended = sitting.play(console, origin);
    if *sitting.remote.status() == Status::Lost(None) {
        // The goodbye matters more than a line that cannot be written.
        let _ = console.say("Waiting a moment for the link, to say goodbye.");
    }
    sitting.part();
    if !matches!(ended, Err(Stop::Failed(_))) && sitting.remote.ends_on_leaving() {
        sitting.keeper.iter().for_each(LineSaver::close);
    }
    ended
}

impl Sitting {
    /// Listens or dials, and takes over the console's input.
    fn open(console: &mut Console, remote: Remote) -> io::Result<Self> {
        let (lines, inbox) = mpsc::channel();
        let signals = lines.clone();
        let report = move |signal| drop(signals.send(Arrival::Signal(signal)));
        Ok(Self {
            link: Link::open(remote.endpoint().clone(), report)?,
            stdin: Stdin::start(console.lend_input(), lines)?,
            remote,
            inbox,
            keeper: None,
            open: None,
        })
    }

    /// Tells what has happened, asks what is needed, and waits, over and over.
    fn play(&mut self, console: &mut Console, mut origin: Option<SavedGame>) -> Result<(), Stop> {
        loop {
            let news = self.remote.take_news();
            if self.keeper.is_none() && news.contains(&News::Game) {
                self.keeper = Some(LineSaver::for_friend(&self.remote, origin.take())?);
            }
            self.relay();
            self.narrate(console, news)?;
            match self.remote.status() {
                Status::Left => return Ok(()),
                Status::Failed(why) => return Err(anyhow!("{why}").into()),
                _ => self.ask(console)?,
            }
            match self.inbox.recv().context("the link has stopped")? {
                Arrival::Signal(signal) => self.remote.hear(signal),
                Arrival::Line(line) => {
                    self.stdin.received();
                    self.open = None;
                    questions::answer(console, &mut self.remote, line?)?;
                }
            }
        }
    }

    /// Saves the game, and then hands its orders to the link: a host shows no move that it could lose.
    fn relay(&mut self) {
        if let Some(keeper) = &mut self.keeper {
            keeper.keep(self.remote.session());
            if self.remote.endpoint().role == Role::Host {
                keeper.flush();
            }
        }
        for order in self.remote.take_orders() {
            self.link.execute(order);
        }
    }

    /// Prints the news. On a terminal that breaks into the prompt, which must then be shown again.
    fn narrate(&mut self, console: &mut Console, news: Vec<News>) -> io::Result<()> {
        if !news.is_empty() && self.open.is_some() && console.close_prompt()? {
            self.open = None;
        }
        narrate::tell(console, &self.remote, news)
    }

    /// Puts the question of the moment, if there is one and it is new.
    fn ask(&mut self, console: &mut Console) -> io::Result<()> {
        let due = self.remote.need().map(|need| (need, self.remote.stamp()));
        if let Some((need, _)) = due.filter(|_| due != self.open) {
            console.prompt(&questions::prompt(need, self.remote.session()))?;
        }
        // A person can leave, or ask for a move back, while the game waits for the other side.
        if due.is_some() || console.is_terminal() {
            self.stdin.request();
        }
        self.open = due;
        Ok(())
    }

    /// Says goodbye, and waits until the friend has heard it or cannot be reached.
    fn part(&mut self) {
        let deadline = Instant::now() + LINGER;
        self.remote.leave();
        self.relay();
        while matches!(self.remote.status(), Status::Connected | Status::Lost(None)) {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.inbox.recv_timeout(left) {
                Ok(Arrival::Signal(signal)) if !left.is_zero() => self.remote.hear(signal),
                Ok(Arrival::Line(_)) => {}
                _ => return,
            }
            self.relay();
        }
    }
}
