//! `Form`: lines to choose, change or type into. Every menu and every dialog is one.
//!
//! It keeps only the selection and what is being typed. A screen lists its fields afresh from its own state.

use super::{Panel, Phrase, Rank, Room, list};
use crate::ui::keys::{self, KeyRow, Keys};
use crate::ui::{Context, Input, Key, Step, Target};
use crate::util::text;

/// What a field holds.
#[derive(Clone, Debug)]
pub enum Value {
    /// Nothing to change: Enter does something. It may have a note beside it.
    Button(String),
    /// One of several, between arrows.
    Choice(String),
    /// A choice that can also be typed, in figures.
    Figures(String),
    Text(String),
}

/// One line of a form.
#[derive(Clone, Debug)]
pub struct Field<F> {
    pub id: F,
    pub label: String,
    pub value: Value,
    /// A sentence on it, shown while it is selected.
    pub about: String,
}

impl<F> Field<F> {
    /// A field with this `value`.
    pub fn new(id: F, label: impl Into<String>, value: Value, about: impl Into<String>) -> Self {
        Self {
            id,
            label: label.into(),
            value,
            about: about.into(),
        }
    }

    /// A field that only Enter acts on.
    pub fn button(id: F, label: impl Into<String>, about: impl Into<String>) -> Self {
        Self::new(id, label, Value::Button(String::new()), about)
    }
}

/// What an input asks of the screen, about the selected field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Accept,
    Step(Step),
    /// Its text is to be this. The form shows it as typed once the screen calls [`Form::keep`].
    Type(String),
    Paste(String),
    /// A click on the board beside the form.
    ClickBoard,
    Leave,
}

/// What a key asks for.
#[derive(Clone, Copy)]
enum Intent {
    Move(isize),
    Step(Step),
    Accept,
    Erase,
    Leave,
}

/// The selected field, and its text as it has been typed.
#[derive(Clone, Debug, Default)]
pub struct Form<F> {
    selected: F,
    /// What is being typed into the selected field.
    pub typed: Option<String>,
}

