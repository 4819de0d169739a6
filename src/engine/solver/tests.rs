//! The solver against a plain minimax on the rules, and against published results.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicU64;
use std::thread;
use std::time::Duration;

use super::prover::NullWindow;
use super::*;
use crate::engine::{Cancel, Forecast, Stopped};
use crate::notation;
use crate::rules::{Game, Grid, MoveError, Shape};
use crate::testing::{column_score, game, game_on, minimax, quiet_game, random_game, shape};
use crate::util::rng::SeededRng;

/// Columns, rows and winning length: thin, lineless, word-filling, two-word and general boards.
#[rustfmt::skip]
const SHAPES: &[(usize, usize, usize)] = &[
    (1, 1, 2), (1, 9, 2), (1, 63, 4), (1, 64, 2), (1, 99, 4), (9, 1, 3), (32, 1, 3), (64, 1, 4),
    (99, 1, 3), (2, 2, 2), (3, 3, 2), (5, 4, 2), (3, 3, 3), (3, 3, 4), (4, 4, 3), (2, 9, 3),
    (9, 2, 3), (4, 4, 4), (5, 4, 4), (4, 5, 5), (6, 3, 5), (3, 7, 6), (5, 5, 4), (6, 5, 4),
    (7, 6, 4), (7, 6, 5), (7, 6, 7), (7, 6, usize::MAX), (6, 7, 4), (8, 7, 4), (9, 5, 4), (9, 6, 5),
    (8, 8, 4), (8, 8, 6), (10, 6, 4), (9, 7, 4), (9, 7, 5), (16, 3, 4), (16, 4, 5), (2, 32, 4),
    (10, 10, 5), (11, 10, 6), (16, 7, 6), (16, 8, 6), (3, 40, 5), (42, 2, 5), (12, 11, 6),
    (13, 13, 7), (3, 70, 6), (70, 3, 7), (20, 20, 9), (30, 30, 31),
];

/// A seeded game with at most `free` cells left, if a few tries find one. A side that could win
/// at once makes a dull test, so such a game is the last choice.
fn endgame(shape: Shape, free: usize, rng: &mut SeededRng) -> Option<Game> {
    let discs = shape.cells().saturating_sub(free);
    let games = (0..12).map(|_| random_game(shape, discs, rng));
    let mut last = None;
    for game in games.filter(|game| game.ply() >= discs) {
        if Bounds::of(last.insert(game)).exact().is_none() {
            break;
        }
    }
    last
}

/// Endgames of `shape` with `free` cells left, at least one of them.
fn endgames(shape: Shape, free: impl IntoIterator<Item = usize>, seed: u64) -> Vec<Game> {
    let mut rng = SeededRng::new(seed);
    let found = |free| endgame(shape, free, &mut rng);
    let games: Vec<Game> = free.into_iter().filter_map(found).collect();
    assert!(!games.is_empty(), "no endgame on {shape}");
    games
}

fn solver(threads: usize, bytes: usize) -> Solver {
    let solver = Solver::new().with_book(false).with_memory(Memory { bytes });
    solver.with_threads(NonZeroUsize::new(threads).unwrap())
}

fn solve(solver: &mut Solver, game: &Game) -> i32 {
    solver.solve(game, &Limits::none()).unwrap().value()
}

fn name(game: &Game) -> String {
    format!("{} on {}", notation::format(game), game.shape())
}

/// Checks every kind of call about `game` against the minimax.
fn check(solver: &mut Solver, game: &Game, known: &mut HashMap<Grid, i32>) {
    let (none, name) = (Limits::none(), name(game));
    let score = minimax(&mut game.clone(), known);
    let sign = solver.solve_weak(game, &none).unwrap();
    assert_eq!(sign, score.cmp(&0), "{name}");
    assert_eq!(solve(solver, game), score, "{name}");
    assert_eq!(solve(solver, &game.mirrored()), score, "mirror of {name}");
    for target in score - 1..=score + 2 {
        let reaches = solver.reaches(game, Score(target), &none).unwrap();
        assert_eq!(reaches, score >= target, "{target} in {name}");
    }
    let columns = solver.analyse(game, &none).unwrap();
    assert!(columns.iter().map(|pair| pair.0).eq(game.legal_moves()));
    for (column, (_, bounds)) in game.open_columns().zip(columns) {
        let expected = Score(column_score(&mut game.clone(), column, known));
        assert_eq!(bounds.exact(), Some(expected), "{column} after {name}");
    }
}

