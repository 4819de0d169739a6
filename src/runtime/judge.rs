//! The thread on which a puzzle's wrong moves are judged.

use std::io;

use super::Report;
use super::worker::Worker;
use crate::app::{Event, Job};
use crate::coach::puzzle::Slip;
use crate::engine::Solver;

/// Starts the thread, which reports each judgement that was not cancelled.
pub fn start(report: Report) -> io::Result<Worker<(Job, Slip)>> {
    Worker::start(
        "judge",
        move |solver: &mut Solver, (job, slip): (Job, Slip), cancel| {
            let refutation = slip.judge(solver, cancel);
            if !cancel.is_cancelled() {
                report(Event::Judged { job, refutation });
            }
        },
    )
}
