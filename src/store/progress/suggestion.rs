//! The one thing that the player is advised to do next.

use std::fmt;

use crate::coach::lesson::Lesson;
use crate::engine::Level;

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
