//! The computer in line mode: it answers at once when asked, and ponders while the player types.

use std::thread::{self, JoinHandle};

use crate::engine::{Cancel, Choice, Engine};
use crate::session::Request;

/// An engine that is lent to a thread between moves.
#[derive(Default)]
pub struct Thinker {
    /// The way to stop the pondering, and the thread that gives the engine back.
    pondering: Option<(Cancel, JoinHandle<Engine>)>,
}

impl Thinker {
    /// Waits for the computer's move.
    pub fn choose(&mut self, Request { game, opponent }: Request) -> Option<Choice> {
        let mut engine = self.recall().unwrap_or_default();
        let cancel = Cancel::new();
        let choice = engine.choose(&game, opponent, &cancel)?;
        let stop = cancel.clone();
        let ponder = thread::Builder::new().spawn(move || {
            engine.ponder(&game, choice, opponent, &cancel);
            engine
        });
        // Without a thread the next move only starts from an empty table.
        self.pondering = ponder.ok().map(|thread| (stop, thread));
        Some(choice)
    }

    /// Stops the pondering, and takes the engine back.
    fn recall(&mut self) -> Option<Engine> {
        let (stop, thread) = self.pondering.take()?;
        stop.cancel();
        thread.join().ok()
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.recall();
    }
}
