//! An outside program as a player: started when it is needed, and afresh after each fault.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use super::kaggle;
use super::process::{Process, Reply};
use crate::engine::Cancel;
use crate::notation::{self, Numbering};
use crate::referee::game::Cause;
use crate::referee::{Failure, Forfeit};
use crate::rules::{Game, Move, Shape};
use crate::session::{Program, ProgramRequest};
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

    /// The legal move that the program of `request` gives, and how long that took. Any other reply ends it.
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
        let (question, limit) = running.question(request);
        let (played, time) = match running.process.ask(question, limit, cancel) {
            Reply::Line(Ok(line), time) => match running.take_move(game, &line, time) {
                Ok(played) => (played, time),
                Err(cause) => return Err(running.refuse(line, cause)),
            },
            Reply::Line(Err(bad), _) => return Err(running.forfeit(Cause::Unreadable(bad))),
            Reply::TimedOut if is_first && !program.is_kaggle() => {
                return Err(running.forfeit(Cause::Silent(limit)));
            }
            Reply::TimedOut => return Err(running.forfeit(Cause::TooSlow(limit))),
            Reply::Closed => return Err(running.ended()),
            Reply::Cancelled => return Err(Failure::Cancelled),
        };
        self.0 = Some(running);
        // A program that follows every answer with a line is caught before that line can pass for a move.
        if is_first {
            self.settle()?;
        }
        Ok((played, time))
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
        let Some((line, running)) = line.and_then(|line| Some((line, self.0.take()?))) else {
            return Ok(());
        };
        let shown = line.map_or_else(|_| "...".to_owned(), |line| excerpt(line.trim()));
        Err(running.forfeit(Cause::ExtraLine(shown)))
    }
}

impl Running {
    /// Starts `program`, provided that it can play on this board.
    fn start(program: &Program, shape: Shape) -> Result<Self, Failure> {
        let failure = |cause: &dyn std::fmt::Display| cannot_start(program, cause, &[]);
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

    /// The line that asks for a move, and the time to answer. One that is starting or loading gets longer.
    fn question(&mut self, request: &ProgramRequest) -> (String, Duration) {
        let game = &request.game;
        let is_own = |(own, _): &(Game, _)| {
            own.ply() + 1 == game.ply() && game.moves().starts_with(own.moves())
        };
        let is_new_game = self.program.is_kaggle() && !self.last.as_ref().is_some_and(is_own);
        if is_new_game {
            (self.bank, self.joined_late) = (kaggle::BANK, game.ply() >= 2);
        }
        let has_bank = self.program.is_kaggle() && request.move_time.is_none();
        let usual = match has_bank {
            true => kaggle::ACT_TIMEOUT + self.bank,
            false => Program::MOVE_TIME,
        };
        let mut limit = request.move_time.unwrap_or(usual).min(request.clock);
        let question = match &self.program {
            Program::Command { .. } => notation::format(game),
            Program::Kaggle(path) => kaggle::question(path, game, limit, is_new_game),
        };
        if !has_bank && (self.last.is_none() || is_new_game) {
            limit = limit.saturating_mul(2).saturating_add(START_TIME);
        }
        (question, limit)
    }

    /// Takes the legal move on the `line` that it answered after this `time`.
    fn take_move(&mut self, game: &Game, line: &str, time: Duration) -> Result<Move, Cause> {
        let word = line.trim_start_matches('\u{feff}').trim();
        let numbering = match self.program {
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
        let played = played.map_err(|cause| Cause::Illegal(excerpt(word), why(cause)))?;
        self.last = game.after(played).ok().map(|it| (it, Instant::now()));
        let overage = time.saturating_sub(kaggle::ACT_TIMEOUT);
        self.bank = self.bank.saturating_sub(overage);
        Ok(played)
    }

    /// The failure of a program whose `line` was no legal move for this `cause`.
    fn refuse(self, line: String, cause: Cause) -> Failure {
        if self.program.is_kaggle() && line.trim() == kaggle::CANNOT_LOAD {
            let stderr = self.process.await_end().stderr;
            return cannot_start(&self.program, stderr.last().unwrap_or(&line), &stderr);
        }
        // If more follows, the line was left over from the last answer.
        match self.last.is_some() && self.process.extra_line(LATE_LINE).is_some() {
            true => self.forfeit(Cause::ExtraLine(excerpt(line.trim()))),
            false => self.forfeit(cause),
        }
    }

    /// The failure of a program that has closed its output.
    fn ended(self) -> Failure {
        let ended = self.process.await_end();
        if let Some(status) = ended.status.filter(|_| ended.never_read) {
            let said = ended.stderr.last().map(|line| format!(": {line}"));
            let last = said.unwrap_or_default();
            let cause = format!("it ended before it read a position ({status}){last}");
            return cannot_start(&self.program, &cause, &ended.stderr);
        }
        Failure::Forfeit(Forfeit {
            cause: ended.status.map_or(Cause::Closed, Cause::Ended),
            stderr: ended.stderr,
            joined_late: self.joined_late,
        })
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
fn cannot_start(program: &Program, cause: &dyn std::fmt::Display, stderr: &[String]) -> Failure {
    let name = printable(&program.to_string(), NAME_CHARS);
    Failure::CannotStart(format!("cannot start {name}: {cause}"), stderr.to_vec())
}
