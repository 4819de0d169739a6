//! The text beside the board: what just happened, and what is asked of the player.

use crate::app::screens::game::{Confirmation, GameScreen, HintStep, Phase};
use crate::app::{Answer, Command, Prompt, keys};
use crate::coach::choice_word;
use crate::net::{Peer, Status};
use crate::rules::{Ending, Game};
use crate::session::{Player, Session, Turn, sentences};
use crate::view::board::Scene;
use crate::view::painter::Painter;
use crate::view::widgets::{Phrase, prose};

/// What happened last: a move, an ending that the board does not show, or a link lost after it.
pub fn last_event(screen: &GameScreen) -> Option<Phrase> {
    let session = screen.session();
    let last_move = || {
        let given = session.setup().start.ply();
        let last = *session.game().moves().get(given..)?.last()?;
        let mover = session.game().turn().other();
        let played = match session.given_name(mover) {
            Some(name) => sentences::played_by(name, last),
            None => sentences::played(session, mover, last),
        };
        Some(
            match screen.choice().and_then(|it| sentences::basis(session, it)) {
                Some(basis) => format!("{played} {basis}"),
                None => played,
            },
        )
    };
    let second_try = || format!("A second try at move {}.", session.game().ply() + 1);
    let name = |side| session.given_name(side).unwrap_or(session.name(side));
    let event = sentences::cause(session, name)
        .or_else(last_move)
        .or_else(|| screen.is_retry().then(second_try))
        .map(Phrase::plain);
    link_problem(screen)
        .filter(|_| asks_for_rematch(screen))
        .or(event)
}

/// Whose turn it is, or the result. The result waits for the last disc to land.
pub fn headline(painter: &Painter, screen: &GameScreen) -> Option<Phrase> {
    let session = screen.session();
    let mover = session.game().turn();
    let given = session.given_name(mover);
    let name = given.unwrap_or(session.name(mover));
    let (words, disc) = match (session.turn(), screen.phase()) {
        (Turn::Over(_), Phase::Playing) => return None,
        (Turn::Over(ending), _) => (result(session, ending), ending.winner()),
        (Turn::Remote, _) => ("Friend's turn".to_owned(), Some(mover)),
        (Turn::Computer, _) => (format!("{name} is thinking"), Some(mover)),
        _ if given.is_some() || *session.setup().opponent() == Player::Person => {
            (format!("{name}'s turn"), Some(mover))
        }
        _ => ("Your turn".to_owned(), Some(mover)),
    };
    Some(Phrase::banner(painter, &words, disc))
}

/// The result, with the winner's name if there is one.
fn result(session: &Session, ending: Ending) -> String {
    let result = match ending.winner().and_then(|side| session.given_name(side)) {
        Some(name) => format!("{name} wins!"),
        None => sentences::result(session, ending).to_owned(),
    };
    match ending {
        Ending::Timeout(_) => format!("{result} (on time)"),
        _ => result,
    }
}

/// The open question and its buttons, or else the coach's words or the prompt for a column.
///
/// The coach's words are shortened to `room`, a width and a height.
pub fn request(
    painter: &Painter,
    screen: &GameScreen,
    room: (u16, u16),
) -> (Option<Phrase>, Vec<Phrase>) {
    let busy = screen.confirmation().is_some()
        || !screen.board().typed().is_empty()
        || asks_for_rematch(screen);
    if let Some(words) = waiting_for_friend(screen).filter(|_| !busy) {
        return (Some(words), Vec::new());
    }
    if let Some((words, selected)) = question(screen) {
        return (
            Some(Phrase::bold(words)),
            Phrase::buttons(painter, selected).into(),
        );
    }
    let prompt = match (screen.board().typed(), screen.session().turn()) {
        ("", Turn::Person) => (coach(screen, room)
            .or_else(|| cursor_assessment(screen).map(Phrase::plain)))
        .or_else(|| Some(Phrase::plain(move_prompt(screen.session().game())))),
        ("", _) => coach(screen, room),
        (number, _) => Phrase::typed_column(number),
    };
    (prompt, Vec::new())
}

