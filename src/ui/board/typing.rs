//! Turns typed characters into a move.

use std::mem;
use std::time::Duration;

use crate::notation::{self, Cause};
use crate::rules::{Column, Move, Shape};
use crate::util::text;

/// An Enter this soon after a character that was dealt with at once is habit, not a drop.
pub const HABIT: Duration = Duration::from_millis(500);

/// The most characters kept of one entry.
const MAX_CHARS: usize = 12;
/// What makes a pop of the number after it.
const POP: char = 'p';

/// What a piece of typing comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    Play(Move),
    /// A number so far, which waits for Enter.
    Aim(Column),
    Refused(Cause),
    Nothing,
}

/// What has been typed towards the next move.
#[derive(Clone, Debug)]
pub struct Typing {
    shape: Shape,
    /// Whether a number waits for Enter, rather than dropping at its first digit.
    waits: bool,
    /// What waits for Enter, or the `p` that waits for its column.
    number: String,
    /// The latest characters that were dealt with at once, and when the last of them came.
    handled: Option<(String, Duration)>,
}

impl Typing {
    /// An empty entry. Numbers wait for Enter on a wide board, or when `confirm` says so.
    pub const fn new(shape: Shape, confirm: bool) -> Self {
        Self {
            shape,
            waits: confirm || notation::is_wide(shape),
            number: String::new(),
            handled: None,
        }
    }

    /// The number that waits for Enter, safe to show.
    pub fn text(&self) -> &str {
        &self.number
    }

    /// Forgets everything typed.
    pub fn clear(&mut self) {
        self.number.clear();
        self.handled = None;
    }

    /// Takes one character.
    pub fn type_char(&mut self, key: char, now: Duration) -> Typed {
        let numeric = key.is_ascii_digit() || key == '-';
        if self.waits && (numeric || !self.number.is_empty()) {
            return self.hold(&format!("{}{key}", self.number));
        }
        if self.shape.has_pops() && key.eq_ignore_ascii_case(&POP) && !self.is_in_word(now) {
            return self.hold(&POP.to_string());
        }
        if !self.number.is_empty() {
            let word = format!("{}{key}", mem::take(&mut self.number));
            return self.handle_now(&word, now);
        }
        // Stray letters gather, so that the message can name the whole word.
        let word = match self.handled.take() {
            Some((word, _)) if word.ends_with('-') => format!("{word}{key}"),
            Some((word, at)) if !numeric && now < at + HABIT && !is_number(&word) => {
                format!("{word}{key}")
            }
            _ => key.to_string(),
        };
        self.handle_now(&word, now)
    }

    /// Takes pasted text as one entry.
    pub fn paste(&mut self, pasted: &str, now: Duration) -> Typed {
        self.clear();
        match self.handle_now(pasted.trim(), now) {
            Typed::Play(played) if self.waits => self.hold(&played.to_string()),
            typed => typed,
        }
    }

    /// Takes back the last character of a waiting number.
    pub fn erase(&mut self) -> Typed {
        let mut number = mem::take(&mut self.number);
        number.pop();
        if number.is_empty() {
            return Typed::Nothing;
        }
        self.hold(&number)
    }

    /// Whether an Enter at `now` only ends what was typed just before. It is so just once.
    pub fn ignores_enter(&mut self, now: Duration) -> bool {
        self.handled.take().is_some_and(|(_, at)| now <= at + HABIT)
    }

    /// Whether a letter at `now` would continue a word.
    pub fn is_in_word(&self, now: Duration) -> bool {
        let recent = self.handled.as_ref().filter(|(_, at)| now < *at + HABIT);
        let word = recent.map_or(&self.number, |(word, _)| word);
        word.ends_with(char::is_alphabetic)
    }

    /// Ends the entry: the waiting number if there is one, and else the cursor's column.
    pub fn submit(&mut self, cursor: Column) -> Typed {
        let typed = match self.number.as_str() {
            "" => Typed::Play(Move::Drop(cursor)),
            number => self.read(number),
        };
        self.clear();
        typed
    }

    /// Keeps `number` until Enter.
    fn hold(&mut self, number: &str) -> Typed {
        self.handled = None;
        self.number = text::printable(number, MAX_CHARS);
        match self.read(&self.number) {
            Typed::Play(played) => played.column().map_or(Typed::Nothing, Typed::Aim),
            Typed::Refused(Cause::NoColumnToPop) => Typed::Nothing,
            other => other,
        }
    }

    /// Deals with `word` at once.
    fn handle_now(&mut self, word: &str, now: Duration) -> Typed {
        self.handled = Some((text::printable(word, MAX_CHARS), now));
        self.read(word)
    }

    /// Reads `word` as a move.
    fn read(&self, word: &str) -> Typed {
        notation::parse_move(word, self.shape).map_or_else(Typed::Refused, Typed::Play)
    }
}

/// Whether `word` ends as a number does, so that a letter after it starts something new.
fn is_number(word: &str) -> bool {
    word.ends_with(|c: char| c.is_ascii_digit())
}
