//! The three questions of a networked game, and what their answers do.

use crate::coach::Coach;
use crate::net::protocol::PeerAction;
use crate::notation;
use crate::plain::coaching::Topic;
use crate::plain::console::{Answer, Console, Question, Stop};
use crate::plain::game;
use crate::plain::words::Word;
use crate::session::remote::{Need, Remote, TAKE_BACK};
use crate::session::{Refusal, Session, sentences};
use crate::util::input::Line;

/// What the player wants of an answer that was taken.
enum Wish {
    Stay,
    Leave,
    Discuss(Topic),
}

/// The words that ask for what is needed.
pub fn prompt(need: Need, session: &Session) -> String {
    match need {
        Need::Column => game::column_prompt(session.game().turn(), session.game().shape()),
        Need::Consent => format!("{TAKE_BACK} (y/n)"),
        Need::Rematch => format!("{} (y/n)", sentences::PLAY_AGAIN),
    }
}

/// Deals with one `line` of input. With no question open, it is taken for the usual one.
pub fn answer(console: &mut Console, remote: &mut Remote, line: Option<Line>) -> Result<(), Stop> {
    let usual = match remote.session().is_over() {
        true => Need::Rematch,
        false => Need::Column,
    };
    let need = remote.need().unwrap_or(usual);
    let question = Question {
        prompt: &prompt(need, remote.session()),
        number: (need == Need::Column).then_some(game::NUMBER_DROPS),
        words: match need {
            Need::Column => &[Word::Undo, Word::Resign, Word::Moves],
            Need::Consent => &[Word::Yes, Word::No, Word::Resign],
            Need::Rematch => &[Word::Yes, Word::No, Word::Review, Word::Moves],
        },
    };
    match console.weigh(line, &question, |answer| act(remote, need, answer))? {
        Some(Wish::Leave) => Err(Stop::Quit),
        Some(Wish::Discuss(topic)) => {
            topic.discuss(console, remote.session(), &mut Coach::default())
        }
        Some(Wish::Stay) | None => Ok(()),
    }
}

/// Does what `answer` asks, or says why not.
fn act(remote: &mut Remote, need: Need, answer: Answer) -> anyhow::Result<Wish> {
    if let Some(topic) = Topic::raised(answer.word, &mut remote.session().clone())? {
        return Ok(Wish::Discuss(topic));
    }
    let shape = remote.session().game().shape();
    remote.act(match (need, answer.word) {
        (_, Some(Word::Undo)) => PeerAction::TakeBack,
        (_, Some(Word::Redo)) => return Err(Refusal::Remote.into()),
        (_, Some(Word::Resign)) => PeerAction::Resign,
        (Need::Column, _) => PeerAction::Move(notation::parse_column(answer.text, shape)?),
        (Need::Consent, _) if answer.agrees()? => PeerAction::Accept,
        (Need::Consent, _) => PeerAction::Decline,
        (Need::Rematch, _) if answer.agrees()? => PeerAction::Rematch,
        (Need::Rematch, _) => return Ok(Wish::Leave),
    })?;
    Ok(Wish::Stay)
}
