//! Steps forwards and backwards through the line of an explanation.

use crate::app::keys::KeyHint;
use crate::app::{Command, Step};
use crate::coach::Line;
use crate::rules::Game;

/// A line, and how much of it is on the board.
#[derive(Clone, Debug)]
pub struct LineViewer {
    line: Line,
    shown: usize,
}

impl LineViewer {
    /// Opens where the pattern stands.
    pub(in crate::app) fn at_pattern(line: Line) -> Self {
        let shown = line.shown_at;
        Self { line, shown }
    }

    /// Opens after the line's first move.
    pub(in crate::app) fn at_first_move(line: Line) -> Self {
        let shown = line.moves.len().min(1);
        Self { line, shown }
    }

    /// The moves, and what they show.
    pub const fn line(&self) -> &Line {
        &self.line
    }

    /// How many moves of the line are on the board.
    pub const fn shown(&self) -> usize {
        self.shown
    }

    /// The position after those moves.
    pub fn position(&self) -> Game {
        self.line.position(self.shown)
    }

    /// Moves along the line, and returns whether `command` is one that does so.
    pub(in crate::app) fn step(&mut self, command: Command) -> bool {
        use Command as C;
        let last = self.line.moves.len();
        self.shown = match command {
            C::LineBack | C::Left | C::Previous => Step::Back.within(self.shown, 0, last),
            C::LineForward | C::Right | C::Down | C::Next => {
                Step::Forward.within(self.shown, 0, last)
            }
            C::Home => 0,
            C::End => last,
            C::Enter | C::Space => self.line.shown_at,
            _ => return false,
        };
        true
    }

    /// Its keys, the most useful first.
    pub(in crate::app) fn key_hints(&self) -> Vec<KeyHint> {
        let mut hints = vec![(Command::LineBack, "prev"), (Command::LineForward, "next")];
        let is_elsewhere = self.shown != self.line.shown_at;
        hints.extend(is_elsewhere.then_some((Command::Enter, "key position")));
        hints
    }
}
