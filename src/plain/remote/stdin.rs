//! Reads stdin on a thread, a line at a time and only when asked, so that the link is always heard.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::Arrival;
use crate::plain::console::Input;

/// The way to the reading thread. That cannot be woken, and so ends with the program.
pub struct Stdin {
    requests: Sender<()>,
    /// Whether a line has been asked for and has not come.
    reading: bool,
}

impl Stdin {
    /// Starts the thread, which will send its lines to `lines`.
    pub fn start(mut input: Input, lines: Sender<Arrival>) -> io::Result<Self> {
        let (requests, asked) = mpsc::channel();
        let read = move || {
            asked
                .iter()
                .all(|()| lines.send(Arrival::Line(input.read())).is_ok())
        };
        thread::Builder::new().name("stdin".into()).spawn(read)?;
        let reading = false;
        Ok(Self { requests, reading })
    }

    /// Asks for a line, unless one is on its way.
    pub fn request(&mut self) {
        if !std::mem::replace(&mut self.reading, true) {
            let _ = self.requests.send(());
        }
    }

    /// Notes that the line has come.
    pub const fn received(&mut self) {
        self.reading = false;
    }
}
