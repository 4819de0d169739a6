//! Checks all that the coach says against a brute force that knows only the rules.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;
use std::num::NonZeroUsize;
use std::time::Duration;

use super::consequence::Consequence;
use super::{Verdict, *};
use crate::engine::{Cancel, Memory};
use crate::rules::{Cell, Column, Disc, Game, Grid, Move, Outcome, Shape};
use crate::testing::{column, game, game_on, random_game, shape};
use crate::util::rng::SeededRng;

pub(super) fn coach() -> Coach {
    Coach {
        time_override: Some(Duration::from_secs(600)),
        ..Coach::with_resources(NonZeroUsize::MIN, Memory::from_mib(4).unwrap())
    }
}

fn quick_coach() -> Coach {
    let mut coach = coach();
    coach.time_override = Some(Duration::from_millis(100));
    coach
}

pub(super) fn after(game: &Game, column: Column) -> Game {
    game.after(column).unwrap()
}

/// Plain minimax.
#[derive(Default)]
pub(super) struct BruteForce(HashMap<Grid, i32>);

impl BruteForce {
    pub fn column(&mut self, game: &Game, column: Column) -> i32 {
        let next = after(game, column);
        match next.outcome() {
            Some(Outcome::Win(_)) => (game.shape().cells() + 1 - game.ply()) as i32 / 2,
            Some(Outcome::Tie) => 0,
            None => -self.position(&next),
        }
    }

    pub fn position(&mut self, game: &Game) -> i32 {
        if let Some(&score) = self.0.get(game.grid()) {
            return score;
        }
        let win = (game.open_columns()).find(|&column| after(game, column).outcome().is_some());
        let columns = game
            .open_columns()
            .filter(|&it| win.is_none_or(|win| win == it));
        let score = columns.map(|it| self.column(game, it)).max().unwrap();
        self.0.insert(game.grid().clone(), score);
        score
    }

    pub fn best(&mut self, game: &Game) -> Vec<Column> {
        let top = self.position(game);
        (game
            .open_columns()
            .filter(|&it| self.column(game, it) == top))
        .collect()
    }
}

pub(super) fn landing(game: &Game, column: Column) -> Cell {
    game.grid().landing(column).unwrap()
}

/// Whether `cell` is empty, and the only one that `side` lacks of some line.
pub(super) fn fills(game: &Game, cell: Cell, side: Disc) -> bool {
    let length = game.shape().connect() as isize;
    let own = |(across, up): (isize, isize), steps: isize| {
        let number = usize::try_from(cell.column.number() as isize + across * steps).ok()?;
        let row = usize::try_from(cell.row as isize + up * steps).ok()?;
        let column = Column::new(number).ok()?;
        game.grid().get(Cell { column, row })
    };
    let whole = |way, start| (start..start + length).all(|n| n == 0 || own(way, n) == Some(side));
    let ways = [(1, 0), (0, 1), (1, 1), (1, -1)];
    cell.row < game.shape().rows()
        && game.grid().get(cell).is_none()
        && (ways.into_iter()).any(|way| (1 - length..=0).any(|start| whole(way, start)))
}

fn assert_true(brute: &mut BruteForce, game: &Game, comment: &Comment) {
    let (mover, rival, played) = (
        game.turn(),
        game.turn().other(),
        comment.subject.column().unwrap(),
    );
    let next = after(game, played);
    let up = |cell: Cell| Cell {
        row: cell.row + 1,
        ..cell
    };
    let open = |game: &Game, cell: Cell, side| {
        landing(game, cell.column) == cell && fills(game, cell, side)
    };
    let score = brute.column(game, played);
    let holds = match comment.consequence {
        None => true,
        Some(
            Consequence::WinsBoth(_)
            | Consequence::Loses(_)
            | Consequence::Ties(_)
            | Consequence::Defends(_)
            | Consequence::Threatens(_),
        ) => false,
        Some(Consequence::Wins(_)) => next.outcome() == Some(Outcome::Win(mover)),
        Some(Consequence::Blocks(win)) => {
            win.cell.column == played && fills(game, landing(game, played), rival)
        }
        Some(Consequence::Forks(wins)) => {
            let [a, b] = wins.map(|win| landing(&next, win.cell.column));
            let is_new = |cell| open(&next, cell, mover) && !open(game, cell, mover);
            a != b && is_new(a) && is_new(b) && score > 0
        }
        Some(Consequence::Stacks(cell)) => {
            let pair = |game| fills(game, cell, mover) && fills(game, up(cell), mover);
            pair(&next) && !pair(game)
        }
        Some(Consequence::OnlyDraw) => score == 0 && brute.best(game) == [played],
        Some(Consequence::HoldsOut) => score < 0 && brute.best(game).contains(&played),
        Some(Consequence::Opens(win)) => {
            win.cell.column == played && fills(&next, landing(&next, played), rival)
        }
        Some(Consequence::Allows(win)) => fills(&next, landing(&next, win.cell.column), rival),
    };
    let stated = comment.assessment.score().map(|score| score.value());
    assert!(
        holds && stated == Some(score),
        "{comment} after {:?}",
        game.moves()
    );
}

