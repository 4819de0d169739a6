//! The keys that matter in each phase of a game.

use super::phase::Phase;
use crate::app::keys::KeyHint;
use crate::app::{Answer, Command as C, Controller};
use crate::net::protocol::Role;
use crate::net::{Peer, Status};
use crate::rules::Game;
use crate::session::Player;

const UNDO: KeyHint = (C::Undo, "undo");
const RESTART: KeyHint = (C::Replay, "restart");
const RESIGN: KeyHint = (C::Resign, "resign");
const REVIEW: KeyHint = (C::Review, "review");
const PLAY_AGAIN: KeyHint = (C::Replay, "play again");
const ANALYSE: KeyHint = (C::Analyse, "analyse");
const COACH: [KeyHint; 4] = [
    (C::Hint, "hint"),
    (C::Evaluate, "evaluate"),
    (C::Threats, "threats"),
    REVIEW,
];

/// The hints, the most useful first. `back` says where Esc leads.
pub fn of(phase: Phase, controller: &Controller, back: &'static str) -> Vec<KeyHint> {
    let (session, back) = (controller.session(), (C::Back, back));
    let hosts = |peer: &Peer| peer.endpoint().role == Role::Host;
    let has_left = controller
        .peer()
        .is_some_and(|it| matches!(it.status(), Status::Left | Status::Failed(_)));
    let playing = |rest: &[KeyHint]| [&moves(session.game()), rest].concat();
    match (phase, session.setup().opponent()) {
        (Phase::Waiting, _) if controller.peer().is_some_and(hosts) => {
            vec![(C::Copy, "copy"), (C::Back, "back")]
        }
        (Phase::Waiting, _) => vec![(C::Back, "back")],
        (Phase::WhoGoesFirst(_) | Phase::RunProgram(_), _) => [Answer::KEY_HINTS, &[back]].concat(),
        (_, Player::Remote) if has_left && session.is_over() => vec![REVIEW, back, ANALYSE],
        (_, Player::Remote) if has_left => vec![back],
        (Phase::Playing, Player::Remote) => playing(&[UNDO, RESIGN, (C::Back, "leave")]),
        (Phase::Playing, Player::Classic(_)) => playing(&[RESTART, RESIGN, back]),
        (Phase::Playing, _) => playing(
            &[
                &COACH[..],
                &[UNDO, (C::Redo, "redo"), RESTART, RESIGN, back],
            ]
            .concat(),
        ),
        (_, Player::Classic(_)) => vec![(C::Enter, "menu"), (C::Replay, "same seed again")],
        (_, Player::Remote) => vec![REVIEW, PLAY_AGAIN, back, ANALYSE],
        _ => vec![REVIEW, PLAY_AGAIN, UNDO, back, ANALYSE],
    }
}

/// The keys that make a move in `game`. Those of Pop Out come first, as nobody would guess them.
fn moves(game: &Game) -> Vec<KeyHint> {
    let (aim, drop, pop) = ((C::Right, "move"), (C::Enter, "drop"), (C::Pop, "pop"));
    match game.shape().has_pops() {
        true if game.grid().is_full() => vec![pop, (C::Tie, "tie"), aim],
        true => vec![pop, drop, aim],
        false => vec![aim, drop],
    }
}
