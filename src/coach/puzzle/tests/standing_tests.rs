//! The player's rating, and the choice of the next puzzle.

use std::collections::HashSet;

use super::*;

fn result(puzzle: &Puzzle, solved: bool) -> PuzzleResult {
    let id = puzzle.id();
    PuzzleResult { id, solved }
}

#[test]
fn the_puzzles_settle_at_the_hardest_that_a_player_solves() {
    for strength in [900, 1200, 1500] {
        let mut standing = Standing::default();
        let mut sitting = Sitting::new(Day(0), &standing);
        let mut seen = HashSet::new();
        for _ in 0..60 {
            let puzzle = sitting.attempt.puzzle();
            assert!(seen.insert(puzzle.id()));
            standing.apply(result(puzzle, puzzle.rating().0 <= strength));
            sitting.set_next(&standing);
        }
        assert!(sitting.attempt.puzzle().rating().0.abs_diff(strength) < 100);
    }
}

#[test]
fn only_the_first_result_of_a_known_puzzle_moves_the_rating() {
    let (mut standing, puzzle) = (Standing::default(), Puzzle::of_the_day(Day(0)));
    let id = "0".parse().unwrap();
    standing.apply(PuzzleResult { id, solved: true });
    assert_eq!(standing, Standing::default());
    standing.apply(result(puzzle, false));
    let rating = standing.rating();
    assert!(rating < Standing::default().rating());
    standing.apply(result(puzzle, true));
    standing.apply(result(puzzle, false));
    assert_eq!(
        (standing.rating(), standing.tally().as_str()),
        (rating, "1 of 1 solved")
    );
}

#[test]
fn the_days_puzzle_comes_first_until_it_is_tried() {
    let (mut standing, day) = (Standing::default(), Day(20_000));
    assert!(Sitting::new(day, &standing).is_daily());
    standing.apply(result(Puzzle::of_the_day(day), true));
    let mut sitting = Sitting::new(day, &standing);
    assert!(!sitting.is_daily());
    sitting.set_daily();
    assert_eq!(sitting.attempt.puzzle(), Puzzle::of_the_day(day));
}

#[test]
fn skipping_goes_through_every_puzzle_and_round_again() {
    let standing = Standing::default();
    let mut sitting = Sitting::new(Day(0), &standing);
    for _ in 0..2 {
        let round = Puzzle::all().iter().map(|_| {
            let id = sitting.attempt.puzzle().id();
            sitting.set_next(&standing);
            id
        });
        assert_eq!(round.collect::<HashSet<_>>().len(), Puzzle::all().len());
    }
}

#[test]
fn a_failed_puzzle_returns_once_all_are_tried() {
    let (mut standing, failed) = (Standing::default(), Puzzle::of_the_day(Day(7)));
    for puzzle in Puzzle::all() {
        standing.apply(result(puzzle, puzzle != failed));
    }
    assert_eq!(Sitting::new(Day(0), &standing).attempt.puzzle(), failed);
}
