//! The `check` section: our scores against published ones, or else against the peer's.

use std::time::Instant;

use anyhow::{Result, ensure};
use connect_four::engine::{Limits, Solver};
use connect_four::rules::{Game, Shape};

use crate::Options;
use crate::positions::{self, Case};
use crate::worker::{self, SolverKind};

/// The columns, rows and score of each empty board of up to 36 cells in the results of Christophe
/// Steininger's `c4`. A score of -1 is a win for the second player with the last disc.
#[rustfmt::skip]
const EMPTY_BOARDS: &[(usize, usize, i32)] = &[
    (4, 4, 0), (5, 4, 0), (6, 4, -1), (7, 4, 0), (8, 4, -1), (9, 4, -1),
    (4, 5, 0), (5, 5, 0), (6, 5, 0), (7, 5, 0),
    (4, 6, 0), (5, 6, 0), (6, 6, -1),
    (4, 7, 0), (5, 7, 0),
    (4, 8, 0),
];
/// The most cells of an empty board under `--quick`.
const QUICK_CELLS: usize = 28;
/// The discs on the board in each set of seeded positions.
const SEEDED_DISCS: [usize; 4] = [32, 24, 18, 14];

/// Checks every set and the empty boards, and fails at the end if any score was wrong.
pub fn run(options: &Options) -> Result<()> {
    let mut sets = sets(options)?;
    sets.extend(empty_boards(options)?);
    ensure!(!sets.is_empty(), "there is no row to check");
    let mut wrong = 0;
    for (name, cases) in sets {
        let start = Instant::now();
        let fault = positions::verify(&cases, &solve(&cases)?).err();
        wrong += usize::from(fault.is_some());
        let result = fault.map_or_else(|| "right".to_owned(), |fault| format!("WRONG: {fault}"));
        let (count, seconds) = (cases.len(), start.elapsed().as_secs_f64());
        println!("{name:<20}{count:>5} solved {seconds:>8.2} s  {result}");
    }
    ensure!(wrong == 0, "{wrong} of the rows had a wrong score");
    Ok(())
}

/// The published sets if there is a folder of them, or else seeded sets with the peer's scores.
fn sets(options: &Options) -> Result<Vec<(String, Vec<Case>)>> {
    let mut sets = Vec::new();
    if let Some(folder) = &options.positions {
        let count = if options.quick { 3 } else { usize::MAX };
        for name in positions::names(folder)? {
            if options.wants(&name) {
                sets.push((name.clone(), positions::read(folder, &name, count)?));
            }
        }
        return Ok(sets);
    }
    for discs in SEEDED_DISCS {
        let name = format!("7x6-seeded-{discs}");
        if options.wants(&name) && !options.no_peer {
            let count = if options.quick { 20 } else { 250 };
            let mut cases = positions::seeded(Shape::STANDARD, discs, count);
            let peer = worker::measure(SolverKind::Peer, false, &cases)?;
            positions::set_expected(&mut cases, &peer.scores)?;
            sets.push((name, cases));
        }
    }
    Ok(sets)
}

/// A set of one position for each empty board that is wanted.
fn empty_boards(options: &Options) -> Result<Vec<(String, Vec<Case>)>> {
    let mut sets = Vec::new();
    for &(columns, rows, score) in EMPTY_BOARDS {
        let shape = Shape::new(columns, rows, Shape::STANDARD.connect())?;
        let (name, game, score) = (format!("{shape}-empty"), Game::new(shape), Some(score));
        if options.wants(&name) && !(options.quick && shape.cells() > QUICK_CELLS) {
            sets.push((name, vec![Case { game, score }]));
        }
    }
    Ok(sets)
}

/// Our score for each case, by search alone, on every core.
fn solve(cases: &[Case]) -> Result<Vec<i32>> {
    let mut solver = Solver::new().with_book(false);
    let score = |case: &Case| Ok(solver.solve(&case.game, &Limits::none())?.value());
    cases.iter().map(score).collect()
}
