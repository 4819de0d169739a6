//! Finds puzzles in seeded games: by length for `assets/puzzles.txt`, and by motif for `assets/motif_puzzles.txt`.
//!
//! Every question to the solver is answered exactly, so each list depends on the seed and on this
//! folder alone: not on the levels, the solver's tuning or the machine.

mod line;
mod player;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use anyhow::Result;

use crate::coach::Threat;
use crate::engine::Solver;
use crate::learn::{Puzzle, PuzzleId, PuzzleMotif};
use crate::rules::Game;
use crate::util::rng::SeededRng;

/// The seed of the built-in list.
pub const SEED: u64 = 1;
/// How many puzzles of each length the built-in list has.
pub const EACH: usize = 100;
/// Within a length, the most by which one main motif may outnumber all the others.
const MAX_THEME_LEAD: usize = 10;
/// The first line of the main list.
const HEADER: &str =
    "# Format 1: the moves so far on 7x6, then the solution. See docs/reference/learning.md.";

/// The fewest puzzles that a motif has in the two lists together.
const STOCK: usize = 80;
/// The fewest that are added for odd threats, and for even ones.
const THREATS: usize = 40;
/// The longest win that is looked for.
const MAX_LENGTH: usize = 6;
/// The depths that the defences take in turn.
const DEPTHS: [usize; 4] = [2, 3, 4, 5];
/// The first line of the motif list.
const MOTIF_HEADER: &str = "# Format 1: the moves so far on 7x6, then the solution or the defence. See docs/reference/learning.md.";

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
                found.entry(puzzle.id).or_insert(puzzle);
            }
        }
    }
    Ok(text(HEADER, &found))
}

/// The file of the puzzles that were `found`, under its `header`.
fn text(header: &str, found: &BTreeMap<PuzzleId, Puzzle>) -> String {
    let lines = found.values().map(|puzzle| puzzle.line() + "\n");
    format!("{header}\n{}", lines.collect::<String>())
}

/// Whether its main motif is not yet too common among the puzzles of its length.
fn adds_variety<'a>(puzzle: &Puzzle, found: impl Iterator<Item = &'a Puzzle>) -> bool {
    let (alike, others): (Vec<_>, Vec<_>) = found
        .filter(|it| it.length() == puzzle.length())
        .partition(|it| it.motifs.first() == puzzle.motifs.first());
    alike.len() < others.len() + MAX_THEME_LEAD
}

/// The earliest position of `played` that is a puzzle of this length, with a choice to start with.
fn first_in(played: &Game, length: usize, solver: &mut Solver) -> Result<Option<Puzzle>> {
    for game in line::positions(played).filter(|it| line::choices(it) > 1) {
        if let Some(solution) = line::solution(solver, &game, length)? {
            return Ok(Puzzle::new(game, solution));
        }
    }
    Ok(None)
}

/// How many puzzles are to be added for one motif, and how many have been.
struct Quota {
    motif: PuzzleMotif,
    wanted: usize,
    found: usize,
}

impl Quota {
    /// Whether more are wanted.
    const fn is_open(&self) -> bool {
        self.found < self.wanted
    }
}

/// The text of the list that stocks the motifs which the main one lacks, with at most `most` puzzles for each.
pub fn motif_list(seed: u64, most: usize) -> Result<String> {
    let mut solver = Solver::new().with_threads(NonZeroUsize::MIN);
    let (mut rng, mut found) = (SeededRng::keyed(seed, [0]), BTreeMap::new());
    let mut quotas = PuzzleMotif::ALL.map(|motif| Quota {
        motif,
        wanted: missing(motif).min(most),
        found: 0,
    });
    while quotas.iter().any(Quota::is_open) {
        let open = quotas.iter_mut().filter(|it| it.is_open()).collect();
        search(&player::game(&mut rng), open, &mut found, &mut solver)?;
    }
    Ok(text(MOTIF_HEADER, &found))
}

/// How many puzzles to add for `motif`.
fn missing(motif: PuzzleMotif) -> usize {
    let has_it = |it: &&Puzzle| it.motifs.contains(&motif);
    let short = STOCK.saturating_sub(Puzzle::main_list().iter().filter(has_it).count());
    match motif {
        PuzzleMotif::OddThreat | PuzzleMotif::EvenThreat => short.max(THREATS),
        _ => short,
    }
}

/// Adds the earliest new puzzle of `played` for each of the `open` quotas.
fn search(
    played: &Game,
    mut open: Vec<&mut Quota>,
    found: &mut BTreeMap<PuzzleId, Puzzle>,
    solver: &mut Solver,
) -> Result<()> {
    for game in line::positions(played) {
        let defences = open.iter().find(|it| it.motif == PuzzleMotif::Defence);
        let depth = defences.map(|it| DEPTHS[it.found % DEPTHS.len()]);
        if let Some(puzzle) = puzzle_in(game, depth, solver)?
            && let Some(index) = open.iter().position(|it| shows(&puzzle, it.motif))
            && line::choices(puzzle.start()) > 1
            && !found.contains_key(&puzzle.id)
            && Puzzle::main_list().iter().all(|it| it.id != puzzle.id)
        {
            open.remove(index).found += 1;
            found.insert(puzzle.id, puzzle);
        }
    }
    Ok(())
}

/// The win of any length that `game` is, or else the defence of this `depth`, if one is wanted.
fn puzzle_in(game: Game, depth: Option<usize>, solver: &mut Solver) -> Result<Option<Puzzle>> {
    let mut length = None;
    for discs in (1..=MAX_LENGTH).rev() {
        if !line::wins_within(solver, &game, discs)? {
            break;
        }
        length = Some(discs);
    }
    Ok(match (length, depth) {
        (Some(discs), _) => {
            line::solution(solver, &game, discs)?.and_then(|it| Puzzle::new(game, it))
        }
        (None, Some(depth)) => line::defence(solver, &game, depth)?,
        (None, None) => None,
    })
}

/// Whether `puzzle` has `motif`. An odd or even threat must be one that the player has yet to make.
fn shows(puzzle: &Puzzle, motif: PuzzleMotif) -> bool {
    let (start, mut end) = (puzzle.start(), puzzle.start().clone());
    let last = puzzle.solution().iter().filter_map(|&it| end.play(it).ok());
    let last = last.fold(None, |_, cell| Some(cell));
    let wins = |threat: &Threat| threat.side == start.turn() && Some(threat.cell) == last;
    let is_parity = matches!(motif, PuzzleMotif::OddThreat | PuzzleMotif::EvenThreat);
    puzzle.motifs.contains(&motif) && !(is_parity && Threat::all(start).iter().any(wins))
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

    #[test]
    fn the_built_in_motif_list_starts_as_the_generator_does() {
        let built_in: Vec<String> = Puzzle::all().iter().map(Puzzle::line).collect();
        let made = motif_list(SEED, 1).unwrap();
        let lines: Vec<String> = made.lines().skip(1).map(String::from).collect();
        assert!(lines.len() >= 4);
        assert!(lines.iter().all(|line| built_in.contains(line)), "{made}");
    }
}
