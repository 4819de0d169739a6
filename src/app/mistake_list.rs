//! Asks the store for the player's mistakes, and again whenever more games have been judged.

use super::context::Context;
use super::refresh::Refresh;
use crate::coach::puzzle::Puzzle;
use crate::store::request::{StoreReply, StoreRequest};

/// The state of the asking.
#[derive(Clone, Debug, Default)]
pub(super) struct MistakeList {
    refresh: Refresh,
    /// The last answer, until it is taken.
    arrived: Option<Vec<Puzzle>>,
}

impl MistakeList {
    /// Notes an answer, or that there may be more to ask for.
    pub fn receive(&mut self, reply: &StoreReply) {
        match reply {
            StoreReply::Judged => self.refresh.invalidate(),
            StoreReply::Mistakes(mistakes) if self.refresh.answered() => {
                self.arrived = Some(Puzzle::of_mistakes(mistakes));
            }
            _ => {}
        }
    }

    /// Asks if there is need, and gives any answer that has come, once.
    pub fn poll(&mut self, context: &mut Context) -> Option<Vec<Puzzle>> {
        self.refresh.ask(StoreRequest::ListMistakes, context);
        self.arrived.take()
    }
}
