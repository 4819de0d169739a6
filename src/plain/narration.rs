//! What has happened in a series, as lines: the board, the result, the score and the link.

use std::io;

use super::console::Console;
use super::grid::{self, Marks};
use crate::net::{Peer, Status};
use crate::rules::{Disc, Ending};
use crate::session::{Change, Player, Session, TimeLeft, Turn, sentences};
use crate::ui::{Controller, Update};

/// Prints each update, and the board after each run of changes to it.
pub fn tell(console: &mut Console, controller: &Controller, updates: &[Update]) -> io::Result<()> {
    let is_change = |update: &Update| matches!(update, Update::Changed(..));
    for (index, update) in updates.iter().enumerate() {
        say(console, controller, update)?;
        if is_change(update) && !updates.get(index + 1).is_some_and(is_change) {
            show_game(console, controller.session())?;
        }
    }
    Ok(())
}

/// Prints the words for one update, if it has any. A failure is left for stderr.
fn say(console: &mut Console, controller: &Controller, update: &Update) -> io::Result<()> {
    let session = controller.session();
    match (update, controller.peer()) {
        (Update::Listening, Some(peer)) => invite(console, peer, controller.is_resuming()),
        (Update::Link(Status::Failed(_)), _) => Ok(()),
        (Update::Link(status), _) => console.say(status.sentence()),
        (Update::Message(text), _) => console.say(text),
        (Update::Changed(_, Change::NewGame), _) if !session.is_classic() => {
            console.say_each(introduction(session))
        }
        (&Update::Changed(side, Change::Played(played)), _)
            if *session.player(side) == Player::Remote =>
        {
            console.say(sentences::played(session, side, played))
        }
        (Update::Changed(..) | Update::Listening, _) => Ok(()),
    }
}

/// Prints the line that scripts wait for, and then the same for a person.
fn invite(console: &mut Console, peer: &Peer, is_resuming: bool) -> io::Result<()> {
    let (endpoint, code) = (&peer.endpoint, &peer.endpoint.code);
    if let Some(address) = &endpoint.address {
        console.say(format_args!("Listening on {address}, code {code}"))?;
    }
    if is_resuming {
        console.say("The game that was saved with this code goes on.")?;
    }
    let command = peer.invitation().unwrap_or_default();
    console.say(format_args!("Your friend joins with: {command}"))?;
    let shortcut = "On this network they can leave out the address.";
    console.say_each(endpoint.is_announced().then_some(shortcut))
}

/// The lines that say what wins and, unless two share the keyboard, who has which colour.
fn introduction(session: &Session) -> impl Iterator<Item = String> {
    let (setup, shape, seats) = (session.setup(), session.game().shape(), session.seats());
    let [own, other] = seats.map(|disc| format!("{disc} ({})", Marks::COLOURS.of(disc)));
    let friend = session.given_name(seats[1]).unwrap_or("Your friend");
    let opponent = match setup.opponent() {
        Player::Computer(level) => Some(format!("The computer is {other}, at level {level}.")),
        Player::Remote => Some(format!("{friend} is {other}.")),
        Player::Program(_) => Some(format!("The program is {other}.")),
        Player::Person | Player::Classic(_) => None,
    };
    let (step, clock, connect) = (setup.strength(), setup.clock, shape.connect());
    let pop_out = "The rules are Pop Out: p3 takes your disc from the bottom of column 3.";
    let goal = format!("Get {connect} in a row. Type help for the other answers, or q to quit.");
    let lines = [
        opponent.map(|opponent| format!("You are {own}. {opponent}")),
        step.map(|step| format!("It plays this game at step {step} of 20.")),
        shape.has_pops().then(|| pop_out.to_owned()),
        clock.map(|clock| format!("The clock is {clock}. It starts once both sides have moved.")),
    ];
    lines.into_iter().flatten().chain([goal])
}

/// Prints the grid if it has changed, any clocks, and then the result or whom the game waits for.
fn show_game(console: &mut Console, session: &Session) -> io::Result<()> {
    let marks = match session.is_classic() {
        true => Marks::CLASSIC,
        false => Marks::COLOURS,
    };
    if session.ending().and_then(Ending::loser_off_board).is_none() {
        console.paragraph(grid::draw(session.game().grid(), marks))?;
    }
    show_clocks(console, session)?;
    console.say_each(sentences::cause(session, |side| session.name(side)))?;
    match session.turn() {
        Turn::Over(ending) if session.is_classic() => {
            console.say(sentences::result(session, ending))
        }
        Turn::Over(ending) => {
            console.say(sentences::result(session, ending))?;
            if let Some(winner) = ending.winner().and_then(|it| session.network_name(it)) {
                console.say(format_args!("The game goes to {winner}."))?;
            }
            console.say(format_args!("Score: {}.", session.score()))
        }
        Turn::Remote => console.say(format_args!("Waiting for {}.", session.game().turn())),
        Turn::Person if session.game().grid().is_full() => {
            console.say("The board is full: pop a disc, or type tie.")
        }
        Turn::Person | Turn::Computer => Ok(()),
    }
}

/// Prints both sides' time in a game with clocks, and a warning for a side to move that has little.
pub fn show_clocks(console: &mut Console, session: &Session) -> io::Result<()> {
    let Some(reading) = session.clocks() else {
        return Ok(());
    };
    let (red, yellow) = (reading.of(Disc::Red), reading.of(Disc::Yellow));
    console.say(format_args!("Clocks: Red {red}, Yellow {yellow}."))?;
    let side = session.game().turn();
    let is_low = session.time_to_move().is_some_and(TimeLeft::is_low);
    console.say_each(is_low.then(|| format!("Warning: {side} has ten seconds or less.")))
}
