//! Measures how long the clock of the side to move runs, from readings of a monotonic clock.

use std::time::Duration;

/// Stopped, or running since some moment, which may be yet to come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch(Option<Duration>);

impl Stopwatch {
    /// The moment from which time counts, while it runs.
    pub const fn since(self) -> Option<Duration> {
        self.0
    }

    /// Starts at `moment`, unless it is running.
    pub fn start(&mut self, moment: Duration) {
        self.0.get_or_insert(moment);
    }

    /// Stops, and says whether it was running.
    pub const fn stop(&mut self) -> bool {
        self.0.take().is_some()
    }

    /// The time that it has run since the last call.
    pub fn lap(&mut self, now: Duration) -> Option<Duration> {
        let since = self.0.as_mut()?;
        Some(now.saturating_sub(std::mem::replace(since, now.max(*since))))
    }
}
