//! The rules against a naive scan, published counts and known traps.

use std::collections::{BTreeSet, HashSet};

use super::*;
use crate::testing::{game, game_on, shape};
use crate::util::rng::SeededRng;

/// Every cell of every winning window, found by trying each start and direction.
fn naive_winners(game: &Game, disc: Disc) -> BTreeSet<(isize, isize)> {
    let shape = game.shape();
    let holds = |&(x, y): &(isize, isize)| {
        let column = Column::new((x + 1) as usize);
        let row = y as usize;
        column.is_ok_and(|column| game.grid().get(Cell { column, row }) == Some(disc))
    };
    let mut found = BTreeSet::new();
    for x in 0..shape.columns() as isize {
        for y in 0..shape.rows() as isize {
            for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                let window = (0..shape.connect() as isize).map(|i| (x + dx * i, y + dy * i));
                if window.clone().all(|cell| holds(&cell)) {
                    found.extend(window);
                }
            }
        }
    }
    found
}

fn marked(game: &Game) -> BTreeSet<(isize, isize)> {
    let cells = game.winning_lines().into_iter().flatten();
    cells
        .map(|cell| (cell.column.index() as isize, cell.row as isize))
        .collect()
}

#[test]
fn outcomes_and_lines_match_a_naive_scan() {
    let mut rng = SeededRng::new(1);
    let mut last_cell_wins = 0;
    for _ in 0..1500 {
        let shape = shape(1 + rng.below(10), 1 + rng.below(9), 2 + rng.below(5));
        let mut game = Game::new(shape);
        while let Some(column) = rng.pick(&game.open_columns().collect::<Vec<_>>()) {
            let mover = game.turn();
            game.play(column).unwrap();
            let winners = naive_winners(&game, mover);
            let full = game.ply() == shape.cells();
            let expected = match winners.is_empty() {
                false => Some(Outcome::Win(mover)),
                true => full.then_some(Outcome::Tie),
            };
            assert_eq!(game.outcome(), expected, "{game:?}");
            assert_eq!(marked(&game), winners, "{game:?}");
            last_cell_wins += usize::from(full && !winners.is_empty());
        }
    }
    assert!(last_cell_wins > 0);
}

#[test]
fn every_window_of_the_board_wins_whichever_disc_comes_last() {
    let shape = shape(6, 5, 4);
    let starts =
        (shape.each_column()).flat_map(|column| (0..5).map(move |row| Cell { column, row }));
    let mut windows = 0;
    for (start, direction) in starts.flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
        let window: Option<Vec<Cell>> = (0..4).map(|i| shape.step(start, direction, i)).collect();
        let Some(window) = window else { continue };
        let mut grid = Grid::new(shape);
        for column in shape.each_column() {
            for row in 0..shape.rows() {
                let red = window.contains(&Cell { column, row });
                grid.play(column.into(), if red { Disc::Red } else { Disc::Yellow });
            }
        }
        for &cell in &window {
            assert_eq!(grid.lines_through(cell, Disc::Red), [&window[..]]);
        }
        windows += 1;
    }
    assert_eq!(windows, 15 + 12 + 6 + 6);
}

#[test]
fn distinct_positions_match_the_published_counts() {
    let mut layer = vec![Game::new(Shape::STANDARD)];
    for expected in [7, 49, 238, 1120, 4263, 16422, 54859, 184275] {
        let mut seen = HashSet::new();
        let mut next = Vec::new();
        for parent in &layer {
            for column in parent.open_columns() {
                let mut child = parent.clone();
                child.play(column).unwrap();
                if seen.insert(child.grid().clone()) {
                    next.push(child);
                }
            }
        }
        assert_eq!(next.len(), expected);
        layer = next;
    }
}

#[test]
fn known_traps_end_as_they_should() {
    let yellow = Some(Outcome::Win(Disc::Yellow));
    for (moves, outcome) in [
        ("557353756357262164721166463253473447421112", yellow),
        (
            "245622534663746752634115751745124637233171",
            Some(Outcome::Tie),
        ),
        ("7171717", Some(Outcome::Win(Disc::Red))),
        ("6611772", None),
        ("21212112131", None),
    ] {
        assert_eq!(game(moves).outcome(), outcome, "{moves}");
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut full = game("444444");
    let (four, eight) = (Column::at(3), Column::at(7));
    assert_eq!(full.play(four), Err(MoveError::Full(four)));
    assert!(matches!(full.play(eight), Err(MoveError::OffBoard { .. })));
    assert_eq!(full, game("444444"));
    assert_eq!(game("7171717").play(four), Err(MoveError::GameOver));
}

#[test]
fn undo_restores_the_earlier_state() {
    let mut played = game("123");
    played.undo();
    played.undo();
    assert_eq!(played, game("1"));
    played.undo();
    assert_eq!(played.undo(), None);
    assert_eq!(played, game("-"));
}

#[test]
fn a_board_too_small_for_a_line_ties() {
    assert_eq!(game_on(shape(1, 1, 4), "1").outcome(), Some(Outcome::Tie));
    let endless = shape(2, 1, usize::MAX);
    assert_eq!(game_on(endless, "12").outcome(), Some(Outcome::Tie));
}

#[test]
fn shapes_past_the_limits_are_refused() {
    assert_eq!(Shape::new(0, 6, 4), Err(ShapeError::Columns(0)));
    assert_eq!(Shape::new(7, 100, 4), Err(ShapeError::Rows(100)));
    assert_eq!(Shape::new(7, 6, 1), Err(ShapeError::Connect(1)));
}
