//! Keeps the coach at work on what the screen on show wants to know, and on nothing else.

use super::context::Context;
use super::{Job, Task};
use crate::coach::CoachRequest;

/// The request that the coach was last given, while it still stands.
#[derive(Clone, Debug, Default)]
pub(super) struct CoachJobs(Option<(Job, CoachRequest)>);

impl CoachJobs {
    /// Puts the `wanted` request in the place of any other, or stops the coach if there is none.
    pub fn follow(&mut self, wanted: Option<CoachRequest>, context: &mut Context) {
        if self.0.as_ref().map(|(_, request)| request) == wanted.as_ref() {
            return;
        }
        self.0 = wanted.map(|request| (context.new_job(), request));
        context.start(match self.0.clone() {
            Some((job, request)) => Task::Coach { job, request },
            None => Task::CancelCoach,
        });
    }

    /// Whether the replies to `job` are still wanted.
    pub fn awaits(&self, job: Job) -> bool {
        self.0.as_ref().is_some_and(|(asked, _)| *asked == job)
    }
}
