//! A question's buttons, which every screen shows and answers in the same way.

use super::{Ink, Panel, Phrase, Rank};
use crate::ui::keys::{self, KeyRow, Keys, Shortcut};
use crate::ui::{Context, Input, Target};

/// The answer to a yes-or-no question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
}

/// What a key asks for.
#[derive(Clone, Copy)]
enum Intent {
    Move(isize),
    /// The button at this place.
    Press(usize),
}

/// Buttons that each give a `T`, and the one that Enter would press.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buttons<T> {
    /// Each with its key, its word in the footer and its label.
    all: Vec<(T, Shortcut, &'static str, String)>,
    marked: usize,
}

impl Buttons<Answer> {
    /// Yes and no, with one of them `marked`.
    pub fn yes_or_no(marked: Answer) -> Self {
        let yes = Self::new().with(Answer::Yes, keys::YES, "yes", "Yes");
        let mut buttons = yes.with(Answer::No, keys::NO, "no", "No");
        buttons.marked = marked as usize;
        buttons
    }

    /// The rows of their keys, and of Esc.
    pub fn rows_with_back(&self) -> Vec<KeyRow> {
        let no = Intent::Press(Answer::No as usize);
        self.keys().offer(keys::BACK, no).help("no").rows
    }

    /// Moves the mark, or returns the answer that `input` gives. Esc means no.
    pub fn answer(&mut self, input: &Input, context: &mut Context) -> Option<Answer> {
        if *input == Input::Key(keys::BACK.keys[0]) {
            Some(Answer::No)
        } else {
            self.handle(input, context)
        }
    }
}

impl<T: Copy> Buttons<T> {
    /// No buttons yet. The first will be marked.
    pub const fn new() -> Self {
        Self {
            all: Vec::new(),
            marked: 0,
        }
    }

    /// Adds a button that gives `value`, with its key, its `word` in the footer and its `label`.
    pub fn with(
        mut self,
        value: T,
        shortcut: Shortcut,
        word: &'static str,
        label: impl Into<String>,
    ) -> Self {
        self.all.push((value, shortcut, word, label.into()));
        self
    }

    /// The rows of their keys.
    pub fn rows(&self) -> Vec<KeyRow> {
        self.keys().rows
    }

    /// Moves the mark, or returns what the button that `input` presses gives.
    pub fn handle(&mut self, input: &Input, context: &mut Context) -> Option<T> {
        match (input, input.key().and_then(|key| self.keys().intent(key))) {
            (_, Some(Intent::Press(index))) => return Some(self.all.get(index)?.0),
            (_, Some(Intent::Move(steps))) => {
                self.marked = super::list::moved(self.marked, steps, self.all.len())
            }
            (Input::Hover(Target::Key(key)), _) => {
                let pointed = self.all.iter().position(|it| it.1.keys.contains(key));
                self.marked = pointed.unwrap_or(self.marked)
            }
            (Input::Hover(_), _) => {}
            _ => context.refuse("press y for yes, or n for no"),
        }
        None
    }

    /// `panel` with the `question` and its buttons.
    pub fn add_to<'a>(&self, panel: Panel<'a>, question: &str) -> Panel<'a> {
        let asked = panel.phrases(Rank::Urgent, [Phrase::bold(question)]);
        asked.tight().phrases(Rank::Urgent, self.row())
    }

    /// The buttons from left to right. Brackets show the marked one without colour too.
    pub fn row(&self) -> Vec<Phrase> {
        let button = |(index, (_, shortcut, _, label)): (usize, &(T, Shortcut, &str, String))| {
            let words = if index == self.marked {
                Phrase::new(format!("[ {label} ]"), Ink::Selected)
            } else {
                Phrase::bold(format!("  {label}  "))
            };
            words.clickable(Target::Key(shortcut.keys[0]))
        };
        self.all.iter().enumerate().map(button).collect()
    }

    /// Their key table.
    fn keys(&self) -> Keys<Intent> {
        let mut table = Keys::new();
        for (index, &(_, shortcut, word, _)) in self.all.iter().enumerate() {
            table = table.key(shortcut, Intent::Press(index));
            table = table.help(word).shown(word);
        }
        let is_last = self.marked + 1 == self.all.len();
        let next = if is_last { isize::MIN } else { 1 };
        table
            .key(keys::ENTER, Intent::Press(self.marked))
            .help("take the marked answer")
            .key(keys::LEFT, Intent::Move(-1))
            .help("move the mark")
            .and(keys::RIGHT, Intent::Move(1))
            .also(keys::UP, Intent::Move(-1))
            .also(keys::DOWN, Intent::Move(1))
            .also(keys::FIRST, Intent::Move(isize::MIN))
            .also(keys::LAST, Intent::Move(isize::MAX))
            .also(keys::NEXT, Intent::Move(next))
    }
}
