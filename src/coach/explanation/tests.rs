//! Checks each kind of sentence against a brute force on the plain grid, which shares no code with it.

use std::collections::HashSet;

use super::*;
use crate::coach::ErrorKind;
use crate::coach::Threat;
use crate::coach::tests::{BruteForce, after, coach, fills, landing, positions};
use crate::rules::{Disc, Outcome};

fn up(cell: Cell) -> Cell {
    Cell {
        row: cell.row + 1,
        ..cell
    }
}

fn open_wins(game: &Game, side: Disc) -> Vec<Cell> {
    let cells = game.open_columns().map(|column| landing(game, column));
    cells.filter(|&cell| fills(game, cell, side)).collect()
}

/// The score of a win by the mover's second disc from now.
fn win_in_two(game: &Game) -> i32 {
    ((game.shape().cells() + 1 - game.ply()) as i32 / 2 - 1).max(1)
}

/// The side that plays `cell` when the other columns are filled first, found by counting turns.
fn gets(game: &Game, cell: Cell) -> Disc {
    let empty = game
        .shape()
        .each_cell()
        .filter(|&it| game.grid().get(it).is_none());
    let earlier = empty.filter(|it| it.column != cell.column || it.row < cell.row);
    earlier.fold(game.turn(), |side, _| side.other())
}

fn assert_line(brute: &mut BruteForce, it: &Explanation) {
    let (
        Pattern {
            side,
            motif,
            cells,
            shown_at,
        },
        length,
    ) = (&it.pattern, it.line.len());
    for (index, column) in it.line.iter().enumerate() {
        let game = it.position(index);
        assert!(index == 0 || brute.best(&game).contains(column));
        let blocks = open_wins(&game, game.turn().other()) == [landing(&game, *column)];
        assert_eq!(it.is_forced(index), blocks && index + 1 < length);
    }
    assert_eq!(it.position(length).outcome(), Some(Outcome::Win(*side)));
    let last = landing(&it.position(length - 1), it.line[length - 1]);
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
    assert_eq!(*motif, expected);
}

/// Checks the sentences on the pattern, whichever of them `text` has.
fn assert_pattern_words(it: &Explanation, text: &str) {
    let (Pattern { side, cells, .. }, length) = (&it.pattern, it.line.len());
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
                && it.line[length.saturating_sub(2)] == first.column,
        ),
        (
            "fill first",
            gets(&it.start, first) == *side
                && text.contains(&format!("{side} gets the {parity} rows")),
        ),
        (
            "whatever",
            it.start
                .open_columns()
                .all(|column| !open_wins(&after(&it.start, column), *side).is_empty()),
        ),
        ("line now", !open_wins(&it.start, *side).is_empty()),
    ];
    for (words, holds) in claims {
        assert!(
            holds || !text.contains(words),
            "{text} after {:?}",
            it.start.moves()
        );
    }
    assert!(
        !it.pattern.motif.is_zugzwang()
            || text.contains(&format!(
                "an {parity} threat in column {}, row {}",
                first.column,
                first.row + 1
            ))
    );
    assert!(text.split_whitespace().count() <= 70, "{text}");
}

fn is_true(
    brute: &mut BruteForce,
    it: &Explanation,
    column: Column,
    Cause { kind, cell, better }: Cause,
) -> bool {
    let (game, mover, rival) = (&it.start, it.start.turn(), it.start.turn().other());
    let (played, next, instead) = (
        landing(game, column),
        after(game, column),
        after(game, better),
    );
    let (needed, best) = (
        it.position(it.line.len())
            .winning_lines()
            .concat()
            .contains(&cell),
        landing(game, better),
    );
    let replies = |brute: &mut BruteForce| {
        brute.best(&next).contains(&cell.column) && landing(&next, cell.column) == cell
    };
    let is_made =
        fills(&instead, cell, mover) && !fills(game, cell, mover) && !fills(&next, cell, mover);
    match kind {
        CauseKind::MissedWin => brute.column(game, better) >= win_in_two(game),
        CauseKind::MissedBlock => cell != played && open_wins(game, rival).contains(&cell),
        CauseKind::BeneathTheirThreat => cell == up(played) && fills(game, cell, rival),
        CauseKind::MissedDefence => {
            brute.column(&next, cell.column) == win_in_two(&next)
                && brute.column(game, better) > -win_in_two(&next)
        }
        CauseKind::WastedThreat => cell == up(played) && fills(game, cell, mover),
        CauseKind::ForcedBlock => open_wins(&next, mover) == [cell] && needed,
        CauseKind::OpenedCell => cell == up(played) && needed,
        CauseKind::AllowedThreat => {
            let makes = |game: &Game| {
                game.open_columns()
                    .any(|reply| fills(&after(game, reply), cell, rival))
            };
            makes(&next) && !makes(&instead) && it.pattern.cells.contains(&cell)
        }
        CauseKind::MissedUndercut => {
            is_made && (cell.row + 1..99).any(|row| fills(&instead, Cell { row, ..cell }, rival))
        }
        CauseKind::MissedThreat => is_made,
        CauseKind::NeededCell => cell == best && needed,
        CauseKind::OpenedReply => {
            let result = brute.position(&next).signum();
            cell == up(played)
                && next.open_columns().all(|reply| {
                    (brute.column(&next, reply).signum() == result) == (reply == column)
                })
        }
        CauseKind::GaveCentre => {
            cell == best && replies(brute) && 2 * cell.column.number() == game.shape().columns() + 1
        }
        CauseKind::LeftCell => cell == best && replies(brute),
    }
}

/// Judges one move, checks all that is said of it, and gives the cause that was named.
fn check_move(
    coach: &mut crate::coach::Coach,
    brute: &mut BruteForce,
    game: &Game,
    column: Column,
) -> Option<CauseKind> {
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
        (note.oversight(), note.explanation.is_some()),
        (oversight, note.is_error() || score != 0)
    );
    let it = note.explanation.as_ref()?;
    assert!(it.line[0] == column || brute.column(game, it.line[0]) == top);
    assert!(
        it.better()
            .is_none_or(|better| brute.column(game, better) == top && score < top)
    );
    assert_line(brute, it);
    assert_pattern_words(it, &it.text());
    assert!(
        is_true(brute, it, column, it.cause?),
        "{} after {:?}",
        it.text(),
        game.moves()
    );
    Some(it.cause?.kind)
}

#[test]
fn every_sentence_on_every_move_is_true() {
    let (mut coach, mut kinds, mut count) = (coach(), HashSet::new(), 0);
    for game in positions(500) {
        let mut brute = BruteForce::default();
        kinds.extend(
            game.open_columns()
                .filter_map(|column| check_move(&mut coach, &mut brute, &game, column)),
        );
        let hint = coach.hint(&game, &Cancel::new()).unwrap();
        if let Some(it) = coach
            .judge(&game, hint.comment.subject, &Cancel::new())
            .unwrap()
            .explanation
        {
            assert_pattern_words(&it, &hint.idea);
        }
        count += 1;
    }
    assert!(
        count > 2000 && kinds.len() == 14,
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
