//! Puts the app's frames on the terminal, in pictures too if it answers that it can show them.

use std::io::{self, Write};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, mem};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{execute, queue, style};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::guard::Guard;
use super::message::Answer;
use super::output;
use super::pictures::{self, Pictures, Protocol};
use crate::ui::{App, Blocks, Capabilities, Colours, Drawn};

/// Asks for a character's size in pixels, for the window's, and for what the terminal is. Every one answers the last.
const QUERIES: &str = "\x1b[16t\x1b[14t\x1b[c";

/// The bytes a second that an animation may send. With large pictures it has fewer frames instead.
const BYTE_RATE: f32 = 500_000.0;

/// The terminal in full-screen mode.
pub struct Display {
    /// The next frame's bytes, held back so that they reach the terminal in one write.
    out: Vec<u8>,
    /// When an animation may have its next frame.
    ready_at: Instant,
    pub guard: Guard,
    capabilities: Capabilities,
    /// The best way to send pictures that the terminal has said it knows.
    protocol: Option<Protocol>,
    /// A character's width and height in pixels, as the terminal has said.
    answered_cell: Option<(u16, u16)>,
    /// Whether the terminal's last answer has yet to come.
    pub awaits_answer: bool,
    /// The last frame, and the size of a character when it was sent; `None` if the next must be sent whole.
    last: Option<(Buffer, Option<(u16, u16)>)>,
    /// What the last frame showed, and where.
    pub drawn: Drawn,
    pictures: Option<Pictures>,
    /// Whether the terminal was last set to report the mouse.
    mouse: bool,
}

impl Display {
    /// Switches to the full screen, and asks what it can show. A panic on any thread switches back, then calls `on_panic`.
    pub fn open(
        ignore_no_color: bool,
        on_panic: impl Fn() + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let capabilities = capabilities(ignore_no_color);
        // crossterm reads NO_COLOR too, and must not come to another answer than the painter.
        style::force_color_output(!matches!(capabilities.colours, Colours::None));
        let (mut out, guard) = (Vec::new(), Guard::new(on_panic)?);
        let awaits_answer = may_ask(capabilities);
        if awaits_answer {
            // The first frame clears the screen, and with it any of this that a terminal has printed as text.
            write!(out, "{}{QUERIES}", pictures::KITTY_QUERY)?;
        }
        Ok(Self {
            out,
            ready_at: Instant::now(),
            guard,
            capabilities,
            protocol: None,
            answered_cell: None,
            awaits_answer,
            last: None,
            drawn: Drawn::default(),
            pictures: None,
            mouse: false,
        })
    }

    /// The window's size now, which may be 0×0.
    pub fn size(&self) -> io::Result<Size> {
        terminal::size().map(Size::from)
    }

    /// How long an animation should wait before its next frame.
    pub fn backlog(&self) -> Duration {
        self.ready_at.saturating_duration_since(Instant::now())
    }

    /// Makes the next frame start from a cleared screen.
    pub fn invalidate(&mut self) {
        self.last = None;
    }

    /// Takes one of the terminal's answers. One that was not asked for is dropped.
    pub fn receive(&mut self, answer: Answer) {
        let size = self.size().unwrap_or_default();
        match answer {
            _ if !self.awaits_answer => {}
            Answer::Kitty => self.protocol = Some(Protocol::Kitty),
            Answer::Cell(width, height) => self.answered_cell = Some((width, height)),
            Answer::Window(width, height) => {
                self.answered_cell = self.answered_cell.or(cell_of(Size { width, height }, size))
            }
            Answer::Attributes { has_sixels } => {
                self.protocol = self.protocol.max(has_sixels.then_some(Protocol::Sixel));
                self.awaits_answer = false;
            }
        }
    }

