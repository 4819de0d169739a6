use std::cmp::Ordering;

use super::features::{COUNT, Features};
use super::network::{Network, OUTPUT, WIDTH};
use super::position::WindowCount;
use super::*;
use crate::engine::{Cancel, Limits, Solver};
use crate::rules::{Cell, Direction, Disc, Game, Shape};
use crate::testing::{game, game_on, quiet_game, random_game, shape};
use crate::util::rng::SeededRng;

/// Boards of many kinds, the degenerate ones included.
fn shapes() -> [Shape; 9] {
    [
        (7, 6, 4),
        (10, 8, 5),
        (5, 4, 3),
        (4, 4, 2),
        (1, 9, 3),
        (9, 1, 3),
        (3, 3, 9),
        (16, 20, 7),
        (1, 1, 2),
    ]
    .map(|(columns, rows, connect)| shape(columns, rows, connect))
}

fn rated(game: &Game, work: usize, focus: Focus) -> Vec<(crate::rules::Move, f32)> {
    rate(game, work, focus, &Cancel::new()).unwrap()
}

/// The tally of `side` in `cell`, from the grid alone.
fn naive_tally(game: &Game, cell: Cell, side: Disc) -> WindowCount {
    let (shape, connect, mut total) = (game.shape(), game.shape().connect() as isize, 0);
    for direction in Direction::ALL {
        for start in 1 - connect..=0 {
            let cells = (start..start + connect).map(|steps| shape.step(cell, direction, steps));
            let Some(mut cells) = cells.collect::<Option<Vec<Cell>>>() else {
                continue;
            };
            cells.retain(|&cell| game.grid().get(cell) != Some(side));
            if cells.len() < shape.connect()
                && cells.iter().all(|&it| game.grid().get(it).is_none())
            {
                let rows = cells.iter().fold(0, |rows, cell| rows ^ cell.row as u16);
                total += WindowCount::of_window(cells.len(), rows, direction == Direction::Up).0;
            }
        }
    }
    WindowCount(total)
}

#[test]
fn the_tallies_match_a_count_from_the_grid_and_are_undone() {
    let mut rng = SeededRng::new(1);
    for shape in shapes().repeat(8) {
        let game = random_game(shape, rng.below(shape.cells()), &mut rng);
        let mut position = ModelPosition::of(&game);
        for landing in game.landings() {
            for (row, found) in (landing.row..).zip(position.empty_cells(landing.column.index())) {
                let naive = |side| naive_tally(&game, Cell { row, ..landing }, side);
                assert_eq!(*found, [Disc::Red, Disc::Yellow].map(naive), "{game:?}");
            }
        }
        assert!(usize::from(Features::of(&position).of_board) < COUNT);
        position.rewind(0);
        assert_eq!(position, ModelPosition::new(shape));
    }
}

#[test]
fn the_file_holds_a_whole_network() {
    assert_eq!(Network::built_in().0.len(), 2 * WIDTH * (OUTPUT + 1));
}

#[test]
fn a_mirror_image_scores_the_same() {
    let (mut rng, mut evaluator) = (SeededRng::new(2), Evaluator::built_in());
    for discs in 0..30 {
        let game = quiet_game(shape(9, 7, 4), discs, &mut rng);
        let [one, other] =
            [game.mirrored(), game].map(|game| evaluator.score(&mut ModelPosition::of(&game)));
        assert!((one.chance() - other.chance()).abs() < 1e-4);
    }
}

#[test]
fn with_no_search_it_mostly_names_the_winner_on_a_board_it_never_saw() {
    let (mut rng, mut solver) = (SeededRng::new(3), Solver::new());
    let (mut evaluator, mut right, mut decided) = (Evaluator::built_in(), 0, 0);
    for _ in 0..200 {
        let game = quiet_game(shape(6, 7, 4), 18 + rng.below(2), &mut rng);
        let sign = solver.solve_weak(&game, &Limits::none()).unwrap();
        let Logit(logit) = evaluator.score(&mut ModelPosition::of(&game));
        if sign != Ordering::Equal && logit.is_finite() {
            decided += 1;
            right += usize::from(logit.total_cmp(&0.0) == sign);
        }
    }
    assert!(
        decided > 100 && right * 100 > decided * 85,
        "{right} of {decided}"
    );
}

#[test]
fn near_the_end_its_chances_are_close_to_the_proven_results() {
    let (mut rng, mut solver) = (SeededRng::new(4), Solver::new());
    for shape in [shape(5, 4, 4), shape(4, 4, 3), shape(6, 3, 4)].repeat(20) {
        let game = random_game(shape, shape.cells() - 9, &mut rng);
        let proven = solver.analyse_weak(&game, &Limits::none()).unwrap();
        if game.winning_cells(game.turn()).next().is_none() {
            for (column, chance) in rated(&game, 10_000_000, Focus::Every) {
                let bounds = proven.iter().find(|pair| pair.0 == column).unwrap().1;
                let result = f32::from(bounds.sign().unwrap() as i8 + 1) / 2.0;
                assert!((chance - result).abs() < 0.1, "{chance} in {game:?}");
            }
        }
    }
}

#[test]
fn every_column_is_rated_once_on_any_board_with_any_work() {
    let mut rng = SeededRng::new(5);
    for shape in shapes().repeat(4).into_iter().chain([shape(99, 99, 50)]) {
        let game = random_game(shape, rng.below(shape.cells()), &mut rng);
        for (work, focus) in [
            (0, Focus::Best),
            (50_000, Focus::Best),
            (50_000, Focus::Every),
        ] {
            let ratings = rated(&game, work, focus);
            assert!(ratings.iter().all(|it| (0.0..=1.0).contains(&it.1)));
            let mut columns: Vec<_> = ratings.iter().map(|it| it.0).collect();
            columns.sort();
            assert_eq!(columns, game.legal_moves().collect::<Vec<_>>());
        }
    }
}

#[test]
fn it_takes_a_win_blocks_and_finds_a_fork() {
    let best = |game: Game| {
        rated(&game, 100_000, Focus::Best)[0]
            .0
            .column()
            .unwrap()
            .number()
    };
    assert_eq!(best(game("121212")), 1);
    assert_eq!(best(game("12121")), 1);
    assert!([49, 52].contains(&best(game_on(shape(99, 99, 4), "50,50,51,51"))));
}

#[test]
fn a_cancel_or_a_finished_game_gives_nothing() {
    let cancel = Cancel::new();
    assert_eq!(rate(&game("1212121"), 0, Focus::Best, &cancel), None);
    cancel.cancel();
    assert_eq!(rate(&game("4"), usize::MAX, Focus::Every, &cancel), None);
}
