//! Lets the player look for a better move than one that was played, and has each try judged.

use crate::app::board_input::Gesture;
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::{BoardInput, Command};
use crate::coach::{CoachRequest, Note};
use crate::rules::{Game, Move};

/// The player's latest try.
#[derive(Clone, Debug)]
pub enum Try {
    /// The coach is judging this move.
    Awaited(Move),
    Wrong(Note),
    Right(Note),
}

/// A position in which an error was made, and the search for a better move.
#[derive(Clone, Debug)]
pub struct Quiz {
    game: Game,
    /// The move that was played in the game.
    played: Move,
    board: BoardInput,
    latest: Option<Try>,
}

impl Quiz {
    /// Asks for a better move in `game` than `played`.
    pub(in crate::app) const fn new(game: Game, played: Move, context: &Context) -> Self {
        Self {
            board: BoardInput::new(game.shape(), context.choices.confirm),
            game,
            played,
            latest: None,
        }
    }

    /// The position before the move. A try does not change it.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The move that was played in the game.
    pub const fn played(&self) -> Move {
        self.played
    }

    /// The cursor and the typed number.
    pub const fn board(&self) -> &BoardInput {
        &self.board
    }

    /// The same, to be changed.
    pub(in crate::app) const fn board_mut(&mut self) -> &mut BoardInput {
        &mut self.board
    }

    /// The latest try, if there has been one.
    pub const fn latest(&self) -> Option<&Try> {
        self.latest.as_ref()
    }

    /// Takes a move as a try, and returns any command that is not about choosing a column.
    pub(in crate::app) fn handle(
        &mut self,
        input: Input,
        context: &mut Context,
    ) -> Option<Command> {
        match self.board.handle(input, &self.game, context)? {
            Gesture::Command(command) => return Some(command),
            Gesture::Play(tried) => {
                context.check(self.game.check(tried))?;
                self.latest = Some(Try::Awaited(tried));
            }
        }
        None
    }

    /// The request to judge the latest try, until it is answered.
    pub(in crate::app) fn coach_request(&self) -> Option<CoachRequest> {
        match self.latest {
            Some(Try::Awaited(tried)) => Some(CoachRequest::Judge(self.game.clone(), tried)),
            _ => None,
        }
    }

    /// Takes the answer to that request. Any other move that is no error is right.
    pub(in crate::app) fn receive(&mut self, note: Note) {
        self.latest = Some(
            match note.is_error() || note.played.subject == self.played {
                true => Try::Wrong(note),
                false => Try::Right(note),
            },
        );
    }
}
