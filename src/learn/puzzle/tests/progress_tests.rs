//! The player's rating, and the choice of the next puzzle.

use std::collections::HashSet;

use super::*;

/// A learner on this `day`, who has tried no puzzle.
fn learner(day: u64) -> Learner {
    Learner {
        today: Day(day),
        ..Learner::default()
    }
}

fn result(puzzle: &Puzzle, solved: bool) -> PuzzleResult {
    let id = puzzle.id;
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
        let mut learner = learner(0);
        let mut run = PuzzleRun::new(&learner);
        let mut seen = HashSet::new();
        for _ in 0..60 {
            let puzzle = &run.puzzle;
            assert!(seen.insert(puzzle.id));
            learner
                .puzzles
                .apply(result(puzzle, puzzle.rating.unwrap().0 <= strength));
            run.go_on(&learner);
        }
        assert!(run.puzzle.rating.unwrap().0.abs_diff(strength) < 100);
    }
}

#[test]
fn only_the_first_result_of_a_known_puzzle_moves_the_rating() {
    let (mut progress, puzzle) = (PuzzleProgress::default(), Puzzle::of_the_day(Day(0)));
    let id = PuzzleId::read("00000000").unwrap();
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
    let (mut learner, daily) = (learner(20_000), Puzzle::of_the_day(Day(20_000)));
    assert_eq!(PuzzleRun::new(&learner).puzzle, *daily);
    learner.puzzles.apply(result(daily, true));
    let mut run = PuzzleRun::new(&learner);
    assert_ne!(run.puzzle, *daily);
    run.take_detour(crate::learn::Detour::Daily, &learner);
    assert_eq!(run.puzzle, *daily);
}

#[test]
fn skipping_goes_through_every_puzzle_and_round_again() {
    let learner = learner(0);
    let mut run = PuzzleRun::new(&learner);
    for _ in 0..2 {
        let round = Puzzle::all().iter().map(|_| {
            let id = run.puzzle.id;
            run.go_on(&learner);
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
    assert_eq!(
        PuzzleRun::new(&Learner {
            puzzles: progress,
            ..learner(0)
        })
        .puzzle,
        *failed
    );
}
