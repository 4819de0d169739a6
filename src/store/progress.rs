//! How the player is getting on, and the one thing that they are advised to do next.

use std::fmt;

use super::statistics::Statistics;
use crate::coach::{Scorecard, Tally};
use crate::engine::Level;
use crate::learn::{Learner, Lesson, Puzzle};

/// How many of the latest judged games the accuracy and the errors are taken from.
pub(super) const RECENT_GAMES: usize = 30;

/// The figures of the Progress screen, which `stats` prints too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The results of the whole history.
    pub statistics: Statistics,
    /// The counts of each of the latest judged games, oldest first.
    pub recent: Vec<Tally>,
    /// How many games wait to be judged.
    pub unjudged: usize,
    /// How many of the player's mistakes are due to be practised.
    pub due: usize,
    pub learner: Learner,
}

impl Progress {
    /// The progress, given the scorecard of each of the latest games that has one, newest first.
    pub fn new(statistics: Statistics, cards: &[Option<Scorecard>], learner: Learner) -> Self {
        let judged = || cards.iter().flatten();
        let mut recent = Vec::from_iter(judged().take(RECENT_GAMES).map(|it| it.tally.clone()));
        recent.reverse();
        let mistakes =
            Puzzle::of_mistakes(&Vec::from_iter(judged().flat_map(|it| it.mistakes.clone())));
        let schedule = &learner.puzzles.schedule;
        let due = schedule.count_due(mistakes.iter().map(|it| it.id), learner.today);
        Self {
            statistics,
            recent,
            unjudged: cards.len() - judged().count(),
            due,
            learner,
        }
    }

    /// What to do next: the first of the kinds of suggestion that applies.
    pub fn suggestion(&self) -> Suggestion {
        let lesson = self.learner.lessons.next_lesson();
        match (self.statistics.next_level(), lesson) {
            (Some(level), _) => Suggestion::MoveUp(level),
            _ if self.due > 0 => Suggestion::Mistakes(self.due),
            (_, Some(lesson)) => Suggestion::Lesson(lesson),
            _ if self.statistics.rows.is_empty() => Suggestion::Play,
            _ => Suggestion::Puzzles,
        }
    }

    /// The counts of the latest judged games together.
    pub fn total(&self) -> Tally {
        self.recent.iter().sum()
    }
}

/// What to do next.
#[derive(Clone, Copy, Debug)]
pub enum Suggestion {
    /// Play this level, as the one below is outgrown.
    MoveUp(Level),
    /// Practise the player's own mistakes, of which this many are due.
    Mistakes(usize),
    /// Take the first lesson that is not done.
    Lesson(&'static Lesson),
    /// Play a first game.
    Play,
    Puzzles,
}

impl Suggestion {
    /// Its kind, as `stats --json` names it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::MoveUp(_) => "move_up",
            Self::Mistakes(_) => "mistakes",
            Self::Lesson(_) => "lesson",
            Self::Play => "play",
            Self::Puzzles => "puzzles",
        }
    }

    /// The command that starts it.
    pub fn command(self) -> String {
        let arguments = match self {
            Self::MoveUp(level) => format!(" --level {level}"),
            Self::Mistakes(_) => " puzzle --mine".to_owned(),
            Self::Lesson(lesson) => format!(" learn {}", lesson.id),
            Self::Play => String::new(),
            Self::Puzzles => " puzzle".to_owned(),
        };
        format!("connect_four{arguments}")
    }
}

/// Writes it as a sentence.
impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Next: ")?;
        match self {
            Self::MoveUp(level) => write!(f, "move up, and play {level}."),
            Self::Mistakes(due) => write!(f, "practise your mistakes ({due} due)."),
            Self::Lesson(lesson) => write!(f, "the lesson \"{}\".", lesson.title),
            Self::Play => f.write_str("play a game."),
            Self::Puzzles => f.write_str("solve some puzzles."),
        }
    }
}
