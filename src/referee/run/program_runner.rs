//! An outside program as a player: started when it is needed, and afresh after each fault.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use super::kaggle;
use super::process::{Ended, Process, Reply};
use crate::engine::Cancel;
use crate::notation::{self, Numbering};
use crate::referee::game::Cause;
use crate::referee::{Failure, Forfeit};
use crate::rules::{Game, Move, Shape};
use crate::session::{Program, ProgramRequest};
use crate::util::input::Line;
use crate::util::text::{excerpt, printable};

/// What a program gets on top of twice the time for a move, while it is starting.
const START_TIME: Duration = Duration::from_secs(3);

/// How long after an answer an extra line is waited for, where it is.
const LATE_LINE: Duration = Duration::from_millis(50);

/// The most characters of a command that an error repeats, which leaves room for the cause.
const NAME_CHARS: usize = 150;

/// Asks a program for its moves. Dropping it ends the program.
#[derive(Default)]
pub struct ProgramRunner(Option<Running>);

/// A process, with the program and the board that it was started for.
struct Running {
    process: Process,
    program: Program,
    shape: Shape,
    /// The game as its last move left it, and when that move came.
    last: Option<(Game, Instant)>,
    /// What is left of a Kaggle agent's overage for this game.
    bank: Duration,
    /// Whether it is a Kaggle agent that was not there for the first moves of this game.
    joined_late: bool,
}

impl ProgramRunner {
    /// Checks that `program` can be started, and ends it again.
    pub fn check(program: &Program, shape: Shape) -> Result<(), Failure> {
        Running::start(program, shape).map(drop)
    }

    /// The legal move that the program of `request` gives, and how long that took.
    pub fn choose(
        &mut self,
        request: &ProgramRequest,
        cancel: &Cancel,
    ) -> Result<(Move, Duration), Failure> {
        let ProgramRequest { program, game, .. } = request;
        self.0
            .take_if(|it| it.program != *program || it.shape != game.shape());
        self.refuse_extra_line(Duration::ZERO)?;
        let start = || Running::start(program, game.shape());
        let mut running = self.0.take().map_or_else(start, Ok)?;
        let is_first = running.last.is_none();
        let (reply, limit) = running.ask(request, cancel);
        let answer = running.take_reply(reply, limit, game)?;
        self.0 = Some(answer.1);
        // A program that follows every answer with a line is caught before that line can pass for a move.
        if is_first {
            self.settle()?;
        }
        Ok(answer.0)
    }

    /// Waits until a line that follows the last answer would have come, and refuses one that has.
    pub fn settle(&mut self) -> Result<(), Failure> {
        let command = self.0.as_ref().filter(|it| !it.program.is_kaggle());
        let since = command.and_then(|it| Some(it.last.as_ref()?.1.elapsed()));
        self.refuse_extra_line(LATE_LINE.saturating_sub(since.unwrap_or(LATE_LINE)))
    }

    /// Ends the program if it has printed a line that nobody asked for, or does so within `wait`.
    fn refuse_extra_line(&mut self, wait: Duration) -> Result<(), Failure> {
        let line = self.0.as_ref().and_then(|it| it.process.extra_line(wait));
        match line.and_then(|line| Some((line, self.0.take()?))) {
            Some((line, running)) => Err(running.forfeit(Cause::ExtraLine(shown(line)))),
            None => Ok(()),
        }
    }
}

