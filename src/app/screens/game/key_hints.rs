//! The keys that matter in each phase of a game.

use super::phase::Phase;
use crate::app::keys::KeyHint;
use crate::app::{Command as C, Controller};
use crate::net::Peer;
use crate::net::protocol::Role;
use crate::session::Player;

/// The hints, the most useful first. `back` says where Esc leads.
pub fn of(phase: Phase, controller: &Controller, back: &'static str) -> Vec<KeyHint> {
    let (aim, drop, undo) = ((C::Right, "move"), (C::Enter, "drop"), (C::Undo, "undo"));
    let (restart, resign, back) = (
        (C::Replay, "restart"),
        (C::Resign, "resign"),
        (C::Back, back),
    );
    let (review, replay) = ((C::Review, "review"), (C::Replay, "replay"));
    let hosts = |peer: &Peer| peer.endpoint().role == Role::Host;
    let mut hints = match (phase, controller.session().setup().opponent()) {
        (Phase::Waiting, _) if controller.peer().is_some_and(hosts) => {
            vec![(C::Copy, "copy"), (C::Back, "back")]
        }
        (Phase::Waiting, _) => vec![(C::Back, "back")],
        (Phase::WhoGoesFirst(_) | Phase::RunProgram(_), _) => {
            vec![(C::Yes, "yes"), (C::No, "no"), back]
        }
        (Phase::Playing, Player::Remote) => vec![aim, drop, undo, resign, (C::Back, "leave")],
        (Phase::Playing, Player::Classic(_)) => vec![aim, drop, restart, resign, back],
        (Phase::Playing, _) => {
            let (hint, evaluate, redo) = (
                (C::Hint, "hint"),
                (C::Evaluate, "evaluate"),
                (C::Redo, "redo"),
            );
            let threats = (C::Threats, "threats");
            vec![
                aim, drop, hint, evaluate, threats, review, undo, redo, restart, resign, back,
            ]
        }
        (_, Player::Classic(_)) => vec![(C::Enter, "menu"), (C::Replay, "same seed again")],
        (_, Player::Remote) => vec![review, replay, back],
        _ => vec![review, replay, undo, back],
    };
    let game = controller.session().game();
    if phase == Phase::Playing && game.shape().is_pop_out() {
        hints.insert(2, (C::Pop, "pop"));
        if game.grid().is_full() {
            hints[1] = (C::Tie, "tie");
        }
    }
    hints.extend([(C::Help, "help"), (C::Quit, "quit")]);
    hints
}
