//! Finds puzzles in seeded games: by length for `assets/puzzles.txt`, and by motif for `assets/motif_puzzles.txt`.
//!
//! Every question to the solver is answered exactly, so each list depends on the seed and on this
//! file alone: not on the levels, the solver's tuning or the machine.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use anyhow::Result;

use crate::coach::{Threat, tactics};
use crate::engine::{Limits, Score, Solver};
use crate::learn::{Goal, Puzzle, PuzzleId, PuzzleMotif};
use crate::rules::{Cell, Column, Disc, Game, Shape};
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
            if let Some(puzzle) = first_in(&weak_game(&mut rng), length, &mut solver)?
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
    for game in positions(played).filter(|it| choices(it) > 1) {
        if let Some(solution) = solution(solver, &game, length)? {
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

/// The text of the list that stocks the motifs which the main one lacks, with at most `most` puzzles for each.
pub fn motif_list(seed: u64, most: usize) -> Result<String> {
    let mut solver = Solver::new().with_threads(NonZeroUsize::MIN);
    let (mut rng, mut found) = (SeededRng::keyed(seed, [0]), BTreeMap::new());
    let mut quotas = PuzzleMotif::ALL.map(|motif| Quota {
        motif,
        wanted: missing(motif).min(most),
        found: 0,
    });
    let is_open = |it: &Quota| it.found < it.wanted;
    while quotas.iter().any(is_open) {
        let open = quotas.iter_mut().filter(|it| is_open(it)).collect();
        search(&weak_game(&mut rng), open, &mut found, &mut solver)?;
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
    for game in positions(played) {
        let defences = open.iter().find(|it| it.motif == PuzzleMotif::Defence);
        let depth = defences.map(|it| DEPTHS[it.found % DEPTHS.len()]);
        if let Some(puzzle) = puzzle_in(game, depth, solver)?
            && let Some(index) = open.iter().position(|it| shows(&puzzle, it.motif))
            && choices(puzzle.start()) > 1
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
        if !wins_within(solver, &game, discs)? {
            break;
        }
        length = Some(discs);
    }
    Ok(match (length, depth) {
        (Some(discs), _) => solution(solver, &game, discs)?.and_then(|it| Puzzle::new(game, it)),
        (None, Some(depth)) => defence(solver, &game, depth)?,
        (None, None) => None,
    })
}

/// Whether `puzzle` has `motif`. An odd or even threat must be one that the player has yet to make.
fn shows(puzzle: &Puzzle, motif: PuzzleMotif) -> bool {
    let (start, mut end) = (puzzle.start(), puzzle.start().clone());
    let cells = puzzle.solution().iter().filter_map(|&it| end.play(it).ok());
    let last = cells.fold(None, |_, cell| Some(cell));
    let wins = |threat: &Threat| threat.side == start.turn() && Some(threat.cell) == last;
    let is_parity = matches!(motif, PuzzleMotif::OddThreat | PuzzleMotif::EvenThreat);
    puzzle.motifs.contains(&motif) && !(is_parity && Threat::all(start).iter().any(wins))
}

/// With fewer discs on the board, a wrong move would take too long to refute.
const MIN_DISCS: usize = 12;

/// The unfinished positions of `played` that are late enough to start a puzzle.
fn positions(played: &Game) -> impl Iterator<Item = Game> {
    let games = (MIN_DISCS..=played.ply()).map(|ply| played.opening(ply));
    games.filter(|game| game.outcome().is_none())
}

/// How many moves do not lose at once.
fn choices(game: &Game) -> usize {
    let safe = game.open_columns().filter(|&it| tactics::is_safe(game, it));
    safe.count()
}

/// Whether the side to move wins with at most so many `discs`.
fn wins_within(solver: &mut Solver, game: &Game, discs: usize) -> Result<bool> {
    Ok(solver.reaches(game, Score::win_within(game, discs), &Limits::none())?)
}

/// The line that wins in exactly `discs`, with one right move a turn against the longest defence.
fn solution(solver: &mut Solver, game: &Game, discs: usize) -> Result<Option<Vec<Column>>> {
    if discs == 1 {
        let win = game.winning_cells(game.turn()).next();
        return Ok(win.map(|cell| vec![cell.column]));
    }
    if wins_within(solver, game, discs - 1)? || !wins_within(solver, game, discs)? {
        return Ok(None);
    }
    let [key] = meeting(solver, game, Goal::WinIn(discs))?[..] else {
        return Ok(None);
    };
    let next = game.after(key)?;
    for reply in tactics::natural_order(&next) {
        // A reply that loses sooner has no solution of this length, so only the longest pass.
        if let Some(rest) = solution(solver, &next.after(reply)?, discs - 1)? {
            return Ok(Some([vec![key, reply], rest].concat()));
        }
    }
    Ok(None)
}

/// With fewer discs on the board, a draw takes too long to prove.
const MIN_DEFENCE_DISCS: usize = 16;
/// The fewest moves that must not lose at once, so that there is something to work out.
const MIN_CHOICES: usize = 3;

/// The defence in `game`, if the wrong move that lasts longest loses to exactly `depth` discs.
fn defence(solver: &mut Solver, game: &Game, depth: usize) -> Result<Option<Puzzle>> {
    if game.ply() < MIN_DEFENCE_DISCS || choices(game) < MIN_CHOICES {
        return Ok(None);
    }
    let [key] = meeting(solver, game, Goal::SafeFor(depth))?[..] else {
        return Ok(None);
    };
    let is_defence = meeting(solver, game, Goal::SafeFor(depth - 1))?.len() > 1
        && solver.reaches(game, Score::DRAW, &Limits::none())?
        && !solver.reaches(game, Score(1), &Limits::none())?;
    Ok(is_defence.then(|| Puzzle::defence(game.clone(), key, depth)))
}

/// The first two moves that meet `goal`, which is enough to tell whether one alone does.
fn meeting(solver: &mut Solver, game: &Game, goal: Goal) -> Result<Vec<Column>> {
    let (target, mut found) = (goal.least_score(game), Vec::new());
    for column in game.open_columns() {
        if found.len() < 2 && solver.move_reaches(game, column, target, &Limits::none())? {
            found.push(column);
        }
    }
    Ok(found)
}

/// The value of a possible line, by how many of its other three cells one side holds.
const LINE_VALUES: [usize; 4] = [1, 3, 7, 7];
/// A weight for each row, from the bottom. People tend to fill the low rows first.
const ROW_WEIGHTS: [usize; 6] = [8, 5, 3, 3, 2, 2];
/// By how many percent the player may overrate a column.
const NOISE_PERCENT: usize = 150;

/// A whole game on the standard board, of a weak and partly random player against itself.
///
/// That player is separate from the levels so that tuning them does not change the list.
fn weak_game(rng: &mut SeededRng) -> Game {
    let mut game = Game::new(Shape::STANDARD);
    while choose(&game, rng).is_some_and(|column| game.play(column).is_ok()) {}
    game
}

/// Takes a win, or else avoids a loss on the next move, and then picks by a noisy heuristic.
fn choose(game: &Game, rng: &mut SeededRng) -> Option<Column> {
    let grid = game.grid();
    let ranked = game.landings().map(|cell| {
        let wins = grid.completes_line(cell, game.turn());
        let value =
            cell_value(game, cell) * ROW_WEIGHTS[cell.row] * (100 + rng.below(NOISE_PERCENT + 1));
        (wins, tactics::is_safe(game, cell.column), value, cell)
    });
    ranked.max().map(|(.., cell)| cell.column)
}

/// The value of the lines that a disc in `cell` would extend or block.
fn cell_value(game: &Game, cell: Cell) -> usize {
    let grid = game.grid();
    let held = |side| {
        tactics::open_lines(grid, cell, side)
            .map(|line| line.filter(|&it| grid.get(it).is_some()).count())
    };
    // An empty line is open to both sides, and counts once.
    let lines = held(Disc::Red).chain(held(Disc::Yellow).filter(|&it| it > 0));
    lines.map(|it| LINE_VALUES[it]).sum()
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
