//! An outside program as a player: started when it is needed, and afresh after each fault.

use std::io;
use std::mem;
use std::process::Command;
use std::time::Duration;

use super::process::{Process, Reply};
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
    /// The process that has answered so far, with the program and the board that it was started for.
    running: Option<(Process, Program, Shape)>,
    is_new_game: bool,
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
        start(program, shape, &Children::default()).map(drop)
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
        let is_same = |it: &(Process, Program, Shape)| (&it.1, it.2) == (program, game.shape());
        let running = self.running.take().filter(is_same).map(|it| it.0);
        let (is_new_game, is_started) = (mem::take(&mut self.is_new_game), running.is_some());
        let process = running.map_or_else(|| start(program, game.shape(), &self.children), Ok)?;
        let (question, loads) = match program {
            Program::Command { .. } => (notation::format(game), false),
            Program::Kaggle(path) => (
                kaggle::question(path, game, move_time, is_new_game),
                is_new_game,
            ),
        };
        let limit = match is_started && !loads {
            true => move_time,
            false => move_time.saturating_mul(2).saturating_add(START_TIME),
        };
        let cause = match (process.ask(question, limit, cancel), program) {
            (Reply::Line(line), Program::Kaggle(_)) if line.trim() == kaggle::CANNOT_LOAD => {
                return Err(cannot_start(
                    program,
                    process.end(true).1.pop().unwrap_or(line),
                ));
            }
            (Reply::Line(line), _) => match read_move(program, game, &line) {
                Ok(played) => {
                    self.running = Some((process, program.clone(), game.shape()));
                    return Ok(played);
                }
                Err(cause) => Some(cause),
            },
            (Reply::Lines(first), _) => read_move(program, game, &first)
                .err()
                .or(Some(Cause::ExtraLines)),
            (Reply::Unreadable(bad), _) => Some(Cause::Unreadable(bad)),
            (Reply::TimedOut, Program::Command { .. }) if !is_started => Some(Cause::Silent(limit)),
            (Reply::TimedOut, _) => Some(Cause::TooSlow(limit)),
            (Reply::Closed, _) => None,
            (Reply::Cancelled, _) => return Err(Failure::Cancelled),
        };
        Err(forfeit(process, cause))
    }
}

/// Starts `program`, with the board in its environment.
fn start(program: &Program, shape: Shape, children: &Children) -> Result<Process, Failure> {
    let (mut command, missing) = match program {
        Program::Command {
            name, arguments, ..
        } => {
            let mut command = Command::new(name);
            command.args(arguments);
            (command, "there is no such program".to_owned())
        }
        Program::Kaggle(path) => {
            std::fs::File::open(path).map_err(|cause| cannot_start(program, cause))?;
            let missing = format!(
                "a Kaggle agent needs {}, which is not on the PATH",
                kaggle::PYTHON
            );
            (kaggle::command(path), missing)
        }
    };
    command
        .env(
            "CONNECT_FOUR_SIZE",
            format!("{}x{}", shape.columns(), shape.rows()),
        )
        .env("CONNECT_FOUR_CONNECT", shape.connect().to_string())
        .env("CONNECT_FOUR_RULES", shape.rules().word());
    Process::start(&mut command, children).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => cannot_start(program, missing),
        _ => cannot_start(program, cause),
    })
}

/// The failure to start `program`.
fn cannot_start(program: &Program, cause: impl std::fmt::Display) -> Failure {
    let name = printable(&program.to_string(), NAME_CHARS);
    Failure::CannotStart(format!("cannot start {name}: {cause}"))
}

/// Ends `process` for this `cause`. With none, it has closed its output.
fn forfeit(process: Process, cause: Option<Cause>) -> Failure {
    let (status, stderr) = process.end(cause.is_none());
    let cause = cause.unwrap_or(Cause::Ended(status));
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
    let one = |cause| match cause {
        notation::Cause::Mixed(_)
        | notation::Cause::NeedsSeparators(_)
        | notation::Cause::NotANumber(..) => {
            format!("the columns are {}", numbering.range(game.shape()))
        }
        cause => cause.to_string(),
    };
    let played = notation::legal_move(word, game, numbering);
    played.map_err(|cause| Cause::Illegal(excerpt(word), one(cause)))
}
