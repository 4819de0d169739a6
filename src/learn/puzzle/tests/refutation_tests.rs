//! Checks what is said of wrong moves against the brute force.

use std::collections::HashSet;

use super::*;

/// More discs than either side has left.
const EVER: usize = 21;

/// The number after the word "in"; a win at once is in 1.
fn discs_in(status: &str) -> usize {
    status.split_once(" in ").map_or(1, |it| {
        it.1.split(['.', ',']).next().unwrap().parse().unwrap()
    })
}

#[test]
fn what_is_said_of_a_wrong_move_is_exact_and_true() {
    let (mut coach, mut kinds) = (Coach::default(), HashSet::new());
    let late = (28..36).flat_map(|discs| {
        Puzzle::main_list()
            .iter()
            .filter(move |it| it.start().ply() == discs)
            .take(5)
    });
    for (puzzle, wrong) in late
        .flat_map(|it| it.start().open_columns().map(move |column| (it, column)))
        .filter(|it| it.1 != it.0.solution()[0])
    {
        let (mut attempt, mut oracle, start) =
            (attempt_at(puzzle), BruteForce::default(), puzzle.start());
        attempt.play(wrong.into()).unwrap();
        judge(&mut attempt, &mut coach);
        let (Phase::Wrong(note), after, status) =
            (&attempt.phase, &attempt.game, status(puzzle, &attempt))
        else {
            panic!("{}", puzzle.line())
        };
        let mut wins_in = |game, column, discs| {
            oracle.wins_by(game, column, discs)
                && (discs == 1 || !oracle.wins_by(game, column, discs - 1))
        };
        let reply = note.reply.and_then(|it| it.column());
        let (kind, holds) = match () {
            () if status.contains("more slowly") => (
                0,
                wins_in(start, wrong, discs_in(&status))
                    && Some(discs_in(&status)) > puzzle.length(),
            ),
            () if status.contains("and win") => {
                (1, wins_in(after, reply.unwrap(), discs_in(&status)))
            }
            () => (
                2,
                !oracle.wins(after, EVER)
                    && reply.is_none_or(|it| !oracle.wins(&after.after(it).unwrap(), EVER)),
            ),
        };
        assert!(holds, "{} {wrong} {status}", puzzle.line());
        kinds.insert(kind);
    }
    assert_eq!(kinds.len(), 3);
}
