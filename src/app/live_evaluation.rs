//! The evaluation that a key turns on and off, and that follows the position.

use crate::coach::Evaluation;

/// What is known of each column; `None` while it is off.
#[derive(Clone, Debug, Default)]
pub(super) struct LiveEvaluation(Option<Evaluation>);

impl LiveEvaluation {
    /// Turned on, with nothing known yet.
    pub fn on() -> Self {
        Self(Some(Evaluation::default()))
    }

    /// What is known, while it is on.
    pub const fn known(&self) -> Option<&Evaluation> {
        self.0.as_ref()
    }

    /// Whether the coach has more to find.
    pub fn is_awaited(&self) -> bool {
        self.known().is_some_and(|it| !it.is_finished())
    }

    /// Turns it on or off.
    pub fn toggle(&mut self) {
        self.0 = self.0.take().xor(Some(Evaluation::default()));
    }

    /// Takes what the coach has found, if it is on.
    pub fn receive(&mut self, known: Evaluation) {
        self.0 = self.0.take().and(Some(known));
    }

    /// Forgets what was known of the last position.
    pub fn reset(&mut self) {
        self.receive(Evaluation::default());
    }
}
