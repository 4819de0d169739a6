//! The `popout` section: Pop Out's move counts, its solver's values and speed, and its levels.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use connect_four::engine::{Level, Opponent};
use connect_four::rules::{Disc, Game, Rules, Shape};

use crate::games::{self, Results};
use crate::{Options, verdict};

/// The sequences of 1 to 9 moves from the empty 7×6 board.
const SEQUENCES: [u64; 9] = [
    7,
    49,
    392,
    3087,
    26_320,
    220_626,
    1_965_614,
    17_029_874,
    154_857_586,
];
/// The values of empty boards. Jukka Pekkala's jsPopOut first showed the win on 7×6.
const EMPTY_BOARDS: [(&str, &str); 3] = [("4x4", "draw"), ("5x4", "draw"), ("7x6", "W11")];
/// The most time for the empty 7×6 board, and for a move of `perfect`.
const MOST_TIME: Duration = Duration::from_secs(2);

/// Prints a row for each check and each pair of levels.
pub fn run(options: &Options) -> Result<()> {
    if options.wants("counts") {
        for (length, expected) in (1..).zip(SEQUENCES) {
            let found = connect_four::engine::count_sequences(Shape::STANDARD, length);
            ensure!(
                found == expected,
                "{found} sequences of {length} moves, not {expected}"
            );
        }
        println!("counts of 1 to 9 moves: right");
    }
    values(options)?;
    if options.wants("first") {
        moving_first(if options.quick { 1 } else { 4 })?;
    }
    ladder(options)
}

/// Checks the empty boards, and the sets such as `popout-7x6.txt` if there is a folder of them.
fn values(options: &Options) -> Result<()> {
    for (size, value) in EMPTY_BOARDS {
        if options.wants(&format!("{size}-empty")) {
            let time = check(size, &format!("- {value}\n"))?;
            let target = format!(", target {MOST_TIME:?}: {}", verdict(time <= MOST_TIME));
            println!(
                "{size}-empty: {value} in {time:.2?}{}",
                if size == "7x6" { &target } else { "" }
            );
        }
        let name = format!("popout-{size}");
        let path = options
            .positions
            .as_ref()
            .map(|folder| folder.join(format!("{name}.txt")));
        if let Some(path) = path.filter(|path| path.exists() && options.wants(&name)) {
            let lines = fs::read_to_string(path)?;
            let (time, count) = (check(size, &lines)?, lines.lines().count());
            println!("{name}: {count} right in {time:.2?}");
        }
    }
    Ok(())
}

/// The whole life of the program that solves `lines` of `<moves> <value>`. It fails on a wrong value.
fn check(size: &str, lines: &str) -> Result<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect_four"));
    command.args([
        "solve",
        "--rules",
        "popout",
        "--labelled",
        "--time",
        "600",
        "--size",
        size,
    ]);
    let started = Instant::now();
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut stdin = child.stdin.take().context("no stdin")?;
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(lines.as_bytes()));
        child.wait_with_output()
    })?;
    let (time, answers) = (started.elapsed(), String::from_utf8(output.stdout)?);
    ensure!(
        answers.lines().count() == lines.lines().count(),
        "some values are missing"
    );
    for (answer, line) in answers.lines().zip(lines.lines()) {
        ensure!(answer == line, "on {size}, {answer:?} should be {line:?}");
    }
    Ok(time)
}

/// Has `perfect` move first on 7×6 against each level, and prints its longest game and slowest move.
fn moving_first(seeds: u64) -> Result<()> {
    let empty = Game::new(Shape::STANDARD.with_rules(Rules::PopOut));
    let (mut games, mut wins, mut longest, mut slowest) = (0, 0, 0, Duration::ZERO);
    for (&level, seed) in Level::ALL
        .iter()
        .flat_map(|level| std::iter::repeat(level).zip(0..seeds))
    {
        let players = [Level::Perfect, level].map(|level| Opponent::new(level, seed));
        let played = games::play_as(Disc::Red, &empty, players)?;
        let times = played.times.iter().filter(|time| time.0 == Disc::Red);
        games += 1;
        wins += u32::from(played.winner() == Some(Disc::Red));
        longest = longest.max(times.clone().count());
        slowest = times.map(|time| time.1).fold(slowest, Duration::max);
    }
    let met = verdict(wins == games && longest <= 11 && slowest <= MOST_TIME);
    println!(
        "perfect first: won {wins} of {games} within {longest} moves, slowest {slowest:.2?}: {met}"
    );
    Ok(())
}

/// Prints each level's score against the one below on 7×6.
fn ladder(options: &Options) -> Result<()> {
    Results::print_heads();
    for &[lower, upper] in Level::ALL.array_windows() {
        let name = format!("{upper} v {lower}");
        let pairs = match upper {
            _ if options.quick => 2,
            Level::Perfect => 20,
            _ => 100,
        };
        if options.wants(&name) {
            let openings = games::openings(Shape::STANDARD.with_rules(Rules::PopOut), pairs);
            let players = |seed| [upper, lower].map(|level| Opponent::new(level, seed));
            let results = games::pair(&openings, players, |_, _| {})?;
            results.print(&name, verdict(results.score() >= 70.0));
        }
    }
    Ok(())
}
