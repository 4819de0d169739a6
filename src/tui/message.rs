//! What the input thread, the signal threads and the workers send to the event loop.

use std::io;

use crate::ui::Event;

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
    #[cfg_attr(
        not(unix),
        expect(dead_code, reason = "the Windows console is not asked")
    )]
    Answer(Answer),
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

/// What the terminal says of itself, when it is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(unix),
    expect(dead_code, reason = "the Windows console is not asked")
)]
pub enum Answer {
    /// It has the kitty graphics protocol.
    Kitty,
    /// A character's width and height, in pixels.
    Cell(u16, u16),
    /// The window's width and height, in pixels.
    Window(u16, u16),
    /// The last of its answers.
    Attributes { has_sixels: bool },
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
