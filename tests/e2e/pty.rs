//! Runs a program in a pseudo-terminal, types at it, and reads its screen as a person would.
//!
//! The screenshot program uses this file too, so a failure is an error here and never a panic.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;
use vt100::{Parser, Screen};

/// How long any wait may last. Only a failing test waits it out, so it allows for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(30);
/// The codes that the game sends before and after each frame.
const FRAME_START: &[u8] = b"\x1b[?2026h";
const FRAME_END: &[u8] = b"\x1b[?2026l";

/// What a terminal with the kitty protocol answers, if its characters are 10 pixels by 20.
pub const KITTY_ANSWERS: &str = "\x1b_Gi=31;OK\x1b\\\x1b[6;20;10t\x1b[?62;c";

/// What one with sixels answers.
pub const SIXEL_ANSWERS: &str = "\x1b[6;20;10t\x1b[?63;1;2;4;6c";

/// A program to start: in an 80×24, true-colour, UTF-8 terminal unless told otherwise.
pub struct Program {
    /// Open to any change that the methods here do not offer.
    pub command: CommandBuilder,
    size: PtySize,
}

impl Program {
    /// `path` with `args`, and none of the caller's environment but `PATH`.
    pub fn new(path: impl AsRef<OsStr>, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        let mut command = CommandBuilder::new(path);
        command.args(args);
        command.env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        command.env("LANG", "C.UTF-8");
        Self {
            command,
            size: window(80, 24),
        }
    }

    /// Sets one environment variable.
    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.command.env(name, value);
        self
    }

    /// Sets the window's size in characters.
    pub fn size(mut self, width: u16, height: u16) -> Self {
        self.size = window(width, height);
        self
    }

    /// Starts the program, with an empty folder of its own as `CONNECT_FOUR_HOME` unless one was set.
    pub fn start(mut self) -> Result<Pty> {
        let home = TempDir::new()?;
        if self.command.get_env("CONNECT_FOUR_HOME").is_none() {
            self.command.env("CONNECT_FOUR_HOME", home.path());
        }
        let pair = native_pty_system().openpty(self.size)?;
        Ok(Pty {
            output: read_in_background(pair.master.try_clone_reader()?),
            keyboard: pair.master.take_writer()?,
            process: Process(pair.slave.spawn_command(self.command)?),
            master: pair.master,
            parser: Parser::new(self.size.rows.max(2), self.size.cols.max(2), 0),
            bytes: Vec::new(),
            _home: home,
        })
    }
}

/// A running program, killed when dropped so that a failed test leaves nothing behind.
pub struct Process(Box<dyn Child + Send + Sync>);

impl Process {
    /// Waits for the end, and gives the exit code; death by a signal is an error.
    pub fn wait(&mut self) -> Result<u32> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            match self.0.try_wait()? {
                Some(status) if status.signal().is_some() => bail!("{status}"),
                Some(status) => return Ok(status.exit_code()),
                None => thread::sleep(Duration::from_millis(5)),
            }
        }
        bail!("the program did not end")
    }
}

impl Drop for Process {
    /// Spares a process that has been waited for, whose number may be another's by now.
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}

/// A terminal with a program in it. The screen moves on only during a wait.
pub struct Pty {
    process: Process,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    bytes: Vec<u8>,
    _home: TempDir,
}

impl Pty {
    /// Types `keys` in one burst.
    pub fn send(&mut self, keys: &str) -> Result<()> {
        Ok(self.keyboard.write_all(keys.as_bytes())?)
    }

    /// Moves to the menu's entry with this label. In `Learn/Puzzles`, it opens `Learn` on the way.
    pub fn select(&mut self, path: &str) -> Result<()> {
        if let Some((page, rest)) = path.split_once('/') {
            self.select(page)?;
            self.send("\r")?;
            self.wait_for("Esc back")?;
            return self.select(rest);
        }
        let marked = |screen: &Screen| {
            let is_marked = |row: &String| row.trim_end().contains("▶ ");
            screen
                .rows(0, screen.size().1)
                .position(|row| is_marked(&row))
        };
        for _ in 0..self.screen().size().0 {
            if find(self.screen(), &format!("▶ {path}")).is_some() {
                return Ok(());
            }
            let before = marked(self.screen());
            self.send("\x1b[B")?;
            self.wait_until("the next entry", |screen| marked(screen) != before)?;
        }
        bail!("the menu has no {path}")
    }

    /// Pastes `text` as a terminal with bracketed paste does.
    pub fn paste(&mut self, text: &str) -> Result<()> {
        self.send(&format!("\x1b[200~{text}\x1b[201~"))
    }

    /// Moves the mouse to a column and row of the window, counted from 0.
    pub fn hover(&mut self, (x, y): (u16, u16)) -> Result<()> {
        self.send(&format!("\x1b[<35;{};{}M", x + 1, y + 1))
    }

