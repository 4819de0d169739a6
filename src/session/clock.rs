//! Both sides' time in one game. It is told how much has passed, and never reads a clock itself.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::anyhow;

use crate::rules::{Disc, Ending, Game};
use crate::util::text::excerpt;

/// How many moves are made before the clocks start: one by each side.
const FREE_MOVES: usize = 2;
/// Below this, a clock shows tenths and a warning.
const LOW: Duration = Duration::from_secs(10);

/// What a clock shows: the time that one side has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLeft(pub Duration);

impl TimeLeft {
    /// Whether it is in its last ten seconds.
    pub fn is_low(self) -> bool {
        self.0 <= LOW
    }

    /// How long a running clock goes on showing the same.
    pub fn until_change(self) -> Duration {
        let step = self.step();
        Duration::from_nanos((self.0.as_nanos().saturating_sub(1) % step.as_nanos()) as u64 + 1)
    }

    /// How long until it is low, or if it is, until it runs out.
    pub fn until_warning_or_end(self) -> Duration {
        if self.is_low() { self.0 } else { self.0 - LOW }
    }

    /// The least time that it shows.
    fn step(self) -> Duration {
        Duration::from_millis(if self.is_low() { 100 } else { 1000 })
    }
}

/// Writes `2:58`, or `0:09.4`. It rounds up, so that only a side that has lost shows zero.
impl fmt::Display for TimeLeft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.0.as_nanos().div_ceil(self.step().as_nanos());
        match self.is_low() {
            true => write!(f, "0:{:02}.{}", steps / 10, steps % 10),
            false => write!(f, "{}:{:02}", steps / 60, steps % 60),
        }
    }
}

/// The clocks at one moment, as a file or a peer has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockReading {
    pub control: TimeControl,
    pub red: Duration,
    pub yellow: Duration,
}

impl ClockReading {
    /// The time that `side` has left.
    pub const fn of(self, side: Disc) -> TimeLeft {
        TimeLeft(match side {
            Disc::Red => self.red,
            Disc::Yellow => self.yellow,
        })
    }

    /// The side that has no time left, if there is one.
    pub(super) fn run_out(self) -> Option<Disc> {
        let mut sides = [Disc::Red, Disc::Yellow].into_iter();
        sides.find(|&side| self.of(side).0.is_zero())
    }
}

/// Why `game` is over, if it is, given the side that `resigned` and the `clocks`.
pub fn ending(game: &Game, resigned: Option<Disc>, clocks: Option<ClockReading>) -> Option<Ending> {
    let timeout = clocks.and_then(ClockReading::run_out).map(Ending::Timeout);
    Ending::of(game, resigned).or(timeout)
}

/// The clocks of a game, with the times that an undo or a redo goes back to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    /// The side to move.
    turn: Disc,
    /// The mover's time after each move, the undone ones too.
    pub after: Vec<Duration>,
    /// How many of those moves are on the board.
    moves: usize,
    /// What the side to move has used in this turn.
    spent: Duration,
}

impl Clock {
    /// The clocks of a game in which `turn` moves first.
    pub(super) const fn new(control: TimeControl, turn: Disc) -> Self {
        Self {
            control,
            turn,
            after: Vec::new(),
            moves: 0,
            spent: Duration::ZERO,
        }
    }

    /// Both sides' time now.
    pub fn reading(&self) -> ClockReading {
        let (mover, other) = (self.before(2).saturating_sub(self.spent), self.before(1));
        let (red, yellow) = match self.turn {
            Disc::Red => (mover, other),
            Disc::Yellow => (other, mover),
        };
        ClockReading {
            control: self.control,
            red,
            yellow,
        }
    }

    /// Whether each side has made its first move.
    pub(super) const fn has_started(&self) -> bool {
        self.moves >= FREE_MOVES
    }

    /// Takes `time` from the side to move.
    pub(super) fn spend(&mut self, time: Duration) {
        self.spent = self.spent.saturating_add(time).min(self.before(2));
    }

