//! The `clock` section: the time that the slowest levels have left after a game with no increment.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use connect_four::engine::{Cancel, Engine, Level, Opponent, Strength};
use connect_four::rules::{Game, Rules, Shape};

use crate::{Options, verdict};

/// The columns, rows and winning length of each board. A long line makes for a long game.
const BOARDS: [(usize, usize, usize); 3] = [(7, 6, 4), (12, 10, 4), (12, 10, 7)];

/// Prints a row for each board, set of rules and clock.
pub fn run(options: &Options) -> Result<()> {
    for (columns, rows, connect) in BOARDS {
        let standard = Shape::new(columns, rows, connect)?;
        for shape in [standard, standard.with_rules(Rules::PopOut)] {
            for seconds in [30, 1] {
                let name = format!("{shape}, {seconds} s");
                if options.wants(&name) && !(options.quick && seconds > 1) {
                    let (moves, left) = play(shape, Duration::from_secs(seconds))?;
                    let met = verdict(left.iter().all(|it| !it.is_zero()));
                    println!(
                        "{name:<32}{moves:>5} moves, perfect and step 20 have {left:.2?} left: {met}"
                    );
                }
            }
        }
    }
    Ok(())
}

/// Plays `perfect` against the last step, each with a new engine, and gives the moves and the times left.
fn play(shape: Shape, time: Duration) -> Result<(usize, [Duration; 2])> {
    let strongest = Strength::all().last().context("no step")?;
    let players = [Level::Perfect, Level::Adaptive]
        .map(|level| Opponent::new(level, 1).with_strength(strongest));
    let (mut game, mut engines) = (Game::new(shape), [Engine::new(), Engine::new()]);
    let (mut left, mut moves) = ([time; 2], 0);
    while game.outcome().is_none() {
        let (side, started) = (moves % 2, Instant::now());
        let opponent = players[side].with_clock(left[side], Duration::ZERO);
        let choice = engines[side].choose(&game, opponent, &Cancel::new());
        left[side] = left[side].saturating_sub(started.elapsed());
        game.play(choice.context("the engine found no move")?.played())?;
        moves += 1;
    }
    Ok((moves, left))
}
