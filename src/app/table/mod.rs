//! The game on the screen: a session, and the interface state around it.

mod computer;
mod cursor;
mod ending;
mod entry;
mod fall;
mod playing;

use std::time::Duration;

use super::Answer;
use super::context::Context;
use crate::rules::Column;
use crate::session::{Mode, Refusal, Session};
use computer::Computer;
use cursor::Cursor;
use entry::Entry;
use fall::Fall;
pub use playing::Doubt;

/// A series being played. The cursor and the animation are no part of the game itself.
#[derive(Clone, Debug)]
pub struct Table {
    session: Session,
    cursor: Cursor,
    entry: Entry,
    fall: Option<Fall>,
    computer: Computer,
    /// A step that would cost the game, waiting for a yes.
    doubt: Option<(Doubt, Answer)>,
}

impl Table {
    /// Sets out the session's game, with the cursor in the centre.
    pub(super) fn new(session: Session, confirm: bool) -> Self {
        let shape = session.game().shape();
        Self {
            session,
            cursor: Cursor::new(shape),
            entry: Entry::new(shape, confirm),
            fall: None,
            computer: Computer::default(),
            doubt: None,
        }
    }

    /// The game, the seats and the score.
    pub const fn session(&self) -> &Session {
        &self.session
    }

    /// The column that Enter would drop in.
    pub const fn cursor(&self) -> Column {
        self.cursor.column()
    }

    /// The columns that a scrolling board should show: the first for certain, the second if it fits.
    pub const fn watched(&self) -> [Column; 2] {
        self.cursor.watched()
    }

    /// The number that waits for Enter.
    pub fn typed(&self) -> &str {
        self.entry.text()
    }

    /// How far the last disc has fallen, from 0 to 1; `None` once it lies still.
    pub fn fallen(&self, now: Duration) -> Option<f32> {
        self.fall.map(|fall| fall.distance(now))
    }

    /// The open question, with its marked answer.
    pub const fn doubt(&self) -> Option<(Doubt, Answer)> {
        self.doubt
    }

    /// Whether this is the classic game, which has no undo and no replay prompt.
    pub const fn is_classic(&self) -> bool {
        matches!(self.session.setup().mode, Mode::Classic(_))
    }

    /// Makes an undo, a redo or a resignation, and drops the search that it outdates.
    fn revise(&mut self, change: fn(&mut Session) -> Result<(), Refusal>, context: &mut Context) {
        match change(&mut self.session) {
            Ok(()) => {
                self.computer.stop(context);
                self.cursor.follow(self.session.game());
            }
            Err(cause) => context.refuse(cause),
        }
    }
}
