//! Changes the terminal's modes for the game, and puts them back however the program ends.

use std::io::{self, StdoutLock};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste};
use crossterm::execute;
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    self, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};

/// Keeps the terminal in the game's modes until it is dropped, or any thread panics.
pub struct Guard(Arc<Modes>);

/// What must be undone, which a panic's hook knows too.
#[derive(Default)]
struct Modes {
    /// Whether the modes are the game's. It changes only under the lock on standard output.
    claimed: AtomicBool,
    /// What takes any pictures away.
    last_words: OnceLock<&'static str>,
}

impl Guard {
    /// Claims the terminal. A panic restores it, prints its message there, and then calls `on_panic`.
    pub fn new(on_panic: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let shared = Arc::default();
        let guard = Self(Arc::clone(&shared));
        let print_message = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore(&shared);
            print_message(info);
            on_panic();
        }));
        guard.claim()?;
        Ok(guard)
    }

    /// Turns on raw mode, the alternate screen and bracketed paste, and hides the cursor.
    pub fn claim(&self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        // This stops a background job until `fg`, so the shell's own modes are not saved as ours.
        #[cfg(unix)]
        let _ = rustix::termios::tcdrain(&out);
        terminal::enable_raw_mode()?;
        self.0.claimed.store(true, Ordering::Relaxed);
        execute!(out, EnterAlternateScreen, Hide)?;
        // The old Windows console has no bracketed paste, and the game plays without it.
        let _ = execute!(out, EnableBracketedPaste);
        Ok(())
    }

    /// Undoes [`Self::claim`]; a second call does nothing.
    pub fn release(&self) {
        restore(&self.0);
    }

    /// Has `words` sent each time that the terminal is restored.
    pub fn add_last_words(&self, words: &'static str) {
        self.0.last_words.get_or_init(|| words);
    }

    /// Keeps other threads from restoring the terminal in mid-frame; `None` if it is restored already.
    pub fn lock_output(&self) -> Option<StdoutLock<'static>> {
        let out = io::stdout().lock();
        self.0.claimed.load(Ordering::Relaxed).then_some(out)
    }
}

impl Drop for Guard {
    /// Restores the terminal after a quit, a signal or an error.
    fn drop(&mut self) {
        self.release();
    }
}

/// Restores the modes. Each step is tried even if the one before failed, since the terminal may be gone.
fn restore(modes: &Modes) {
    let mut out = io::stdout().lock();
    if modes.claimed.swap(false, Ordering::Relaxed) {
        let _ = execute!(out, Print(modes.last_words.get().unwrap_or(&"")));
        let _ = execute!(out, EndSynchronizedUpdate, SetAttribute(Attribute::Reset));
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, DisableMouseCapture);
        let _ = execute!(out, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::io::Read;
    use std::{env, thread};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// Set for the copy of a test that runs in the pseudo-terminal.
    const INSIDE: &str = "GUARD_TEST_INSIDE";

    /// Runs the calling test again in a pseudo-terminal, where it does `act`, and checks that the
    /// terminal was restored once, before each of `then` was printed.
    fn assert_restored(act: fn(), then: &[&str]) {
        if env::var_os(INSIDE).is_some() {
            return act();
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = || pty.master.get_termios().unwrap().local_flags;
        let before = modes();
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args([thread::current().name().unwrap(), "--exact", "--nocapture"]);
        command.env(INSIDE, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = String::new();
        let mut reader = pty.master.try_clone_reader().unwrap();
        reader.read_to_string(&mut output).unwrap();
        child.wait().unwrap();

        let parts: Vec<_> = output.split("\x1b[?1049l\x1b[?25h").collect();
        assert_eq!(parts.len(), 2, "{output:?}");
        assert!(parts[0].contains("\x1b[?1003l") && parts[0].contains("\x1b[?2004l"));
        assert!(
            then.iter().all(|text| parts[1].contains(text)),
            "{output:?}"
        );
        assert_eq!(modes(), before);
    }

    #[test]
    fn a_panic_in_mid_frame_is_printed_on_the_restored_terminal() {
        let act = || {
            let guard = Guard::new(|| ()).unwrap();
            let _lock = guard.lock_output();
            panic!("drawing broke");
        };
        assert_restored(act, &["drawing broke"]);
    }

    #[test]
    fn a_panic_on_a_worker_restores_the_terminal_and_stops_the_drawing() {
        let act = || {
            let guard = Guard::new(|| println!("loop notified")).unwrap();
            let _ = thread::spawn(|| panic!("search broke")).join();
            println!("may draw: {}", guard.lock_output().is_some());
        };
        assert_restored(act, &["search broke", "loop notified", "may draw: false"]);
    }

    #[test]
    fn an_error_is_printed_on_the_restored_terminal() {
        fn fail() -> io::Result<()> {
            let _guard = Guard::new(|| ())?;
            Err(io::Error::other("it failed"))
        }
        assert_restored(|| println!("{}", fail().unwrap_err()), &["it failed"]);
    }
}
