//! What a lesson shows and says at each step, for the full screen and for line mode alike.

use super::attempt::{Attempt, Phase};
use super::course::Lesson;
use super::progress::LessonProgress;
use super::text::Text;
use crate::coach::{Explanation, Note, Remark};
use crate::rules::{Cell, Game, Outcome};
use crate::util::text::sentence;

/// A line of at most this many moves is shown up to its winning disc.
const SHORT_LINE: usize = 2;

/// A board, and the words that go with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slide {
    pub game: Game,
    /// The cells that the words speak of.
    pub cells: Vec<Cell>,
    /// The moves before the line that the board shows, if it shows one.
    pub line_from: Option<usize>,
    pub heading: String,
    /// The task or the verdict.
    pub status: String,
    pub text: String,
}

impl Slide {
    /// The idea of `lesson`, beside its example.
    pub(super) fn of_idea(lesson: &Lesson) -> Self {
        Self::new(&lesson.example, "The idea".to_owned()).saying(&lesson.idea)
    }

    /// How `lesson` and the course stand, and the `upcoming` lesson.
    pub(super) fn of_end(
        lesson: &Lesson,
        progress: &LessonProgress,
        upcoming: Option<&Lesson>,
    ) -> Self {
        let (solved, all) = (progress.solved(lesson), lesson.exercises.len());
        let next = upcoming.map_or_else(
            || "That is the whole course. Now try it in a game!".to_owned(),
            |next| format!("Next: {}.", next.title),
        );
        Self {
            status: match solved == all {
                true => "Lesson done!".to_owned(),
                false => format!("You solved {solved} of {all}. The others will wait for you."),
            },
            text: format!("{}. {next}", progress.tally()),
            ..Self::new(&lesson.example, "The end".to_owned())
        }
    }

    /// The `attempt` at the exercise at `index` of `lesson`.
    pub(super) fn of_attempt(attempt: &Attempt, index: usize, lesson: &Lesson) -> Self {
        let heading = format!("Exercise {} of {}", index + 1, lesson.exercises.len());
        let (exercise, mut slide) = (attempt.exercise, Self::new(&attempt.game, heading));
        slide.status = attempt.task();
        match (&attempt.phase, attempt.answer) {
            (Phase::Wrong(note), _) => return slide.refuting(note, attempt.refutation()),
            (Phase::Solved, _) => {
                slide.status = praise(&attempt.game).to_owned();
                return slide.saying(&exercise.why);
            }
            (Phase::Asking, Some(column)) => {
                slide.text = format!("Column {column} is right. Play it.");
                slide.cells.extend(attempt.game.grid().landing(column));
            }
            (Phase::Asking, None) if attempt.is_at_start() => return slide.saying(&exercise.tip),
            (Phase::Asking | Phase::Replying, _) => slide.text = exchange(attempt),
            (Phase::Judging | Phase::Consulting, _) => slide.text = "Thinking...".to_owned(),
        }
        slide
    }

    /// The board of `game` under a `heading`, with nothing said yet.
    fn new(game: &Game, heading: String) -> Self {
        Self {
            game: game.clone(),
            cells: Vec::new(),
            line_from: None,
            heading,
            status: String::new(),
            text: String::new(),
        }
    }

    /// The same, with a `text` of the course.
    fn saying(mut self, text: &Text) -> Self {
        (self.text, self.cells) = (text.words.clone(), text.cells());
        self
    }

    /// The same, with what is wrong with the move of `note`, and any `refutation` on the board.
    fn refuting(mut self, note: &Note, refutation: Option<&Explanation>) -> Self {
        self.status = format!("Not that one. {}", worth(note));
        self.text = match note.is_error() {
            true => Remark::without_answer(note).text,
            false if refutation.is_some() => "You can hold out for longer.".to_owned(),
            false => "That wins too, but there is a faster way.".to_owned(),
        };
        if let Some(it) = refutation {
            let shown = match it.line.len() {
                moves @ ..=SHORT_LINE => moves,
                _ => it.pattern.shown_at.max(1),
            };
            (self.game, self.cells) = (it.position(shown), it.pattern.cells.clone());
            self.line_from = Some(it.start.moves().len());
        }
        self
    }
}

/// What the move of `note` is worth, with its number said to count moves.
fn worth(note: &Note) -> String {
    let brief = note.played.brief();
    let unit = match brief.rsplit_once(" in ") {
        Some((_, "1")) => " move",
        Some(_) => " moves",
        None => "",
    };
    sentence(&format!("{brief}{unit}"))
}

/// The verdict on an exercise that was solved with `game`.
const fn praise(game: &Game) -> &'static str {
    match game.outcome() {
        Some(Outcome::Win(_)) => "Yes! Four in a row.",
        Some(Outcome::Tie) => "Yes! The board is full, and you did not lose.",
        None => "Yes, that is right!",
    }
}

/// The learner's last right move, and the reply once it is made.
fn exchange(attempt: &Attempt) -> String {
    let (game, comment) = (
        &attempt.game,
        attempt.comment.as_deref().unwrap_or_default(),
    );
    match game
        .moves()
        .last()
        .filter(|_| attempt.phase == Phase::Asking)
    {
        Some(reply) => format!(
            "Good move. {} answered in column {reply}.",
            game.turn().other()
        ),
        None => format!("Good. {comment}"),
    }
}