impl<F: Copy + PartialEq + 'static> Form<F> {
    /// A form with this field `selected`.
    pub const fn new(selected: F) -> Self {
        Self {
            selected,
            typed: None,
        }
    }

    /// The field that has the keyboard.
    pub const fn selected(&self) -> F {
        self.selected
    }

    /// Moves the selection, which ends any typing.
    pub fn select(&mut self, id: F) {
        self.typed.take_if(|_| id != self.selected);
        self.selected = id;
    }

    /// Shows `text` in the selected field until that is left, whatever its value is.
    pub fn keep(&mut self, text: impl Into<Option<String>>) {
        self.typed = text.into();
    }

    /// Keeps `text` if it `is_valid`.
    pub fn keep_if(&mut self, is_valid: bool, text: String) {
        self.typed = is_valid.then_some(text).or(self.typed.take());
    }

    /// The rows of its keys, where Enter does what `accept` says, and Esc what `leave` says if anything.
    pub fn rows(
        &self,
        fields: &[Field<F>],
        accept: &'static str,
        leave: Option<&'static str>,
    ) -> Vec<KeyRow> {
        self.keys(fields, accept, leave).rows
    }

    /// Handles one input, and returns whatever the screen must do about it.
    pub fn handle(
        &mut self,
        input: Input,
        fields: &[Field<F>],
        context: &mut Context,
    ) -> Option<Edit> {
        match input {
            Input::Key(key) => self.press(key, fields, context),
            Input::Paste(text) => Some(Edit::Paste(text.trim().to_owned())),
            Input::Click(Target::Column(_)) => Some(Edit::ClickBoard),
            Input::Click(target) => self.click(target, fields),
            // A nudged mouse must not turn the rest of a name into shortcuts.
            Input::Hover(Target::Entry(index) | Target::Arrow(index, _))
                if self.typed.is_none() =>
            {
                self.select(fields.get(index)?.id);
                None
            }
            Input::Hover(_) => None,
        }
    }

    /// `panel` with the lines of `fields`, and under them any notice or else a sentence on the selected one.
    pub fn add_to<'a>(
        &self,
        panel: Panel<'a>,
        fields: Vec<Field<F>>,
        context: &Context,
    ) -> Panel<'a> {
        let selected = fields.get(self.index(&fields));
        let explained = selected.filter(|_| context.notice.is_none());
        let about = explained.map_or(String::new(), |field| field.about.clone());
        let (form, least) = (self.clone(), fields.len().min(3) as u16);
        let panel = panel.lines(Rank::Urgent, least, move |room| form.lines(&fields, room));
        panel.notice(context).prose(Rank::Main, about)
    }

    /// Its key table.
    fn keys(
        &self,
        fields: &[Field<F>],
        accept: &'static str,
        leave: Option<&'static str>,
    ) -> Keys<Intent> {
        let value = self.value(fields);
        let has_arrows = matches!(value, Some(Value::Choice(_) | Value::Figures(_)));
        Keys::new()
            .key(keys::ENTER, Intent::Accept)
            .help("do what is selected")
            .shown(accept)
            .key(keys::LEFT, Intent::Step(Step::Back))
            .help("change a value; a number can also be typed")
            .and(keys::RIGHT, Intent::Step(Step::Forward))
            .shown_if(has_arrows, "change")
            .when(fields.len() > 1, |it| list::with_keys(it, Intent::Move))
            .also(keys::ERASE, Intent::Erase)
            .key(keys::BACK, Intent::Leave)
            .shown_if(leave.is_some(), leave.unwrap_or_default())
    }

    /// Handles a key. A character goes into a field that takes it.
    fn press(&mut self, key: Key, fields: &[Field<F>], context: &mut Context) -> Option<Edit> {
        let intent = self.keys(fields, "", None).intent(key);
        match (key, intent, self.value(fields)?, self.text(fields)) {
            (Key::Char(typed), _, Value::Text(_), Some(text))
            | (Key::Char(typed), None, _, Some(text)) => {
                return Some(Edit::Type(format!("{text}{typed}")));
            }
            (_, Some(Intent::Erase), _, Some(mut text)) if !text.is_empty() => {
                return text.pop().map(|_| Edit::Type(text));
            }
            (_, Some(Intent::Move(steps)), ..) => self.move_by(steps, fields),
            (_, Some(Intent::Step(step)), Value::Choice(_) | Value::Figures(_), _) => {
                return Some(self.step(step));
            }
            (_, Some(Intent::Accept), ..) => return Some(Edit::Accept),
            (_, Some(Intent::Leave), ..) => return Some(Edit::Leave),
            _ => context.refuse(keys::STRAY),
        }
        None
    }

    /// Handles a click on a field or on one of its arrows.
    fn click(&mut self, target: Target, fields: &[Field<F>]) -> Option<Edit> {
        let (Target::Entry(index) | Target::Arrow(index, _)) = target else {
            return None;
        };
        self.select(fields.get(index)?.id);
        match (target, self.value(fields)?) {
            (Target::Arrow(_, step), _) => Some(self.step(step)),
            (_, Value::Text(text)) => {
                self.typed.get_or_insert_with(|| text.clone());
                None
            }
            _ => Some(Edit::Accept),
        }
    }

    /// Ends any typing, and asks for the next value.
    fn step(&mut self, step: Step) -> Edit {
        self.typed = None;
        Edit::Step(step)
    }

    /// Moves the selection. A single step goes round at the ends.
    fn move_by(&mut self, steps: isize, fields: &[Field<F>]) {
        let (index, count) = (self.index(fields), fields.len());
        let next = if steps.unsigned_abs() == 1 {
            (index + count).saturating_add_signed(steps) % count
        } else {
            list::moved(index, steps, count)
        };
        self.select(fields[next].id);
    }

    /// The place of the selected field.
    fn index(&self, fields: &[Field<F>]) -> usize {
        let place = fields.iter().position(|field| field.id == self.selected);
        place.unwrap_or(0)
    }

    /// The value of the selected field.
    fn value<'f>(&self, fields: &'f [Field<F>]) -> Option<&'f Value> {
        Some(&fields.get(self.index(fields))?.value)
    }

    /// The text that a typed character would be added to, if the selected field takes any.
    fn text(&self, fields: &[Field<F>]) -> Option<String> {
        match self.value(fields)? {
            Value::Text(text) => Some(self.typed.as_ref().unwrap_or(text).clone()),
            Value::Figures(_) => Some(self.typed.clone().unwrap_or_default()),
            Value::Button(_) | Value::Choice(_) => None,
        }
    }

    /// The lines that `room` holds. A value that does not fit beside its label goes under it.
    fn lines(&self, fields: &[Field<F>], room: Room) -> Vec<Phrase> {
        let (mut lines, mut selected, width) = (Vec::new(), 0, room.width.min(44));
        for (index, field) in fields.iter().enumerate() {
            let (is_selected, inner) = (index == self.index(fields), width.saturating_sub(3));
            let label = Phrase::plain(&field.label);
            let value = self.shown(field, index, is_selected, inner);
            let is_long = value.width() > 0 && label.width() + 1 + value.width() > inner;
            // An indent shows that a value on a line of its own belongs to the line above.
            let own = match is_long {
                true if value.width() + 2 <= inner => vec![label, Phrase::plain("  ").then(value)],
                true => vec![label, value],
                false => vec![label.spread(value, inner)],
            };
            lines.extend(list::entry(own, index, is_selected, width));
            if is_selected {
                selected = lines.len() - 1;
            }
        }
        list::window(room, lines.len(), selected, |index| lines[index].clone())
    }

    /// The value of `field` in at most `width`. A text shows its end, where the typing is.
    fn shown(&self, field: &Field<F>, index: usize, is_selected: bool, width: u16) -> Phrase {
        let typed = self.typed.as_ref().filter(|_| is_selected);
        let arrow = |symbol: &str, step| Phrase::dim(symbol).clickable(Target::Arrow(index, step));
        let between_arrows = |words: &str| {
            let back = arrow("◀ ", Step::Back).then(Phrase::plain(words));
            back.then(arrow(" ▶", Step::Forward))
        };
        match (&field.value, typed) {
            (Value::Button(note), _) => Phrase::dim(note),
            (Value::Figures(_), Some(typed)) => between_arrows(&format!("{typed}_")),
            (Value::Choice(words) | Value::Figures(words), _) => between_arrows(words),
            (Value::Text(text), _) if text.is_empty() && !is_selected => Phrase::dim("____"),
            (Value::Text(text), typed) => Phrase::plain(
                text::tail(typed.unwrap_or(text), width.saturating_sub(1).into())
                    + if is_selected { "_" } else { "" },
            ),
        }
    }
}
