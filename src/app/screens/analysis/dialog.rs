//! What can be open over the analysis board: the field for a position, and the choices for playing on.

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::{Answer, Command, Step, Target};
use crate::engine::Level;
use crate::rules::Disc;

/// The most bytes that the field holds, which is room for a drawing of the largest board.
const MAX_TEXT: usize = 256 * 1024;

/// A question that takes every input until it is answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    /// The text of a position, as typed or pasted so far.
    Position(String),
    PlayOn(PlayOn),
    /// Whether to delete this many moves, and the selected answer.
    Delete(usize, Answer),
}

/// The choices for a game from the position on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayOn {
    pub level: Level,
    /// The person's colour.
    pub side: Disc,
    /// The selected line: 0 for the level, 1 for the colour.
    pub selected: usize,
}

/// What an input does to a dialog.
pub(super) enum Progress {
    Open,
    Accepted,
    Dismissed,
}

impl Dialog {
    /// Handles one input.
    pub(super) fn handle(&mut self, input: Input, context: &mut Context) -> Progress {
        use Command as C;
        match (self, input) {
            (Self::Delete(_, selected), input) => match selected.handle(&input, context) {
                Some(Answer::Yes) => return Progress::Accepted,
                Some(Answer::No) => return Progress::Dismissed,
                None => {}
            },
            (_, Input::Hover(_)) => {}
            (_, Input::Command(C::Back)) => return Progress::Dismissed,
            (_, Input::Command(C::Enter | C::Space)) => return Progress::Accepted,
            (Self::Position(text), Input::Char(key)) => append(text, &key.to_string(), context),
            (Self::Position(text), Input::Paste(pasted)) => append(text, &pasted, context),
            (Self::Position(text), Input::Command(C::Erase)) => _ = text.pop(),
            (Self::Position(_), _) => context.refuse("type or paste a position, then press Enter"),
            (Self::PlayOn(choices), input) => choices.handle(&input, context),
        }
        Progress::Open
    }

    /// Its keys, the most useful first.
    pub(super) fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        match self {
            Self::Position(_) => vec![(C::Enter, "open"), (C::Back, "back")],
            Self::PlayOn(_) => vec![
                (C::Enter, "play"),
                (C::Right, "change"),
                (C::Back, "back"),
                (C::Previous, "move"),
            ],
            Self::Delete(..) => Answer::KEY_HINTS.to_vec(),
        }
    }
}

impl PlayOn {
    /// Moves the selection, or changes the selected value.
    fn handle(&mut self, input: &Input, context: &mut Context) {
        use Command as C;
        match *input {
            Input::Command(C::Previous | C::Down | C::Next) => self.selected = 1 - self.selected,
            Input::Command(C::Left) => self.change(self.selected, Step::Back),
            Input::Command(C::Right) => self.change(self.selected, Step::Forward),
            Input::Click(Target::Arrow(line @ ..2, step)) => self.change(line, step),
            Input::Click(Target::Entry(line @ ..2)) => self.change(line, Step::Forward),
            _ => context.refuse(keys::STRAY),
        }
    }

    /// Selects a line, and steps its value one way.
    fn change(&mut self, line: usize, step: Step) {
        self.selected = line;
        match line {
            0 => self.level = step.among(&Vec::from_iter(Level::named()), self.level),
            _ => self.side = self.side.other(),
        }
    }
}

/// Adds `more` to the field's `text`, if there is room.
fn append(text: &mut String, more: &str, context: &mut Context) {
    match text.len() + more.len() <= MAX_TEXT {
        true => text.push_str(more),
        false => context.refuse(format!("a position takes at most {} KiB", MAX_TEXT / 1024)),
    }
}
