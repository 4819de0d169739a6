//! One game in line mode, from the position in hand to its result.

use std::fmt::Display;
use std::io;

use anyhow::Context;

use super::coaching::Topic;
use super::console::{Answer, Console, Question, Stop};
use super::grid::{self, Marks};
use super::thinker::Thinker;
use super::words::Word;
use crate::notation;
use crate::rules::Shape;
use crate::session::{ComputerTurn, Session, Turn, sentences};

/// What `help` says that a number does at a move prompt.
pub const NUMBER_DROPS: &str = "drop a disc in that column";

/// The prompt for a move.
pub fn column_prompt(player: impl Display, shape: Shape) -> String {
    format!("{player}, choose a column (1-{}):", shape.columns())
}

/// The words that the move prompt takes, in any game but the classic one.
const WORDS: &[Word] = &[
    Word::Undo,
    Word::Redo,
    Word::Hint,
    Word::Eval,
    Word::Review,
    Word::Moves,
    Word::Resign,
];

/// Shows the grid, shows it again after every change, and announces the result.
///
/// `keep` is given the session whenever that may have changed, before the change is shown.
pub fn play(
    console: &mut Console,
    session: &mut Session,
    thinker: &mut Thinker,
    mut keep: impl FnMut(&Session),
) -> Result<(), Stop> {
    loop {
        keep(session);
        show(console, session)?;
        match session.turn() {
            Turn::Human => human_turn(console, session, thinker, &mut keep)?,
            Turn::Computer | Turn::Remote => computer_turn(console, session, thinker)?,
            Turn::Over(outcome) => return Ok(console.say(sentences::result(session, outcome))?),
        }
    }
}

/// Says who resigned, or else prints the grid in the letters that this kind of game uses.
pub fn show(console: &mut Console, session: &Session) -> io::Result<()> {
    if let Some(resignation) = sentences::resignation(session) {
        return console.say(resignation);
    }
    let marks = if session.is_classic() {
        Marks::CLASSIC
    } else {
        Marks::COLOURS
    };
    console.paragraph(grid::draw(session.game().grid(), marks))
}

/// Asks the side to move until an answer changes the game.
fn human_turn(
    console: &mut Console,
    session: &mut Session,
    thinker: &mut Thinker,
    mut keep: impl FnMut(&Session),
) -> Result<(), Stop> {
    let disc = session.game().turn();
    let (player, words): (String, &[Word]) = if session.is_classic() {
        (Marks::CLASSIC.of(disc).into(), &[Word::Resign])
    } else {
        (disc.to_string(), WORDS)
    };
    let question = Question {
        prompt: &column_prompt(player, session.game().shape()),
        number: Some(NUMBER_DROPS),
        words,
    };
    while let Some(topic) = console.ask(&question, |answer| act(session, answer))? {
        keep(session);
        topic.discuss(console, session, thinker.coach())?;
    }
    Ok(())
}

/// Does what an answer to the move prompt asks, or names its topic for the coach, or says why not.
fn act(session: &mut Session, answer: Answer) -> anyhow::Result<Option<Topic>> {
    if let Some(topic) = Topic::raised(answer.word, session)? {
        return Ok(Some(topic));
    }
    match answer.word {
        Some(Word::Undo) => session.undo()?,
        Some(Word::Redo) => session.redo()?,
        Some(Word::Resign) => session.resign()?,
        _ => {
            session.play(notation::parse_column(answer.text, session.game().shape())?)?;
        }
    }
    Ok(None)
}

/// Waits for the computer's move, plays it and names it.
fn computer_turn(
    console: &mut Console,
    session: &mut Session,
    thinker: &mut Thinker,
) -> anyhow::Result<()> {
    let choice = match session
        .computer_turn()
        .context("it is not the computer's turn")?
    {
        ComputerTurn::Drawn(choice) => choice,
        ComputerTurn::Search(request) => thinker.choose(request)?,
    };
    session.play_computer(choice)?;
    console.say(sentences::computer_plays(choice.column()))?;
    Ok(sentences::basis(session).map_or(Ok(()), |basis| console.say(basis))?)
}
