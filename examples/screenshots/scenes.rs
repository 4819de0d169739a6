//! What the pictures show, and how a scene is played.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Parser;
use vt100::Screen;

use crate::graphics::{Graphics, Image};
use crate::paint::DefaultColours;
use crate::pty::{KITTY_ANSWERS, Program, Pty};

/// Each picture's file name, and its scene in the words of the command line.
#[rustfmt::skip]
pub const SCENES: &[(&str, &[&str])] = &[
    ("game.gif", &["--keys", "3 4 4 5 6 5 5 6 2 6 6", "--", "2", "7", "6"]),
    ("menu.png", &[]),
    ("playing.png", &["--size", "100x32", "--keys", "right", "--", "1", "7", "6", "--seed", "1", "--first", "human", "--moves", "4453343552"]),
    ("win.png", &["--keys", "6 wait=opened", "--", "2", "7", "6", "--names", "Ann,Bo", "--moves", "3445655626"]),
    ("blocks.png", &["--keys", "t", "--", "2", "7", "6", "--blocks", "--moves", "3445655626"]),
    ("wide.png", &["--size", "120x36", "--keys", "1 2", "--", "2", "16", "9", "--connect", "5", "--moves", "8,9,9,8,10,7,10,10,11,12,9,8,7,11"]),
    ("small.png", &["--size", "40x12", "--", "2", "7", "6", "--moves", "4453343552"]),
    ("coach.png", &["--keys", "e i", "--", "2", "7", "6", "--moves", "4453343552"]),
    ("review.png", &["--size", "100x30", "--keys", "4 v wait=Key_moments", "--", "2", "7", "6", "--names", "Ann,Bo", "--moves", "1223343447"]),
    ("error.png", &["--keys", "6 v wait=Key_moments home right right right right", "--", "2", "7", "6", "--names", "Ann,Bo", "--moves", "445532"]),
    ("plan.png", &["--size", "100x30", "--keys", "enter", "--", "repertoire"]),
    ("help.png", &["--keys", "?", "--", "2", "7", "6"]),
    ("colour-blind.png", &["--light", "--", "2", "7", "6", "--theme", "colour-blind", "--moves", "4453343552"]),
    ("no-colour.png", &["--env", "NO_COLOR=1", "--", "2", "7", "6", "--moves", "4453343552"]),
];

/// A screen that stays the same this long is waiting for a key: the computer pauses for less.
const IDLE_TIME: Duration = Duration::from_millis(700);

/// One run of the game.
#[derive(Parser)]
pub struct Scene {
    /// The window, in characters
    #[arg(long, default_value = "80x24", value_parser = size, value_name = "WIDTHxHEIGHT")]
    size: (u16, u16),
    /// Paint a terminal with a light background
    #[arg(long)]
    light: bool,
    /// Set a variable; TERM, COLORTERM and LANG start as those of a true-colour UTF-8 terminal
    #[arg(long, value_name = "NAME=VALUE")]
    env: Vec<String>,
    /// Words to type in turn: text, left, right, up, down, home, end, enter, space, esc, tab,
    /// backspace, or wait=TEXT (with _ for a space) to wait until the screen shows it
    #[arg(long, default_value = "", allow_hyphen_values = true)]
    keys: String,
    /// The game's own arguments
    #[arg(last = true)]
    args: Vec<String>,
}

/// What the terminal showed, and from when.
pub struct Frame {
    pub screen: Screen,
    /// The pictures over it, each with its column and row.
    pub images: Vec<((usize, usize), Image)>,
    pub shown: Instant,
}

impl Scene {
    /// The terminal's own colours.
    pub fn default_colours(&self) -> DefaultColours {
        if self.light {
            DefaultColours::LIGHT
        } else {
            DefaultColours::DARK
        }
    }

    /// Runs `game`, waits for the screen to stop changing after each key, and gives the frames that it drew.
    pub fn play(&self, game: &Path) -> Result<Vec<Frame>> {
        let mut program = Program::new(game, &self.args).size(self.size.0, self.size.1);
        for setting in &self.env {
            let (name, value) = setting.split_once('=').context("--env takes NAME=VALUE")?;
            program = program.env(name, value);
        }
        let mut pty = program.start()?;
        pty.wait_for_first_frame()?;
        pty.send(KITTY_ANSWERS)?;
        let mut camera = Camera::default();
        camera.record(&mut pty)?;
        // The first frame comes before the terminal's answers, and so has no pictures.
        camera.frames.drain(..camera.frames.len() - 1);
        for word in self.keys.split_whitespace() {
            match word.strip_prefix("wait=") {
                Some(text) => _ = pty.wait_for(&text.replace('_', " "))?,
                None => pty.send(key(word))?,
            }
            camera.record(&mut pty)?;
        }
        Ok(camera.frames)
    }
}

/// The frames so far, and the pictures that the terminal holds.
#[derive(Default)]
struct Camera {
    frames: Vec<Frame>,
    graphics: Graphics,
}

impl Camera {
    /// Keeps the screen as it is now, and each new frame until it stops changing.
    fn record(&mut self, pty: &mut Pty) -> Result<()> {
        loop {
            self.graphics.follow(pty.bytes())?;
            self.frames.push(Frame {
                screen: pty.screen().clone(),
                images: self.graphics.placed.values().cloned().collect(),
                shown: Instant::now(),
            });
            if !pty.next_frame(IDLE_TIME) {
                return Ok(());
            }
        }
    }
}

/// What a terminal sends for a named key; any other word is typed as it stands.
fn key(word: &str) -> &str {
    match word {
        "up" => "\x1b[A",
        "down" => "\x1b[B",
        "right" => "\x1b[C",
        "left" => "\x1b[D",
        "home" => "\x1b[H",
        "end" => "\x1b[F",
        "enter" => "\r",
        "space" => " ",
        "esc" => "\x1b",
        "tab" => "\t",
        "backspace" => "\x7f",
        text => text,
    }
}

/// Reads a window size such as `80x24`.
fn size(text: &str) -> Result<(u16, u16)> {
    let (width, height) = text.split_once('x').context("write it as 80x24")?;
    Ok((width.parse()?, height.parse()?))
}