    /// Ends the turn of the side to move, which gains the increment.
    pub(super) fn end_turn(&mut self) {
        let mut left = self.reading().of(self.turn).0;
        if self.has_started() {
            left = left.saturating_add(self.control.increment);
        }
        self.after.truncate(self.moves);
        self.after.push(left);
        self.go_to(self.moves + 1);
    }

    /// Sets both clocks as they stood once this many `moves` were made.
    pub(super) fn go_to(&mut self, moves: usize) {
        if moves.abs_diff(self.moves) % 2 == 1 {
            self.turn = self.turn.other();
        }
        (self.moves, self.spent) = (moves, Duration::ZERO);
    }

    /// Takes the saved time after each move, unless the list does not fit the game.
    ///
    /// The moves have just been made again in no time, so the clock holds the most that each can be.
    pub(super) fn restore(&mut self, after: &[Duration]) {
        let fits = |(saved, most): (&Duration, &Duration)| !saved.is_zero() && saved <= most;
        if after.len() == self.after.len() && after.iter().zip(&self.after).all(fits) {
            self.after = after.to_vec();
        }
    }

    /// Sets both clocks; `None` for a `reading` that no game could have here.
    pub(super) fn set(&mut self, reading: ClockReading) -> Option<()> {
        let [mover, other] = [self.turn, self.turn.other()].map(|side| reading.of(side).0);
        let gained = self.control.increment.saturating_mul(self.moves as u32);
        let fits = mover.max(other) <= self.control.start + gained && !other.is_zero();
        (fits && reading.control == self.control).then_some(())?;
        if let [.., movers, others] = &mut self.after[..self.moves] {
            (*movers, *others) = (mover.max(*movers), other);
            self.spent = *movers - mover;
        }
        (self.reading() == reading).then_some(())
    }

    /// The time that the maker of the move this far `back` had after it.
    fn before(&self, back: usize) -> Duration {
        let index = self.moves.checked_sub(back);
        let after = index.and_then(|it| self.after.get(it));
        after.copied().unwrap_or(self.control.start)
    }
}

/// The most minutes for a game, and the most seconds for a move.
const MOST: u64 = 600;
/// The milliseconds in a thousandth of a minute, which is the finest step of the time.
const STEP: u64 = 60;

/// Each side's time at the start, and what it gains with each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    start: Duration,
    pub(super) increment: Duration,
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
}

/// Reads `3+2`, `3|2` as some sites write it, or `3` for `3+0`. A comma may stand for the point.
impl FromStr for TimeControl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (minutes, seconds) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        // Alone, "3,2" could also mean 3+2.
        let is_ambiguous = minutes == text && text.contains(',');
        let numbers = thousandths(minutes).zip(thousandths(seconds));
        let refusal = |advice: &str| anyhow!("\"{}\" is not a clock: {advice}", excerpt(text));
        let Some((minutes, seconds)) = numbers.filter(|_| !is_ambiguous) else {
            return Err(refusal("write MINUTES+SECONDS, as in 3+2 or 0.5+0"));
        };
        if minutes == 0 || minutes.max(seconds) > 1000 * MOST {
            let range = format!("give over 0 and up to {MOST} minutes, and up to {MOST} seconds");
            return Err(refusal(&range));
        }
        Ok(Self {
            start: Duration::from_millis(minutes * STEP),
            increment: Duration::from_millis(seconds),
        })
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
    let is_plain = text.chars().all(|it| it.is_ascii_digit() || it == '.');
    let number: f64 = text.parse().ok().filter(|_| is_plain)?;
    Some((number * 1000.0).round() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_ten_seconds_show_tenths_and_only_a_loser_shows_zero() {
        for (millis, shown, changes_in) in [
            (180_000, "3:00", 1000),
            (59_001, "1:00", 1),
            (10_250, "0:11", 250),
            (10_000, "0:10.0", 100),
            (9_340, "0:09.4", 40),
            (1, "0:00.1", 1),
        ] {
            let left = TimeLeft(Duration::from_millis(millis));
            assert_eq!(left.to_string(), shown);
            assert_eq!(left.until_change(), Duration::from_millis(changes_in));
        }
        assert_eq!(TimeLeft(Duration::ZERO).to_string(), "0:00.0");
    }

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
            assert_eq!(written.parse().ok(), Some(control));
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
