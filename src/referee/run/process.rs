//! A running program that answers each line with a line, within a time and in bounded memory.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::Children;
use crate::engine::Cancel;
use crate::util::input::{BadLine, Lines};
use crate::util::text::printable;

/// How often a wait for an answer looks at its cancel flag.
const POLL: Duration = Duration::from_millis(20);
/// How long a program that has closed its output gets to end by itself, and its stderr to close.
const LINGER: Duration = Duration::from_millis(200);
/// How much of the end of stderr is kept.
const STDERR_BYTES: usize = 2048;
/// How many lines of that are shown, and how many characters of each.
const STDERR_SHOWN: (usize, usize) = (6, 160);

/// What came of a question.
pub enum Reply {
    Line(String),
    /// A line, with more straight after it.
    Lines(String),
    Unreadable(BadLine),
    /// The program closed its output.
    Closed,
    TimedOut,
    Cancelled,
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
    pub fn ask(&self, question: String, limit: Duration, cancel: &Cancel) -> Reply {
        let (started, _) = (Instant::now(), self.questions.send(question));
        while !cancel.is_cancelled() {
            match self
                .replies
                .recv_timeout(POLL.min(limit.saturating_sub(started.elapsed())))
            {
                Ok(reply) => return reply,
                Err(RecvTimeoutError::Disconnected) => return Reply::Closed,
                Err(_) if started.elapsed() >= limit => return Reply::TimedOut,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Reply::Cancelled
    }

    /// Ends the program, and gives how it ended and its last lines on stderr, which are safe to show.
    ///
    /// One that `is_ending` by itself gets a moment to do so.
    pub fn end(mut self, is_ending: bool) -> (String, Vec<String>) {
        let early = is_ending
            .then(|| self.stderr.recv_timeout(LINGER).ok())
            .flatten();
        self.children.kill(&mut self.child);
        let status = self
            .child
            .wait()
            .map_or_else(|it| it.to_string(), |it| it.to_string());
        let bytes = early.or_else(|| self.stderr.recv_timeout(LINGER).ok());
        let text = String::from_utf8_lossy(&bytes.unwrap_or_default()).replace('\t', " ");
        let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
        let last = &lines[lines.len().saturating_sub(STDERR_SHOWN.0)..];
        (
            status,
            last.iter()
                .map(|line| printable(line, STDERR_SHOWN.1))
                .collect(),
        )
    }
}

impl Drop for Process {
    /// Ends the program and all that it has started.
    fn drop(&mut self) {
        self.children.kill(&mut self.child);
        let _ = self.child.wait();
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
