//! Every way of leaving a network game, on either side, with one home or two: no save is lost.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use rustix::process::Signal;
use serde_json::Value;
use tempfile::TempDir;

use crate::full_screen::game;
use crate::network::{HOMES, Homes};
use crate::pty::Pty;

/// Far longer than anything should take.
const LIMIT: Duration = Duration::from_secs(30);
pub const HOST: usize = 0;
pub const GUEST: usize = 1;
/// Each side's colour in the first game, which tells their records apart in a shared home.
const COLOURS: [&str; 2] = ["red", "yellow"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Lines,
    Screen,
}

/// One player in a pseudo-terminal.
pub struct Side {
    pub pty: Pty,
    mode: Mode,
    colour: &'static str,
    pub home: Arc<TempDir>,
}

impl Side {
    fn start(side: usize, mode: Mode, home: Arc<TempDir>, arguments: &str) -> Result<Self> {
        // Line mode gets rows enough that nothing scrolls away.
        let (plain, rows) = match mode {
            Mode::Lines => ("--plain", 200),
            Mode::Screen => ("", 24),
        };
        let program = game(&format!("{arguments} --code pin {plain}")).size(80, rows);
        let program = program.env("CONNECT_FOUR_HOME", &home.path().to_string_lossy());
        Ok(Self {
            pty: program.start()?,
            mode,
            colour: COLOURS[side],
            home,
        })
    }

    /// A host with these `options`, and its port.
    pub fn host(mode: Mode, home: Arc<TempDir>, options: &str) -> Result<(Self, u16)> {
        let mut host = Self::start(HOST, mode, home, &format!("host --port 0 {options}"))?;
        host.pty.wait_for("--code pin")?;
        let text = host.pty.screen().contents();
        let (_, rest) = text.split_once("join 127.0.0.1:").context("no command")?;
        let port = rest.split(' ').next().unwrap_or_default().parse()?;
        Ok((host, port))
    }

    /// A guest for this host, once both have the game.
    pub fn admit(&mut self, mode: Mode, homes: Homes, port: u16) -> Result<Self> {
        let home = match homes {
            Homes::One => Arc::clone(&self.home),
            Homes::Two => Arc::new(TempDir::new()?),
        };
        let mut guest = Self::start(GUEST, mode, home, &format!("join 127.0.0.1:{port}"))?;
        for side in [self, &mut guest] {
            side.pty.wait_for(match side.mode {
                Mode::Lines => "1 2 3 4 5 6 7",
                Mode::Screen => "Friend ●",
            })?;
        }
        Ok(guest)
    }

    /// Types `word`, and in line mode Enter.
    pub fn enter(&mut self, word: &str) -> Result<()> {
        let end = if self.mode == Mode::Lines { "\r" } else { "" };
        self.pty.send(&format!("{word}{end}"))
    }

    /// Answers no to another game, and waits for a clean exit.
    pub fn decline_rematch(&mut self) -> Result<()> {
        self.pty.wait_for(" wins!")?;
        match self.mode {
            Mode::Lines => {
                self.pty.wait_for("Play again?")?;
                self.enter("n")?;
            }
            // Keys are ignored just after a result, and a lost link hides the question.
            Mode::Screen => wait_until(|| {
                let _ = self.enter("n");
                self.pty.next_frame(Duration::from_millis(100));
                !self.pty.screen().alternate_screen()
            })?,
        }
        ensure!(self.pty.wait_for_exit()? == 0);
        Ok(())
    }

    /// This side's games in the files of `games/`.
    pub fn saves(&self) -> Vec<Value> {
        let files = self.home.path().join("games").read_dir();
        let paths = files.into_iter().flatten().flatten().map(|it| it.path());
        let saves = paths.filter(|path| path.extension().is_some_and(|it| it == "json"));
        saves.flat_map(|path| self.games_in(&path)).collect()
    }

    /// This side's games in the history.
    pub fn history(&self) -> Vec<Value> {
        self.games_in(&self.home.path().join("history.jsonl"))
    }

    fn games_in(&self, path: &Path) -> Vec<Value> {
        let text = fs::read_to_string(path).unwrap_or_default();
        let records = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
        let games = records.map_while(Result::ok).map(|it| it["game"].clone());
        games.filter(|game| game["seat"] == self.colour).collect()
    }
}

/// A host and a guest at the start of a game of two in a row.
pub fn pair(modes: [Mode; 2], homes: Homes) -> Result<[Side; 2]> {
    let (mut host, port) = Side::host(modes[HOST], Arc::new(TempDir::new()?), "--connect 2")?;
    let guest = host.admit(modes[GUEST], homes, port)?;
    Ok([host, guest])
}

/// Plays `moves` from the ply `first` on, each once both sides have saved the one before.
pub fn play(sides: &mut [Side; 2], moves: &str, first: usize) -> Result<()> {
    for ply in first..moves.len() {
        sides[ply % 2].enter(&moves[ply..=ply])?;
        wait_until(|| sides.iter().all(|it| has(&it.saves(), &moves[..=ply])))?;
    }
    Ok(())
}

