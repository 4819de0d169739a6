//! Runs the binary through pipes, with a home folder of its own.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::thread;

use tempfile::TempDir;

/// The program, ready to start, with all three streams piped.
pub struct Program {
    pub command: Command,
    pub home: TempDir,
}

/// How a run ended.
#[derive(Debug, PartialEq, Eq)]
pub struct Ended {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Program {
    pub fn new(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let home = TempDir::new().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_connect_four"));
        command
            .args(arguments)
            .env("CONNECT_FOUR_HOME", home.path());
        command.env_remove("CLICOLOR_FORCE");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        Self { command, home }
    }

    /// With stdout going into a pipe whose reader has gone.
    pub fn unread(mut self) -> Self {
        self.command.stdout(io::pipe().unwrap().1);
        self
    }

    pub fn start(&mut self) -> Child {
        #[cfg(unix)]
        reset_signals();
        self.command.spawn().unwrap()
    }

    /// Sends `input`, closes stdin and waits for the end.
    pub fn feed(&mut self, input: impl AsRef<[u8]>) -> Ended {
        let mut child = self.start();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = thread::scope(|scope| {
            // The program may rightly end before it has read everything.
            scope.spawn(move || stdin.write_all(input).is_ok());
            child.wait_with_output().unwrap()
        });
        Ended {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// Has programs start with the signals that tests send at their defaults, though a shell may have left
/// them ignored here. A signal that this process catches is reset in each program that it starts.
#[cfg(unix)]
fn reset_signals() {
    use signal_hook::{consts, flag};
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [consts::SIGINT, consts::SIGQUIT, consts::SIGTERM] {
            flag::register_conditional_default(signal, std::sync::Arc::new(true.into())).unwrap();
        }
        flag::register(consts::SIGHUP, Default::default()).unwrap();
    });
}

/// Runs the program on space-separated `arguments`.
pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ended {
    Program::new(arguments.split_whitespace()).feed(input)
}

/// The output of a clean run that is given each word of `answers` on a line.
pub fn dialogue(arguments: &str, answers: &str) -> String {
    let lines: Vec<&str> = answers.split_whitespace().collect();
    run(arguments, lines.join("\n")).clean()
}

impl Ended {
    /// Stdout, once it is checked that the run succeeded with no complaint and no escape code.
    #[track_caller]
    pub fn clean(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        assert!(!self.stdout.contains('\x1b'), "{}", self.stdout);
        self.stdout
    }
}

/// What follows `start` on each line that opens with it.
pub fn after<'a>(start: &str, output: &'a str) -> Vec<&'a str> {
    output
        .lines()
        .filter_map(|line| line.strip_prefix(start))
        .collect()
}

/// The columns that the computer announced, run together.
pub fn computer_columns(output: &str) -> String {
    after("Computer plays column ", output)
        .concat()
        .replace('.', "")
}

/// Each grid that was printed, without its line of numbers.
pub fn grids(output: &str) -> Vec<&str> {
    let paragraphs = output.split("\n\n");
    let grids = paragraphs.filter(|text| text.trim_start().starts_with('1'));
    grids.map(|grid| grid.split_once('\n').unwrap().1).collect()
}
