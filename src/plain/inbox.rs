//! Everything that line mode waits for: a line of stdin, read only when asked for, or a worker's event.

use std::io::{self, BufReader};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::app::Event;
use crate::runtime::{Runtime, warnings};
use crate::util::input::{Line, Lines};

/// Something that ends a wait.
pub enum Arrival {
    /// The line that was asked for; `None` at the end of input.
    Line(io::Result<Option<Line>>),
    Event(Event),
}

/// One queue for the stdin thread and the workers, so that a link is heard while a prompt is open.
pub struct Inbox {
    arrivals: Receiver<Arrival>,
    sender: Sender<Arrival>,
    requests: Sender<()>,
    /// Whether a line has been asked for and has not come.
    reading: bool,
}

impl Inbox {
    /// Starts the stdin thread. That cannot be woken, and so ends with the program.
    pub fn start() -> io::Result<Self> {
        let ((sender, arrivals), (requests, asked)) = (mpsc::channel(), mpsc::channel());
        let (lines, mut input) = (sender.clone(), Lines::new(BufReader::new(io::stdin())));
        let read = move || {
            asked
                .iter()
                .all(|()| lines.send(Arrival::Line(input.read())).is_ok())
        };
        thread::Builder::new().name("stdin".into()).spawn(read)?;
        Ok(Self {
            arrivals,
            sender,
            requests,
            reading: false,
        })
    }

    /// A runtime whose events arrive here. Its warnings go straight to stderr.
    pub fn runtime(&self) -> Runtime {
        let sender = self.sender.clone();
        Runtime::for_line_mode(move |event| {
            warnings::print_event(&event);
            let _ = sender.send(Arrival::Event(event));
        })
    }

    /// Waits for an event, or for a line if one is wanted now or was asked for before.
    ///
    /// Once any `limit` has passed, it gives a tick.
    pub fn wait(&mut self, wants_line: bool, limit: Option<Duration>) -> Arrival {
        if wants_line && !std::mem::replace(&mut self.reading, true) {
            let _ = self.requests.send(());
        }
        let arrival = match limit {
            Some(limit) => self
                .arrivals
                .recv_timeout(limit)
                .unwrap_or(Arrival::Event(Event::Tick)),
            None => self.arrivals.recv().unwrap_or(Arrival::Line(Ok(None))),
        };
        self.reading &= matches!(arrival, Arrival::Event(_));
        arrival
    }

    /// Waits for whatever comes before `deadline`.
    pub fn wait_until(&self, deadline: Instant) -> Option<Arrival> {
        self.arrivals
            .recv_timeout(deadline.checked_duration_since(Instant::now())?)
            .ok()
    }
}