    /// Shows `app`, all at once where the terminal can; does nothing while the terminal is released.
    pub fn draw(&mut self, app: &App) -> io::Result<()> {
        let Some(mut terminal) = self.guard.lock_output() else {
            return Ok(());
        };
        queue!(self.out, BeginSynchronizedUpdate)?;
        self.set_mouse_capture(app.choices().settings.mouse)?;
        let (mut frame, cell) = (Buffer::empty(self.size()?.into()), self.cell());
        let (last, capabilities) = self.start_frame(&frame, cell)?;
        self.drawn = app.draw(capabilities, &mut frame);
        let write_text = |out: &mut Vec<u8>| output::write_changes(out, &last, &frame);
        match &mut self.pictures {
            Some(pictures) => pictures.show(&mut self.out, &self.drawn.pictures, write_text)?,
            None => write_text(&mut self.out)?,
        }
        self.last = Some((frame, cell));
        queue!(self.out, EndSynchronizedUpdate)?;
        self.ready_at =
            Instant::now() + Duration::from_secs_f32((self.out.len() as f32 / BYTE_RATE).min(0.1));
        terminal.write_all(&mem::take(&mut self.out))?;
        terminal.flush()
    }

    /// A character's size in pixels, if that is known and could be a font's. The user can change it at any time.
    fn cell(&self) -> Option<(u16, u16)> {
        let measured = terminal::window_size().ok().and_then(|it| {
            let pixels = Size::new(it.width, it.height);
            cell_of(pixels, Size::new(it.columns, it.rows))
        });
        measured.or(self.answered_cell).filter(|&(width, height)| {
            (4..=100).contains(&width) && (width..=3 * width).contains(&height)
        })
    }

    /// What is on the screen before `frame`, after clearing it if that cannot be trusted; and what can be shown.
    fn start_frame(
        &mut self,
        frame: &Buffer,
        cell: Option<(u16, u16)>,
    ) -> io::Result<(Buffer, Capabilities)> {
        let protocol = self.protocol.filter(|_| !self.awaits_answer).zip(cell);
        let capabilities = Capabilities {
            pictures: protocol.is_some(),
            ..cell.map_or(self.capabilities, |it| self.capabilities.with_cell(it))
        };
        let pictures = self.pictures.as_ref();
        let is_current = pictures.map_or(protocol.is_none(), |it| !it.is_full());
        let last = self.last.take().filter(|_| is_current);
        if let Some((last, _)) = last.filter(|it| it.0.area == frame.area && it.1 == cell) {
            return Ok((last, capabilities));
        }
        if self.protocol == Some(Protocol::Kitty) {
            self.guard.add_last_words(pictures::DELETE_ALL);
            write!(self.out, "{}", pictures::DELETE_ALL)?;
        }
        queue!(self.out, Clear(ClearType::All))?;
        self.pictures =
            protocol.map(|(protocol, cell)| Pictures::new(protocol, cell, capabilities.aspect));
        Ok((Buffer::empty(frame.area), capabilities))
    }

    /// Offers `text` to the clipboard with OSC 52, which also works over SSH.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        match execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text)) {
            // The old Windows console has no such code.
            Err(cause) if cause.kind() == io::ErrorKind::Unsupported => Ok(()),
            sent => sent,
        }
    }

    /// Turns the mouse's reports on or off, unless they are known to be so already.
    fn set_mouse_capture(&mut self, wanted: bool) -> io::Result<()> {
        match (mem::replace(&mut self.mouse, wanted), wanted) {
            (was, true) if self.last.is_none() || !was => queue!(self.out, EnableMouseCapture),
            (true, false) => queue!(self.out, DisableMouseCapture),
            _ => Ok(()),
        }
    }
}

/// The size of one character in a window of so many `pixels` and `characters`, if both are given.
fn cell_of(pixels: Size, characters: Size) -> Option<(u16, u16)> {
    let height = pixels.height.checked_div(characters.height)?;
    Some((pixels.width.checked_div(characters.width)?, height)).filter(|it| it.0 > 0)
}

/// Whether the terminal's answers could be of use, and would be its own. Those of tmux and screen are not.
fn may_ask(capabilities: Capabilities) -> bool {
    let term = env::var("TERM").unwrap_or_default();
    let has_variable = env::var_os("TMUX").or(env::var_os("STY")).is_some();
    let is_inner = has_variable || term.starts_with("screen") || term.starts_with("tmux");
    let is_capable = cfg!(unix) && !is_inner && capabilities.unicode;
    is_capable && capabilities.colours != Colours::None && capabilities.blocks != Blocks::Halves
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