/// What the side to move is asked to do.
fn move_prompt(game: &Game) -> String {
    match game.grid().is_full() {
        true => "The board is full: pop a disc, or take the tie".to_owned(),
        false => format!("Choose a column (1-{})", game.shape().columns()),
    }
}

/// The words of the open question, and its selected answer.
fn question(screen: &GameScreen) -> Option<(&'static str, Answer)> {
    if let Phase::ReplayPrompt(selected) = screen.phase() {
        return Some((sentences::PLAY_AGAIN, selected));
    }
    let (confirmation, selected) = screen.confirmation()?;
    let words = match confirmation {
        Confirmation::Restart => "Start a new game?",
        Confirmation::Resign => "Resign this game?",
        Confirmation::Leave => "Leave this game?",
        Confirmation::TakeBack(_) => sentences::TAKE_BACK,
    };
    Some((words, selected))
}

/// The hint and the legend of the threats, as far as they are on.
pub fn coach_text(screen: &GameScreen) -> Option<String> {
    let game = screen.session().game();
    let legend = screen.shows_threats().then(|| Scene::threat_legend(game));
    match (
        hint(screen).or_else(|| legend.and(cursor_assessment(screen))),
        legend,
    ) {
        (Some(first), Some(legend)) => Some(format!("{first} {legend}")),
        (first, legend) => first.or(legend.map(str::to_owned)),
    }
}

/// As much of that as fits in `room`.
pub fn coach(screen: &GameScreen, room: (u16, u16)) -> Option<Phrase> {
    let words = prose::shortened(&coach_text(screen)?, room);
    Some(match screen.hint() {
        Some(HintStep::Column(_)) => Phrase::bold(words),
        _ => Phrase::plain(words),
    })
}

/// The step of the hint that is on show, or that the coach is looking for one.
fn hint(screen: &GameScreen) -> Option<String> {
    let (key, choice) = (
        keys::label(Command::Hint),
        choice_word(screen.session().game()),
    );
    Some(match screen.hint()? {
        HintStep::Awaited => "Looking for a hint...".to_owned(),
        HintStep::Idea(hint) => format!("{} Press {key} again for the {choice}.", hint.idea),
        HintStep::Column(hint) => hint.comment.to_string(),
    })
}

/// The evaluation of the cursor's column in words, which also explains the row.
fn cursor_assessment(screen: &GameScreen) -> Option<String> {
    let session = screen.session();
    let known = screen
        .evaluation()
        .filter(|_| session.turn() == Turn::Person)?;
    known.sentence(session.game(), screen.board().cursor())
}

/// The link's state in a word.
pub fn link_state(peer: &Peer) -> &'static str {
    match peer.status() {
        Status::Connected => "online",
        _ => "offline",
    }
}

/// What is wrong with the link, if anything is.
pub fn link_problem(screen: &GameScreen) -> Option<Phrase> {
    let status = screen.controller().peer()?.status();
    (*status != Status::Connected).then(|| Phrase::bold(status.sentence()))
}

/// Whether a friend who is there, or may yet come back, can be asked for another game.
fn asks_for_rematch(screen: &GameScreen) -> bool {
    let can_return = |peer: &Peer| matches!(peer.status(), Status::Connected | Status::Lost(_));
    let controller = screen.controller();
    controller.prompt() == Some(Prompt::PlayAgain) && controller.peer().is_some_and(can_return)
}

/// The text that replaces the prompt while the friend must act or reconnect.
fn waiting_for_friend(screen: &GameScreen) -> Option<Phrase> {
    let controller = screen.controller();
    let waits = controller.peer().is_some() && controller.prompt().is_none();
    link_problem(screen).or_else(|| waits.then(|| Phrase::plain("Waiting for your friend")))
}