#[test]
fn every_shape_agrees_with_minimax_whatever_the_table() {
    let mut solvers = [solver(1, 1 << 20), solver(1, 256), solver(3, 64)];
    for (seed, &(columns, rows, connect)) in SHAPES.iter().enumerate() {
        let mut known = HashMap::new();
        let free = [1, 2, 3, 5, 6, 7, 8, 8, 9, 9];
        for game in endgames(shape(columns, rows, connect), free, seed as u64) {
            for solver in &mut solvers {
                check(solver, &game, &mut known);
            }
        }
    }
}

/// A quiet position of `shape` with `free` cells left that takes at least `nodes` to solve.
/// At most `width` of its columns are open, so that minimax can finish.
fn hard_endgame(shape: Shape, free: usize, width: usize, nodes: u64, rng: &mut SeededRng) -> Game {
    let games = std::iter::repeat_with(|| quiet_game(shape, shape.cells() - free, rng));
    let mut narrow = games.filter(|game| game.open_columns().count() <= width);
    let hard = narrow.find(|game| {
        let mut solver = solver(1, 1 << 16);
        solve(&mut solver, game);
        solver.nodes() >= nodes
    });
    hard.unwrap()
}

#[test]
fn searches_that_reach_the_shared_table_agree_with_minimax() {
    let mut solvers = [solver(1, 1 << 20), solver(3, 1024)];
    let mut rng = SeededRng::new(5);
    // The shared table takes positions with 15 free cells or more. These boards cover both of its
    // formats, with and without spare bits, and both widths of word.
    for (columns, rows) in [(5, 5), (7, 6), (8, 7), (8, 8), (9, 7), (10, 7)] {
        let game = hard_endgame(shape(columns, rows, 4), 17, 4, 50, &mut rng);
        let mut known = HashMap::new();
        for solver in &mut solvers {
            check(solver, &game, &mut known);
        }
    }
}

#[test]
fn full_word_boards_agree_with_minimax_where_nobody_wins_at_once() {
    let (mut solver, mut rng) = (solver(1, 1 << 16), SeededRng::new(6));
    for shape in [shape(8, 8, 4), shape(9, 7, 4)] {
        for free in [9, 10, 11, 12] {
            let game = hard_endgame(shape, free, shape.columns(), 8, &mut rng);
            check(&mut solver, &game, &mut HashMap::new());
        }
    }
}

#[test]
fn whole_small_games_agree_with_minimax() {
    let mut solver = solver(2, 4096);
    for (columns, rows, connect) in [(4, 3, 3), (3, 4, 3), (3, 4, 4), (2, 6, 3), (5, 2, 3)] {
        let (shape, mut known) = (shape(columns, rows, connect), HashMap::new());
        for game in endgames(shape, (0..60).map(|n| shape.cells() - n % 8), 1) {
            check(&mut solver, &game, &mut known);
        }
    }
}

#[test]
fn the_general_prover_agrees_with_the_bitboards_beyond_the_reach_of_minimax() {
    let (limits, nodes) = (Limits::none(), AtomicU64::new(0));
    let mut solvers = [solver(1, 1 << 22), solver(4, 1 << 14)];
    for &(columns, rows, connect) in SHAPES.iter().filter(|(c, r, _)| c * r <= 128 && *r > 2) {
        let shape = shape(columns, rows, connect);
        let mut general = GeneralProver::new(shape, CacheLines::new(1 << 22).unwrap());
        for game in endgames(shape, 12..22, 7) {
            let score = solve(&mut solvers[0], &game);
            assert_eq!(solve(&mut solvers[1], &game), score, "{}", name(&game));
            let mut test = |target| general.test(&game, target, 1, &limits.start(&nodes));
            let answers = (test(score), test(score + 1));
            assert_eq!(answers, (Ok(score), Ok(score)), "{}", name(&game));
        }
    }
}

#[test]
fn small_empty_boards_get_their_published_scores_on_any_number_of_threads() {
    // From Christophe Steininger's table: 6x4 is lost to the last disc, and the others are draws.
    for (columns, rows, score) in [(4, 4, 0), (5, 4, 0), (4, 5, 0), (5, 5, 0), (6, 4, -1)] {
        let game = Game::new(shape(columns, rows, 4));
        for threads in [1, 4] {
            let found = solve(&mut solver(threads, 1 << 22), &game);
            assert_eq!(found, score, "{}", name(&game));
        }
    }
}

