//! Puts the view's frames on the terminal, and remembers where the last one put things.

use std::env;
use std::io;
use std::mem::{self, ManuallyDrop};
use std::process::Command;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{execute, queue, style};
use ratatui::Terminal;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::layout::Size;

use super::guard::Guard;
use super::output::Output;
use crate::app::{App, Target};
use crate::view::{self, Capabilities, Colours, Font, Targets};

/// The terminal in full-screen mode.
pub struct Display {
    /// Never dropped: its own clean-up aborts on a terminal that has hung up, and the guard does that job.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Output>>>,
    guard: Guard,
    capabilities: Capabilities,
    targets: Targets,
    /// Whether the next frame must be sent whole, and not as changes to the last.
    stale: bool,
    /// Whether the terminal was last set to report the mouse.
    mouse: bool,
}

impl Display {
    /// Switches to the full screen. A panic on any thread switches back, then calls `on_panic`.
    pub fn open(
        ignore_no_color: bool,
        on_panic: impl Fn() + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let capabilities = capabilities(ignore_no_color);
        // crossterm reads NO_COLOR too, and must not come to another answer than the view.
        style::force_color_output(!matches!(capabilities.colours, Colours::None));
        let output = Output::new(capabilities.colours);
        Ok(Self {
            terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(output))?),
            guard: Guard::new(on_panic)?,
            capabilities,
            targets: Targets::default(),
            stale: true,
            mouse: false,
        })
    }

    /// The window's size now, which may be 0×0.
    pub fn size(&self) -> io::Result<Size> {
        self.terminal.size()
    }

    /// What the last frame showed at this column and row of the window.
    pub fn target_at(&self, x: u16, y: u16) -> Option<Target> {
        self.targets.at(x, y)
    }

    /// Makes the next frame start from a cleared screen.
    pub fn invalidate(&mut self) {
        self.stale = true;
    }

    /// Shows `app`, all at once where the terminal can; does nothing while the terminal is released.
    pub fn draw(&mut self, app: &App) -> io::Result<()> {
        let Some(_lock) = self.guard.lock_output() else {
            return Ok(());
        };
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        self.set_mouse_capture(app.choices().mouse)?;
        if mem::take(&mut self.stale) {
            // `Terminal::clear` would ask for the cursor's position, and not every terminal answers.
            let area = self.size()?.into();
            self.terminal.resize(area)?;
        }
        // The user can change the font at any time.
        let window = self.terminal.backend_mut().window_size().ok();
        let font = Font::detect(&env::var("TERM").unwrap_or_default(), window);
        self.terminal
            .draw(|frame| self.targets = view::draw(app, self.capabilities, font, frame))?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }

    /// Offers `text` to the clipboard with OSC 52, which also works over SSH.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        let copy = CopyToClipboard::to_clipboard_from(text);
        match execute!(self.terminal.backend_mut(), copy) {
            // The old Windows console has no such code.
            Err(cause) if cause.kind() == io::ErrorKind::Unsupported => Ok(()),
            sent => sent,
        }
    }

    /// Turns the mouse's reports on or off, unless they are known to be so already.
    fn set_mouse_capture(&mut self, wanted: bool) -> io::Result<()> {
        let out = self.terminal.backend_mut();
        match (mem::replace(&mut self.mouse, wanted), wanted) {
            (was, true) if self.stale || !was => queue!(out, EnableMouseCapture),
            (true, false) => queue!(out, DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Gives the terminal back to the shell until [`Self::resume`].
    #[cfg(unix)]
    pub fn release(&self) {
        self.guard.release();
    }

    /// Sets the terminal's modes again, whatever changed them meanwhile.
    #[cfg(unix)]
    pub fn resume(&mut self) -> io::Result<()> {
        self.guard.release();
        self.invalidate();
        self.guard.claim()
    }
}

/// What the terminal can show, according to the environment.
fn capabilities(ignore_no_color: bool) -> Capabilities {
    let variable = |name: &str| {
        let value = env::var_os(name).filter(|_| !(ignore_no_color && name == "NO_COLOR"))?;
        Some(value.to_string_lossy().into_owned())
    };
    let encoding = || {
        let output = Command::new("locale").arg("charmap").output().ok()?;
        String::from_utf8(output.stdout).ok()
    };
    Capabilities::detect(variable, encoding)
}
