//! The `ladder` section: each level against the one below, and how soon `perfect` answers.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use connect_four::engine::{Cancel, Engine, Level, Limits, Opponent, Solver};
use connect_four::rules::{Disc, Game, Shape};

use crate::games::{self, Results};
use crate::{Options, positions, verdict};

/// The columns, rows and winning length of each board, and the games that a pair plays on it.
const BOARDS: [(usize, usize, usize, usize); 3] = [(7, 6, 4, 200), (9, 7, 4, 60), (12, 10, 5, 40)];
/// The least that a level should score against the one below, in percent.
const LEAST: f64 = 70.0;
/// The most that it should score on 7×6, from `medium` up, to stay within reach.
const MOST: f64 = 95.0;
/// The set on which `hard` is held to the proven outcome.
const OUTCOME_SET: &str = "7x6-middle-medium";

/// Prints a row for each pair and board, and then the outcomes that `hard` keeps.
pub fn run(options: &Options) -> Result<()> {
    Results::print_heads();
    for (columns, rows, connect, games) in BOARDS {
        let shape = Shape::new(columns, rows, connect)?;
        let openings = games::openings(shape, if options.quick { 2 } else { games / 2 });
        for &[lower, upper] in Level::ALL.array_windows() {
            let name = format!("{shape}: {upper} v {lower}");
            if options.wants(&name) && (upper != Level::Perfect || shape == Shape::STANDARD) {
                pair(&name, [upper, lower], &openings)?;
            }
        }
    }
    if options.wants("outcomes") {
        outcomes(options)?;
    }
    Ok(())
}

/// Plays each opening twice, with the colours swapped, and prints how the upper level did.
fn pair(name: &str, [upper, lower]: [Level; 2], openings: &[Game]) -> Result<()> {
    let mut times = Vec::new();
    let players = |seed| [upper, lower].map(|level| Opponent::new(level, seed));
    let results = games::pair(openings, players, |played, side| {
        let is_timed = |time: &&(Disc, Duration)| time.0 == side && upper == Level::Perfect;
        times.extend(played.times.iter().filter(is_timed).map(|time| time.1));
    })?;
    let target = match (openings[0].shape(), upper) {
        (Shape::STANDARD, Level::Beginner) => 80.0..=100.0,
        (Shape::STANDARD, Level::Easy) => LEAST..=90.0,
        (Shape::STANDARD, _) => LEAST..=MOST,
        _ => LEAST..=100.0,
    };
    results.print(name, verdict(target.contains(&results.score())));
    print_times(times);
    Ok(())
}

/// Prints how long the moves of `perfect` took, with no thinking on the other side's time.
fn print_times(mut times: Vec<Duration>) {
    times.sort();
    if let (Some(&median), Some(&worst)) = (times.get(times.len() / 2), times.last()) {
        let met = verdict(median <= Duration::from_millis(100) && worst <= Duration::from_secs(1));
        let count = times.len();
        println!(
            "  {count} moves: median {median:.1?}, worst {worst:.0?}, targets 100ms and 1s: {met}"
        );
    }
}

/// Prints how often the move of `hard` keeps a proven win or draw. A lost position cannot be spoilt.
fn outcomes(options: &Options) -> Result<()> {
    let count = if options.quick { 25 } else { 500 };
    let cases = match &options.positions {
        Some(folder) => positions::read(folder, OUTCOME_SET, count)?,
        None => positions::seeded(Shape::STANDARD, 18, count),
    };
    let (mut solver, mut kept, mut at_stake) = (Solver::new(), 0, 0);
    for (seed, case) in (0..).zip(&cases) {
        let hard = Opponent::new(Level::Hard, seed);
        let choice = Engine::new()
            .choose(&case.game, hard, &Cancel::new())
            .context("no move")?;
        let columns = solver.analyse_weak(&case.game, &Limits::none())?;
        let best = columns.iter().filter_map(|column| column.1.sign()).max();
        if best.is_some_and(|best| best.is_ge()) {
            at_stake += 1;
            kept += u32::from(
                columns
                    .iter()
                    .any(|c| c.0 == choice.played() && c.1.sign() == best),
            );
        }
    }
    ensure!(at_stake > 0, "no position is won or drawn");
    let share = f64::from(100 * kept) / f64::from(at_stake);
    let met = verdict(share >= 90.0);
    println!("hard keeps {kept} of {at_stake} wins and draws, {share:.1}%, target 90%: {met}");
    Ok(())
}
