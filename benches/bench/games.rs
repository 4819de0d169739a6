//! Seeded games between two levels, for the sections that need whole games.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use connect_four::engine::{Cancel, Engine, Level, Opponent};
use connect_four::rules::{Disc, Game, Shape};

use crate::positions;

/// A finished game, and how long each move after its opening took.
pub struct Played {
    pub game: Game,
    pub times: Vec<(Level, Duration)>,
}

/// `count` different openings of two to four random moves, the same in every run.
pub fn openings(shape: Shape, count: usize) -> Vec<Game> {
    let mut distinct: Vec<Game> = Vec::new();
    let [two, three, four] = [2, 3, 4].map(|discs| positions::seeded(shape, discs, count));
    let mixed = two.into_iter().zip(three).zip(four);
    for case in mixed.flat_map(|((two, three), four)| [two, three, four]) {
        if distinct.len() < count && distinct.iter().all(|game| game.grid() != case.game.grid()) {
            distinct.push(case.game);
        }
    }
    distinct
}

/// Plays on from `opening` with a new engine, as in a game just launched.
pub fn play(opening: &Game, [red, yellow]: [Level; 2], seed: u64) -> Result<Played> {
    let (mut game, mut engine, mut times) = (opening.clone(), Engine::new(), Vec::new());
    while game.outcome().is_none() {
        let level = if game.turn() == Disc::Red {
            red
        } else {
            yellow
        };
        let started = Instant::now();
        let choice = engine.choose(&game, Opponent::new(level, seed), &Cancel::new());
        times.push((level, started.elapsed()));
        game.play(choice.context("the engine found no move")?.column())?;
    }
    Ok(Played { game, times })
}
