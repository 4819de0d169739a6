//! The computer's turn: asks for its move, and holds the answer until it may be played.

use std::time::Duration;

use crate::engine::Choice;
use crate::session::{ComputerTurn, Session};
use crate::ui::{Context, Job, Task};

/// The least time between the player's drop and the computer's, so that each can be seen.
const PAUSE: Duration = Duration::from_millis(400);

/// How far the computer has got with its move.
#[derive(Clone, Copy, Debug, Default)]
pub enum Computer {
    #[default]
    Idle,
    /// It awaits the answer to this job, which may be played from this time on.
    Thinking(Job, Duration),
    /// It has chosen, and may play from this time on.
    Ready(Choice, Duration),
    /// It has moved, and the engine may be looking ahead.
    Pondering,
}

impl Computer {
    /// Starts on the computer's turn, and gives its move once that is known and due.
    pub fn advance(&mut self, session: &Session, context: &mut Context) -> Option<Choice> {
        match *self {
            Self::Idle | Self::Pondering => self.start(session, context),
            Self::Ready(choice, due) if due <= context.now => {
                *self = Self::Pondering;
                return Some(choice);
            }
            Self::Ready(..) | Self::Thinking(..) => {}
        }
        None
    }

    /// Whether it is waiting for the answer to this `job`.
    pub fn awaits(self, job: Job) -> bool {
        matches!(self, Self::Thinking(asked, _) if asked == job)
    }

    /// Keeps the engine's answer, unless it is to a question that no longer stands.
    pub fn receive(&mut self, answered: Job, choice: Choice) {
        match *self {
            Self::Thinking(job, due) if job == answered => *self = Self::Ready(choice, due),
            _ => {}
        }
    }

    /// Whether the engine is still wanted. It ponders only while the `coach` has nothing to do.
    pub const fn is_at_work(self, coach: bool) -> bool {
        match self {
            Self::Idle => false,
            Self::Pondering => !coach,
            Self::Thinking(..) | Self::Ready(..) => true,
        }
    }

    /// When a move that is known may be played.
    pub const fn due(self) -> Option<Duration> {
        match self {
            Self::Ready(_, due) => Some(due),
            Self::Idle | Self::Thinking(..) | Self::Pondering => None,
        }
    }

    /// Begins a move, if the turn is the computer's.
    fn start(&mut self, session: &Session, context: &mut Context) {
        let Some(turn) = ComputerTurn::of(session) else {
            return;
        };
        let job = context.new_job();
        *self = Self::Thinking(job, context.now + PAUSE);
        match turn {
            ComputerTurn::Drawn(choice) => self.receive(job, choice),
            ComputerTurn::Search(request) => context.start(Task::Search(job, request)),
            ComputerTurn::Ask(request) => context.start(Task::AskProgram(job, request)),
        }
    }
}
