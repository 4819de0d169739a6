//! The puzzles in line mode.

use std::io;

use super::console::{Answer, Console, Question, Stop};
use super::grid::{self, Marks};
use super::words::Word;
use crate::app::Task;
use crate::coach::Coach;
use crate::coach::puzzle::{Attempt, Phase, PuzzleProgress, PuzzleRun};
use crate::engine::Cancel;
use crate::notation;
use crate::rules::Move;
use crate::store::request::StoreRequest;

/// The words that every puzzle prompt takes.
const WORDS: &[Word] = &[Word::Retry, Word::Solution, Word::Next, Word::Daily];

/// Sets puzzles until the player quits.
pub fn puzzles(
    console: &mut Console,
    mut run: PuzzleRun,
    progress: &mut PuzzleProgress,
) -> Result<(), Stop> {
    let mut coach = Coach::default();
    console.say("Type help for the answers, or q to quit.")?;
    loop {
        show(console, &run, progress)?;
        ask(console, &mut run, progress)?;
        respond(&mut run.attempt, &mut coach);
        if let Some(result) = run.settle(progress) {
            console
                .runtime
                .start(Task::Store(StoreRequest::Puzzle(result)))?;
        }
        explain(&mut run.attempt, &mut coach);
    }
}

/// Prints the grid and the report, after the particulars of a puzzle that is at its start.
fn show(console: &mut Console, run: &PuzzleRun, progress: &PuzzleProgress) -> io::Result<()> {
    let (attempt, puzzle) = (&run.attempt, run.attempt.puzzle());
    if attempt.game() == puzzle.start() {
        let (title, goal) = (run.title(), attempt.goal());
        let motifs = run.motifs().map(|it| format!(" Motif: {it}."));
        let rated = puzzle.rating().map(|it| format!(" Rated {it}."));
        let details: String = motifs.into_iter().chain(rated).collect();
        console.paragraph(format_args!("{title}: {goal}.{details}"))?;
    }
    console.paragraph(grid::draw(attempt.game().grid(), Marks::COLOURS))?;
    console.say(run.report(progress))?;
    if let Some(motifs) = run.motifs().filter(|_| attempt.is_over()) {
        console.say(format_args!("Motif: {motifs}."))?;
    }
    if let Some(remark) = attempt.remark() {
        let words = format!("Why: {}", remark.text);
        console.say(grid::illustrated(
            &words,
            attempt.game().grid(),
            &remark.cells,
        ))?;
    }
    if attempt.phase() != Phase::Solving {
        let [standing, tally] = run.standing(progress);
        console.say(format_args!("{standing}, with {tally}."))?;
    }
    Ok(())
}

/// Asks until an answer changes the board.
fn ask(console: &mut Console, run: &mut PuzzleRun, progress: &PuzzleProgress) -> Result<(), Stop> {
    let (game, phase) = (run.attempt.game(), run.attempt.phase());
    let prompt = match phase {
        Phase::Solving => super::questions::column_prompt(game.turn(), game.shape()),
        _ if run.attempt.takes_disc() => {
            "Type another column in its place, or solution or next:".to_owned()
        }
        Phase::Refuted(..) => "Type retry, solution or next:".to_owned(),
        _ => "Type next for another puzzle, or q to quit:".to_owned(),
    };
    let question = Question {
        prompt: &prompt,
        number: run
            .attempt
            .takes_disc()
            .then_some(super::questions::NUMBER_DROPS),
        words: WORDS,
    };
    console.ask(&question, |answer| act(run, progress, answer))
}

/// Does what an answer asks, or says why not.
fn act(run: &mut PuzzleRun, progress: &PuzzleProgress, answer: Answer) -> anyhow::Result<()> {
    let attempt = &mut run.attempt;
    match answer.word {
        Some(Word::Retry | Word::Undo) => attempt.retry(),
        Some(Word::Solution) => attempt.reveal(),
        Some(Word::Next) => run.set_next(progress),
        Some(Word::Daily) => run.set_daily(),
        _ if attempt.takes_disc() => {
            attempt.play(notation::parse_column(answer.text, attempt.game().shape())?)?;
        }
        _ => return Err(answer.is_not("an answer here: type retry, solution or next")),
    }
    Ok(())
}

/// Plays the defence or the whole solution, or waits for a wrong move to be judged.
fn respond(attempt: &mut Attempt, coach: &mut Coach) {
    if let Some(wrong_move) = attempt.wrong_move() {
        attempt.refute(coach.refute(&wrong_move, &Cancel::new()));
    }
    while attempt.has_step() {
        attempt.step();
    }
}

/// Waits for the coach's words on a wrong move or a shown one.
fn explain(attempt: &mut Attempt, coach: &mut Coach) {
    if let Some((game, column)) = attempt.unexplained()
        && let Some(note) = coach.judge(&game, Move::Drop(column), &Cancel::new())
    {
        attempt.explain(&note);
    }
}