    /// Presses and releases the left button at a column and row of the window, counted from 0.
    pub fn click(&mut self, (x, y): (u16, u16)) -> Result<()> {
        self.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1))
    }

    /// Changes the window's size, and blanks it so that a wait sees only what is drawn afterwards.
    pub fn resize(&mut self, width: u16, height: u16) -> Result<()> {
        self.parser.screen_mut().set_size(height, width);
        self.smudge("\x1b[2J");
        self.master.resize(window(width, height))
    }

    /// Writes on the screen behind the program's back.
    pub fn smudge(&mut self, text: &str) {
        self.parser.process(text.as_bytes());
    }

    /// What the terminal shows, and the modes that it is in.
    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    /// Everything that the program has written so far, escape codes included.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The program's process id.
    pub fn process_id(&self) -> Option<u32> {
        self.process.0.process_id()
    }

    /// Sends `signal` to the job that is in the terminal's foreground.
    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) -> Result<()> {
        use rustix::process::{Pid, kill_process_group};
        let job = self.master.process_group_leader().and_then(Pid::from_raw);
        Ok(kill_process_group(
            job.context("no foreground job")?,
            signal,
        )?)
    }

    /// Whether the terminal echoes and edits lines, which is to say that raw mode is off.
    #[cfg(unix)]
    pub fn is_cooked(&self) -> Result<bool> {
        use rustix::termios::LocalModes;
        let modes = self.master.get_termios().context("no terminal modes")?;
        let modes = LocalModes::from_bits_retain(modes.local_flags.bits());
        Ok(modes.contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG))
    }

    /// Waits until the screen shows `text` within one row, and gives the column and row where it starts.
    pub fn wait_for(&mut self, text: &str) -> Result<(u16, u16)> {
        self.wait_until(text, |screen| find(screen, text).is_some())?;
        find(self.screen(), text).context("the text went away")
    }

    /// Waits for a whole frame of which `ready` holds. The error names `what`, and shows the screen.
    pub fn wait_until(&mut self, what: &str, ready: impl Fn(&Screen) -> bool) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        while self.in_mid_frame() || !ready(self.screen()) {
            if let Err(cause) = self.read(deadline) {
                bail!(
                    "waiting for {what:?}: {cause}\n{}",
                    self.screen().contents()
                );
            }
        }
        Ok(())
    }

    /// Waits until the full screen shows something. A refused argument is an error that shows the refusal.
    pub fn wait_for_first_frame(&mut self) -> Result<()> {
        let drawn = |screen: &Screen| screen.alternate_screen() && !screen.contents().is_empty();
        self.wait_until("the first frame", drawn)
    }

    /// Waits for one more whole frame; false if none came within `limit`.
    pub fn next_frame(&mut self, limit: Duration) -> bool {
        let deadline = Instant::now() + limit;
        while self.read(deadline).is_ok() {
            if self.bytes.ends_with(FRAME_END) {
                return true;
            }
        }
        false
    }

    /// Reads the last of the output, and gives the exit code.
    pub fn wait_for_exit(&mut self) -> Result<u32> {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline).is_ok() {}
        self.process
            .wait()
            .with_context(|| self.screen().contents())
    }

    /// Closes the terminal under the program, as closing its window does.
    pub fn hang_up(mut self) -> Result<Process> {
        // The reading thread holds the terminal open until it has output that nobody wants,
        // so ask for a repaint.
        self.output = mpsc::channel().1;
        self.send("\x0c")?;
        Ok(self.process)
    }

    /// Applies the next piece of output to the screen.
    fn read(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let left = deadline.checked_duration_since(Instant::now());
        let piece = self
            .output
            .recv_timeout(left.ok_or(RecvTimeoutError::Timeout)?)?;
        self.parser.process(&piece);
        self.bytes.extend(piece);
        Ok(())
    }

    /// Whether a frame has begun and not ended, so that the screen is partly old and partly new.
    fn in_mid_frame(&self) -> bool {
        let mut codes = self.bytes.windows(FRAME_START.len());
        codes.rfind(|code| [FRAME_START, FRAME_END].contains(code)) == Some(FRAME_START)
    }
}

/// The column and row where `text` first starts. Every character is taken to be one cell wide.
fn find(screen: &Screen, text: &str) -> Option<(u16, u16)> {
    let mut rows = screen.rows(0, screen.size().1).zip(0..);
    rows.find_map(|(row, y)| Some((row[..row.find(text)?].chars().count() as u16, y)))
}

/// A size in characters, with no size in pixels.
fn window(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

/// Passes on the output in pieces, cut after each `l` so that no piece runs past the end of a frame.
fn read_in_background(mut reader: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, output) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 16 * 1024];
        while let Ok(count @ 1..) = reader.read(&mut buffer) {
            let mut pieces = buffer[..count].split_inclusive(|byte| Some(byte) == FRAME_END.last());
            if !pieces.all(|piece| sender.send(piece.to_vec()).is_ok()) {
                return;
            }
        }
    });
    output
}
