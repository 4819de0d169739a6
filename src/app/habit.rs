//! Recognises the keys that only finish an answer out of habit, or that come too late for the board.

use std::time::Duration;

use super::{Command, Key, keys};

/// An Enter this soon after a character that was dealt with at once is habit, not a drop.
pub(super) const HABIT: Duration = Duration::from_millis(500);

/// How long a result, a verdict or a question ignores the keys that were meant for the board.
pub(super) const LATE_KEYS: Duration = Duration::from_millis(400);

/// The letters that may still follow the last `y` or `n`, and when the last key of that answer came.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AnswerHabit(Option<(&'static str, Duration)>);

impl AnswerHabit {
    /// Notes `key`, and returns whether it only finishes the answer before it.
    pub fn absorbs(&mut self, key: Key, now: Duration) -> bool {
        let recent = self.0.take().filter(|&(_, at)| now <= at + HABIT);
        let (rest, absorbed) = match (key, keys::command(key), recent) {
            (Key::Enter, _, Some(_)) => (None, true),
            (_, Some(Command::Yes), _) => (Some("es"), false),
            (_, Some(Command::No), _) => (Some("o"), false),
            (Key::Char(letter), _, Some((rest, _))) => {
                let rest = rest.strip_prefix(letter.to_ascii_lowercase());
                (rest, rest.is_some())
            }
            _ => (None, false),
        };
        self.0 = rest.map(|rest| (rest, now));
        absorbed
    }
}
