//! Steps forwards and backwards through the line of an explanation.

use crate::app::keys::KeyHint;
use crate::app::{Command, Step};
use crate::coach::Explanation;
use crate::rules::Game;

/// An explanation, and how much of its line is on the board.
#[derive(Clone, Debug)]
pub struct LineViewer {
    explanation: Explanation,
    shown: usize,
}

impl LineViewer {
    /// Opens where the pattern stands.
    pub(in crate::app) fn at_pattern(explanation: Explanation) -> Self {
        let shown = explanation.pattern.shown_at;
        Self { explanation, shown }
    }

    /// Opens after the line's first move.
    pub(in crate::app) fn at_first_move(explanation: Explanation) -> Self {
        let shown = explanation.line.len().min(1);
        Self { explanation, shown }
    }

    /// What the line shows.
    pub const fn explanation(&self) -> &Explanation {
        &self.explanation
    }

    /// How many moves of the line are on the board.
    pub const fn shown(&self) -> usize {
        self.shown
    }

    /// The position after those moves.
    pub fn position(&self) -> Game {
        self.explanation.position(self.shown)
    }

    /// Moves along the line, and returns whether `command` is one that does so.
    pub(in crate::app) fn step(&mut self, command: Command) -> bool {
        use Command as C;
        let last = self.explanation.line.len();
        self.shown = match command {
            C::LineBack | C::Left | C::Previous => Step::Back.within(self.shown, 0, last),
            C::LineForward | C::Right | C::Down | C::Next => {
                Step::Forward.within(self.shown, 0, last)
            }
            C::Home => 0,
            C::End => last,
            C::Enter | C::Space => self.explanation.pattern.shown_at,
            _ => return false,
        };
        true
    }

    /// Its keys, the most useful first.
    pub(in crate::app) fn key_hints(&self) -> Vec<KeyHint> {
        let mut hints = vec![(Command::LineBack, "prev"), (Command::LineForward, "next")];
        let is_elsewhere = self.shown != self.explanation.pattern.shown_at;
        hints.extend(is_elsewhere.then_some((Command::Enter, "pattern")));
        hints
    }
}