impl Running {
    /// Starts `program`, provided that it can play on this board.
    fn start(program: &Program, shape: Shape) -> Result<Self, Failure> {
        let failure = |cause: &dyn std::fmt::Display| cannot_start(program, cause, Vec::new());
        program.check(shape).map_err(|cause| failure(&cause))?;
        let command = command(program, shape).map_err(|cause| failure(&cause))?;
        let process = Process::start(command).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound if program.is_kaggle() => failure(&format!(
                "a Kaggle agent needs {}, which is not on the PATH",
                Program::PYTHON
            )),
            io::ErrorKind::NotFound => failure(&"there is no such program"),
            _ => failure(&cause),
        })?;
        Ok(Self {
            process,
            program: program.clone(),
            shape,
            last: None,
            bank: kaggle::BANK,
            joined_late: false,
        })
    }

    /// Asks for a move, and gives the time that it had. One that is starting or loading gets longer.
    fn ask(&mut self, request: &ProgramRequest, cancel: &Cancel) -> (Reply, Duration) {
        let game = &request.game;
        let is_own = |(own, _): &(Game, _)| {
            own.ply() + 1 == game.ply() && game.moves().starts_with(own.moves())
        };
        let is_new_game = self.program.is_kaggle() && !self.last.as_ref().is_some_and(is_own);
        if is_new_game {
            (self.bank, self.joined_late) = (kaggle::BANK, game.ply() >= 2);
        }
        let has_bank = self.program.is_kaggle() && request.move_time.is_none();
        let usual = if has_bank {
            kaggle::ACT_TIMEOUT + self.bank
        } else {
            Program::MOVE_TIME
        };
        let mut limit = request.move_time.unwrap_or(usual).min(request.clock);
        let question = match &self.program {
            Program::Command { .. } => notation::format(game),
            Program::Kaggle(path) => kaggle::question(path, game, limit, is_new_game),
        };
        if !has_bank && (self.last.is_none() || is_new_game) {
            limit = limit.saturating_mul(2).saturating_add(START_TIME);
        }
        (self.process.ask(question, limit, cancel), limit)
    }

    /// The move in `reply` with its time, and the program to ask next time. Any other reply ends it.
    fn take_reply(
        mut self,
        reply: Reply,
        limit: Duration,
        game: &Game,
    ) -> Result<((Move, Duration), Self), Failure> {
        let is_kaggle = self.program.is_kaggle();
        let cause = match reply {
            Reply::Line(Ok(line), _) if is_kaggle && line.trim() == kaggle::CANNOT_LOAD => {
                let stderr = self.process.await_end().stderr;
                let cause = stderr.last().unwrap_or(&line);
                return Err(cannot_start(&self.program, cause, stderr.clone()));
            }
            Reply::Line(Ok(line), time) => match read_move(&self.program, game, &line) {
                Ok(played) => {
                    self.last = game.after(played).ok().map(|it| (it, Instant::now()));
                    self.bank = self
                        .bank
                        .saturating_sub(time.saturating_sub(kaggle::ACT_TIMEOUT));
                    return Ok(((played, time), self));
                }
                Err(cause) => self.blame_for_illegal(line, cause),
            },
            Reply::Line(Err(bad), _) => Cause::Unreadable(bad),
            Reply::TimedOut if is_kaggle || self.last.is_some() => Cause::TooSlow(limit),
            Reply::TimedOut => Cause::Silent(limit),
            Reply::Closed => return Err(self.ended()),
            Reply::Cancelled => return Err(Failure::Cancelled),
        };
        Err(self.forfeit(cause))
    }

    /// The `cause` of an illegal answer, unless more follows, so that `line` was left over from the last.
    fn blame_for_illegal(&self, line: String, cause: Cause) -> Cause {
        match self.last.is_some() && self.process.extra_line(LATE_LINE).is_some() {
            true => Cause::ExtraLine(excerpt(line.trim())),
            false => cause,
        }
    }

    /// The failure of a program that has closed its output.
    fn ended(self) -> Failure {
        let Ended {
            status,
            stderr,
            never_read,
        } = self.process.await_end();
        match status.filter(|_| never_read) {
            Some(status) => {
                let said = stderr.last().map(|line| format!(": {line}"));
                let last = said.unwrap_or_default();
                let cause = format!("it ended before it read a position ({status}){last}");
                cannot_start(&self.program, &cause, stderr)
            }
            None => Failure::Forfeit(Forfeit {
                cause: status.map_or(Cause::Closed, Cause::Ended),
                stderr,
                joined_late: self.joined_late,
            }),
        }
    }

    /// Ends the program, which loses the game for this `cause`.
    fn forfeit(self, cause: Cause) -> Failure {
        Failure::Forfeit(Forfeit {
            cause,
            joined_late: self.joined_late,
            stderr: self.process.kill(),
        })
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

/// The failure to start `program`, which wrote this to `stderr`.
fn cannot_start(program: &Program, cause: &dyn std::fmt::Display, stderr: Vec<String>) -> Failure {
    let name = printable(&program.to_string(), NAME_CHARS);
    Failure::CannotStart(format!("cannot start {name}: {cause}"), stderr)
}

/// The start of a `line`, safe to show.
fn shown(line: Line) -> String {
    line.map_or_else(|_| "...".to_owned(), |line| excerpt(line.trim()))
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
