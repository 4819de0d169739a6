//! The questions of a series, and what each answer asks for.

use super::console::{Answer, Console, Query, Stop};
use super::grid::Marks;
use super::words::Word;
use crate::notation;
use crate::rules::Shape;
use crate::session::{Action, First, Player, Session, Setup, Topic, sentences};
use crate::ui::{Controller, Prompt};

/// What is left to do about an answer that was taken.
pub enum Reply {
    Done,
    Consult(Topic),
    ShowMoves,
    PlayAgain(bool),
}

/// What `help` says of a number at a move prompt, and of the other moves that `shape` has.
pub const fn number_help(shape: Shape) -> &'static str {
    match shape.has_pops() {
        true => "drop a disc in that column; p3 or pop 3 pops; tie ends a full board",
        false => "drop a disc in that column",
    }
}

/// The prompt for a move.
pub fn column_prompt(player: impl std::fmt::Display, shape: Shape) -> String {
    format!("{player}, choose a column (1-{}):", shape.columns())
}

/// The words of `prompt`.
pub fn text(prompt: Prompt, session: &Session) -> String {
    let (disc, shape) = (session.game().turn(), session.game().shape());
    match prompt {
        Prompt::Column if session.is_classic() => column_prompt(Marks::CLASSIC.of(disc), shape),
        Prompt::Column => column_prompt(disc, shape),
        Prompt::TakeBack => format!("{} (y/n)", sentences::TAKE_BACK),
        Prompt::PlayAgain => format!("{} (y/n)", sentences::PLAY_AGAIN),
    }
}

/// The question that `text` asks, with the words that `help` lists for it.
pub fn question<'a>(prompt: Prompt, text: &'a str, setup: &Setup) -> Query<'a> {
    use Word::{Eval, Hint, Moves, No, Redo, Resign, Review, Threats, Undo, Yes};
    let words: &[Word] = match (prompt, setup.opponent()) {
        (Prompt::Column, Player::Classic(_)) => &[Resign],
        (Prompt::Column, Player::Remote) => &[Undo, Resign, Moves],
        (Prompt::Column, _) => &[Undo, Redo, Hint, Eval, Threats, Review, Moves, Resign],
        (Prompt::TakeBack, _) => &[Yes, No, Resign],
        (Prompt::PlayAgain, Player::Remote) => &[Yes, No, Review, Moves],
        (Prompt::PlayAgain, _) => &[Yes, No, Undo, Review, Moves],
    };
    Query {
        prompt: text,
        number: (prompt == Prompt::Column).then(|| number_help(setup.start.shape())),
        words,
    }
}

/// Does what an `answer` to `prompt` asks, or says why not.
pub fn act(controller: &mut Controller, prompt: Prompt, answer: Answer) -> anyhow::Result<Reply> {
    let shape = controller.session().game().shape();
    let action = match (answer.word, prompt) {
        (Some(Word::Moves), _) => return Ok(Reply::ShowMoves),
        (Some(Word::Hint), _) => Action::Consult(Topic::Hint),
        (Some(Word::Eval), _) => Action::Consult(Topic::Evaluation),
        (Some(Word::Threats), _) => Action::Consult(Topic::Threats),
        (Some(Word::Review), _) => Action::Consult(Topic::Review),
        (Some(Word::Undo), _) => Action::Undo,
        (Some(Word::Redo), _) => Action::Redo,
        (Some(Word::Resign), _) => Action::Resign,
        (_, Prompt::Column) => Action::Play(notation::parse_move(answer.text, shape)?),
        (_, Prompt::PlayAgain) => return Ok(Reply::PlayAgain(answer.agrees()?)),
        (_, Prompt::TakeBack) => {
            controller.answer_take_back(answer.agrees()?)?;
            return Ok(Reply::Done);
        }
    };
    controller.act(action)?;
    Ok(match action {
        Action::Consult(topic) => Reply::Consult(topic),
        _ => Reply::Done,
    })
}

/// Asks who goes first, unless the setup has the answer already.
pub fn who_goes_first(console: &mut Console, setup: &Setup) -> Result<First, Stop> {
    let ask = || yes_or_no(console, sentences::GO_FIRST).map(First::from_answer);
    setup.settled_first().map_or_else(ask, Ok)
}

/// Asks `sentence` until the answer is a yes or a no.
pub fn yes_or_no(console: &mut Console, sentence: &str) -> Result<bool, Stop> {
    let question = Query {
        prompt: &format!("{sentence} (y/n)"),
        number: None,
        words: &[Word::Yes, Word::No],
    };
    console.ask(&question, |answer| answer.agrees())
}
