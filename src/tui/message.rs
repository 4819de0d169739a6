//! What the input thread, the signal threads and the workers send to the event loop.

use std::io;

use crate::app::Event;

/// Everything that can wake the event loop. It all comes down one channel, in order.
#[derive(Debug)]
pub enum Message {
    /// Ready for the app as it is.
    App(Event),
    /// The mouse moved to this column and row of the window.
    Hover(u16, u16),
    /// The left button went down at this column and row of the window.
    Click(u16, u16),
    /// The right button went down there.
    RightClick(u16, u16),
    /// The window changed size, or what it shows can no longer be trusted.
    Repaint,
    /// The process is to stop for a while, or has been continued.
    #[cfg(unix)]
    Job(JobControl),
    /// Reading the terminal failed, and there will be no more input.
    Unreadable(io::Error),
    /// Some thread panicked. The terminal has been put back already.
    Panicked,
}

/// A step of suspending the game or bringing it back.
#[cfg(unix)]
#[derive(Clone, Copy, Debug)]
pub enum JobControl {
    /// Ctrl-Z, which stops the whole job: a script that started the game stops with it.
    SuspendKey,
    /// SIGTSTP, which stops this process alone.
    SuspendSignal,
    /// SIGCONT, after a stop of any kind.
    Continued,
}