#[test]
fn a_forecast_counts_the_winners_own_discs() {
    for shape in [Shape::STANDARD, shape(7, 7, 4), shape(99, 99, 4)] {
        for (moves, forecast) in [
            ("1,2,1,2,1,2", Forecast::Win(1)),
            ("1,2,1,2,1,2,3", Forecast::Win(1)),
            ("4,4,5,5", Forecast::Win(2)),
            ("4,4,5,5,3", Forecast::Loss(1)),
            ("1,4,4,5,5,3", Forecast::Loss(1)),
        ] {
            let game = game_on(shape, moves);
            let score = Score(solve(&mut solver(1, 1 << 20), &game));
            assert_eq!(score.forecast(&game), forecast, "{}", name(&game));
        }
    }
    assert_eq!(Score(1).forecast(&game("-")), Forecast::Win(21));
    assert_eq!(Score(-1).forecast(&game("4")), Forecast::Loss(20));
    assert_eq!(Score::DRAW.forecast(&game("3")), Forecast::Draw);
}

#[test]
fn a_line_of_thousands_of_plies_needs_no_deep_stack() {
    let game = Game::new(shape(99, 99, 30));
    let search = move || {
        let (limits, nodes) = (Limits::none().with_nodes(12_000), AtomicU64::new(0));
        let mut general = GeneralProver::new(game.shape(), CacheLines::new(1 << 16).unwrap());
        general.test(&game, 1, 1, &limits.start(&nodes))
    };
    let thread = thread::Builder::new().stack_size(1 << 16).spawn(search);
    assert_eq!(thread.unwrap().join().unwrap(), Err(Stopped));
}

#[test]
fn a_stopped_search_gives_true_bounds_and_can_go_on() {
    let game = Game::new(shape(6, 4, 4));
    let mut solver = solver(1, 1 << 22);
    let stopped = solver.solve(&game, &Limits::none().with_nodes(500));
    let Err(SolveError::Stopped(bounds)) = stopped else {
        panic!("{stopped:?}");
    };
    assert!((bounds.lower..=bounds.upper).contains(&-1), "{bounds}");
    assert_eq!(solver.progress.bounds(), Some(bounds));
    assert!((500..50_000).contains(&solver.nodes()));
    assert_eq!(solve(&mut solver, &game), -1);
    let first = solver.nodes();
    assert_eq!(solve(&mut solver, &game), -1);
    assert!(solver.nodes() < first / 4, "the table was not kept");
}

#[test]
fn time_and_cancel_stop_every_prover() {
    for shape in [shape(8, 7, 4), shape(10, 10, 4), shape(99, 99, 5)] {
        let (game, mut solver) = (Game::new(shape), solver(2, 1 << 22));
        let (cancel, progress) = (Cancel::new(), solver.progress.clone());
        let cancelled = thread::scope(|scope| {
            let search = scope.spawn(|| solver.solve(&game, &Limits::none().with_cancel(&cancel)));
            while progress.nodes() < 1000 && !search.is_finished() {
                thread::yield_now();
            }
            cancel.cancel();
            search.join().unwrap()
        });
        assert!(matches!(cancelled, Err(SolveError::Stopped(_))), "{shape}");
        let late = solver.solve_weak(&game, &Limits::none().with_time(Duration::from_millis(20)));
        assert!(matches!(late, Err(SolveError::Stopped(_))), "{shape}");
    }
}

#[test]
fn a_hard_column_does_not_starve_an_easy_one() {
    let game = game_on(shape(11, 9, 4), "8,8,7,7");
    let limits = Limits::none().with_nodes(300_000);
    let columns = solver(1, 1 << 22).analyse(&game, &limits).unwrap();
    assert_eq!(columns[0].1.exact(), None);
    assert_eq!(columns[8].1.exact(), Some(Score(47)));
}

#[test]
fn a_finished_game_has_no_score() {
    let (game, none) = (game("1212121"), Limits::none());
    let over = |error| matches!(error, SolveError::Move(MoveError::GameOver));
    assert!(over(Solver::new().solve(&game, &none).unwrap_err()));
    assert!(over(Solver::new().analyse(&game, &none).unwrap_err()));
}

#[test]
fn every_target_narrows_the_bounds() {
    for lower in -40..40 {
        for upper in lower + 1..=40 {
            for (free, first) in [(1, 1), (9, -6), (42, 1), (42, 8)] {
                let target = prover::next_target(lower, upper, free, || first);
                assert!((lower + 1..=upper).contains(&target));
            }
        }
    }
}

#[test]
fn the_first_target_is_on_the_side_of_a_clear_winner() {
    assert!(prover::likely_target(&game("414752")) > 1);
    assert!(prover::likely_target(&game("44553")) < 0);
}
