//! The `learn` and `repertoire` commands, which teach a fixed course or list it.

use anyhow::Context;
use clap::Args;
use serde_json::{Value, json};

use super::screen::{self, ScreenArgs};
use super::{system, values};
use crate::coach::repertoire::{Card, Repertoire};
use crate::learn::{Exercise, Lesson, LessonProgress, LessonRun, Trainer};
use crate::rules::Column;
use crate::ui::Start;
use crate::{notation, plain};

/// Which lesson to take or to list, and in which form.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four learn
  connect_four learn odd-threats
  connect_four learn 3 --plain
  connect_four learn drill
  connect_four learn --list")]
pub struct LearnArgs {
    /// A lesson's id or number, as --list shows them
    #[arg(value_parser = values::listed(lesson, ids()), hide_possible_values = true)]
    lesson: Option<&'static Lesson>,
    /// Learn line by line; automatic in a pipe, or when TERM is dumb
    #[arg(long, conflicts_with_all = ["list", "json"])]
    plain: bool,
    /// Print the lessons, and how far each is done
    #[arg(long)]
    list: bool,
    /// With --list, print JSON, which holds the exercises and their answers
    #[arg(long, requires = "list")]
    json: bool,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl LearnArgs {
    /// Prints the list, or teaches, on the full screen where there is one.
    pub fn run(self) -> anyhow::Result<()> {
        let listed = (Lesson::all().iter()).filter(|it| self.lesson.is_none_or(|only| only == *it));
        if self.json {
            system::print(Value::from_iter(listed.map(lesson_json)))
        } else if self.list {
            system::print(lesson_table(listed, &screen::learner().lessons))
        } else if system::is_line_mode(self.plain) {
            let mut learner = screen::learner();
            let next = self.lesson.or(learner.lessons.next_lesson());
            let lesson = next.or(Lesson::drill()).context("there are no lessons")?;
            let mut run = LessonRun::new(lesson, &learner);
            plain::converse(|console| plain::take_course(console, &mut run, &mut learner))
        } else {
            self.screen.open(Start::Lessons(self.lesson))
        }
    }
}

/// Every lesson's id, for the completions.
fn ids() -> Vec<&'static str> {
    Lesson::listed().map(|it| it.id.as_str()).collect()
}

/// Reads a lesson's id or number.
fn lesson(name: &str) -> Result<&'static Lesson, String> {
    let count = Lesson::all().len();
    Lesson::find(name).ok_or_else(|| format!("choose 1 to {count}, or one of {}", ids().join(", ")))
}

/// One lesson, in the published form.
fn lesson_json(lesson: &Lesson) -> Value {
    let exercise = |exercise: &Exercise| {
        json!({
            "moves": notation::format(&exercise.start),
            "accepted": Vec::from_iter(exercise.accepted.iter().map(|it| it.number())),
            "task": exercise.goal.words(exercise.start.turn()),
        })
    };
    let exercises = Vec::from_iter(lesson.exercises.iter().map(exercise));
    json!({"id": lesson.id, "title": lesson.title, "exercises": exercises})
}

/// A line for each of the `lessons`, and the count of those that are done.
fn lesson_table<'a>(
    lessons: impl Iterator<Item = &'a Lesson>,
    progress: &LessonProgress,
) -> String {
    let lines = lessons.map(|it| {
        let (number, label) = (it.number(), progress.label(it, "done"));
        let line = format!("{number:>2}  {:<18}{:<30}{label}", it.id, it.title);
        format!("{}\n", line.trim_end())
    });
    format!("{}\n{}.", String::from_iter(lines), progress.tally())
}

/// The version of the repertoire's JSON.
const REPERTOIRE_FORMAT: u8 = 1;

/// Whether to train or to list, and in which form.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four repertoire
  connect_four repertoire --plain
  connect_four repertoire --list --json")]
pub struct RepertoireArgs {
    /// Train line by line; automatic in a pipe, or when TERM is dumb
    #[arg(long, conflicts_with_all = ["list", "json"])]
    plain: bool,
    /// Print the cards, in the order in which they are taught
    #[arg(long)]
    list: bool,
    /// With --list, print JSON
    #[arg(long, requires = "list")]
    json: bool,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl RepertoireArgs {
    /// Prints the cards, or trains, on the full screen where there is one.
    pub fn run(self) -> anyhow::Result<()> {
        if self.json {
            system::print(repertoire_json(Repertoire::built_in()))
        } else if self.list {
            system::print(card_table(Repertoire::built_in()))
        } else if system::is_line_mode(self.plain) {
            let mut learner = screen::learner();
            let mut trainer = Trainer::new(&learner);
            plain::converse(|console| plain::take_course(console, &mut trainer, &mut learner))
        } else {
            self.screen.open(Start::Repertoire)
        }
    }
}

/// All of `repertoire`, in the published form.
fn repertoire_json(repertoire: &Repertoire) -> Value {
    let card = |card: &Card| {
        json!({
            "moves": card.moves,
            "column": card.column.map(Column::number),
            "plan": card.plan.map(|it| it.0),
            "mirrored": card.plan.is_some_and(|it| it.1),
        })
    };
    let plans = Vec::from_iter(repertoire.plans.iter().map(|it| it.rows()));
    json!({"format": REPERTOIRE_FORMAT, "cards": Value::from_iter(repertoire.cards.iter().map(card)), "plans": plans})
}

/// A line for each card: its moves, its column, and its plan's rows from the top.
fn card_table(repertoire: &Repertoire) -> String {
    let line = |card: &Card| {
        let [moves, column] = card.fields();
        let plan = match card.plan {
            Some((place, is_turned)) => repertoire.plans[place].turned(is_turned).to_string(),
            None => "-".to_owned(),
        };
        format!("\n{moves:<30} {column:<6} {plan}")
    };
    let lines = String::from_iter(repertoire.cards.iter().map(line));
    format!("{:<30} column plan{lines}", "moves")
}
