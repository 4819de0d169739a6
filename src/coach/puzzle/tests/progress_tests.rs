//! The player's rating, and the choice of the next puzzle.

use std::collections::HashSet;

use super::*;

fn result(puzzle: &Puzzle, solved: bool) -> PuzzleResult {
    let id = puzzle.id();
    PuzzleResult {
        id,
        solved,
        seen: false,
        mistake_day: None,
    }
}

#[test]
fn the_puzzles_settle_at_the_hardest_that_a_player_solves() {
    for strength in [900, 1200, 1500] {
        let mut progress = PuzzleProgress::default();
        let mut run = PuzzleRun::new(Day(0), &progress);
        let mut seen = HashSet::new();
        for _ in 0..60 {
            let puzzle = run.attempt.puzzle();
            assert!(seen.insert(puzzle.id()));
            progress.apply(result(puzzle, puzzle.rating().unwrap().0 <= strength));
            run.set_next(&progress);
        }
        assert!(run.attempt.puzzle().rating().unwrap().0.abs_diff(strength) < 100);
    }
}

#[test]
fn only_the_first_result_of_a_known_puzzle_moves_the_rating() {
    let (mut progress, puzzle) = (PuzzleProgress::default(), Puzzle::of_the_day(Day(0)));
    let id = "0".parse().unwrap();
    progress.apply(PuzzleResult {
        id,
        ..result(puzzle, true)
    });
    assert_eq!(progress, PuzzleProgress::default());
    progress.apply(result(puzzle, false));
    let rating = progress.rating();
    assert!(rating < PuzzleProgress::default().rating());
    progress.apply(result(puzzle, true));
    progress.apply(result(puzzle, false));
    assert_eq!(
        (progress.rating(), progress.tally().as_str()),
        (rating, "1 of 1 solved")
    );
}

#[test]
fn the_days_puzzle_comes_first_until_it_is_tried() {
    let (mut progress, day) = (PuzzleProgress::default(), Day(20_000));
    assert!(PuzzleRun::new(day, &progress).is_daily());
    progress.apply(result(Puzzle::of_the_day(day), true));
    let mut run = PuzzleRun::new(day, &progress);
    assert!(!run.is_daily());
    run.set_daily();
    assert_eq!(run.attempt.puzzle(), Puzzle::of_the_day(day));
}

#[test]
fn skipping_goes_through_every_puzzle_and_round_again() {
    let progress = PuzzleProgress::default();
    let mut run = PuzzleRun::new(Day(0), &progress);
    for _ in 0..2 {
        let round = Puzzle::all().iter().map(|_| {
            let id = run.attempt.puzzle().id();
            run.set_next(&progress);
            id
        });
        assert_eq!(round.collect::<HashSet<_>>().len(), Puzzle::all().len());
    }
}

#[test]
fn a_failed_puzzle_returns_once_all_are_tried() {
    let (mut progress, failed) = (PuzzleProgress::default(), Puzzle::of_the_day(Day(7)));
    for puzzle in Puzzle::all() {
        progress.apply(result(puzzle, puzzle != failed));
    }
    assert_eq!(PuzzleRun::new(Day(0), &progress).attempt.puzzle(), failed);
}
