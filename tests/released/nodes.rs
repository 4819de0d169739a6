//! Exact node counts on one thread, which show any change to the search.
//!
//! A change that means to search differently updates the counts, and never the scores.

use std::num::NonZeroUsize;

use connect_four::engine::{Limits, Memory, Solver};
use connect_four::notation;
use connect_four::rules::Shape;

/// The score and the node count of a solve with an empty table and no book.
fn solve(columns: usize, rows: usize, connect: usize, moves: &str) -> (i32, u64) {
    let game = notation::parse(moves, Shape::new(columns, rows, connect).unwrap()).unwrap();
    let mut solver = Solver::new()
        .with_threads(NonZeroUsize::MIN)
        .with_memory(Memory::from_mib(16).unwrap())
        .with_book(false);
    let score = solver.solve(&game, &Limits::none()).unwrap();
    (score.value(), solver.nodes())
}

#[test]
fn boards_of_64_bits() {
    assert_eq!(solve(7, 6, 4, "4444412333"), (-2, 45_457));
    assert_eq!(solve(7, 6, 4, "44444123333355"), (0, 25_787));
    assert_eq!(solve(5, 5, 4, "-"), (0, 18_189));
    assert_eq!(solve(6, 4, 3, "-"), (8, 53));
    assert_eq!(solve(6, 5, 5, "3344"), (0, 4_693));
}

#[test]
fn a_search_long_enough_for_the_model_to_order_moves() {
    assert_eq!(solve(7, 6, 4, "4444"), (1, 3_061_419));
}

#[test]
fn boards_of_128_bits() {
    assert_eq!(solve(10, 8, 3, "1,10"), (36, 36));
    assert_eq!(solve(9, 8, 4, "462544563155435344"), (20, 7_429));
    let late = "5,5,6,7,4,3,5,7,6,6,5,6,7,6,6,7,7,7,6,7,6,6,7,10,7,3,3,4,3,3,4,5,5,8,9,9,10,3,\
                10,9,10,10,9,3,3,8";
    assert_eq!(solve(10, 9, 4, late), (10, 31_643));
}

#[test]
fn larger_boards() {
    assert_eq!(solve(4, 40, 3, "-"), (75, 412));
    assert_eq!(solve(12, 12, 4, "7,6,10,7,9,8,11,12,9,5"), (61, 12_979));
    let late = "8,8,9,9,10,7,10,11,10,9,10,10,10,9,7,9,9,9,10,10,9,8,8,9,10,8,8,8,3,7,4,2,9,2,8,\
                4,8,3,4,8,2,3,4,3,3,4,4,2,4,5,5,5,4,4,7,5,7,7,3,4,3,7,3,3,7,7,7,3,2,2,2,2,2,6,2,\
                10,11,11,11,1,5,5,13,14,14,13,13,13,13,13,12,1,14,13,13,1,14,14,12,14,14,14,13,\
                13,14,14";
    assert_eq!(solve(14, 10, 5, late), (6, 11_452));
}
