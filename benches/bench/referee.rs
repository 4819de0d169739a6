//! The `referee` section: what `match` adds to each move of two instant programs, and its memory.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::{Options, verdict, worker};

const BINARY: &str = env!("CARGO_BIN_EXE_connect_four");
/// No line fits, so every game fills the board and has nothing to judge.
const BOARD: [&str; 2] = ["--connect", "8"];
/// The most that the referee should add to a move, in milliseconds.
const MOST_MILLIS: f64 = 0.2;
/// The most that ten times the games should multiply the memory by.
const MOST_GROWTH: f64 = 1.1;

/// Prints the cost of a move beside that of a bare exchange of lines, and the memory of two matches.
pub fn run(options: &Options) -> Result<()> {
    let games = if options.quick { 100 } else { 1000 };
    let (_, few, _) = play(games)?;
    let (time, many, lines) = play(10 * games)?;
    let (bare, moves) = ask_directly(&lines)?;
    let [refereed, bare] = [time, bare].map(|it| 1e3 * it.as_secs_f64() / moves as f64);
    let (added, ratio) = (refereed - bare, refereed / bare);
    println!("a move: {refereed:.3} ms in a match, {bare:.3} ms through a bare pipe, {ratio:.1}x");
    println!(
        "  {added:.3} ms added, target {MOST_MILLIS}: {}",
        verdict(added < MOST_MILLIS)
    );
    if let (Some(few), Some(many)) = (few, many) {
        let met = verdict(many <= few * MOST_GROWTH);
        println!("memory: {few:.1} MiB for {games} games, {many:.1} for ten times as many: {met}");
    }
    Ok(())
}

/// The time of a match on one job, its peak memory in MiB where the system tells, and its games.
fn play(games: usize) -> Result<(Duration, Option<f64>, String)> {
    let (folder, player) = (
        tempfile::tempdir()?,
        format!("cmd:'{BINARY}' move --level random --connect 8"),
    );
    let (out, start, mut peak) = (folder.path().join("games"), Instant::now(), None);
    let mut child = Command::new(BINARY)
        .args([
            "match",
            &player,
            &player,
            "--jobs",
            "1",
            "--games",
            &games.to_string(),
        ])
        .args(BOARD)
        .arg("--out")
        .arg(&out)
        .stdout(Stdio::null())
        .spawn()?;
    while child.try_wait()?.is_none() {
        peak = worker::peak_mib(child.id()).or(peak);
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok((start.elapsed(), peak, fs::read_to_string(out)?))
}

/// The time that the program takes to answer the positions of `games` one by one, and their number.
fn ask_directly(games: &str) -> Result<(Duration, usize)> {
    let mut command = Command::new(BINARY);
    command.args(["move", "--level", "random"]).args(BOARD);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = child.stdin.take().context("it has no input")?;
    let mut answers = BufReader::new(child.stdout.take().context("it has no output")?).lines();
    let (start, mut count) = (Instant::now(), 0);
    for game in games.lines().filter(|line| !line.starts_with('#')) {
        let moves = game.split(' ').next().unwrap_or_default();
        ensure!(moves.len() == 42, "a game was forfeited: {game}");
        // No opening is longer, so that no move is counted that was not asked for.
        for length in 8..moves.len() {
            input.write_all(format!("{}\n", &moves[..length]).as_bytes())?;
            answers.next().context("it gave no answer")??;
            count += 1;
        }
    }
    let time = start.elapsed();
    drop(input);
    child.wait()?;
    Ok((time, count))
}
