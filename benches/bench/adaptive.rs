//! The `adaptive` section: each step against the one below, and the level as it adapts to each fixed one.

use anyhow::Result;
use connect_four::Adaptation;
use connect_four::engine::{Level, Opponent, Strength};
use connect_four::rules::{Disc, Game, Shape};

use crate::games::{self, Results};
use crate::{Options, verdict};

/// The openings that a pair of steps plays, each twice.
const OPENINGS: usize = 300;
/// The levels that it must come to match.
const RIVALS: [Level; 4] = [Level::Beginner, Level::Easy, Level::Medium, Level::Hard];
/// The games of a series that do not count, while it finds its step.
const UNCOUNTED: u64 = 10;
/// The games of a series that count.
const COUNTED: u64 = 30;

/// Prints a row for each pair of steps, the top step against `perfect`, and a row for each rival.
pub fn run(options: &Options) -> Result<()> {
    Results::print_heads();
    let openings = games::openings(Shape::STANDARD, if options.quick { 2 } else { OPENINGS });
    let steps = Vec::from_iter(Strength::all());
    for &[lower, upper] in steps.array_windows() {
        let name = format!("step {upper} v {lower}");
        if options.wants(&name) {
            let players = |seed| [at(upper, seed), at(lower, !seed)];
            let results = games::pair(&openings, players, |_, _| {})?;
            results.print(&name, verdict((52.0..=75.0).contains(&results.score())));
        }
    }
    if let Some(&top) = steps.last().filter(|_| options.wants("top step v perfect")) {
        let players = |seed| [at(top, seed), Opponent::new(Level::Perfect, seed)];
        games::pair(&openings, players, |_, _| {})?.print("top step v perfect", "");
    }
    for rival in RIVALS {
        let name = format!("adaptive v {rival}, from game 11");
        if options.wants(&name) {
            let results = adapt_to(rival, if options.quick { 1 } else { 4 })?;
            results.print(&name, verdict((35.0..=65.0).contains(&results.score())));
        }
    }
    Ok(())
}

/// The level at one fixed step.
const fn at(strength: Strength, seed: u64) -> Opponent {
    Opponent::new(Level::Adaptive, seed).with_strength(strength)
}

/// Its counted results in so many `series` from the empty board, each starting at the default step.
fn adapt_to(rival: Level, series: u64) -> Result<Results> {
    let (mut results, empty) = (Results::default(), Game::new(Shape::STANDARD));
    for number in 0..series {
        let mut adaptation = Adaptation::default();
        for round in 0..UNCOUNTED + COUNTED {
            let seed = number * (UNCOUNTED + COUNTED) + round;
            let side = [Disc::Red, Disc::Yellow][round as usize % 2];
            let players = [at(adaptation.strength, seed), Opponent::new(rival, !seed)];
            let played = games::play_as(side, &empty, players)?;
            if let Some(winner) = played.winner() {
                adaptation = adaptation.after(winner != side);
            }
            if round >= UNCOUNTED {
                results.count(&played, side);
            }
        }
    }
    Ok(results)
}
