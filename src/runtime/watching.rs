//! Fetches the positions of a match for the screen that shows it.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::worker::Worker;
use crate::engine::Cancel;
use crate::referee::{MatchEvent, MatchGame};

/// How often the wait for a position looks at its cancel flag.
const POLL: Duration = Duration::from_millis(50);

/// A worker that answers each task with the next of `positions`. The match waits until that is taken.
pub fn start(
    positions: Receiver<MatchGame>,
    report: impl Fn(MatchEvent) + Send + 'static,
) -> io::Result<Worker<()>> {
    let fetch = move |positions: &mut Receiver<MatchGame>, (), cancel: &Cancel| {
        while !cancel.is_cancelled() {
            match positions.recv_timeout(POLL) {
                Ok(played) => return report(MatchEvent::Changed(Box::new(played))),
                Err(RecvTimeoutError::Disconnected) => return report(MatchEvent::Over),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    };
    Worker::start("watch", || positions, fetch)
}
