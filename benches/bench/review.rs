//! The `review` section: whole 7x6 games between mixed levels, each reviewed by a fresh process.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use connect_four::engine::{Level, Opponent};
use connect_four::notation;
use connect_four::rules::{Disc, Game, Shape};
use serde_json::Value;

use crate::{Options, games, verdict};

/// The games in a full run, and in a quick one.
const GAMES: (usize, usize) = (200, 3);
/// The levels that meet, each against each.
const LEVELS: [Level; 4] = [Level::Hard, Level::Medium, Level::Easy, Level::Random];

/// Prints the times, and how much the explanations find. An unproven or unexplained error is a failure.
pub fn run(options: &Options) -> Result<()> {
    let count = if options.quick { GAMES.1 } else { GAMES.0 };
    let (mut reviews, mut hints, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    for number in 0..count {
        let moves = notation::format(&play(number)?);
        reviews.push((review(&moves, &mut errors)?, moves.clone()));
        let position = &moves[..1 + number % (moves.len() - 1)];
        hints.push((hint(position)?, position.to_owned()));
    }
    println!(
        "{count} games, every move proven, {} errors explained",
        errors.len()
    );
    print_times("review", reviews, [1.0, 3.0]);
    print_times("hint", hints, [1.0, 1.0]);
    print_causes(&errors);
    print_plans(&errors);
    Ok(())
}

/// The game with this `number`, which picks its levels and is its seed.
pub fn play(number: usize) -> Result<Game> {
    let levels = [number, number / LEVELS.len()].map(|index| LEVELS[index % LEVELS.len()]);
    let players = levels.map(|level| Opponent::new(level, number as u64));
    Ok(games::play_as(Disc::Red, &Game::new(Shape::STANDARD), players)?.game)
}

/// The whole life of the program on one review. Its errors are added to `errors`.
fn review(moves: &str, errors: &mut Vec<Value>) -> Result<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect_four"));
    let start = Instant::now();
    let output = command.args(["review", moves, "--json"]).output()?;
    let time = start.elapsed();
    let report: Value = serde_json::from_slice(&output.stdout)?;
    for note in report["moves"]
        .as_array()
        .context("the review has no moves")?
    {
        let is_error = changes_outcome(note) || !note["oversight"].is_null();
        ensure!(note["proven"] == true, "some move of {moves} is not proven");
        ensure!(
            !is_error || note["explanation"].is_object(),
            "some error of {moves} is not explained"
        );
        errors.extend(is_error.then(|| note.clone()));
    }
    Ok(time)
}

/// The whole life of the program on one hint in line mode.
fn hint(moves: &str) -> Result<Duration> {
    let home = tempfile::tempdir()?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect_four"));
    command
        .args(["2", "7", "6", "--moves", moves])
        .env("CONNECT_FOUR_HOME", home.path());
    let start = Instant::now();
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    child
        .stdin
        .take()
        .context("there is no stdin")?
        .write_all(b"hint\n")?;
    let output = child.wait_with_output()?;
    ensure!(
        String::from_utf8(output.stdout)?.contains("Hint: "),
        "there was no hint after {moves}"
    );
    Ok(start.elapsed())
}

/// Whether a move of the JSON is a mistake or a blunder.
fn changes_outcome(note: &Value) -> bool {
    note["verdict"] == "mistake" || note["verdict"] == "blunder"
}

/// Prints the median and the worst of `times` beside their `targets`, in seconds.
pub fn print_times(work: &str, mut times: Vec<(Duration, String)>, targets: [f64; 2]) {
    times.sort();
    let places = [("median", times.len() / 2), ("worst", times.len() - 1)];
    for ((name, place), most) in places.into_iter().zip(targets) {
        let (seconds, moves) = (times[place].0.as_secs_f64(), &times[place].1);
        println!(
            "{work}, {name}: {seconds:.2} s, target {most} s: {} ({moves})",
            verdict(seconds < most)
        );
    }
}

/// Prints the share of errors whose own part is named, and the count of each cause.
fn print_causes(errors: &[Value]) {
    let cause = |note: &Value| note["explanation"]["cause"].as_str().map(str::to_owned);
    print_share(
        "errors with a cause",
        errors.iter().map(|note| cause(note).is_some()),
        70.0,
    );
    let deep = errors.iter().filter(|note| note["oversight"].is_null());
    print_share(
        "the same, without oversights",
        deep.map(|note| cause(note).is_some()),
        70.0,
    );
    let mut counts = BTreeMap::new();
    for note in errors {
        *counts
            .entry(cause(note).unwrap_or("none".to_owned()))
            .or_insert(0) += 1;
    }
    counts
        .iter()
        .for_each(|(cause, count)| println!("{count:>6}  {cause}"));
}

/// Prints the share of long zugzwang lines that reach a plan early.
fn print_plans(errors: &[Value]) {
    let empty =
        |note: &Value| Shape::STANDARD.cells() as u64 + 1 - note["ply"].as_u64().unwrap_or(0);
    let is_zugzwang = |motif: &Value| motif == "odd_threat" || motif == "even_threat";
    let long = errors
        .iter()
        .filter(|note| is_zugzwang(&note["explanation"]["motif"]) && empty(note) >= 20);
    let is_early = |note: &Value| {
        note["explanation"]["plan"]["starts_at"]
            .as_u64()
            .is_some_and(|moves| empty(note) >= 15 + moves)
    };
    print_share(
        "zugzwang lines from 20 empty cells with a plan by 15",
        long.map(is_early),
        90.0,
    );
}

/// Prints the share of `cases` that hold, beside its `target` in percent.
fn print_share(name: &str, cases: impl Iterator<Item = bool>, target: f64) {
    let (held, all) = cases.fold((0, 0), |(held, all), holds| {
        (held + u32::from(holds), all + 1)
    });
    let share = 100.0 * f64::from(held) / f64::from(all.max(1));
    println!(
        "{name}: {held} of {all}, {share:.1}%, target {target}%: {}",
        verdict(share >= target)
    );
}
