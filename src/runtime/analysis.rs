//! The thread on which the coach works, with a solver of its own.

use std::io;

use super::Report;
use super::worker::Worker;
use crate::app::{Event, Job};
use crate::coach::{Ask, Coach};

/// Starts the thread, which reports each finding as it is made.
pub fn start(report: Report) -> io::Result<Worker<(Job, Ask)>> {
    Worker::start("analysis", move |coach: &mut Coach, (job, ask), cancel| {
        coach.answer(&ask, cancel, |finding| {
            report(Event::Found { job, finding })
        });
    })
}
