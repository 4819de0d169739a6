//! Decides when to ask the store again for something that may have changed.

use super::context::Context;
use crate::store::request::StoreRequest;

/// One request at most is under way, which keeps the answers in order.
#[derive(Clone, Debug, Default)]
pub(super) struct Refresh {
    /// Whether nothing has changed since the last request.
    is_current: bool,
    is_waiting: bool,
}

impl Refresh {
    /// Notes that the last answer may be out of date.
    pub const fn invalidate(&mut self) {
        self.is_current = false;
    }

    /// Sends `request` if an answer is needed and none is on its way.
    pub fn ask(&mut self, request: StoreRequest, context: &mut Context) {
        if !self.is_current && !self.is_waiting {
            (self.is_current, self.is_waiting) = (true, true);
            context.send(request);
        }
    }

    /// Notes that an answer has come, and says whether one was awaited.
    pub const fn answered(&mut self) -> bool {
        std::mem::replace(&mut self.is_waiting, false)
    }
}
