//! The lessons in line mode.

use std::io;

use super::console::{Answer, Console, Question, Stop};
use super::grid::{self, Marks};
use super::questions::{NUMBER_DROPS, column_prompt};
use super::words::Word;
use crate::app::Task;
use crate::coach::Coach;
use crate::coach::lesson::{Lesson, LessonProgress, LessonRun, Phase, Slide};
use crate::engine::Cancel;
use crate::notation;
use crate::rules::Shape;
use crate::store::request::StoreRequest;

/// The words that every prompt of a lesson takes.
const WORDS: &[Word] = &[Word::Retry, Word::Solution, Word::Next, Word::Idea];

/// Teaches `lesson` and those after it, until the course ends or the learner quits.
pub fn lessons(
    console: &mut Console,
    lesson: &'static Lesson,
    progress: &mut LessonProgress,
) -> Result<(), Stop> {
    let mut run = LessonRun::new(lesson, progress);
    let mut coach = Coach::default();
    console.say("R is Red and Y is Yellow. Type help for the answers, or q to quit.")?;
    loop {
        let slide = run.slide(progress);
        show(console, run.lesson(), &slide)?;
        if run.is_over(progress) {
            return Ok(());
        }
        ask(console, &mut run, &slide, progress)?;
        while let Some(request) = run.request() {
            coach.answer(&request, &Cancel::new(), |reply| run.receive(reply));
        }
        if let Some(solved) = run.settle(progress) {
            console
                .runtime
                .start(Task::Store(StoreRequest::Lesson(solved)))?;
        }
    }
}

/// Prints the heading, the grid and the words, with a diagram of any cells that they speak of.
fn show(console: &mut Console, lesson: &Lesson, slide: &Slide) -> io::Result<()> {
    let (number, grid) = (lesson.number(), slide.game.grid());
    console.paragraph(format_args!(
        "Lesson {number}: {}. {}.",
        lesson.title, slide.heading
    ))?;
    console.paragraph(grid::draw(grid, Marks::COLOURS))?;
    let line = slide.line_from.map(|moves| {
        let columns = slide.game.moves()[moves..].iter().map(ToString::to_string);
        format!(
            "The grid is after the moves {}.",
            Vec::from_iter(columns).join(" ")
        )
    });
    let words = grid::illustrated(&slide.text, grid, &slide.cells);
    let lines = [slide.status.clone(), line.unwrap_or_default(), words];
    lines
        .iter()
        .filter(|it| !it.is_empty())
        .try_for_each(|it| console.say(it))
}

/// Asks until an answer changes what is on show, which is `slide`.
fn ask(
    console: &mut Console,
    run: &mut LessonRun,
    slide: &Slide,
    progress: &LessonProgress,
) -> Result<(), Stop> {
    let (prompt, number) = match run.phase() {
        Some(Phase::Asking) => (column_prompt(slide.game.turn(), Shape::STANDARD), true),
        Some(Phase::Wrong(_)) => ("Type another column, retry or solution:".to_owned(), true),
        _ => ("Type next to go on, or q to quit:".to_owned(), false),
    };
    let question = Question {
        prompt: &prompt,
        number: number.then_some(NUMBER_DROPS),
        words: WORDS,
    };
    console.ask(&question, |answer| act(run, progress, answer))
}

/// Does what an answer asks, or says why not.
fn act(run: &mut LessonRun, progress: &LessonProgress, answer: Answer) -> anyhow::Result<()> {
    match (answer.word, run.phase()) {
        // The full screen goes on with `n`, which is also how "no" is spelt.
        (Some(Word::Next | Word::No), _) => run.go_on(progress),
        (Some(Word::Idea | Word::Hint), _) => run.show_idea(),
        (Some(Word::Retry | Word::Undo), _) => run.retry()?,
        (Some(Word::Solution), _) => run.reveal()?,
        (_, Some(Phase::Solved) | None) => return Err(answer.is_not("an answer here: type next")),
        _ => run.play(notation::parse_column(answer.text, Shape::STANDARD)?)?,
    }
    Ok(())
}
