//! What a lesson shows and says at each step, for the full screen and for line mode alike.

use std::cmp::Ordering;

use super::attempt::{Attempt, Phase};
use super::course::Lesson;
use super::progress::LessonProgress;
use super::text::Text;
use crate::coach::{Explanation, Note, Remark, threat};
use crate::engine::Score;
use crate::rules::{Cell, Game, Outcome};

/// A pattern that stands within this many discs is shown on the board. A later one is only named.
const NEAR_DISCS: usize = 6;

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
            (Phase::Wrong(note), _) => return slide.refuting(note, attempt),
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

    /// The same, with what is wrong with the move of `note`, in words that need no later lesson.
    fn refuting(mut self, note: &Note, attempt: &Attempt) -> Self {
        self.status = format!(
            "Not that one. Column {} {}.",
            note.played.subject,
            result(note)
        );
        let (opponent, refutation) = (attempt.game.turn(), attempt.refutation());
        let near = refutation.filter(|it| it.pattern.shown_at <= NEAR_DISCS);
        // A win that was open before the move comes first, as in the refutation.
        self.cells.extend(
            attempt
                .game
                .winning_cells(opponent)
                .min_by_key(|cell| Some(cell.column) == note.played.subject.column()),
        );
        self.text = match (self.cells.first(), refutation) {
            (Some(win), _) if Some(win.column) == note.played.subject.column() => {
                format!("Your disc is under {opponent}'s threat. {opponent} drops on top and wins.")
            }
            (Some(win), _) => format!(
                "Missed block. {opponent} drops in column {} and wins.",
                win.column
            ),
            (None, Some(it)) if near.is_none() => {
                format!("It takes many moves to see. {}", outline(it))
            }
            (None, Some(it)) => format!("The numbers show the next moves. {}", outline(it)),
            (None, None) if note.is_error() => Remark::without_answer(note).text,
            (None, None) => "Look for a faster way.".to_owned(),
        };
        if let Some(it) = near {
            let shown = if self.cells.is_empty() {
                it.pattern.shown_at.max(1)
            } else {
                it.line.len()
            };
            (self.game, self.cells) = (it.position(shown), it.pattern.cells.clone());
            self.line_from = Some(it.start.ply());
        }
        self
    }
}

/// How the game ends after the wrong move of `note`, with best play.
fn result(note: &Note) -> &'static str {
    match note.scores.map(|(score, _)| score.cmp(&Score::DRAW)) {
        Some(Ordering::Greater) => "wins too, but more slowly",
        Some(Ordering::Equal) => "leads only to a tie",
        Some(Ordering::Less) => "loses",
        None => "does not meet the goal",
    }
}

/// The pattern with which the other side wins, without a word of odd or even.
fn outline(refutation: &Explanation) -> String {
    let (pattern, side) = (&refutation.pattern, refutation.pattern.side);
    match pattern.cells[..] {
        [cell] => format!(
            "With best play {side} wins by a threat in {}. You run out of safe moves, and play under it.",
            threat::name(cell)
        ),
        _ => format!(
            "With best play {side} has {}. {}",
            pattern.words(),
            pattern.why(&refutation.start)
        ),
    }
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
