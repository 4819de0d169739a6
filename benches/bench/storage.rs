//! Whether a long history slows the real program, which is driven through a pseudo-terminal.

use std::fmt::Write;
use std::fs;
use std::fs::DirEntry;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use connect_four::notation;
use connect_four::rules::{Game, Outcome, Shape};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use tempfile::TempDir;

use crate::pty::{Program, Pty};
use crate::{Options, verdict};

/// How many finished games the long history has.
const GAMES: usize = 100_000;
/// How many runs each median is taken from.
const RUNS: usize = 21;
/// How much slower a median may be, and still count as the same.
const NOISE: f64 = 1.25;
/// The most that a screen may take to open, or `stats` to end.
const OPEN_TARGET: Duration = Duration::from_millis(200);

/// Something to time, in a given home folder.
type Step = fn(&Path) -> Result<Duration>;

/// Times each step with no history and with a long one, alternately.
pub fn run(options: &Options) -> Result<()> {
    let (games, runs) = if options.quick {
        (GAMES / 100, 3)
    } else {
        (GAMES, RUNS)
    };
    let homes = [TempDir::new()?, TempDir::new()?];
    write_history(homes[1].path(), games)?;
    println!(
        "{:<22}{:>10}{:>14}  (medians of {runs})",
        "",
        "no games",
        format!("{games} games")
    );
    let steps: [(&str, Step); 3] = [
        ("start-up", start_up),
        ("save a move and quit", |home| play(home, "4q")),
        ("finish a game and quit", |home| play(home, "1212121q")),
    ];
    for (name, step) in steps.into_iter().filter(|step| options.wants(step.0)) {
        compare(name, step, &homes, runs)?;
    }
    time_screens(homes[1].path(), runs)
}

/// Prints the median time of `step` in each of the two `homes`, and their ratio.
fn compare(name: &str, step: Step, homes: &[TempDir; 2], runs: usize) -> Result<()> {
    let pair = |_| Ok((step(homes[0].path())?, step(homes[1].path())?));
    let (none, many) = (0..runs).map(pair).collect::<Result<(Vec<_>, Vec<_>)>>()?;
    let (none, many) = (median(none), median(many));
    let ratio = many.div_duration_f64(none);
    let verdict = verdict(ratio <= NOISE);
    println!("{name:<22}{none:>10.1?}{many:>14.1?}  ratio {ratio:.2}, target {NOISE}: {verdict}");
    Ok(())
}

/// Times the screens and the command that read the history.
fn time_screens(home: &Path, runs: usize) -> Result<()> {
    let steps: [(&str, Step); 3] = [
        ("open the history", |home| {
            open_screen(home, "Progress", "Won")
        }),
        ("open the overview", |home| {
            open_screen(home, "Progress", "Next:")
        }),
        ("stats", stats),
    ];
    for (name, step) in steps {
        let first = step(home)?;
        let time = median((0..runs).map(|_| step(home)).collect::<Result<_>>()?);
        let verdict = verdict(time <= OPEN_TARGET);
        println!(
            "{name:<32}{time:>14.1?}  target {OPEN_TARGET:?}: {verdict}; first run {first:.1?}"
        );
    }
    Ok(())
}

/// From launch to the exit of `stats`.
fn stats(home: &Path) -> Result<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect_four"));
    let start = Instant::now();
    let output = command
        .arg("stats")
        .env("CONNECT_FOUR_HOME", home)
        .output()?;
    ensure!(output.status.success(), "stats failed");
    Ok(start.elapsed())
}

/// The middle one of some times.
pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// Writes a history of seeded random games, in the format that the manual gives.
fn write_history(home: &Path, games: usize) -> Result<()> {
    let (mut rng, mut text) = (Xoshiro256PlusPlus::seed_from_u64(1), String::new());
    for id in 0..games {
        let mut game = Game::new(Shape::STANDARD);
        while game.outcome().is_none() {
            let legal: Vec<_> = game.legal_moves().collect();
            game.play(legal[rng.next_u32() as usize % legal.len()])?;
        }
        let result = match game.outcome() {
            Some(Outcome::Win(disc)) => disc.to_string().to_lowercase(),
            _ => "tie".to_owned(),
        };
        let line = serde_json::json!({
            "format": 1, "id": format!("{id:016x}"), "time": "2026-01-01T12:00:00Z", "result": result,
            "game": {
                "columns": 7, "rows": 6, "connect": 4, "seat": "red", "given": 0, "assisted": false,
                "against": {"kind": "computer", "level": "easy"}, "moves": notation::format(&game),
            },
        });
        writeln!(text, "{line}")?;
    }
    let path = home.join("history.jsonl");
    fs::write(&path, text)?;
    // Otherwise the first game to finish would pay for writing all of it out.
    Ok(fs::File::options().append(true).open(path)?.sync_all()?)
}

/// Starts the program in `home`, and waits for its first frame.
fn launch(home: &Path, arguments: &[&str]) -> Result<Pty> {
    let home = home.to_str().context("the folder's name is not Unicode")?;
    let program = Program::new(env!("CARGO_BIN_EXE_connect_four"), arguments);
    let mut pty = program.env("CONNECT_FOUR_HOME", home).start()?;
    pty.wait_for_first_frame()?;
    Ok(pty)
}

/// From launch to the menu.
fn start_up(home: &Path) -> Result<Duration> {
    let start = Instant::now();
    launch(home, &[]).map(|_running| start.elapsed())
}

/// From `keys`, which end in a quit, to the exit, which waits for the disk.
fn play(home: &Path, keys: &str) -> Result<Duration> {
    let began = SystemTime::now();
    // Without this option, leaving would wait for this terminal to say whether it has pictures.
    let mut pty = launch(home, &["2", "7", "6", "--blocks"])?;
    let start = Instant::now();
    pty.send(keys)?;
    ensure!(pty.wait_for_exit()? == 0, "the game failed");
    let time = start.elapsed();
    let games = home.join("games").read_dir()?;
    let is_new =
        |game: DirEntry| (game.metadata().and_then(|it| it.modified())).is_ok_and(|at| at >= began);
    ensure!(games.flatten().any(is_new), "nothing was saved");
    Ok(time)
}

/// From Enter on the menu's `entry` to the first frame that shows `text`.
fn open_screen(home: &Path, entry: &str, text: &str) -> Result<Duration> {
    let mut pty = launch(home, &[])?;
    pty.select(entry)?;
    let start = Instant::now();
    pty.send("\r")?;
    pty.wait_for(text).map(|_| start.elapsed())
}
