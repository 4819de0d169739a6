//! The `review` section: whole 7x6 games between mixed levels, each reviewed by a fresh process.

use std::collections::BTreeMap;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use connect_four::engine::{Level, Opponent};
use connect_four::notation;
use connect_four::rules::{Cell, Column, Disc, Game, Shape};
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
        hints.push((ask(["analyse", position])?.1, position.to_owned()));
    }
    println!(
        "{count} games, every move proven, {} errors explained",
        errors.len()
    );
    print_times("review", reviews, [1.0, 3.0]);
    print_times("hint", hints, [0.2, 1.0]);
    print_causes(&errors)?;
    print_plans(&errors);
    Ok(())
}

/// The game with this `number`, which picks its levels and is its seed.
pub fn play(number: usize) -> Result<Game> {
    let levels = [number, number / LEVELS.len()].map(|index| LEVELS[index % LEVELS.len()]);
    let players = levels.map(|level| Opponent::new(level, number as u64));
    Ok(games::play_as(Disc::Red, &Game::new(Shape::STANDARD), players)?.game)
}

/// The JSON that the program prints for these `arguments`, and its whole life.
fn ask(arguments: [&str; 2]) -> Result<(Value, Duration)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect_four"));
    let start = Instant::now();
    let output = command.args(arguments).arg("--json").output()?;
    Ok((serde_json::from_slice(&output.stdout)?, start.elapsed()))
}

/// The time for one review. Its errors are added to `errors`, each with the moves `before` it.
fn review(moves: &str, errors: &mut Vec<Value>) -> Result<Duration> {
    let (report, time) = ask(["review", moves])?;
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
        let mut note = note.clone();
        note["before"] = moves[..note["ply"].as_u64().context("no ply")? as usize - 1].into();
        errors.extend(is_error.then_some(note));
    }
    Ok(time)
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

/// Prints how often a quiet error after the opening gets a cause and its position a hint, and how near the marks are.
fn print_causes(errors: &[Value]) -> Result<()> {
    let is_quiet = |it: &&Value| {
        changes_outcome(it) && it["oversight"].is_null() && it["ply"].as_u64() > Some(8)
    };
    let (mut causes, mut ideas, mut marks) = (BTreeMap::new(), Vec::new(), Vec::new());
    for note in errors.iter().filter(is_quiet) {
        let before = note["before"].as_str().context("no moves")?;
        let (game, hint) = (
            notation::parse(before, Shape::STANDARD)?,
            ask(["analyse", before])?.0["hint"].take(),
        );
        *causes
            .entry(note["explanation"]["cause"].as_str())
            .or_insert(0) += 1;
        ideas.push(hint["idea"].is_string());
        for marked in [&hint["marks"], &note["explanation"]["marks"]] {
            let cells: Vec<(isize, isize)> = serde_json::from_value(marked.clone())?;
            marks.extend(cells.into_iter().map(|cell| is_near(&game, cell)));
        }
    }
    let each = causes
        .iter()
        .flat_map(|(cause, &count)| std::iter::repeat_n(cause.is_some(), count));
    print_share("quiet errors after move 8 with a cause", each, 70.0);
    print_share(
        "their positions with a hint from a question",
        ideas.into_iter(),
        80.0,
    );
    print_share("marks that are near", marks.into_iter(), 95.0);
    for (cause, count) in causes {
        println!("{count:>6}  {}", cause.unwrap_or("none"));
    }
    Ok(())
}

/// Whether the cell at a `column` and `row` from 1 is a disc, is playable or just above, or is on an open line with two discs.
fn is_near(game: &Game, (column, row): (isize, isize)) -> bool {
    let disc = |column: isize, row: isize| {
        let column = Column::new(column.try_into().ok()?)
            .ok()
            .filter(|it| it.number() <= 7)?;
        (1..=6).contains(&row).then(|| {
            game.grid().get(Cell {
                column,
                row: row as usize - 1,
            })
        })
    };
    let holds_two = |(across, up): (isize, isize), first: isize| {
        let line = (first..first + 4).map(|step| disc(column + step * across, row + step * up));
        let discs = Vec::from_iter(
            Option::<Vec<_>>::from_iter(line)
                .into_iter()
                .flatten()
                .flatten(),
        );
        discs.len() >= 2 && discs.iter().all(|&it| it == discs[0])
    };
    let ways = [(1, 0), (0, 1), (1, 1), (1, -1)];
    disc(column, row - 2) != Some(None)
        || ways
            .into_iter()
            .any(|way| (-3..=0).any(|first| holds_two(way, first)))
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
