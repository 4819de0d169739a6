//! The timing of a falling disc. The move itself is already made.

use std::time::Duration;

/// How long any drop takes.
const DURATION: Duration = Duration::from_millis(200);
/// The time between frames of a drop.
const FRAME: Duration = Duration::from_millis(16);

/// A drop that is still being shown.
#[derive(Clone, Copy, Debug)]
pub struct Fall {
    started: Duration,
}

impl Fall {
    /// A disc let go at `now`.
    pub const fn new(now: Duration) -> Self {
        Self { started: now }
    }

    /// The share of the way that the disc has come, gathering speed as a real one does.
    pub fn distance(self, now: Duration) -> f32 {
        let time = now.saturating_sub(self.started).div_duration_f32(DURATION);
        time.min(1.0).powi(2)
    }

    /// Whether the disc has come to rest.
    pub fn is_over(self, now: Duration) -> bool {
        now >= self.started + DURATION
    }

    /// When the next frame is due.
    pub fn next_frame(self, now: Duration) -> Duration {
        (now + FRAME).min(self.started + DURATION)
    }
}
