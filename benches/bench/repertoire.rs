//! The `repertoire` section: its size, and how many games against each level its first cards are enough for.

use anyhow::Result;
use connect_four::generate::repertoire::{LEVELS, Opponents, Repertoire};

use crate::{Options, verdict};

/// The games in a full run, and in a quick one.
const GAMES: (u64, u64) = (800, 8);
/// The first seed, far from those that the order was made with.
const FIRST_SEED: u64 = 1_000_000;
/// The numbers of cards at which the curve is printed.
const STEPS: [usize; 8] = [10, 20, 40, 80, 160, 320, 640, 1280];

/// Prints the size and the curve. A game without a move fails it.
pub fn run(options: &Options) -> Result<()> {
    let (all, mut opponents) = (Repertoire::built_in(), Opponents::default());
    for (count, noun, most) in [
        (all.cards.len(), "cards", 1500),
        (all.plans.len(), "plans", 600),
    ] {
        println!("{count} {noun}, target {most}: {}", verdict(count <= most));
    }
    let mut needed = LEVELS.map(|_| Vec::new());
    for seed in FIRST_SEED..FIRST_SEED + if options.quick { GAMES.1 } else { GAMES.0 } {
        let last = opponents.cards_met(all, seed)?.into_iter().max();
        needed[seed as usize % LEVELS.len()].extend(last);
    }
    println!(
        "cards{}      all",
        String::from_iter(LEVELS.map(|it| format!("{it:>9}")))
    );
    for cards in STEPS {
        let share = |last: &Vec<usize>| {
            format!(
                "{:>8}%",
                100 * last.iter().filter(|&&it| it < cards).count() / last.len()
            )
        };
        println!(
            "{cards:>5}{}{}",
            String::from_iter(needed.iter().map(share)),
            share(&needed.concat())
        );
    }
    Ok(())
}
