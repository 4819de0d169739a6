//! The `review` section: whole 7x6 games between mixed levels, each reviewed by a fresh process.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use connect_four::engine::Level;
use connect_four::notation;
use connect_four::rules::{Game, Shape};
use serde_json::Value;

use crate::{Options, games, verdict};

/// The games in a full run, and in a quick one.
const GAMES: (usize, usize) = (100, 3);
/// The levels that meet, each against each.
const LEVELS: [Level; 4] = [Level::Hard, Level::Medium, Level::Easy, Level::Random];

/// Prints the median and the worst time beside their targets. An unproven move is a failure.
pub fn run(options: &Options) -> Result<()> {
    let count = if options.quick { GAMES.1 } else { GAMES.0 };
    let timed = (0..count).map(|number| {
        let moves = notation::format(&play(number)?);
        Ok((review(&moves)?, moves))
    });
    let mut timed = timed.collect::<Result<Vec<_>>>()?;
    timed.sort();
    println!("{count} games, every move proven");
    for (name, (time, moves), most) in [
        ("median", &timed[count / 2], 3.0),
        ("worst", &timed[count - 1], 15.0),
    ] {
        let seconds = time.as_secs_f64();
        println!(
            "{name}: {seconds:.2} s, target {most} s: {} ({moves})",
            verdict(seconds < most)
        );
    }
    Ok(())
}

/// The game with this `number`, which picks its levels and is its seed.
fn play(number: usize) -> Result<Game> {
    let levels = [number, number / LEVELS.len()].map(|index| LEVELS[index % LEVELS.len()]);
    Ok(games::play(&Game::new(Shape::STANDARD), levels, number as u64)?.game)
}

/// The whole life of the program on one review.
fn review(moves: &str) -> Result<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect_four"));
    let start = Instant::now();
    let output = command.args(["review", moves, "--json"]).output()?;
    let time = start.elapsed();
    let report: Value = serde_json::from_slice(&output.stdout)?;
    let proven = (0..moves.len()).all(|index| report["moves"][index]["proven"] == true);
    ensure!(proven, "some move of {moves} is not proven");
    Ok(time)
}