/// Seeded positions on several boards. Half come of careful play, which leaves threats waiting.
pub(super) fn positions(rounds: usize) -> impl Iterator<Item = Game> {
    let boards = [
        (7, 6, 4),
        (5, 4, 4),
        (6, 5, 4),
        (4, 5, 3),
        (8, 4, 5),
        (10, 3, 3),
    ];
    boards
        .into_iter()
        .flat_map(move |(columns, rows, connect)| {
            let (shape, mut rng) = (
                shape(columns, rows, connect),
                SeededRng::new(columns as u64),
            );
            (0..rounds).filter_map(move |round| {
                let discs = shape.cells() - 5 - round % 7;
                let game = match round % 3 {
                    0 => random_game(shape, discs, &mut rng),
                    _ => careful_game(shape, discs, &mut rng),
                };
                (game.ply() == discs).then_some(game)
            })
        })
}

/// Random moves that neither win nor leave a win, for as long as any can be found.
fn careful_game(shape: Shape, discs: usize, rng: &mut SeededRng) -> Game {
    let quiet = |game: &Game| {
        game.open_columns()
            .all(|it| !fills(game, landing(game, it), game.turn()))
    };
    let mut game = Game::new(shape);
    for _ in 0..20 * discs {
        let safe = |&column: &Column| quiet(&after(&game, column));
        match rng.pick(&game.open_columns().filter(safe).collect::<Vec<_>>()) {
            _ if game.ply() == discs => break,
            Some(column) => _ = game.play(column),
            None => (0..4).for_each(|_| _ = game.undo()),
        }
    }
    game
}

#[test]
fn every_hint_keeps_the_result_and_every_reason_is_true() {
    let (mut coach, mut kinds) = (coach(), HashSet::new());
    for game in positions(120) {
        let mut brute = BruteForce::default();
        let hint = coach.hint(&game, None, &Cancel::new()).unwrap();
        let ((text, marks), result) = (hint.remark.with_letters(), brute.position(&game).signum());
        let columns = hint.moves.iter().map(|it| it.column().unwrap());
        for column in columns.chain(marks.iter().map(|it| it.column)) {
            assert_eq!(
                brute.column(&game, column).signum(),
                result,
                "{text} {game:?}"
            );
        }
        assert!(
            hint.is_proven && text.split_whitespace().count() < 40,
            "{text}"
        );
        assert_eq!(text.contains("wins with best play"), result < 0, "{text}");
        if hint.basis == Basis::Trap {
            let mut wrong = |played: Move| {
                let next = game.after(played).unwrap();
                let sensible = super::question::tests::naive::safe(&next);
                let can_win = next
                    .open_columns()
                    .any(|it| after(&next, it).outcome().is_some());
                sensible
                    .iter()
                    .filter(|&&it| !can_win && brute.column(&next, it) <= 0)
                    .count()
            };
            assert_eq!(
                Some(wrong(hint.moves[0])),
                question::Survey::new(&game)
                    .passing(Question::Defend)
                    .into_iter()
                    .map(wrong)
                    .max(),
                "{text} {game:?}"
            );
        }
        let hint = hint.comment;
        let evaluation = coach.evaluate(&game, &Cancel::new(), |_| {}).unwrap();
        let each =
            (game.legal_moves()).map(|it| Comment::tactical(&game, it, evaluation.of(it).unwrap()));
        for comment in each.chain([hint]) {
            assert_true(&mut brute, &game, &comment);
            kinds.extend(comment.consequence.as_ref().map(discriminant));
        }
    }
    assert_eq!(kinds.len(), 7, "some reason was never given");
}

