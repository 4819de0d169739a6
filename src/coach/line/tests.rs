//! Checks each line and its words against a brute force on the plain grid, which shares no code with it.

use std::collections::HashSet;

use super::*;
use crate::coach::question::tests::naive::{gets, open_wins, up};
use crate::coach::tests::{BruteForce, after, coach, fills, landing, positions};
use crate::coach::{ErrorKind, Question, Threat};
use crate::rules::{Column, Outcome};

/// The score of a win by the mover's second disc from now.
fn win_in_two(game: &Game) -> i32 {
    ((game.shape().cells() + 1 - game.ply()) as i32 / 2 - 1).max(1)
}

fn assert_line(brute: &mut BruteForce, it: &Line) {
    let (
        Line {
            side,
            motif,
            remark: Remark { cells, .. },
            shown_at,
            ..
        },
        length,
    ) = (it, it.moves.len());
    let line = Vec::from_iter(it.moves.iter().filter_map(|it| it.column()));
    for (index, column) in line.iter().enumerate() {
        let game = it.position(index);
        assert!(index == 0 || brute.best(&game).contains(column));
        let blocks = open_wins(&game, game.turn().other()) == [landing(&game, *column)];
        assert_eq!(it.is_forced(index), blocks && index + 1 < length);
    }
    assert_eq!(it.position(length).outcome(), Some(Outcome::Win(*side)));
    let last = landing(&it.position(length - 1), line[length - 1]);
    assert!(
        cells.contains(&last)
            && cells
                .iter()
                .all(|&cell| fills(&it.position(*shown_at), cell, *side))
    );
    let open = open_wins(&it.position(length.saturating_sub(2)), *side);
    let expected = match open.len() {
        _ if length <= 2 => Motif::WinInOne,
        0 if (last.row + 1) % 2 == 1 => Motif::OddThreat,
        0 => Motif::EvenThreat,
        1 => Motif::StackedThreats,
        _ => Motif::DoubleThreat,
    };
    assert_eq!(*motif, Some(expected));
}

/// Checks the sentences on the pattern, whichever of them its text has.
fn assert_pattern_words(it: &Line) {
    let (
        Line {
            side,
            remark: Remark { cells, text },
            ..
        },
        length,
    ) = (it, it.moves.len());
    let (first, last_chance) = (cells[0], it.position(length.saturating_sub(2)));
    let parity = if (first.row + 1) % 2 == 1 {
        "odd"
    } else {
        "even"
    };
    let loses_at_once = |column| !open_wins(&after(&last_chance, column), *side).is_empty();
    let claims = [
        ("threats at once", open_wins(&last_chance, *side).len() >= 2),
        ("stacked threats", cells[..] == [first, up(first)]),
        (
            "runs out of safe moves",
            last_chance.open_columns().all(loses_at_once)
                && it.moves[length.saturating_sub(2)] == Move::Drop(first.column),
        ),
        (
            "fill first",
            gets(&it.start, first) == *side
                && text.contains(&format!("{side} gets the {parity} rows")),
        ),
        (
            "can complete",
            open_wins(&it.position(length - 1), *side).contains(&first),
        ),
    ];
    for (words, holds) in claims {
        assert!(
            holds || !text.contains(words),
            "{text} after {:?}",
            it.start.moves()
        );
    }
    assert!(
        !it.motif.unwrap().is_zugzwang()
            || text.contains(&format!(
                "an {parity} threat in column {}, row {}",
                first.column,
                first.row + 1
            ))
    );
    assert!(text.split_whitespace().count() < 50, "{text}");
}

/// Judges one move, checks all that is said of it, and gives the cause that was named.
fn check_move(
    coach: &mut crate::coach::Coach,
    brute: &mut BruteForce,
    game: &Game,
    column: Column,
) -> Option<Question> {
    let note = coach
        .judge(game, Move::Drop(column), &Cancel::new())
        .unwrap();
    let (score, top) = (brute.column(game, column), brute.position(game));
    let oversight = match () {
        () if score == top => None,
        () if top >= win_in_two(game) => Some(ErrorKind::MissedWin),
        () => (-score >= win_in_two(&after(game, column))).then_some(ErrorKind::MissedDefence),
    };
    assert_eq!(
        (note.oversight(), note.line.is_some()),
        (oversight, note.is_error() || score != 0)
    );
    let it = note.line.as_ref()?;
    assert!(it.moves[0] == column.into() || brute.column(game, it.moves[0].column()?) == top);
    assert_line(brute, it);
    assert_pattern_words(it);
    let (text, marks) = note.remark().with_letters();
    assert!(text.split_whitespace().count() < 40, "{text}");
    if let Some(before) = text.split_once(" was better").map(|it| it.0) {
        let better = marks[usize::from(before.as_bytes().last().unwrap() - b'A')];
        assert!(brute.column(game, better.column) > score, "{text}");
    }
    note.cause()
}

#[test]
fn every_line_is_best_play_and_every_error_has_its_reason() {
    let (mut coach, mut kinds, mut count) = (coach(), HashSet::new(), 0);
    for game in positions(500) {
        let mut brute = BruteForce::default();
        let causes = game
            .open_columns()
            .filter_map(|it| check_move(&mut coach, &mut brute, &game, it));
        kinds.extend(causes);
        count += 1;
    }
    assert!(
        count > 2000 && kinds.len() >= 12,
        "{count} positions gave only {kinds:?}"
    );
}

/// Whether `threat` gets played in some game in which nobody overlooks a win or a block.
fn can_be_played(game: &Game, threat: Threat, seen: &mut HashSet<crate::rules::Grid>) -> bool {
    let (wins, blocks) = (
        open_wins(game, game.turn()),
        open_wins(game, game.turn().other()),
    );
    if !wins.is_empty() {
        return game.turn() == threat.side && wins.contains(&threat.cell);
    }
    let mut moves = game
        .open_columns()
        .filter(|&column| blocks.is_empty() || blocks.contains(&landing(game, column)));
    blocks.len() < 2
        && seen.insert(game.grid().clone())
        && moves.any(|column| can_be_played(&after(game, column), threat, seen))
}

#[test]
fn the_threats_are_all_there_and_a_useless_one_is_never_played() {
    let mut useless = 0;
    for game in positions(200) {
        let threats = Threat::all(&game);
        for side in [Disc::Red, Disc::Yellow] {
            let found = threats
                .iter()
                .filter(|it| it.side == side)
                .map(|it| it.cell);
            assert!(
                found.eq(game
                    .shape()
                    .each_cell()
                    .filter(|&cell| fills(&game, cell, side)))
            );
        }
        for &threat in threats.iter().filter(|threat| threat.is_useless) {
            assert!(
                !can_be_played(&game, threat, &mut HashSet::new()),
                "{threat:?} after {:?}",
                game.moves()
            );
            useless += 1;
        }
    }
    assert!(useless > 50, "{useless}");
}
