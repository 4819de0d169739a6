//! A series of games in line mode: who goes first, the score, and whether to go on.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use super::coaching::Topic;
use super::console::{Answer, Console, Question, Stop};
use super::game;
use super::grid::Marks;
use super::thinker::Thinker;
use super::words::Word;
use crate::coach::Coach;
use crate::session::remote::Remote;
use crate::session::{First, Mode, Session, Setup, sentences};
use crate::store::line_saver::LineSaver;
use crate::store::record::SavedGame;

/// What the player wants once a game is over.
enum Next {
    Replay,
    /// The end was undone, and the same game goes on.
    Resume,
    Leave,
}

/// Plays a new series.
pub fn series(console: &mut Console, setup: Setup) -> Result<(), Stop> {
    let first = who_goes_first(console, &setup)?;
    play_on(console, Session::new(setup, first), LineSaver::start(None)?)
}

/// Plays on from where a series was saved.
pub fn resume(console: &mut Console, saved: SavedGame) -> Result<(), Stop> {
    let session = Session::restore(&saved.snapshot).map_err(anyhow::Error::from)?;
    if let Some(remote) = Remote::restore(&session) {
        return super::remote(console, remote?, Some(saved));
    }
    let (time, score) = (saved.time.format("%F %R"), session.score());
    console.say(format_args!("Resuming the game of {time} ({score})."))?;
    play_on(console, session, LineSaver::start(Some(saved))?)
}

/// Plays games until the player has had enough.
fn play_on(console: &mut Console, mut session: Session, mut keeper: LineSaver) -> Result<(), Stop> {
    let mut thinker = Thinker::default();
    introduce(console, &session)?;
    loop {
        game::play(console, &mut session, &mut thinker, |now| keeper.keep(now))?;
        show_score(console, &session)?;
        match what_next(console, &mut session, thinker.coach())? {
            Next::Leave => {
                keeper.close();
                return Ok(());
            }
            Next::Resume => {}
            Next::Replay => {
                session.replay(who_goes_first(console, session.setup())?);
                introduce(console, &session)?;
            }
        }
    }
}

/// Asks, unless the setup has the answer already.
fn who_goes_first(console: &mut Console, setup: &Setup) -> Result<First, Stop> {
    if let Some(first) = setup.settled_first() {
        return Ok(first);
    }
    let question = Question {
        prompt: &format!("{} (y/n)", sentences::GO_FIRST),
        number: None,
        words: &[Word::Yes, Word::No],
    };
    let human = console.ask(&question, |answer| answer.agrees())?;
    Ok(if human { First::Human } else { First::Computer })
}

/// Prints the score of the series.
pub fn show_score(console: &mut Console, session: &Session) -> io::Result<()> {
    console.say(format_args!("Score: {}.", session.score()))
}

/// Says what wins and, unless two share the keyboard, who has which colour.
pub fn introduce(console: &mut Console, session: &Session) -> io::Result<()> {
    let [own, other] = session
        .seats()
        .map(|disc| format!("{disc} ({})", Marks::COLOURS.of(disc)));
    match session.setup().mode {
        Mode::Computer(level) => console.say(format_args!(
            "You are {own}. The computer is {other}, at level {level}."
        ))?,
        Mode::Remote => console.say(format_args!("You are {own}. Your friend is {other}."))?,
        Mode::TwoPlayers | Mode::Classic(_) => {}
    }
    let connect = session.game().shape().connect();
    console.say(format_args!(
        "Get {connect} in a row. Type help for the other answers, or q to quit."
    ))
}

/// Asks about another game, and carries out an undo of this one's end.
fn what_next(
    console: &mut Console,
    session: &mut Session,
    coach: &mut Coach,
) -> Result<Next, Stop> {
    let question = Question {
        prompt: &format!("{} (y/n)", sentences::PLAY_AGAIN),
        number: None,
        words: &[Word::Yes, Word::No, Word::Undo, Word::Review, Word::Moves],
    };
    loop {
        match console.ask(&question, |answer| decide(session, answer))? {
            Break(next) => return Ok(next),
            Continue(topic) => topic.discuss(console, session, coach)?,
        }
    }
}

/// What an answer to the replay prompt comes to: the next step, or first a topic for the coach.
fn decide(session: &mut Session, answer: Answer) -> anyhow::Result<ControlFlow<Next, Topic>> {
    if let Some(topic) = Topic::raised(answer.word, session)? {
        return Ok(Continue(topic));
    }
    if answer.word == Some(Word::Undo) {
        session.undo()?;
        return Ok(Break(Next::Resume));
    }
    Ok(Break(if answer.agrees()? {
        Next::Replay
    } else {
        Next::Leave
    }))
}
