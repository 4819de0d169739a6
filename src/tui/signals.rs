//! Unix only: signals, and the shell's job control.

use std::io;
use std::sync::mpsc::Sender;

use rustix::process::{self, Signal};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGCONT, SIGSTOP, SIGTSTP, SIGWINCH};
use signal_hook::low_level::raise;

use super::display::Display;
use super::message::{JobControl, Message};
use crate::ui::Event;
use crate::util::signals::{not_ignored, on_each, terminating};

/// Gives the terminal back and stops until continued, or takes the terminal again.
pub fn apply(control: JobControl, display: &mut Display) -> io::Result<()> {
    match control {
        JobControl::SuspendKey if !shell_can_resume() => Ok(()),
        JobControl::SuspendKey => {
            display.guard.release();
            Ok(process::kill_current_process_group(Signal::STOP)?)
        }
        JobControl::SuspendSignal => {
            display.guard.release();
            raise(SIGSTOP)
        }
        JobControl::Continued => {
            // The modes are set again, whatever changed them meanwhile.
            display.guard.release();
            display.invalidate();
            display.guard.claim()
        }
    }
}

/// Whether this is a shell's foreground job. In a window opened for the game alone, no shell can run `fg`.
fn shell_can_resume() -> bool {
    let group = process::getpgrp();
    tcgetpgrp(io::stdin()) == Ok(group) && process::getsid(None) != Ok(group)
}

/// Turns signals into messages, on a thread that sleeps until then and ends with the process.
pub fn listen(sender: Sender<Message>) -> io::Result<()> {
    let mut caught = [terminating(), not_ignored(&[SIGTSTP])].concat();
    caught.extend([SIGCONT, SIGWINCH]);
    let message = |signal| match signal {
        SIGTSTP => Message::Job(JobControl::SuspendSignal),
        SIGCONT => Message::Job(JobControl::Continued),
        SIGWINCH => Message::Repaint,
        _ => Message::App(Event::Interrupt),
    };
    on_each(caught, move |signal| _ = sender.send(message(signal)))
}
