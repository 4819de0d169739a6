//! The thread on which the computer thinks.

use std::io;

use super::Report;
use super::worker::Worker;
use crate::app::{Event, Job};
use crate::engine::Engine;
use crate::session::Request;

/// Starts the thread, whose engine lasts from move to move, and ponders between them.
pub fn start(report: Report) -> io::Result<Worker<(Job, Request)>> {
    Worker::start(
        "search",
        move |engine: &mut Engine, (job, request), cancel| {
            let Request { game, opponent } = request;
            if let Some(choice) = engine.choose(&game, opponent, cancel) {
                report(Event::Chose { job, choice });
                engine.ponder(&game, choice, opponent, cancel);
            }
        },
    )
}
