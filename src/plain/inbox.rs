//! Everything that line mode waits for: a line of stdin, read only when asked for, or a worker's event.

use std::io::{self, BufReader};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::Cancel;
use crate::runtime::{Runtime, warnings};
use crate::ui::Event;
use crate::util::input::{Line, Lines};
use crate::util::signals;

/// How long the dialogue gets to end after a signal. It may be stuck in a write to a full pipe.
const LAST_WORDS: Duration = Duration::from_secs(1);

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
    /// Raised by a signal to end, which also ends any wait as the end of input does.
    pub interrupt: Cancel,
    /// That signal.
    signal: Arc<OnceLock<i32>>,
}

impl Inbox {
    /// Starts the stdin thread. That cannot be woken, and so ends with the program.
    pub fn start() -> io::Result<Self> {
        let ((sender, arrivals), (requests, asked)) = (mpsc::channel(), mpsc::channel());
        let (lines, mut input) = (sender.clone(), Lines::new(BufReader::new(io::stdin())));
        let answer = move |()| lines.send(Arrival::Line(input.read())).is_ok();
        let read = move || asked.iter().all(answer);
        thread::Builder::new().name("stdin".into()).spawn(read)?;
        Ok(Self {
            arrivals,
            sender,
            requests,
            reading: false,
            interrupt: Cancel::new(),
            signal: Arc::default(),
        })
    }

    /// The runtime, whose events arrive here and whose saves a signal waits for. Its warnings go to stderr.
    pub fn runtime(&self) -> io::Result<Runtime> {
        let (events, wake) = (self.sender.clone(), self.sender.clone());
        let mut runtime = Runtime::for_line_mode(move |event| {
            warnings::print_event(&event);
            let _ = events.send(Arrival::Event(event));
        });
        let store = runtime.store()?.clone();
        let (interrupt, caught) = (self.interrupt.clone(), self.signal.clone());
        signals::on_each(signals::terminating(), move |signal| {
            caught.get_or_init(|| signal);
            interrupt.cancel();
            let _ = wake.send(Arrival::Line(Ok(None)));
            thread::sleep(LAST_WORDS);
            store.finish();
            signals::die_by(signal);
        })?;
        Ok(runtime)
    }

    /// The signal that has asked the program to end, if one has.
    pub fn signal(&self) -> Option<i32> {
        self.signal.get().copied()
    }

    /// Waits for an event, or for a line if one is wanted now or was asked for before.
    ///
    /// Once any `limit` has passed, it gives a tick.
    pub fn wait(&mut self, wants_line: bool, limit: Option<Duration>) -> Arrival {
        if self.interrupt.is_cancelled() {
            return Arrival::Line(Ok(None));
        }
        if wants_line && !std::mem::replace(&mut self.reading, true) {
            let _ = self.requests.send(());
        }
        let received = self.arrivals.recv_timeout(limit.unwrap_or(Duration::MAX));
        let arrival = received.unwrap_or(Arrival::Event(Event::Tick));
        self.reading &= matches!(arrival, Arrival::Event(_));
        arrival
    }

    /// Waits for whatever comes before `deadline` or a signal.
    pub fn wait_until(&self, deadline: Instant) -> Option<Arrival> {
        (!self.interrupt.is_cancelled()).then_some(())?;
        let left = deadline.checked_duration_since(Instant::now())?;
        self.arrivals.recv_timeout(left).ok()
    }
}
