//! The news of a networked series, as lines.

use std::io;

use crate::net::protocol::PeerAction;
use crate::plain::console::Console;
use crate::plain::game;
use crate::plain::series;
use crate::session::remote::{News, Remote, Status};
use crate::session::{Session, Turn, sentences};

/// Prints each piece of news, and the board after each run of changes to it.
pub fn tell(console: &mut Console, remote: &Remote, news: Vec<News>) -> io::Result<()> {
    let mut news = news.into_iter().peekable();
    while let Some(piece) = news.next() {
        say(console, remote, &piece)?;
        if piece.changes_game() && !news.peek().is_some_and(News::changes_game) {
            show(console, remote.session())?;
        }
    }
    Ok(())
}

/// Prints the words for one piece of news, if it has any. A failure is left for stderr.
fn say(console: &mut Console, remote: &Remote, news: &News) -> io::Result<()> {
    match news {
        News::Listening => invite(console, remote),
        News::Link(Status::Failed(_)) => Ok(()),
        News::Link(status) => console.say(status.sentence()),
        News::Game => series::introduce(console, remote.session()),
        News::Friend(PeerAction::Move(column)) => {
            console.say(format_args!("Friend played column {column}."))
        }
        _ => news.remark().map_or(Ok(()), |remark| console.say(remark)),
    }
}

/// Prints the line that scripts wait for, and then the same for a person.
fn invite(console: &mut Console, remote: &Remote) -> io::Result<()> {
    let (address, code) = (&remote.endpoint().address, &remote.endpoint().code);
    console.say(format_args!("Listening on {address}, code {code}"))?;
    if remote.is_resumed() {
        console.say("The game that was saved with this code goes on.")?;
    }
    let command = remote.invitation().unwrap_or_default();
    console.say(format_args!("Your friend joins with: {command}"))
}

/// Prints the board, and then the result or whom the game waits for.
fn show(console: &mut Console, session: &Session) -> io::Result<()> {
    game::show(console, session)?;
    match session.turn() {
        Turn::Over(outcome) => {
            console.say(sentences::result(session, outcome))?;
            series::show_score(console, session)
        }
        Turn::Remote => console.say(format_args!("Waiting for {}.", session.game().turn())),
        Turn::Human | Turn::Computer => Ok(()),
    }
}