#[test]
fn a_hint_says_its_reason_and_then_what_its_move_is_worth() {
    for (moves, reason, worth) in [
        (
            "",
            "As a rule of thumb, take the cell that the most lines need: A is on 6 useful lines.",
            "Column 4 wins in 21.",
        ),
        (
            "112233",
            "You can win now: A completes your line.",
            "Column 4 wins now.",
        ),
        (
            "4455",
            "A makes two threats at once. Yellow can block only one.",
            "Column 3 makes two threats at once, and wins in 2.",
        ),
        (
            "44553",
            "Red wins with best play, with two threats at once. Next time, stop the pair before it grows. A holds out longest, and blocks a threat.",
            "Column 2 blocks Red's line, but loses in 1.",
        ),
    ] {
        let hint = coach().hint(&game(moves), None, &Cancel::new()).unwrap();
        assert_eq!(
            (&*hint.remark.with_letters().0, &*hint.comment.to_string()),
            (reason, worth)
        );
    }
}

#[test]
fn a_hint_can_be_held_to_a_quicker_win() {
    let game = game("4545445333123225542241");
    let (least, mut brute) = (Score::win_within(&game, 2), coach());
    let hint = brute.hint(&game, Some(least), &Cancel::new()).unwrap();
    assert_eq!(hint.comment.assessment.score(), Some(least));
}

#[test]
fn a_review_agrees_with_the_brute_force() {
    let (mut coach, mut verdicts) = (coach(), HashSet::new());
    for shape in [
        shape(4, 3, 3),
        shape(3, 4, 3),
        shape(5, 2, 3),
        shape(2, 2, 4),
    ] {
        let (mut brute, mut rng) = (BruteForce::default(), SeededRng::new(5));
        for round in 0..30 {
            let mut game = Game::new(shape);
            while let Some(column) = rng.pick(&game.open_columns().collect::<Vec<_>>()) {
                game.play(column).unwrap();
            }
            (0..round % 2).for_each(|_| _ = game.undo());
            let review = coach
                .review(Review::new(game.clone(), None, 0), &Cancel::new(), |_| {})
                .unwrap();
            assert_eq!(review.notes().count(), game.ply());
            for note in review.notes() {
                assert_note(&mut brute, &review.game.opening(note.ply - 1), note);
                verdicts.insert(note.verdict.to_string());
            }
            assert_summary(&mut brute, &review);
        }
    }
    assert_eq!(verdicts.len(), 4);
}

fn assert_note(brute: &mut BruteForce, game: &Game, note: &Note) {
    let (score, best) = (
        brute.column(game, note.played.subject.column().unwrap()),
        brute.position(game),
    );
    let verdict = match () {
        () if score == best => Verdict::Best,
        () if best > 0 && score == 0 => Verdict::Mistake,
        () if best >= 0 && score < 0 => Verdict::Blunder,
        () => Verdict::Good,
    };
    let scores = note
        .scores
        .map(|(score, best)| (score.value(), best.value()));
    assert_eq!((scores, note.verdict), (Some((score, best)), verdict));
    assert_eq!(
        note.best_moves,
        Vec::from_iter(brute.best(game).into_iter().map(Move::Drop))
    );
    assert_eq!(note.better.is_some(), score < best);
    for comment in note.better.iter().chain([&note.played]) {
        assert_true(brute, game, comment);
    }
}

fn assert_summary(brute: &mut BruteForce, review: &Review) {
    let lost = |ply: &usize| review.game.outcome() == Some(Outcome::Win(Disc::after(*ply)));
    let blunders = review
        .notes()
        .filter(|note| note.verdict == Verdict::Blunder);
    assert_eq!(
        review.decisive_ply(),
        blunders.map(|note| note.ply).rfind(lost)
    );
    let key: Vec<usize> = review
        .key_moments(None)
        .iter()
        .map(|note| note.ply)
        .collect();
    assert!(key.len() <= 3 && review.decisive_ply().is_none_or(|ply| key.contains(&ply)));
    assert!(
        review
            .notes()
            .all(|note| !note.is_error() || note.line.is_some() && note.reason.is_some())
    );
    for side in [Disc::Red, Disc::Yellow] {
        let (mut kept, mut all) = (0, 0);
        for note in review.notes().filter(|note| note.player() == side) {
            let game = review.game.opening(note.ply - 1);
            let top = brute.position(&game).signum();
            let mut gives_away = |column| brute.column(&game, column).signum() < top;
            if game.open_columns().any(&mut gives_away) {
                all += 1;
                kept += i32::from(!gives_away(note.played.subject.column().unwrap()));
            }
        }
        assert_eq!(
            review.accuracy(side),
            (all > 0).then(|| f64::from(kept) / f64::from(all))
        );
    }
}

