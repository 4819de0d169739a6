//! A running program that answers each line with a line, within a time and in bounded memory.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::Children;
use crate::engine::Cancel;
use crate::util::input::{BadLine, Lines};
use crate::util::text::printable;

/// How often a wait for an answer looks at its cancel flag.
const POLL: Duration = Duration::from_millis(20);
/// How long a program that has closed its output gets to end by itself, and its stderr to close.
const GRACE: Duration = Duration::from_millis(200);
/// How much of the end of stderr is kept.
const STDERR_BYTES: usize = 2048;
/// How many lines of that are shown.
const STDERR_LINES: usize = 6;
/// How many characters of each are shown.
const STDERR_LINE_CHARS: usize = 160;

/// What came of a question.
pub enum Reply {
    Line(String),
    /// A line, with more straight after it.
    Lines(String),
    Unreadable(BadLine),
    /// The program closed its output.
    Closed,
    /// No answer came within this time.
    TimedOut(Duration),
    Cancelled,
}

/// What is known of a program that was left to end by itself.
pub struct Ended {
    /// `None` if it may have been killed instead.
    pub status: Option<ExitStatus>,
    /// Its last lines on stderr, which are safe to show.
    pub stderr: Vec<String>,
}

/// The program, and the threads that wait on its pipes. Dropping it ends the program.
pub struct Process {
    child: Child,
    children: Children,
    questions: Sender<String>,
    replies: Receiver<Reply>,
    /// Gives the end of stderr, once that is closed.
    stderr: Receiver<Vec<u8>>,
}

impl Process {
    /// Starts `command` with all three streams piped.
    pub fn start(command: &mut Command, children: &Children) -> io::Result<Self> {
        let piped = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = children.spawn(piped)?;
        let pipes = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .zip(child.stderr.take());
        let ((questions, asked), (answers, replies)) = (mpsc::channel(), mpsc::channel());
        let (end, stderr) = mpsc::channel();
        let process = Self {
            child,
            children: children.clone(),
            questions,
            replies,
            stderr,
        };
        let ((input, output), errors) = pipes.ok_or(io::ErrorKind::NotConnected)?;
        let thread = |name: &str| thread::Builder::new().name(name.into());
        thread("program").spawn(move || converse(input, output, &asked, &answers))?;
        thread("program stderr").spawn(move || end.send(last_bytes(errors)))?;
        Ok(process)
    }

    /// Sends a line, and waits for the answer for at most `limit`.
    ///
    /// It adds up its waits and reads no clock, so that a suspension by Ctrl-Z costs the program no time.
    pub fn ask(&self, question: String, limit: Duration, cancel: &Cancel) -> Reply {
        let _ = self.questions.send(question);
        let mut left = limit;
        while !cancel.is_cancelled() {
            match self.replies.recv_timeout(POLL.min(left)) {
                Ok(reply) => return reply,
                Err(RecvTimeoutError::Disconnected) => return Reply::Closed,
                Err(RecvTimeoutError::Timeout) if left <= POLL => return Reply::TimedOut(limit),
                Err(RecvTimeoutError::Timeout) => left -= POLL,
            }
        }
        Reply::Cancelled
    }

    /// Gives the program a moment to end by itself, and then kills what is left of it.
    pub fn await_end(mut self) -> Ended {
        let stderr = self.last_lines();
        let status = self.children.kill(&mut self.child);
        Ended {
            status: status.filter(|it| stderr.is_some() || it.code().is_some()),
            stderr: stderr.unwrap_or_else(|| self.kill()),
        }
    }

    /// Ends the program now, and gives its last lines on stderr.
    pub fn kill(mut self) -> Vec<String> {
        self.children.kill(&mut self.child);
        self.last_lines().unwrap_or_default()
    }

    /// The last lines on stderr, safe to show; `None` unless that closes within a moment.
    fn last_lines(&self) -> Option<Vec<String>> {
        let bytes = self.stderr.recv_timeout(GRACE).ok()?;
        let text = String::from_utf8_lossy(&bytes).replace('\t', " ");
        let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
        let last = lines[lines.len().saturating_sub(STDERR_LINES)..].iter();
        Some(last.map(|it| printable(it, STDERR_LINE_CHARS)).collect())
    }
}

impl Drop for Process {
    /// Ends the program and all that it has started.
    fn drop(&mut self) {
        self.children.kill(&mut self.child);
    }
}

/// Writes each question and reads its answer. Nothing is read unasked, so a flood only fills the pipe.
fn converse(
    mut input: impl Write,
    output: impl Read,
    questions: &Receiver<String>,
    replies: &Sender<Reply>,
) {
    let mut output = BufReader::new(output);
    for question in questions {
        // A program that has closed its input may still have answered.
        let _ = input.write_all((question + "\n").as_bytes());
        if replies.send(read_reply(&mut output)).is_err() {
            return;
        }
    }
}

/// The next line that is not blank.
fn read_reply(output: &mut BufReader<impl Read>) -> Reply {
    loop {
        match Lines::new(&mut *output).read() {
            Ok(Some(Ok(line))) if line.trim().is_empty() => {}
            Ok(Some(Ok(line))) if output.buffer().trim_ascii().is_empty() => {
                return Reply::Line(line);
            }
            Ok(Some(Ok(line))) => return Reply::Lines(line),
            Ok(Some(Err(bad))) => return Reply::Unreadable(bad),
            Ok(None) | Err(_) => return Reply::Closed,
        }
    }
}

/// Reads `source` to its end, and keeps only the last of it.
fn last_bytes(mut source: impl Read) -> Vec<u8> {
    let (mut kept, mut block) = (VecDeque::new(), [0; 8192]);
    while let Ok(count @ 1..) = source.read(&mut block) {
        kept.extend(&block[..count]);
        kept.drain(..kept.len().saturating_sub(STDERR_BYTES));
    }
    kept.into()
}
