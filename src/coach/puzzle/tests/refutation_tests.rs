//! Checks what is said of wrong moves against the brute force, with and without time to finish.

use std::collections::HashSet;
use std::mem::discriminant;

use super::*;
use crate::engine::{Cancel, Limits};

/// More discs than either side has left.
const EVER: usize = 21;

/// Each wrong first move of some puzzles late enough for the brute force to finish.
fn wrong_moves(
    discs: usize,
    count: usize,
) -> impl Iterator<Item = (&'static Puzzle, Column, WrongMove)> {
    let late = (Puzzle::main_list().iter()).filter(move |it| it.start().ply() == discs);
    late.take(count).flat_map(|puzzle| {
        puzzle.start().open_columns().filter_map(move |wrong| {
            let mut attempt = Attempt::new(puzzle);
            attempt.play(wrong).unwrap();
            Some((puzzle, wrong, attempt.wrong_move()?))
        })
    })
}

/// Whether `refutation` is true of the move `wrong`.
fn is_true(puzzle: &Puzzle, wrong: Column, refutation: Refutation, by: &mut impl Oracle) -> bool {
    let (start, length) = (puzzle.start(), puzzle.length().unwrap());
    let after_wrong = start.after(wrong).unwrap();
    let mut wins = |game: &Game, column, discs: Option<usize>| match discs {
        Some(n) => by.wins_by(game, column, n) && (n == 1 || !by.wins_by(game, column, n - 1)),
        None => by.wins_by(game, column, EVER),
    };
    let (reply, discs) = match refutation {
        Refutation::Slower(discs) => {
            return wins(start, wrong, discs) && !by.wins_by(start, wrong, length);
        }
        Refutation::Loses(reply, discs) => return wins(&after_wrong, reply, discs),
        Refutation::Unproven => return !by.wins_by(start, wrong, length),
        Refutation::Draws(_) if by.wins(&after_wrong, EVER) => return false,
        Refutation::Draws(reply) | Refutation::Holds(reply) => (reply, EVER),
        Refutation::Escapes(reply) => (reply, length - 1),
    };
    let replied = after_wrong.after(reply).unwrap();
    replied.outcome().is_some() || !by.wins(&replied, discs)
}

#[test]
fn a_full_refutation_is_exact_and_true() {
    let (mut solver, mut kinds) = (solver(), HashSet::new());
    for (puzzle, wrong, wrong_move) in (28..36).flat_map(|discs| wrong_moves(discs, 5)) {
        let refutation = wrong_move.refute_within(&mut solver, &Limits::none(), &Limits::none());
        use Refutation::*;
        assert!(matches!(
            refutation,
            Slower(Some(_)) | Loses(_, Some(_)) | Draws(_)
        ));
        let holds = is_true(puzzle, wrong, refutation, &mut BruteForce::default());
        assert!(holds, "{} {wrong} {refutation:?}", puzzle.line());
        kinds.insert(discriminant(&refutation));
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn a_limited_refutation_says_less_and_is_still_true() {
    let (mut oracle, mut escapes) = (solver(), 0);
    for (index, (puzzle, wrong, wrong_move)) in wrong_moves(16, 12).enumerate() {
        let few_nodes = Limits::none().with_nodes(10 << (index % 10));
        let refutation = wrong_move.refute_within(&mut solver(), &few_nodes, &Limits::none());
        let holds = is_true(puzzle, wrong, refutation, &mut oracle);
        assert!(holds, "{} {wrong} {refutation:?}", puzzle.line());
        escapes += usize::from(matches!(refutation, Refutation::Escapes(_)));
    }
    assert!(escapes > 0);
}

#[test]
fn with_no_search_nothing_is_claimed() {
    let cancel = Cancel::new();
    cancel.cancel();
    let is_open = |(puzzle, wrong, _): &(&Puzzle, _, _)| {
        crate::coach::tactics::is_safe(puzzle.start(), *wrong)
    };
    let (.., wrong_move) = wrong_moves(16, 12).find(is_open).unwrap();
    assert_eq!(
        wrong_move.refute(&mut solver(), &cancel),
        Refutation::Unproven
    );
}
