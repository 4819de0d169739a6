//! Warnings about files. They stand above whatever screen is on show, and take no key from it.

use std::time::Duration;

/// How long a warning stays at least, so that a key already on its way cannot sweep it off.
const READING_TIME: Duration = Duration::from_secs(3);

/// The warnings on show.
#[derive(Clone, Debug)]
pub(super) struct Bulletin {
    warnings: Vec<String>,
    posted: Duration,
}

impl Bulletin {
    /// The warnings at launch.
    pub const fn new(warnings: Vec<String>) -> Self {
        let posted = Duration::ZERO;
        Self { warnings, posted }
    }

    /// The sentences, oldest first.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Adds a warning, unless it is up already.
    pub fn post(&mut self, warning: String, now: Duration) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
        self.posted = now;
    }

    /// Takes them down at a key, once there has been time to read them.
    pub fn pass(&mut self, now: Duration) {
        if now >= self.posted + READING_TIME {
            self.warnings.clear();
        }
    }
}
