//! The steps of a series on the screen, its questions, and the keys of a game in play.

use std::time::Duration;

use crate::engine::Level;
use crate::net::{Peer, Status};
use crate::session::{Action, Player, Session, Topic, sentences};
use crate::ui::controller::Controller;
use crate::ui::keys::{self, Keys};
use crate::ui::widgets::{Answer, Buttons};
use crate::util::text;

/// Who goes first → playing → game over → replay prompt, and round again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The friend is not here yet.
    Waiting,
    /// The question before a saved game starts its outside program.
    RunProgram(Buttons<Answer>),
    /// The question before a game against the computer.
    WhoGoesFirst(Buttons<Answer>),
    Playing,
    /// The line has lit up, and stands alone until this time.
    GameOver(Duration),
    /// The result, and the choice of what comes next.
    ReplayPrompt(Buttons<Intent>),
}

/// Where the player came from, and so where the end of the series leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Menu,
    Shell,
    /// A review, an exercise or the analysis board.
    SecondTry,
}

/// A step that would cost the game or a move, and so needs a yes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confirmation {
    Restart,
    Resign,
    Leave,
    /// The friend's request, which the keys that drop cannot answer before this time.
    TakeBack(Duration),
}

/// What a key or a button asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Act(Action),
    Confirm(Confirmation),
    Consult(Topic),
    NextGame,
    /// A new series against this level.
    LevelUp(Level),
    /// No to another game.
    EndSeries,
    CopyInvitation,
    Back,
}

/// The keys of a game in play, beside the board's. Those that this game refuses are bound too, so that it can say why.
pub fn playing_keys(controller: &Controller, back: &'static str) -> Keys<Intent> {
    let opponent = controller.session().setup().opponent();
    let is_classic = matches!(opponent, Player::Classic(_));
    let is_remote = *opponent == Player::Remote;
    let undo = Intent::Act(Action::Undo);
    Keys::new()
        .when(!is_classic && !is_remote, |it| {
            it.offer(keys::HINT, Intent::Consult(Topic::Hint))
                .key(keys::EVALUATE, Intent::Consult(Topic::Evaluation))
                .key(keys::THREATS, Intent::Consult(Topic::Threats))
                .key(keys::REVIEW, Intent::Consult(Topic::Review))
                .offer(keys::UNDO, undo)
                .key(keys::REDO, Intent::Act(Action::Redo))
        })
        .when(is_remote, |it| {
            it.offer(keys::UNDO, undo)
                .help("ask to take your move back")
        })
        .also(keys::HINT, Intent::Consult(Topic::Hint))
        .also(keys::EVALUATE, Intent::Consult(Topic::Evaluation))
        .also(keys::THREATS, Intent::Consult(Topic::Threats))
        .also(keys::REVIEW, Intent::Consult(Topic::Review))
        .also(keys::UNDO, undo)
        .also(keys::REDO, Intent::Act(Action::Redo))
        .when(!is_remote, |it| {
            it.offer(keys::RESTART, Intent::Confirm(Confirmation::Restart))
                .help("start a new game")
        })
        .also(keys::RESTART, Intent::Confirm(Confirmation::Restart))
        .offer(keys::RESIGN, Intent::Confirm(Confirmation::Resign))
        .key(keys::BACK, Intent::Back)
        .help("leave the game; it is saved")
        .shown(if is_remote { "leave" } else { back })
}

/// The keys at a game's end, beside its buttons'.
pub fn ending_keys(session: &Session, back: &'static str) -> Keys<Intent> {
    let is_own = !session.is_classic() && *session.setup().opponent() != Player::Remote;
    Keys::new()
        .also(keys::RESTART, Intent::NextGame)
        .when(is_own, |it| it.key(keys::UNDO, Intent::Act(Action::Undo)))
        .also(keys::UNDO, Intent::Act(Action::Undo))
        .also(keys::REDO, Intent::Act(Action::Redo))
        .key(keys::BACK, Intent::Back)
        .help("leave; the score is saved")
        .shown(back)
}

/// The choices at a game's end. The one that ends the series leads back to its `origin`.
pub fn ending_buttons(controller: &Controller, origin: Origin) -> Buttons<Intent> {
    let (session, mut buttons) = (controller.session(), Buttons::new());
    if session.is_classic() {
        let same = "The same game again";
        buttons = buttons.with(Intent::Back, keys::NO, "menu", "Menu");
        return buttons.with(Intent::NextGame, keys::RESTART, "again", same);
    }
    if controller.peer().is_none_or(can_return) {
        buttons = buttons.with(Intent::NextGame, keys::YES, "again", sentences::PLAY_AGAIN);
    }
    let review = Intent::Consult(Topic::Review);
    buttons = buttons.with(review, keys::REVIEW, "review", "Review");
    if let Some(level) = next_level(session) {
        let label = format!("Try {level}");
        buttons = buttons.with(Intent::LevelUp(level), keys::LEVEL_UP, "next level", label);
    }
    let word = match origin {
        Origin::Menu => "menu",
        Origin::Shell => "quit",
        Origin::SecondTry => "back",
    };
    buttons.with(Intent::EndSeries, keys::NO, word, text::capitalised(word))
}

/// Whether the friend is there, or may yet come back.
pub const fn can_return(peer: &Peer) -> bool {
    matches!(peer.status, Status::Connected | Status::Lost(_))
}

/// The level above the one that the player has just beaten in a whole game.
fn next_level(session: &Session) -> Option<Level> {
    let has_won =
        session.ending()?.winner() == Some(session.seats()[0]) && session.setup().start.ply() == 0;
    let beaten = session.setup().opponent().level().filter(|_| has_won)?;
    beaten.next()
}
