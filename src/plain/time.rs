//! The time that line mode's clocks run on: monotonic, and stopped while the program is suspended if that is fair.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Counts from its creation.
pub struct GameTime {
    start: Arc<Mutex<Instant>>,
    counts_suspension: Arc<AtomicBool>,
}

impl GameTime {
    /// Starts at zero. Only a game that `has_clocks` needs Ctrl-Z to stop it.
    pub fn start(has_clocks: bool) -> io::Result<Self> {
        let time = Self {
            start: Arc::new(Mutex::new(Instant::now())),
            counts_suspension: Arc::default(),
        };
        if has_clocks {
            time.leave_out_suspensions()?;
        }
        Ok(time)
    }

    /// Says whether a suspension from now on `counts`.
    pub fn count_suspension(&self, counts: bool) {
        self.counts_suspension.store(counts, Relaxed);
    }

    /// The time so far.
    pub fn now(&self) -> Duration {
        let start = self.start.lock().unwrap_or_else(PoisonError::into_inner);
        start.elapsed()
    }

    /// Moves the start on by each suspension. The lock is held over it, so that no reading includes one.
    #[cfg(unix)]
    fn leave_out_suspensions(&self) -> io::Result<()> {
        use crate::util::signals;
        let caught = signals::not_ignored(&[signal_hook::consts::SIGTSTP]);
        let (start, counts) = (Arc::clone(&self.start), Arc::clone(&self.counts_suspension));
        signals::on_each(caught, move |signal| {
            let mut start = start.lock().unwrap_or_else(PoisonError::into_inner);
            let stopped = Instant::now();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            if !counts.load(Relaxed) {
                *start += stopped.elapsed();
            }
        })
    }

    /// Other systems do not suspend a program.
    #[cfg(not(unix))]
    fn leave_out_suspensions(&self) -> io::Result<()> {
        Ok(())
    }
}
