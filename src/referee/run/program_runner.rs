//! An outside program as a player: started when it is needed, and afresh after each fault.

use std::io;
use std::mem;
use std::process::Command;
use std::time::Duration;

use super::process::{Ended, Process, Reply};
use super::{Children, kaggle};
use crate::engine::Cancel;
use crate::notation::{self, Numbering};
use crate::referee::forfeit::Cause;
use crate::referee::{Failure, Forfeit};
use crate::rules::{Game, Move, Shape};
use crate::session::Program;
use crate::util::text::{excerpt, printable};

/// What a program gets on top of twice the time for a move, while it is starting.
const START_TIME: Duration = Duration::from_secs(3);

/// The most characters of a command that an error repeats, which leaves room for the cause.
const NAME_CHARS: usize = 150;

/// Asks a program for its moves. Dropping it ends the program.
pub struct ProgramRunner {
    children: Children,
    running: Option<Running>,
    is_new_game: bool,
}

/// A process, with the program and the board that it was started for.
struct Running {
    process: Process,
    program: Program,
    shape: Shape,
    has_answered: bool,
}

impl ProgramRunner {
    /// With nothing running. What it starts is listed in `children`.
    pub const fn new(children: Children) -> Self {
        Self {
            children,
            running: None,
            is_new_game: true,
        }
    }

    /// Checks that `program` can be started, and ends it again.
    pub fn check(program: &Program, shape: Shape) -> Result<(), Failure> {
        Running::start(program, shape, &Children::default()).map(drop)
    }

    /// Notes that the next question is the first of a game.
    pub const fn start_game(&mut self) {
        self.is_new_game = true;
    }

    /// The legal move that `program` gives in `game` within `move_time`.
    pub fn choose(
        &mut self,
        program: &Program,
        game: &Game,
        move_time: Duration,
        cancel: &Cancel,
    ) -> Result<Move, Failure> {
        let is_same = |it: &Running| it.program == *program && it.shape == game.shape();
        let running = match self.running.take().filter(is_same) {
            Some(running) => running,
            None => Running::start(program, game.shape(), &self.children)?,
        };
        let reply = running.ask(game, move_time, mem::take(&mut self.is_new_game), cancel);
        let (played, running) = running.take_reply(reply, game)?;
        self.running = Some(running);
        Ok(played)
    }
}

impl Running {
    /// Starts `program`, provided that it can play on this board.
    fn start(program: &Program, shape: Shape, children: &Children) -> Result<Self, Failure> {
        (program.check(shape)).map_err(|cause| cannot_start(program, cause))?;
        let mut command = command(program, shape).map_err(|cause| cannot_start(program, cause))?;
        let failure = |cause: io::Error| match (cause.kind(), program) {
            (io::ErrorKind::NotFound, Program::Kaggle(_)) => {
                cannot_start(program, kaggle::NO_PYTHON)
            }
            (io::ErrorKind::NotFound, _) => cannot_start(program, "there is no such program"),
            _ => cannot_start(program, cause),
        };
        Ok(Self {
            process: Process::start(&mut command, children).map_err(failure)?,
            program: program.clone(),
            shape,
            has_answered: false,
        })
    }

    /// Asks for a move. A program that is starting, or a Kaggle agent that is loading, gets longer.
    fn ask(&self, game: &Game, move_time: Duration, is_new_game: bool, cancel: &Cancel) -> Reply {
        let (question, is_loading) = match &self.program {
            Program::Command { .. } => (notation::format(game), false),
            Program::Kaggle(path) => (
                kaggle::question(path, game, move_time, is_new_game),
                is_new_game,
            ),
        };
        let limit = match self.has_answered && !is_loading {
            true => move_time,
            false => move_time.saturating_mul(2).saturating_add(START_TIME),
        };
        self.process.ask(question, limit, cancel)
    }

    /// The move in `reply`, and the program to ask next time. Any other reply ends it.
    fn take_reply(mut self, reply: Reply, game: &Game) -> Result<(Move, Self), Failure> {
        let is_kaggle = matches!(self.program, Program::Kaggle(_));
        let read = |line: &str| read_move(&self.program, game, line);
        let played = match reply {
            Reply::Line(line) if is_kaggle && line.trim() == kaggle::CANNOT_LOAD => {
                let cause = self.process.await_end().stderr.pop();
                return Err(cannot_start(&self.program, cause.unwrap_or(line)));
            }
            Reply::Line(line) => read(&line),
            Reply::Lines(first) => read(&first).and(Err(Cause::ExtraLines)),
            Reply::Unreadable(bad) => Err(Cause::Unreadable(bad)),
            Reply::TimedOut(limit) if is_kaggle || self.has_answered => Err(Cause::TooSlow(limit)),
            Reply::TimedOut(limit) => Err(Cause::Silent(limit)),
            Reply::Closed => {
                let Ended { status, stderr } = self.process.await_end();
                return Err(forfeit(status.map_or(Cause::Closed, Cause::Ended), stderr));
            }
            Reply::Cancelled => return Err(Failure::Cancelled),
        };
        self.has_answered = true;
        match played {
            Ok(played) => Ok((played, self)),
            Err(cause) => Err(forfeit(cause, self.process.kill())),
        }
    }
}

/// The command that starts `program`, with the board in its environment.
fn command(program: &Program, shape: Shape) -> io::Result<Command> {
    let mut command = match program {
        Program::Command {
            name, arguments, ..
        } => {
            let mut command = Command::new(name);
            command.args(arguments);
            command
        }
        Program::Kaggle(path) => kaggle::command(path)?,
    };
    let size = format!("{}x{}", shape.columns(), shape.rows());
    command
        .env("CONNECT_FOUR_SIZE", size)
        .env("CONNECT_FOUR_CONNECT", shape.connect().to_string())
        .env("CONNECT_FOUR_RULES", shape.rules().word());
    Ok(command)
}

/// The failure to start `program`.
fn cannot_start(program: &Program, cause: impl std::fmt::Display) -> Failure {
    let name = printable(&program.to_string(), NAME_CHARS);
    Failure::CannotStart(format!("cannot start {name}: {cause}"))
}

/// The loss of a game for this `cause`.
const fn forfeit(cause: Cause, stderr: Vec<String>) -> Failure {
    Failure::Forfeit(Forfeit { cause, stderr })
}

/// The legal move on the `line` that `program` answered.
fn read_move(program: &Program, game: &Game, line: &str) -> Result<Move, Cause> {
    let word = line.trim_start_matches('\u{feff}').trim();
    let numbering = match program {
        Program::Command { .. } => Numbering::FromOne,
        Program::Kaggle(_) => Numbering::FromZero,
    };
    // One answer is never several moves, so their refusals would mislead.
    let why = |cause| match cause {
        notation::Cause::Mixed(_)
        | notation::Cause::NeedsSeparators(_)
        | notation::Cause::NotANumber(..) => {
            format!("the columns are {}", numbering.range(game.shape()))
        }
        cause => cause.to_string(),
    };
    let played = notation::legal_move(word, game, numbering);
    played.map_err(|cause| Cause::Illegal(excerpt(word), why(cause)))
}
