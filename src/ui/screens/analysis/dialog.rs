//! The analysis board's questions, which take the place of its panel.

use crate::engine::Level;
use crate::rules::Disc;
use crate::ui::keys::{self, KeyRow};
use crate::ui::widgets::{Answer, Buttons, Cast, Edit, Field, Form, Panel, Rank, Value};
use crate::ui::{Context, Input};
use crate::util::text;

/// The most bytes of a position, which is room for a drawing of the largest board.
const MAX_TEXT: usize = 256 * 1024;

/// The most characters of its end that are kept ready to show.
const SHOWN_CHARS: usize = 80;

/// One line of a dialog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Text,
    Level,
    Side,
}

/// A question that takes every input until it is answered.
pub enum Dialog {
    /// The text of a position, as typed or pasted so far.
    Position(String),
    /// The level and the person's colour, for a game from the position on show.
    PlayOn(Form<Item>, Level, Disc),
    /// Whether to delete this many moves.
    Delete(Buttons<Answer>, usize),
}

impl Dialog {
    /// The choices for playing on, preset to this `level` and `side`.
    pub const fn play_on(level: Level, side: Disc) -> Self {
        Self::PlayOn(Form::new(Item::Level), level, side)
    }

    /// The question before so many `moves` are deleted.
    pub fn delete(moves: usize) -> Self {
        Self::Delete(Buttons::yes_or_no(Answer::No), moves)
    }

    /// Handles one input, and once it is answered, says whether with a yes.
    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<bool> {
        // The field is handed the real text, and not what is shown of it.
        let fields = match self {
            Self::Position(text) => vec![Field::new(Item::Text, "", Value::Text(text.clone()), "")],
            _ => self.fields(),
        };
        let edit = match (&mut *self, input) {
            (Self::Delete(buttons, _), input) => {
                return Some(buttons.answer(&input, context)? == Answer::Yes);
            }
            (Self::Position(text), Input::Paste(pasted)) => Edit::Type(format!("{text}{pasted}")),
            (Self::Position(_), input) => Form::new(Item::Text).handle(input, &fields, context)?,
            (Self::PlayOn(form, ..), input) => form.handle(input, &fields, context)?,
        };
        match (edit, self) {
            (Edit::Accept, _) => return Some(true),
            (Edit::Leave, _) => return Some(false),
            (Edit::Type(typed), _) if typed.len() > MAX_TEXT => {
                context.refuse(format!("a position takes at most {} KiB", MAX_TEXT / 1024))
            }
            (Edit::Type(typed), Self::Position(text)) => *text = typed,
            (Edit::Step(step), Self::PlayOn(form, level, _)) if form.selected() == Item::Level => {
                *level = step.among(&Vec::from_iter(Level::named()), *level)
            }
            (Edit::Step(_), Self::PlayOn(_, _, side)) => *side = side.other(),
            _ => context.refuse(keys::STRAY),
        }
        None
    }

    /// The rows of its keys.
    pub fn rows(&self) -> Vec<KeyRow> {
        match self {
            Self::Position(_) => Form::new(Item::Text).rows(&self.fields(), "open", Some("back")),
            Self::PlayOn(form, ..) => form.rows(&self.fields(), "play", Some("back")),
            Self::Delete(buttons, _) => buttons.rows_with_back(),
        }
    }

    /// Its words.
    pub fn panel<'a>(&self, context: &Context) -> Panel<'a> {
        let titled =
            |form: &Form<Item>, title| form.add_to(Panel::titled(title), self.fields(), context);
        match self {
            Self::Position(_) => titled(&Form::new(Item::Text), "Go to a position"),
            Self::PlayOn(form, ..) => titled(form, "Play on from here"),
            Self::Delete(buttons, moves) => buttons
                .add_to(Panel::new(), "Delete this line?")
                .notice(context)
                .prose(Rank::Main, format!("It has {moves} moves from here on.")),
        }
    }

    /// The lines of its form. A position shows its end, where the typing is, as one safe line.
    fn fields(&self) -> Vec<Field<Item>> {
        let about = "Esc in the game leads back here.";
        let choice = |item, label, value| Field::new(item, label, Value::Choice(value), about);
        match self {
            Self::Position(typed) => {
                let first = typed.char_indices().rev().take(SHOWN_CHARS).last();
                let start = first.map_or(0, |it| it.0);
                let one_line = typed[start..].replace(char::is_whitespace, " ");
                let end = text::printable(&one_line, SHOWN_CHARS);
                let hint = "Type or paste a position, as in 4453. Its moves join the tree.";
                vec![Field::new(Item::Text, "Moves", Value::Text(end), hint)]
            }
            Self::PlayOn(_, level, side) => vec![
                choice(Item::Level, "Against", Cast::level_name(*level).to_owned()),
                choice(Item::Side, "You play", side.to_string()),
            ],
            Self::Delete(..) => Vec::new(),
        }
    }
}
