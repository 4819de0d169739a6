//! Seeded games between two opponents, for the sections that need whole games.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use connect_four::engine::{Cancel, Engine, Opponent};
use connect_four::rules::{Disc, Game, Outcome, Shape};

use crate::positions;

/// A finished game, and how long each move after its opening took.
pub struct Played {
    pub game: Game,
    pub times: Vec<(Disc, Duration)>,
}

impl Played {
    /// Who won, unless it is a tie.
    pub fn winner(&self) -> Option<Disc> {
        match self.game.outcome() {
            Some(Outcome::Win(winner)) => Some(winner),
            _ => None,
        }
    }
}

/// One player's wins, ties and losses.
#[derive(Default)]
pub struct Results([u32; 3]);

impl Results {
    /// Counts a game in which the player had `side`.
    pub fn count(&mut self, played: &Played, side: Disc) {
        self.0[played
            .winner()
            .map_or(1, |winner| 2 * usize::from(winner != side))] += 1;
    }

    /// The share of the points, in percent. A tie is half a point.
    pub fn score(&self) -> f64 {
        let [won, tied, lost] = self.0;
        f64::from(100 * won + 50 * tied) / f64::from(won + tied + lost)
    }

    /// Prints the heads of the columns that [`Self::print`] fills.
    pub fn print_heads() {
        println!("{:<40}  won  tied  lost   score", "");
    }

    /// Prints them as one row.
    pub fn print(&self, name: &str, verdict: &str) {
        let ([won, tied, lost], score) = (self.0, self.score());
        println!("{name:<40}{won:>5}{tied:>6}{lost:>6}{score:>7.1}%  {verdict}");
    }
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

/// The first player's results when each opening is played twice, with the colours swapped.
///
/// `players` is given each opening's seed, and `visit` each game and the first player's side in it.
pub fn pair(
    openings: &[Game],
    players: impl Fn(u64) -> [Opponent; 2],
    mut visit: impl FnMut(&Played, Disc),
) -> Result<Results> {
    let mut results = Results::default();
    for (seed, opening) in (0..).zip(openings) {
        for side in [Disc::Red, Disc::Yellow] {
            let played = play_as(side, opening, players(seed))?;
            results.count(&played, side);
            visit(&played, side);
        }
    }
    Ok(results)
}

/// Plays on from `opening` with a new engine, as in a game just launched. The first player has `side`.
pub fn play_as(side: Disc, opening: &Game, players: [Opponent; 2]) -> Result<Played> {
    let (mut game, mut engine, mut times) = (opening.clone(), Engine::new(), Vec::new());
    while game.outcome().is_none() {
        let (player, started) = (players[usize::from(game.turn() != side)], Instant::now());
        let choice = engine.choose(&game, player, &Cancel::new());
        times.push((game.turn(), started.elapsed()));
        game.play(choice.context("the engine found no move")?.played())?;
    }
    Ok(Played { game, times })
}
