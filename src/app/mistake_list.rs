//! Asks the store for the player's mistakes, and again whenever more games have been judged.

use super::context::Context;
use crate::coach::puzzle::Puzzle;
use crate::store::request::{StoreReply, StoreRequest};

/// The state of the asking. One request at most is under way.
#[derive(Clone, Debug, Default)]
pub(super) struct MistakeList {
    /// Whether no game has been judged since the last request.
    is_current: bool,
    is_waiting: bool,
    /// The last answer, until it is taken.
    arrived: Option<Vec<Puzzle>>,
}

impl MistakeList {
    /// Notes an answer, or that there may be more to ask for.
    pub fn receive(&mut self, reply: &StoreReply) {
        match reply {
            StoreReply::Judged => self.is_current = false,
            StoreReply::Mistakes(mistakes) if self.is_waiting => {
                (self.is_waiting, self.arrived) = (false, Some(Puzzle::of_mistakes(mistakes)));
            }
            _ => {}
        }
    }

    /// Asks if there is need, and gives any answer that has come, once.
    pub fn poll(&mut self, context: &mut Context) -> Option<Vec<Puzzle>> {
        if !self.is_current && !self.is_waiting {
            (self.is_current, self.is_waiting) = (true, true);
            context.send(StoreRequest::ListMistakes);
        }
        self.arrived.take()
    }
}
