//! Warnings about files. They stand above whatever screen is on show, and take no key from it.

use std::time::Duration;

/// How long a warning stays at least, so that a key already on its way cannot dismiss it.
const READING_TIME: Duration = Duration::from_secs(3);

/// The warnings on show.
#[derive(Clone, Debug)]
pub(super) struct Warnings {
    warnings: Vec<String>,
    added: Duration,
}

impl Warnings {
    /// The warnings at launch.
    pub const fn new(warnings: Vec<String>) -> Self {
        let added = Duration::ZERO;
        Self { warnings, added }
    }

    /// The sentences, oldest first.
    pub fn shown(&self) -> &[String] {
        &self.warnings
    }

    /// Adds a warning, unless it is up already.
    pub fn add(&mut self, warning: String, now: Duration) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
        self.added = now;
    }

    /// Takes them down at a key, once there has been time to read them.
    pub fn dismiss(&mut self, now: Duration) {
        if now >= self.added + READING_TIME {
            self.warnings.clear();
        }
    }
}
