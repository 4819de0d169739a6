//! Finds the puzzles of `assets/puzzles.txt` in seeded games.
//!
//! Every question to the solver is answered exactly, so the list depends on the seed and on this
//! folder alone: not on the levels, the solver's tuning or the machine.

mod line;
mod motifs;
pub(super) mod player;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use anyhow::Result;

use crate::engine::Solver;
use crate::learn::puzzle::Puzzle;
use crate::rules::Game;
use crate::util::rng::SeededRng;
pub use motifs::motif_list;

/// The seed of the built-in list.
pub const SEED: u64 = 1;
/// How many puzzles of each length the built-in list has.
pub const EACH: usize = 100;
/// Within a length, the most by which one main motif may outnumber all the others.
const MAX_THEME_LEAD: usize = 10;
/// The first line of the list.
const HEADER: &str =
    "# Format 1: the moves so far on 7x6, then the solution. See docs/reference/learning.md.";

/// The text of a list with `each` puzzles of every length. A longer list holds a shorter one.
pub fn list(seed: u64, each: usize) -> Result<String> {
    let mut solver = Solver::new().with_threads(NonZeroUsize::MIN);
    let mut found = BTreeMap::new();
    for length in Puzzle::LENGTHS {
        let wanted = found.len() + each;
        let mut rng = SeededRng::keyed(seed, [length as u64]);
        while found.len() < wanted {
            if let Some(puzzle) = first_in(&player::game(&mut rng), length, &mut solver)?
                && adds_variety(&puzzle, found.values())
            {
                found.entry(puzzle.id()).or_insert(puzzle);
            }
        }
    }
    let lines = found.values().map(|puzzle| puzzle.line() + "\n");
    Ok(format!("{HEADER}\n{}", lines.collect::<String>()))
}

/// Whether its main motif is not yet too common among the puzzles of its length.
fn adds_variety<'a>(puzzle: &Puzzle, found: impl Iterator<Item = &'a Puzzle>) -> bool {
    let (alike, others): (Vec<_>, Vec<_>) = found
        .filter(|it| it.length() == puzzle.length())
        .partition(|it| it.motifs().first() == puzzle.motifs().first());
    alike.len() < others.len() + MAX_THEME_LEAD
}

/// The earliest position of `played` that is a puzzle of this length, with a choice to start with.
fn first_in(played: &Game, length: usize, solver: &mut Solver) -> Result<Option<Puzzle>> {
    for game in line::positions(played).filter(line::has_choice) {
        if let Some(solution) = line::solution(solver, &game, length)? {
            return Ok(Puzzle::new(game, solution));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_list_starts_as_the_generator_does() {
        let built_in: Vec<String> = Puzzle::main_list().iter().map(Puzzle::line).collect();
        let made = list(SEED, 2).unwrap();
        let lines: Vec<String> = made.lines().skip(1).map(String::from).collect();
        assert_eq!(lines.len(), 12);
        assert!(lines.iter().all(|line| built_in.contains(line)), "{made}");
        assert_eq!(built_in.len(), EACH * Puzzle::LENGTHS.count());
    }
}
