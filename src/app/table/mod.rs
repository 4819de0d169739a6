//! The game on the screen: a session, and the interface state around it.

mod coaching;
mod computer;
mod cursor;
mod ending;
mod entry;
mod fall;
mod friend;
mod hand;
mod playing;
mod retry;

use super::context::Context;
use super::{Answer, Screen};
use crate::session::{Autosave, Refusal, Session};
use coaching::Coaching;
pub use coaching::Hint;
use computer::Computer;
pub(super) use hand::Gesture;
pub use hand::Hand;
pub use playing::Doubt;

/// A series being played. The cursor and the animation are no part of the game itself.
#[derive(Clone, Debug)]
pub struct Table {
    session: Session,
    pub(super) hand: Hand,
    computer: Computer,
    /// A step that would cost the game, waiting for a yes.
    doubt: Option<(Doubt, Answer)>,
    coaching: Coaching,
    /// The review that this game is a second try from.
    origin: Option<Box<Screen>>,
    /// What has been saved of it; `None` for a game that is never saved.
    autosave: Option<Autosave>,
}

impl Table {
    /// Sets out the session's game, with the cursor in the centre.
    pub(super) fn new(session: Session, autosave: Option<Autosave>, context: &Context) -> Self {
        let shape = session.game().shape();
        Self {
            session,
            hand: Hand::new(shape, context.choices.confirm),
            computer: Computer::default(),
            doubt: None,
            coaching: Coaching::default(),
            origin: None,
            autosave,
        }
    }

    /// The game, the seats and the score.
    pub const fn session(&self) -> &Session {
        &self.session
    }

    /// The cursor, the typed number and the falling disc.
    pub const fn hand(&self) -> &Hand {
        &self.hand
    }

    /// The open question, with its marked answer.
    pub const fn doubt(&self) -> Option<(Doubt, Answer)> {
        self.doubt
    }

    /// Has the store keep the game, if it has changed.
    pub(super) fn save(&mut self, context: &mut Context) {
        if let Some(autosave) = &mut self.autosave {
            let request = context.saving.note_game(&self.session, autosave);
            context.send(request);
        }
    }

    /// Makes an undo, a redo or a resignation, and drops the search that it outdates.
    fn revise(&mut self, change: fn(&mut Session) -> Result<(), Refusal>, context: &mut Context) {
        match change(&mut self.session) {
            Ok(()) => {
                self.computer = Computer::Idle;
                self.hand.cursor.follow(self.session.game());
            }
            Err(cause) => context.refuse(cause),
        }
    }
}
