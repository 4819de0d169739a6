//! The `ladder` section: each level against the one below, and how soon `perfect` answers.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use connect_four::engine::{Cancel, Engine, Level, Limits, Opponent, Solver};
use connect_four::rules::{Disc, Game, Outcome, Shape};

use crate::games::{self, Played};
use crate::{Options, positions, verdict};

/// The columns, rows and winning length of each board, and the games that a pair plays on it.
const BOARDS: [(usize, usize, usize, usize); 3] = [(7, 6, 4, 200), (9, 7, 4, 60), (12, 10, 5, 40)];
/// The least that a level should score against the one below, in percent.
const LEAST: f64 = 70.0;
/// The most that it should score on 7×6, from `easy` up, to stay within reach.
const MOST: f64 = 95.0;
/// The set on which `hard` is held to the proven outcome.
const OUTCOME_SET: &str = "7x6-middle-medium";

/// Prints a row for each pair and board, and then the outcomes that `hard` keeps.
pub fn run(options: &Options) -> Result<()> {
    println!("{:<36}  won  tied  lost   score", "");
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
    let (mut results, mut times) = ([0_u32; 3], Vec::new());
    for (seed, opening) in (0..).zip(openings) {
        for (side, seats) in [(Disc::Red, [upper, lower]), (Disc::Yellow, [lower, upper])] {
            let played = games::play(opening, seats, seed)?;
            results[result(&played, side)] += 1;
            let perfect = played.times.iter().filter(|time| time.0 == Level::Perfect);
            times.extend(perfect.map(|time| time.1));
        }
    }
    let [won, tied, lost] = results;
    let score = f64::from(100 * won + 50 * tied) / f64::from(won + tied + lost);
    let capped = lower >= Level::Easy && openings[0].shape() == Shape::STANDARD;
    let met = verdict(score >= LEAST && (!capped || score <= MOST));
    println!("{name:<36}{won:>5}{tied:>6}{lost:>6}{score:>7.1}%  {met}");
    print_times(times);
    Ok(())
}

/// 0 if `side` won, 1 for a tie, and 2 if it lost.
fn result(played: &Played, side: Disc) -> usize {
    match played.game.outcome() {
        Some(Outcome::Win(winner)) => 2 * usize::from(winner != side),
        _ => 1,
    }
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
                    .any(|c| c.0 == choice.column() && c.1.sign() == best),
            );
        }
    }
    ensure!(at_stake > 0, "no position is won or drawn");
    let share = f64::from(100 * kept) / f64::from(at_stake);
    let met = verdict(share >= 90.0);
    println!("hard keeps {kept} of {at_stake} wins and draws, {share:.1}%, target 90%: {met}");
    Ok(())
}