fn reviewed(moves: &str) -> Review {
    Coach::default()
        .review(Review::new(game(moves), None, 0), &Cancel::new(), |_| {})
        .unwrap()
}

#[test]
fn an_oversight_is_named_though_it_keeps_the_outcome() {
    let missed_win = reviewed("4455331");
    let note = missed_win.note(7).unwrap();
    assert_eq!(
        (note.verdict, note.label().as_str()),
        (Verdict::Good, "missed win")
    );
    assert!(
        note.cause() == Some(Question::Win) && !note.played.to_string().contains("two threats")
    );
    let missed_block = reviewed("4141414");
    assert_eq!(missed_block.note(6).unwrap().cause(), Some(Question::Block));
    assert!(!missed_block.summary().contains("No error"));
    assert!(
        reviewed("44443533532162")
            .key_moments(None)
            .iter()
            .any(|note| note.ply == 13)
    );
}

#[test]
fn a_review_opens_on_the_error_that_could_be_seen() {
    // Red's first move lost the win, but anyone can see three in a column.
    let review = reviewed("1212171");
    assert_eq!(
        review.headline(None, |_| "You"),
        "You missed a block at move 6."
    );
    // Here Yellow was lost within two moves whatever it did.
    let review = reviewed("4455312");
    assert_ne!(review.key_moments(Some(Disc::Yellow))[0].ply, 6);
}

#[test]
fn a_hint_in_a_lost_position_says_so_and_sets_a_trap() {
    let hint = Coach::default()
        .hint(&game("4"), None, &Cancel::new())
        .unwrap();
    assert_eq!(hint.basis, Basis::Trap);
    assert!(hint.remark.text.starts_with("Red wins with best play"));
}

#[test]
fn a_drill_is_decided_by_its_question() {
    for (question, seed) in [Question::Force, Question::OnTop, Question::StopThreat]
        .into_iter()
        .zip(0..)
    {
        let drill = coach().drill(question, seed, &Cancel::new()).unwrap();
        let hint = coach().hint(&drill.game, None, &Cancel::new()).unwrap();
        assert!((8..=20).contains(&drill.game.ply()) && hint.basis == Basis::Question(question));
        assert!(
            drill.accepted.contains(&hint.moves[0]) && drill.accepted.len() == hint.moves.len()
        );
    }
}

#[test]
fn what_is_not_proven_is_called_an_estimate() {
    let (game, cancel) = (game_on(shape(20, 20, 5), "10"), Cancel::new());
    let hint = quick_coach().hint(&game, None, &cancel).unwrap();
    assert!(
        !hint.is_proven
            && [hint.remark.text, hint.comment.to_string()]
                .iter()
                .all(|it| it.contains("(estimate)"))
    );
    let evaluation = quick_coach().evaluate(&game, &cancel, |_| {}).unwrap();
    for assessment in game.legal_moves().map(|it| evaluation.of(it).unwrap()) {
        assert!((2..8).all(|width| assessment.label(&game, width).starts_with('~')));
    }
}

#[test]
fn estimates_are_chances_that_tell_the_columns_apart() {
    let game = game_on(shape(8, 7, 4), "444");
    let all = assessment::estimates(&game, 2_000_000, &Cancel::new()).unwrap();
    let labels: HashSet<String> = all.iter().map(|it| it.1.label(&game, 5)).collect();
    assert!(labels.len() >= 4, "{labels:?}");
    assert!(
        (3..=6).contains(&all[0].0.column().unwrap().number()),
        "{all:?}"
    );
    let label = |points, width| Assessment::Estimate(points).label(&game, width);
    assert_eq!([4, 3, 2].map(|it| label(240, it)), ["~62%", "~62", "~+"]);
    assert_eq!([1000, -1000].map(|it| label(it, 5)), ["~99%", "~1%"]);
    assert_eq!(
        (-Assessment::Estimate(240)).words(&game),
        "has a winning chance of 38% (estimate)"
    );
}