/// Whether one of `games`, and no more, has these `moves`.
pub fn has(games: &[Value], moves: &str) -> bool {
    games.iter().filter(|game| game["moves"] == moves).count() == 1
}

pub fn wait_until(mut ready: impl FnMut() -> bool) -> Result<()> {
    let started = Instant::now();
    while !ready() {
        ensure!(started.elapsed() < LIMIT, "waited too long");
        thread::sleep(Duration::from_millis(5));
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    /// `q`, or `n` at the question of another game.
    Word(&'static str),
    EndOfInput,
    Escape,
    CtrlC,
    Signal(Signal),
}

impl Way {
    /// The ways that there are in `mode`, during a game or once it is `over`.
    fn all(mode: Mode, over: bool) -> Vec<Self> {
        let mut ways = vec![Self::Word("q"), Self::CtrlC];
        ways.extend([Signal::HUP, Signal::TERM, Signal::KILL, Signal::STOP].map(Self::Signal));
        ways.extend(over.then_some(Self::Word("n")));
        ways.push(match mode {
            Mode::Lines => Self::EndOfInput,
            Mode::Screen => Self::Escape,
        });
        ways
    }

    /// Leaves, and waits for the program to end unless it is frozen.
    fn leave(self, side: &mut Side, over: bool) -> Result<()> {
        match self {
            Self::Word(word) => side.enter(word)?,
            Self::EndOfInput => side.pty.send("\x04")?,
            Self::Escape => {
                side.pty.send("\x1b")?;
                if !over {
                    side.pty.wait_for("Leave this game?")?;
                    side.pty.send("y")?;
                }
                side.pty.wait_for("Progress")?;
                side.pty.send("q")?;
            }
            Self::CtrlC => side.pty.send("\x03")?,
            Self::Signal(Signal::STOP) => return side.pty.signal(Signal::STOP),
            Self::Signal(signal) => side.pty.signal(signal)?,
        }
        match (self, side.pty.wait_for_exit()) {
            // Death by a signal is reported as an error too.
            (Self::CtrlC | Self::Signal(_), Err(error)) => {
                ensure!(
                    error.root_cause().to_string().starts_with("Terminated by"),
                    error
                );
            }
            (Self::CtrlC | Self::Signal(_), Ok(_)) => {}
            (_, code) => ensure!(code? == 0),
        }
        Ok(())
    }
}

/// One side leaves in this `way`, and then the other, which is on the full screen, quits.
fn leave(leaver: usize, mode: Mode, way: Way, over: bool, homes: Homes) -> Result<()> {
    let mut modes = [Mode::Screen; 2];
    modes[leaver] = mode;
    let mut sides = pair(modes, homes)?;
    let moves = if over { "151" } else { "15" };
    play(&mut sides, moves, 0)?;
    if over {
        sides[leaver].pty.wait_for("Play again?")?;
        wait_until(|| sides.iter().all(|it| has(&it.history(), moves)))?;
    }
    way.leave(&mut sides[leaver], over)?;
    let stayer = &mut sides[1 - leaver];
    stayer.enter("q")?;
    ensure!(stayer.pty.wait_for_exit()? == 0);
    for (index, side) in sides.iter().enumerate() {
        // A finished series may be put away, but only by the copy that played it.
        let could_not_tidy =
            index == leaver && matches!(way, Way::Signal(Signal::KILL | Signal::STOP));
        let saved = has(&side.saves(), moves);
        ensure!(saved || over && !could_not_tidy, "{}'s save", side.colour);
        ensure!(
            has(&side.history(), moves) == over,
            "{}'s history",
            side.colour
        );
    }
    Ok(())
}

/// Tries every way for one side in one mode.
fn leave_in_every_way(leaver: usize, mode: Mode) -> Result<()> {
    let each_way = |over, homes| {
        Way::all(mode, over).into_iter().try_for_each(|way| {
            let left = leave(leaver, mode, way, over, homes);
            left.with_context(|| format!("{way:?}, over: {over}, homes: {homes:?}"))
        })
    };
    thread::scope(|scope| {
        let runs =
            HOMES.map(|homes| [false, true].map(|over| scope.spawn(move || each_way(over, homes))));
        runs.into_iter()
            .flatten()
            .try_for_each(|run| run.join().unwrap())
    })
}

#[test]
fn no_save_is_lost_when_a_host_leaves_line_mode() -> Result<()> {
    leave_in_every_way(HOST, Mode::Lines)
}

#[test]
fn no_save_is_lost_when_a_guest_leaves_line_mode() -> Result<()> {
    leave_in_every_way(GUEST, Mode::Lines)
}

#[test]
fn no_save_is_lost_when_a_host_leaves_the_full_screen() -> Result<()> {
    leave_in_every_way(HOST, Mode::Screen)
}

#[test]
fn no_save_is_lost_when_a_guest_leaves_the_full_screen() -> Result<()> {
    leave_in_every_way(GUEST, Mode::Screen)
}
