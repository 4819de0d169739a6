//! A running program that answers each line with a line, within a time and in bounded memory.

use std::collections::VecDeque;
use std::io::{self, BufReader, PipeReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::Cancel;
use crate::util::input::{Line, Lines};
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
    /// A line, and how long it took.
    Line(Line, Duration),
    /// The program closed its output.
    Closed,
    TimedOut,
    Cancelled,
}

/// What is known of a program that was left to end by itself.
pub struct Ended {
    /// `None` if it may have been killed instead.
    pub status: Option<ExitStatus>,
    /// Its last lines on stderr, which are safe to show.
    pub stderr: Vec<String>,
    /// Whether it ended before it had read its first question.
    pub never_read: bool,
}

/// The program, and the threads that wait on its pipes. Dropping it ends the program.
pub struct Process {
    group: Group,
    questions: Sender<String>,
    /// The program's end of its input, until it has answered. A question still there was never read.
    unread: Option<PipeReader>,
    lines: Receiver<Line>,
    /// Gives the end of stderr, once that is closed.
    stderr: Receiver<Vec<u8>>,
}

impl Process {
    /// Starts `command` with all three streams piped.
    pub fn start(mut command: Command) -> io::Result<Self> {
        let (unread, input) = io::pipe()?;
        let ((output, stdout), (errors, stderr)) = (io::pipe()?, io::pipe()?);
        let piped = command.stdin(unread.try_clone()?).stdout(stdout);
        piped.stderr(stderr);
        let group = Group::start(command)?;
        let ((questions, asked), (answers, lines)) = (mpsc::channel(), mpsc::sync_channel(1));
        let (end, stderr) = mpsc::channel();
        let thread = |name: &str| thread::Builder::new().name(name.into());
        thread("program stdin").spawn(move || write_lines(input, &asked))?;
        thread("program stdout").spawn(move || read_lines(output, &answers))?;
        thread("program stderr").spawn(move || end.send(last_bytes(errors)))?;
        Ok(Self {
            group,
            questions,
            unread: Some(unread),
            lines,
            stderr,
        })
    }

    /// Sends a line, and waits for the answer for at most `limit`.
    ///
    /// No wait counts for more than was asked, so that a suspension by Ctrl-Z costs the program no time.
    pub fn ask(&mut self, question: String, limit: Duration, cancel: &Cancel) -> Reply {
        let _ = self.questions.send(question);
        let mut used = Duration::ZERO;
        while !cancel.is_cancelled() {
            let (wait, started) = (POLL.min(limit - used), Instant::now());
            let line = self.lines.recv_timeout(wait);
            used += started.elapsed().min(wait);
            match line {
                Ok(line) => {
                    self.unread = None;
                    return Reply::Line(line, used);
                }
                Err(RecvTimeoutError::Disconnected) => return Reply::Closed,
                Err(RecvTimeoutError::Timeout) if used == limit => return Reply::TimedOut,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Reply::Cancelled
    }

    /// A line that nobody asked for, if one has come or comes within `wait`.
    pub fn extra_line(&self, wait: Duration) -> Option<Line> {
        self.lines.recv_timeout(wait).ok()
    }

    /// Gives the program a moment to end by itself, and then kills what is left of it.
    pub fn await_end(mut self) -> Ended {
        let stderr = last_lines(&self.stderr);
        let ended = self.group.kill();
        let status = ended.filter(|it| stderr.is_some() || it.code().is_some());
        // With no more questions the pipe is closed, so the read below cannot wait.
        drop(self.questions);
        let is_unread = |mut pipe: PipeReader| pipe.read(&mut [0; 2]).is_ok_and(|left| left == 2);
        let never_read = status.is_some() && self.unread.is_some_and(is_unread);
        let stderr = stderr.or_else(|| last_lines(&self.stderr));
        Ended {
            status,
            stderr: stderr.unwrap_or_default(),
            never_read,
        }
    }

    /// Ends the program now, and gives its last lines on stderr.
    pub fn kill(mut self) -> Vec<String> {
        self.group.kill();
        last_lines(&self.stderr).unwrap_or_default()
    }
}

/// A program with all that it starts in turn, which on Unix is a process group. Dropping it ends them.
struct Group {
    /// `None` once it has been waited for.
    leader: Option<Child>,
    /// A shell in the group that ends it when its input closes, and so however this program ends.
    watchdog: Option<Child>,
}

impl Group {
    /// Starts `command`. Its own group keeps the terminal's Ctrl-C from it, which would count as a crash.
    fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let leader = command.spawn()?;
        Ok(Self {
            watchdog: watchdog(leader.id()),
            leader: Some(leader),
        })
    }

    /// Ends the group, and only then waits for its leader, since that frees the id for another process.
    fn kill(&mut self) -> Option<ExitStatus> {
        let mut leader = self.leader.take()?;
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            // The group may be gone already.
            let _ = kill_process_group(Pid::from_child(&leader), Signal::KILL);
        }
        let _ = leader.kill();
        let _ = self.watchdog.as_mut().map(Child::wait);
        leader.wait().ok()
    }
}

impl Drop for Group {
    /// Ends the program and all that it has started.
    fn drop(&mut self) {
        self.kill();
    }
}

/// Starts the watchdog of the process group `id`, on a system that has groups and a shell.
fn watchdog(id: u32) -> Option<Child> {
    let mut shell = Command::new("/bin/sh");
    // The system hangs up on a group that is left with a stopped member.
    shell.args(["-c", "trap '' HUP; read line; kill -9 0"]);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut shell, id as i32);
    let piped = shell.stdin(Stdio::piped()).stdout(Stdio::null());
    let quiet = piped.stderr(Stdio::null());
    (cfg!(unix) && id != 0).then(|| quiet.spawn().ok())?
}

/// Writes each question. A program that has closed its input may still answer.
fn write_lines(mut input: impl Write, questions: &Receiver<String>) {
    for question in questions {
        let _ = input.write_all((question + "\n").as_bytes());
    }
}

/// Passes on each line that is not blank. Only two wait here, so a flood just fills the pipe.
fn read_lines(output: impl Read, lines: &SyncSender<Line>) {
    let mut output = Lines::new(BufReader::new(output));
    while let Ok(Some(line)) = output.read() {
        let is_blank = line.as_ref().is_ok_and(|it| it.trim().is_empty());
        if !is_blank && lines.send(line).is_err() {
            return;
        }
    }
}

/// The last lines on `stderr`, safe to show; `None` unless that closes within a moment.
fn last_lines(stderr: &Receiver<Vec<u8>>) -> Option<Vec<String>> {
    let bytes = stderr.recv_timeout(GRACE).ok()?;
    let text = String::from_utf8_lossy(&bytes).replace('\t', " ");
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
    let last = lines[lines.len().saturating_sub(STDERR_LINES)..].iter();
    Some(last.map(|it| printable(it, STDERR_LINE_CHARS)).collect())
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
