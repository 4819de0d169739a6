//! What can be open over a review.

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::study::{LineViewer, PlanPlayer, Quiz};
use crate::app::{BoardInput, Command};

/// One way to study a move of the game.
#[derive(Clone, Debug)]
pub enum Study {
    Quiz(Box<Quiz>),
    Line(Box<LineViewer>),
    Plan(Box<PlanPlayer>),
}

impl Study {
    /// Handles one input, and returns any command that is left for the review.
    pub(super) fn handle(&mut self, input: Input, context: &mut Context) -> Option<Command> {
        match (self, input) {
            (Self::Quiz(quiz), input) => quiz.handle(input, context),
            (Self::Plan(player), input) => player.handle(input, context),
            (Self::Line(viewer), Input::Command(command)) => {
                (!viewer.step(command)).then_some(command)
            }
            (Self::Line(_), Input::Hover(_) | Input::Click(_)) => None,
            (Self::Line(_), Input::Char(_) | Input::Paste(_)) => {
                context.refuse(keys::STRAY);
                None
            }
        }
    }

    /// Its own keys, the most useful first.
    pub(super) fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        match self {
            Self::Quiz(quiz) if quiz.game().shape().has_pops() => {
                vec![
                    (C::Solution, "solution"),
                    (C::Enter, "drop"),
                    (C::Pop, "pop"),
                ]
            }
            Self::Quiz(_) => vec![(C::Solution, "solution"), (C::Enter, "drop")],
            Self::Line(viewer) => viewer.key_hints(),
            Self::Plan(player) => player.key_hints(),
        }
    }

    /// The cursor and the falling disc, if there is a board to play on.
    pub(super) fn board_mut(&mut self) -> Option<&mut BoardInput> {
        match self {
            Self::Quiz(quiz) => Some(quiz.board_mut()),
            Self::Plan(player) => Some(player.board_mut()),
            Self::Line(_) => None,
        }
    }
}