#[test]
fn an_unproven_error_is_an_inaccuracy_and_never_decisive() {
    let game = game_on(shape(20, 20, 5), "9,1,9,20,9,1,9,20,9");
    let review = quick_coach()
        .review(Review::new(game.clone(), None, 0), &Cancel::new(), |_| {})
        .unwrap();
    let note = review.note(8).unwrap();
    assert_eq!((note.verdict, note.scores), (Verdict::Inaccuracy, None));
    assert_eq!(note.best_moves, [Move::Drop(column(9))]);
    assert_eq!(review.note(9).unwrap().verdict, Verdict::Best);
    assert_eq!(review.decisive_ply(), None);
    assert_eq!(review.summary(), "Move 8 may have lost the game.");
}

#[test]
fn a_review_with_no_time_left_still_sees_a_line_left_open() {
    let mut coach = coach();
    coach.time_override = Some(Duration::ZERO);
    let game = game_on(shape(20, 20, 4), "9,1,9,20,9,1,9");
    let review = coach
        .review(Review::new(game.clone(), None, 0), &Cancel::new(), |_| {})
        .unwrap();
    let errors = review.notes().filter(|note| note.verdict.is_error());
    assert_eq!(errors.map(|note| note.ply).collect::<Vec<_>>(), [6]);
    assert_eq!(review.note(6).unwrap().best_moves, [Move::Drop(column(9))]);
}

#[test]
fn a_cancelled_question_gets_no_answer() {
    let (game, cancel) = (game("4"), Cancel::new());
    cancel.cancel();
    for request in [
        |game| CoachRequest::Hint(game, None),
        CoachRequest::Evaluation,
        |game| Review::new(game, None, 0).request(),
    ] {
        coach().answer(&request(game.clone()), &cancel, |found| panic!("{found:?}"));
    }
}

#[test]
fn a_label_fits_its_cell() {
    let label =
        |score, width| Assessment::Exact(crate::engine::Score(score)).label(&game("-"), width);
    let labels = [
        label(1, 3),
        label(1, 2),
        label(-18, 2),
        label(0, 2),
        label(0, 5),
    ];
    assert_eq!(labels, ["W21", "W", "L4", "=", "tie"]);
}

#[test]
fn the_side_that_resigned_is_told_which_move_lost() {
    let game = crate::testing::game_on(crate::testing::shape(5, 4, 4), "2233");
    let review = |resigned| {
        Coach::default()
            .review(
                Review::new(game.clone(), resigned, 0),
                &Cancel::new(),
                |_| {},
            )
            .unwrap()
    };
    let blunder = review(None)
        .notes()
        .rfind(|note| note.verdict == Verdict::Blunder)
        .map(|note| (note.ply, note.player()));
    let (ply, loser) = blunder.unwrap();
    assert_eq!(review(None).decisive_ply(), None);
    assert_eq!(review(Some(loser)).decisive_ply(), Some(ply));
    let winner = format!("won by {}.", loser.other());
    assert!(crate::plain::report::text(&review(Some(loser)), [None; 2]).contains(&winner));
}

#[test]
fn a_blunder_that_was_given_back_did_not_lose_a_game_lost_on_time() {
    // Yellow leaves Red a win in column 1, and Red then leaves Yellow one in column 2.
    let (game, cancel) = (game_on(shape(5, 4, 4), "1212125"), Cancel::new());
    let review = |loser| {
        coach()
            .review(Review::new(game.clone(), Some(loser), 0), &cancel, |_| {})
            .unwrap()
    };
    let verdicts = Vec::from_iter(review(Disc::Red).notes().map(|note| note.verdict));
    assert_eq!(verdicts[5..], [Verdict::Blunder; 2]);
    assert_eq!(review(Disc::Red).summary(), "Move 7 lost the game.");
    assert_eq!(
        review(Disc::Yellow).summary(),
        "Move 6 was Yellow's last error."
    );
}
