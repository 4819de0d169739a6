//! Any course of exercises in line mode.

use std::io;

use super::console::{Answer, Console, Query, Stop};
use super::grid::{self, Marks};
use super::questions::{column_prompt, number_help};
use super::words::Word;
use crate::coach::Coach;
use crate::engine::Cancel;
use crate::learn::{Attempt, Course, Detour, Learner, Page, Phase};
use crate::notation;
use crate::store::StoreRequest;

/// The words that every course takes.
const WORDS: [Word; 4] = [Word::Retry, Word::Hint, Word::Solution, Word::Next];
/// The word for each detour that line mode has.
const DETOURS: [(Word, Detour); 3] = [
    (Word::Cards, Detour::Cards),
    (Word::Idea, Detour::Idea),
    (Word::Daily, Detour::Daily),
];

/// Takes the learner through `course`, until it ends or they quit.
pub fn take_course(
    console: &mut Console,
    course: &mut dyn Course,
    learner: &mut Learner,
) -> Result<(), Stop> {
    let mut coach = Coach::default();
    console.say("R is Red and Y is Yellow. Type help for the answers, or q to quit.")?;
    loop {
        let page = course.page(learner);
        show(console, &page)?;
        if !course.has_more(learner) {
            return Ok(());
        }
        ask(console, course, &page, learner)?;
        respond(course, &mut coach);
        while let Some(grade) = course.take_grade(learner) {
            learner.add(&grade);
            console.store(StoreRequest::Grade(grade))?;
        }
        // A grade can bring a card on show, whose reason the coach then has to find.
        respond(course, &mut coach);
    }
}

/// Prints the grid and the words, with a diagram of any cells that they speak of.
fn show(console: &mut Console, page: &Page) -> io::Result<()> {
    if let Some(caption) = &page.caption {
        console.paragraph(caption)?;
    }
    console.paragraph(grid::draw(page.game.grid(), Marks::COLOURS))?;
    if let Some(numbers) = &page.numbers {
        console.paragraph(grid::numbered(page.game.grid(), numbers))?;
    }
    let words = grid::illustrated(&page.remark.text, page.game.grid(), &page.remark.cells);
    let lines = [&page.status, &words].into_iter().chain(&page.footnotes);
    console.say_each(lines.filter(|it| !it.is_empty()))
}

/// Asks until an answer changes what is on show, which is `page`.
fn ask(
    console: &mut Console,
    course: &mut dyn Course,
    page: &Page,
    learner: &Learner,
) -> Result<(), Stop> {
    let (attempt, shape) = (course.attempt(), page.game.shape());
    let prompt = match attempt.map(|it| &it.phase) {
        Some(Phase::Asking) => column_prompt(page.game.turn(), shape),
        _ => page.prompt.to_owned(),
    };
    let words = Vec::from_iter(WORDS.into_iter().chain(detours(course).map(|it| it.0)));
    let takes_move = attempt.is_some_and(Attempt::takes_move);
    let query = Query {
        prompt: &prompt,
        number: takes_move.then(|| number_help(shape)),
        words: &words,
    };
    console.ask(&query, |answer| act(course, learner, answer))
}

/// The detours that `course` has, each with its word.
fn detours(course: &dyn Course) -> impl Iterator<Item = (Word, Detour)> {
    let has = |it: &(Word, Detour)| course.detours().contains(&it.1);
    DETOURS.into_iter().filter(has)
}

/// Does what an answer asks, or says why not.
fn act(course: &mut dyn Course, learner: &Learner, answer: Answer) -> anyhow::Result<()> {
    let detour = detours(course).find(|it| Some(it.0) == answer.word);
    match (answer.word, detour, course.attempt_mut()) {
        (_, Some((_, detour)), _) => course.take_detour(detour, learner),
        (Some(Word::Next | Word::No), ..) => course.go_on(learner),
        (Some(Word::Retry | Word::Undo), _, Some(attempt)) => attempt.retry(),
        (Some(Word::Hint), _, Some(attempt)) => attempt.ask_for_hint()?,
        (Some(Word::Solution), _, Some(attempt)) => attempt.reveal(),
        (.., Some(attempt)) if attempt.takes_move() => {
            attempt.play(notation::parse_move(answer.text, attempt.game.shape())?)?
        }
        _ => return Err(answer.is_not("an answer here: type next")),
    }
    Ok(())
}

/// Waits for the coach, and plays each move that is not the learner's.
fn respond(course: &mut dyn Course, coach: &mut Coach) {
    let mut asked = None;
    while course.attempt().is_some_and(Attempt::has_step) || course.request() != asked {
        course.attempt_mut().into_iter().for_each(Attempt::step);
        asked = course.request();
        for request in asked.iter() {
            coach.answer(request, &Cancel::new(), |reply| course.receive(reply))
        }
    }
}
