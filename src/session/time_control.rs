//! How much time each side has for a game, as in `3+2`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::util::text::excerpt;

/// The most minutes for a game, and the most seconds for a move.
const MOST: u64 = 600;
/// The milliseconds in a thousandth of a minute, which is the finest step of the time.
const STEP: u64 = 60;

/// Each side's time at the start, and what it gains with each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    start: Duration,
    increment: Duration,
}

/// Why some text is not a time control. Each variant holds the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TimeControlError {
    #[error("\"{0}\" is not a clock: write MINUTES+SECONDS, as in 3+2 or 0.5+0")]
    Form(String),
    #[error(
        "\"{0}\" is not a clock: give over 0 and up to {MOST} minutes, and up to {MOST} seconds"
    )]
    Range(String),
}

impl TimeControl {
    /// Those that the menu offers, shortest first.
    pub const PRESETS: [Self; 4] = [
        Self::of(1, 0),
        Self::of(3, 2),
        Self::of(5, 3),
        Self::of(10, 5),
    ];

    /// Whole `minutes`, and whole `seconds` a move.
    const fn of(minutes: u64, seconds: u64) -> Self {
        Self {
            start: Duration::from_secs(60 * minutes),
            increment: Duration::from_secs(seconds),
        }
    }

    /// Each side's time at the start.
    pub const fn start(self) -> Duration {
        self.start
    }

    /// What a side gains with each move while its clock runs.
    pub const fn increment(self) -> Duration {
        self.increment
    }
}

/// Reads `3+2`, `3|2` as some sites write it, or `3` for `3+0`. A comma may stand for the point.
impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let (minutes, seconds) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        // Alone, "3,2" could also mean 3+2.
        let is_ambiguous = minutes == text && text.contains(',');
        let numbers = thousandths(minutes).zip(thousandths(seconds));
        match numbers.filter(|_| !is_ambiguous) {
            None => Err(TimeControlError::Form(excerpt(text))),
            Some((minutes, seconds)) if minutes == 0 || minutes.max(seconds) > 1000 * MOST => {
                Err(TimeControlError::Range(excerpt(text)))
            }
            Some((minutes, seconds)) => Ok(Self {
                start: Duration::from_millis(minutes * STEP),
                increment: Duration::from_millis(seconds),
            }),
        }
    }
}

/// Writes `3+2` or `0.5+0`.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = (self.start.as_millis() / u128::from(STEP)) as f64 / 1000.0;
        let seconds = self.increment.as_millis() as f64 / 1000.0;
        f.pad(&format!("{minutes}+{seconds}"))
    }
}

/// A plain decimal number, in thousandths.
fn thousandths(text: &str) -> Option<u64> {
    let text = text.trim().replace(',', ".");
    let is_plain = text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'.');
    let number: f64 = text.parse().ok().filter(|_| is_plain)?;
    Some((number * 1000.0).round() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_are_read_and_written_back() {
        for (text, written) in [
            ("3+2", "3+2"),
            (" 3 + 2 ", "3+2"),
            ("3|2", "3+2"),
            ("5", "5+0"),
            (".5+0", "0.5+0"),
            ("0,5+1,5", "0.5+1.5"),
            ("0.017+600", "0.017+600"),
        ] {
            let control: TimeControl = text.parse().unwrap();
            assert_eq!(control.to_string(), written);
            assert_eq!(written.parse(), Ok(control));
        }
        let control: TimeControl = "0.5+2".parse().unwrap();
        assert_eq!(
            (control.start.as_secs(), control.increment.as_secs()),
            (30, 2)
        );
    }

    #[test]
    fn anything_else_is_refused_by_name() {
        let huge = "9".repeat(20);
        for text in [
            "", "3+", "+2", "3+2+1", "-3+2", "3+-2", "3:00", "3,2", "1e2+0", "inf", "0+2", "601+0",
            "1+601", &huge,
        ] {
            let refusal = text.parse::<TimeControl>().unwrap_err().to_string();
            assert!(
                refusal.starts_with(&format!("\"{text}\" is not a clock")),
                "{refusal}"
            );
        }
    }
}
