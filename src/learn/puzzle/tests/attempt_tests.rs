//! The state machine of one attempt.

use super::*;

/// Red wins in 3, and column 4 is full after the first reply.
const LINE: &str = "533535534442445227 14111";

fn play(attempt: &mut Attempt, number: usize) {
    attempt.play(column(number).into()).unwrap();
    attempt.step();
}

fn result(attempt: &mut Attempt) -> Option<bool> {
    attempt.take_result().map(|result| result.solved)
}

#[test]
fn every_solution_solves_its_puzzle_with_any_winning_last_disc() {
    let mut other_endings = 0;
    for (puzzle, _) in wins() {
        let mut attempt = attempt_at(puzzle);
        for turn in puzzle.solution().chunks_exact(2) {
            play(&mut attempt, turn[0].number());
            assert_eq!(result(&mut attempt), None);
        }
        for last in attempt.game.winning_cells(puzzle.start().turn()) {
            let mut attempt = attempt.clone();
            play(&mut attempt, last.column.number());
            assert_eq!(attempt.phase, Phase::Solved);
            assert_eq!(
                [result(&mut attempt), result(&mut attempt)],
                [Some(true), None]
            );
            other_endings += usize::from(puzzle.solution().last() != Some(&last.column));
        }
    }
    assert!(other_endings > 0);
}

#[test]
fn a_retry_goes_back_to_the_wrong_move_and_the_failure_stands() {
    let mut attempt = attempt_at(&puzzle("5445335426645 33251"));
    play(&mut attempt, 3);
    let before = attempt.game.clone();
    play(&mut attempt, 6);
    assert_eq!(result(&mut attempt), None);
    judge(&mut attempt, &mut Coach::default());
    assert!(matches!(attempt.phase, Phase::Wrong(_)));
    assert_eq!(result(&mut attempt), Some(false));
    attempt.retry();
    assert_eq!((&attempt.game, attempt.discs_left()), (&before, Some(2)));
    play(&mut attempt, 2);
    play(&mut attempt, 1);
    assert_eq!(
        (attempt.phase.clone(), attempt.clone().take_result()),
        (Phase::Solved, None)
    );
}

#[test]
fn a_refused_drop_costs_nothing() {
    let mut attempt = attempt_at(&puzzle(LINE));
    attempt.play(column(1).into()).unwrap();
    let refusal =
        |attempt: &mut Attempt, n| attempt.play(column(n).into()).unwrap_err().to_string();
    assert_eq!(refusal(&mut attempt, 2), "wait for the reply");
    attempt.step();
    assert_eq!(refusal(&mut attempt, 4), "column 4 is full");
    assert_eq!(
        (result(&mut attempt), attempt.phase.clone()),
        (None, Phase::Asking)
    );
}

#[test]
fn a_look_at_the_solution_is_a_failure_and_plays_it_out() {
    let mut attempt = attempt_at(&puzzle(LINE));
    play(&mut attempt, 1);
    attempt.reveal();
    assert_eq!(result(&mut attempt), Some(false));
    (0..9).for_each(|_| attempt.step());
    assert_eq!(attempt.phase, Phase::Shown);
    assert_eq!(attempt.game, crate::testing::game(&LINE.replace(' ', "")));
    assert!(status(&puzzle(LINE), &attempt).ends_with(": 1 (4) 1 (1) 1"));
}
