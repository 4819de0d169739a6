//! The steps of a series on the screen, its questions, and what each input comes to in them.

use std::time::Duration;

use super::program_question;
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::habit::LATE_KEYS;
use crate::app::{Answer, Command, Controller, Target};
use crate::net::{Peer, PeerRefusal};
use crate::session::{Action, First};

/// Who goes first → playing → game over → replay prompt, and round again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The friend is not here yet.
    Waiting,
    /// The question before a saved game starts its outside program, with its selected answer.
    RunProgram(Answer),
    /// The question before a one-player game, with its selected answer.
    WhoGoesFirst(Answer),
    Playing,
    /// The result. It stands alone until the given time, and in the classic game for good.
    GameOver(Option<Duration>),
    ReplayPrompt(Answer),
}

/// A step that would cost the game or a move, and so needs a yes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confirmation {
    Restart,
    Resign,
    Leave,
    /// The friend's request, which the keys that drop cannot answer before the given time.
    TakeBack(Duration),
}

/// What the player has decided, for the game screen to carry out.
#[derive(Clone, Copy, Debug)]
pub(super) enum Decision {
    Act(Action),
    /// A key that acts on the game as a whole.
    Command(Command),
    Start(First),
    NextGame,
    /// No to another game.
    EndSeries,
    Leave,
    /// Whether the friend may take a move back.
    TakeBack(bool),
}

impl Phase {
    /// Moves on from a game that is over to its result, and in time to the replay prompt.
    pub(super) fn end_game(&mut self, is_classic: bool, now: Duration) {
        *self = match *self {
            Self::Playing => Self::GameOver(Some(now + LATE_KEYS)),
            Self::GameOver(Some(until)) if until <= now && is_classic => Self::GameOver(None),
            Self::GameOver(Some(until)) if until <= now => Self::ReplayPrompt(Answer::Yes),
            phase => phase,
        };
    }

    /// Handles one input before or after a game. During one, the board takes it instead.
    pub(super) fn handle(
        &mut self,
        input: &Input,
        controller: &Controller,
        context: &mut Context,
    ) -> Option<Decision> {
        match (self, input) {
            (_, Input::Command(Command::Back)) => Some(Decision::Leave),
            (Self::Waiting, _) => waiting(input, controller, context),
            // A player who clicks on the board wants to go first.
            (Self::WhoGoesFirst(_), Input::Click(Target::Column(_))) => {
                Some(Decision::Start(First::You))
            }
            (Self::WhoGoesFirst(selected), _) => {
                let is_yes = selected.handle(input, context)? == Answer::Yes;
                Some(Decision::Start(First::from_answer(is_yes)))
            }
            (phase @ Self::RunProgram(_), _) => phase.run_program(input, controller, context),
            (Self::GameOver(_), Input::Hover(_)) | (Self::Playing, _) => None,
            (Self::GameOver(Some(_)), _) if is_for_the_board(input) => None,
            (Self::GameOver(_), _) if controller.session().is_classic() => {
                after_classic(input, context)
            }
            (phase @ (Self::GameOver(_) | Self::ReplayPrompt(_)), _) => {
                phase.replay(input, context)
            }
        }
    }

    /// Goes on with the saved game on a yes, provided that the whole command is on show.
    fn run_program(
        &mut self,
        input: &Input,
        controller: &Controller,
        context: &mut Context,
    ) -> Option<Decision> {
        let Self::RunProgram(selected) = self else {
            return None;
        };
        if selected.handle(input, context)? == Answer::No {
            return Some(Decision::Leave);
        }
        match program_question::command_lines(controller.program_to_confirm()?, context.window) {
            Some(_) => *self = Self::Playing,
            None => context.refuse("read the command first"),
        }
        None
    }

    /// Handles one input at the replay prompt, or one that comes just before it.
    fn replay(&mut self, input: &Input, context: &mut Context) -> Option<Decision> {
        use Command as C;
        let mut selected = match *self {
            Self::ReplayPrompt(selected) => selected,
            _ => Answer::Yes,
        };
        let decision = match *input {
            Input::Command(key @ (C::Review | C::Undo | C::Redo)) => Some(Decision::Command(key)),
            Input::Command(C::Replay) => Some(Decision::NextGame),
            _ => selected.handle(input, context).map(|answer| match answer {
                Answer::Yes => Decision::NextGame,
                Answer::No => Decision::EndSeries,
            }),
        };
        *self = Self::ReplayPrompt(decision.map_or(selected, |_| Answer::Yes));
        decision
    }
}

impl Confirmation {
    /// Whether `input` is a key that was meant for the board when the question came.
    pub(super) fn ignores(self, input: &Input, now: Duration) -> bool {
        matches!(self, Self::TakeBack(from) if now < from)
            && matches!(input, Input::Command(Command::Enter | Command::Space))
    }

    /// What `answer` comes to.
    pub(super) fn decision(self, answer: Answer) -> Option<Decision> {
        match (self, answer) {
            (Self::TakeBack(_), _) => Some(Decision::TakeBack(answer == Answer::Yes)),
            (_, Answer::No) => None,
            (Self::Restart, _) => Some(Decision::NextGame),
            (Self::Resign, _) => Some(Decision::Act(Action::Resign)),
            (Self::Leave, _) => Some(Decision::Leave),
        }
    }
}

/// Whether `input` would drop or pop a disc at the cursor.
pub(super) const fn is_for_the_board(input: &Input) -> bool {
    use Command as C;
    matches!(
        input,
        Input::Command(C::Enter | C::Space | C::Down | C::Previous | C::Pop) | Input::Click(_)
    )
}

/// Copies the guest's command, or says that the friend is not here yet.
fn waiting(input: &Input, controller: &Controller, context: &mut Context) -> Option<Decision> {
    match (input, controller.peer().and_then(Peer::invitation)) {
        (Input::Command(Command::Copy), Some(command)) => context.copy(command),
        (Input::Hover(_), _) => {}
        _ => context.refuse(PeerRefusal::NotMet),
    }
    None
}

/// Handles one input at the result of the classic game, which has no replay prompt.
fn after_classic(input: &Input, context: &mut Context) -> Option<Decision> {
    match input {
        Input::Command(Command::Enter | Command::Space) => return Some(Decision::Leave),
        Input::Command(Command::Replay) => return Some(Decision::NextGame),
        _ => context.refuse("the game is over: Enter leads to the menu"),
    }
    None
}
