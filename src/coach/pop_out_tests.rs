//! Checks all that the coach says of Pop Out against the rules alone, by reading its sentences back.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::tactics::Win;
use crate::coach::tests::coach;
use crate::coach::{
    Analysis, Assessment, Coach, Comment, GameJudge, Line, Note, Review, Threat, Verdict, move_name,
};
use crate::engine::{Cancel, Forecast};
use crate::learn::Lesson;
use crate::notation::{self, Numbering};
use crate::plain::report;
use crate::rules::{Cell, Disc, Game, Grid, Move, Outcome, Shape};
use crate::testing::{column, game_on, pop_out};
use crate::util::rng::SeededRng;

/// The longest win that the plain search looks for.
const DEPTH: usize = 4;

fn timed_coach(millis: u64) -> Coach {
    let mut coach = coach();
    coach.time_override = Some(Duration::from_millis(millis));
    coach
}

fn after(game: &Game, played: Move) -> Game {
    game.after(played).unwrap()
}

/// A finished game of random moves, which passes over most wins and takes many pops.
fn random_game(shape: Shape, rng: &mut SeededRng) -> Game {
    let (mut game, pops) = (Game::new(shape), rng.below(4));
    while game.outcome().is_none() {
        let mut moves = Vec::from_iter(game.legal_moves());
        rng.shuffle(&mut moves);
        let is_wanted = |played: &&Move| {
            after(&game, **played).winning_lines().is_empty()
                && (matches!(played, Move::Drop(_)) || rng.below(3) < pops)
        };
        let chosen = moves.iter().find(is_wanted).filter(|_| rng.below(25) > 0);
        game.play(*chosen.unwrap_or(&moves[0])).unwrap();
    }
    game
}

fn games(seed: u64, count: usize, shapes: &[Shape]) -> Vec<Game> {
    let mut rng = SeededRng::new(seed);
    Vec::from_iter((0..count).map(|index| random_game(shapes[index % shapes.len()], &mut rng)))
}

fn positions(game: &Game) -> impl Iterator<Item = Game> {
    (0..game.ply()).map(|ply| game.opening(ply))
}

/// The grid after `side` makes a move, whoever's turn it is; `None` if it has no such move.
fn moved(grid: &Grid, side: Disc, played: Move) -> Option<Grid> {
    let (shape, changed) = (grid.shape(), played.column()?);
    let stack = |column| Vec::from_iter((0..).map_while(|row| grid.get(Cell { column, row })));
    let mut stacks = Vec::from_iter(shape.each_column().map(stack));
    let stack = &mut stacks[changed.index()];
    match played {
        Move::Drop(_) if stack.len() < shape.rows() => stack.push(side),
        Move::Pop(_) if stack.first() == Some(&side) => _ = stack.remove(0),
        _ => return None,
    }
    Some(Grid::of_stacks(shape, stacks))
}

fn has_line(grid: &Grid, side: Disc) -> bool {
    (grid.shape().each_column()).any(|column| grid.has_line_in(column, side))
}

/// The moves with which `side` would win if it were to move.
fn wins(game: &Game, side: Disc) -> Vec<Move> {
    let columns = game.shape().each_column();
    let all = columns
        .clone()
        .map(Move::Drop)
        .chain(columns.map(Move::Pop));
    let is_win = |&it: &Move| moved(game.grid(), side, it).is_some_and(|it| has_line(&it, side));
    all.filter(is_win)
        .filter(|_| game.outcome().is_none())
        .collect()
}

fn is_safe(game: &Game, played: Move) -> bool {
    let (next, rival) = (after(game, played), game.turn().other());
    next.outcome() != Some(Outcome::Win(rival)) && wins(&next, rival).is_empty()
}

/// Whether `side` can force a win within so many `moves` of its own, by trying every move.
fn wins_within(game: &mut Game, side: Disc, moves: usize) -> bool {
    let is_own = game.turn() == side;
    match game.outcome() {
        Some(outcome) => return outcome == Outcome::Win(side),
        None if moves == 0 => return false,
        None => {}
    }
    let mut each = Vec::from_iter(game.legal_moves())
        .into_iter()
        .map(|played| {
            game.play(played).unwrap();
            let wins = wins_within(game, side, moves - usize::from(is_own));
            game.undo();
            wins
        });
    if is_own {
        each.any(|it| it)
    } else {
        each.all(|it| it)
    }
}

/// The result of `played`, if either side wins within [`DEPTH`].
fn near_result(game: &Game, played: Move) -> Option<Forecast> {
    let (mut next, mover) = (after(game, played), game.turn());
    (0..=DEPTH).find_map(|moves| {
        if moves > 0 && wins_within(&mut next, mover, moves - 1) {
            return Some(Forecast::Win(moves));
        }
        wins_within(&mut next, mover.other(), moves).then_some(Forecast::Loss(moves))
    })
}

fn assert_value(game: &Game, played: Move, assessment: Assessment) {
    let Some(stated) = assessment.forecast(game) else {
        assert!(assessment.is_estimate() == assessment.words(game).contains("(estimate)"));
        return;
    };
    let is_near = |it: &Forecast| matches!(it, Forecast::Win(..=DEPTH) | Forecast::Loss(..=DEPTH));
    let moves = notation::format(game);
    assert_eq!(
        Some(stated).filter(is_near),
        near_result(game, played),
        "{moves} {played}"
    );
}

fn numbers(text: &str) -> Vec<usize> {
    let words = text.split(|c: char| !c.is_ascii_digit());
    words.filter_map(|it| it.parse().ok()).collect()
}

/// The move that `text` starts with, as in `in column 3` or `by popping column 3`.
fn way(text: &str) -> Move {
    let kind = if text.starts_with("by popping column ") {
        Move::Pop
    } else {
        Move::Drop
    };
    assert!(
        text.starts_with("by popping column ") || text.starts_with("in column "),
        "{text}"
    );
    kind(column(numbers(text)[0]))
}

/// Checks that `text` starts by naming a line that `side` has in `grid`.
fn assert_line(text: &str, grid: &Grid, side: Disc) {
    let (from, to) = match numbers(text)[..] {
        [row, left, right, ..] if text.starts_with("in row") => ((left, row), (right, row)),
        [at, low, high, ..] if text.starts_with("in column") => ((at, low), (at, high)),
        [left, first, right, last, ..] => ((left, first), (right, last)),
        _ => panic!("{text}"),
    };
    let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
    assert!(steps + 1 >= grid.shape().connect(), "{text}");
    for step in 0..=steps {
        let at = |from: usize, to: usize| (from * (steps - step) + to * step) / steps;
        let (column, row) = (column(at(from.0, to.0)), at(from.1, to.1) - 1);
        assert_eq!(grid.get(Cell { column, row }), Some(side), "{text}");
    }
}

/// Checks that `text` starts by naming wins of `side` in `game`, and rightly names any line.
fn assert_wins(text: &str, game: &Game, side: Disc) {
    let text = text.split('.').next().unwrap();
    for named in text.split(" or ") {
        assert!(wins(game, side).contains(&way(named)), "{text}");
    }
    if let Some((_, line)) = text.split_once("make a line ") {
        assert_line(line, &moved(game.grid(), side, way(text)).unwrap(), side);
    }
}

/// Checks what the sentence says that its move does at once, and returns which kind it is.
fn assert_tactic(game: &Game, played: Move) -> &'static str {
    let (mover, rival, next) = (game.turn(), game.turn().other(), after(game, played));
    let text = Comment::tactical(game, played, Assessment::Estimate(0)).to_string();
    let said = text[move_name(played).len() + 1..].replace(&rival.to_string(), "X");
    let rest = |start: &str| said.strip_prefix(start);
    let is_tie = next.outcome() == Some(Outcome::Tie);
    if let Some(line) = rest("wins now: the falling discs make a line ") {
        assert_eq!(next.outcome(), Some(Outcome::Win(mover)));
        assert_line(line, next.grid(), mover);
        assert_eq!(
            line.contains("X gets a line too"),
            has_line(next.grid(), rival)
        );
        ["pop wins", "two lines"][usize::from(has_line(next.grid(), rival))]
    } else if said == "wins now." {
        assert!(next.outcome() == Some(Outcome::Win(mover)) && matches!(played, Move::Drop(_)));
        "drop wins"
    } else if let Some(line) = rest("loses at once: the falling discs make a line for X ") {
        assert_eq!(next.outcome(), Some(Outcome::Win(rival)));
        assert_line(line, next.grid(), rival);
        "pop loses"
    } else if said == "ties the game: the position stands for the third time." {
        let is_same = |it: &Game| it.grid() == next.grid() && it.turn() == rival;
        assert!(is_tie && positions(&next).filter(is_same).count() == 2);
        "repeats"
    } else if said == "ties the game: the board is full, and X has no pop." {
        let mut bottom = game
            .shape()
            .each_column()
            .map(|column| Cell { column, row: 0 });
        assert!(
            is_tie && next.grid().is_full() && bottom.all(|it| next.grid().get(it) == Some(mover))
        );
        "no move"
    } else if said == "lets X win on top of it." {
        assert!(matches!(played, Move::Drop(_)) && wins(&next, rival).contains(&played));
        "opens"
    } else if let Some(win) = rest("lets X win ") {
        assert_wins(win, &next, rival);
        ["allows drop", "allows pop"][usize::from(win.starts_with("by"))]
    } else if let Some(win) = rest("stops X from winning ") {
        assert_wins(win, game, rival);
        assert!(is_safe(game, played) && matches!(played, Move::Pop(_)));
        "defends"
    } else if rest("blocks X's line").is_some() {
        assert!(wins(game, rival).contains(&played));
        "blocks"
    } else if rest("makes two threats at once").is_some() {
        assert!(
            next.winning_cells(mover).count() > 1
                && wins(game, mover).is_empty()
                && is_safe(game, played)
        );
        "drop fork"
    } else if let Some(win) = rest("threatens to win ") {
        assert_wins(win, &next, mover);
        assert!(wins(game, mover).is_empty() && is_safe(game, played));
        ["threatens", "forks"][usize::from(win.contains(" or "))]
    } else {
        assert_eq!(said, "has a winning chance of 50% (estimate).");
        assert!(is_safe(game, played) && (next.outcome().is_none() || played == Move::Tie));
        "quiet"
    }
}

/// Checks a line and its text, and returns which kind of text it is.
fn assert_line_of_play(line: &Line) -> &'static str {
    let (length, side, text) = (line.moves.len(), line.side, &line.remark.text);
    assert_eq!(line.position(length).outcome(), Some(Outcome::Win(side)));
    let (_, win) = (text.rsplit_once(&format!("{side} wins ")))
        .or(text.split_once(&format!("{side} can win ")))
        .unwrap();
    assert_eq!(way(win), line.moves[length - 1]);
    assert_wins(win, &line.position(length - 1), side);
    for (index, &played) in line.moves.iter().enumerate().take(length - 1) {
        let game = line.position(index);
        let is_only = game
            .legal_moves()
            .filter(|&it| is_safe(&game, it))
            .eq([played]);
        let is_forced = is_only && !wins(&game, game.turn().other()).is_empty();
        assert_eq!(line.is_forced(index), is_forced);
        let left = (length - index).div_ceil(2);
        let is_slow = index > 0 && left <= DEPTH && wins_within(&mut game.clone(), side, left - 1);
        let is_loose = game.turn() != side && index > 0 && left < DEPTH;
        assert!(!(game.turn() == side && is_slow), "{line:?}");
        assert!(
            !is_loose || wins_within(&mut game.clone(), side, left),
            "{line:?}"
        );
    }
    if length <= 2 {
        return "at once";
    }
    let (before, reply) = (line.position(line.shown_at), line.moves[length - 2]);
    assert!(before.turn() != side && before.legal_moves().all(|it| !is_safe(&before, it)));
    let verb = if matches!(reply, Move::Pop(_)) {
        "pops"
    } else {
        "plays"
    };
    assert!(text.contains(&format!("then {verb} column {},", reply.column().unwrap())));
    assert!(line.shown_at == 1 || text.contains(&format!("by move {} of", line.shown_at)));
    match text.split_once("threatens to win ") {
        Some((_, threats)) => {
            assert_wins(threats, &before, side);
            "threats"
        }
        None => {
            assert!(wins(&before, side).is_empty() && text.contains("every move of"));
            "no safe move"
        }
    }
}

fn assert_no_parity(text: &str) {
    let words = text.split(|c: char| !c.is_alphabetic());
    for word in words.map(str::to_lowercase) {
        assert!(
            !["odd", "even", "useless", "lesson"].contains(&word.as_str()),
            "{text}"
        );
    }
}

#[test]
fn every_sentence_on_what_a_move_does_at_once_is_true() {
    let shapes = [
        pop_out(7, 6, 4),
        pop_out(4, 4, 3),
        pop_out(3, 2, 3),
        pop_out(2, 3, 4),
        pop_out(5, 3, 4),
    ];
    let mut kinds = BTreeSet::new();
    for game in games(1, 150, &shapes).iter().flat_map(positions) {
        kinds.extend(
            game.legal_moves()
                .map(|played| assert_tactic(&game, played)),
        );
    }
    assert_eq!(kinds.len(), 15, "{kinds:?}");
}

#[test]
fn the_last_move_that_a_game_may_have_is_called_a_tie() {
    let (mut rng, mut game) = (SeededRng::new(6), Game::new(pop_out(9, 9, 10)));
    while game.ply() + 1 < game.shape().max_moves() {
        let goes_on = |&it: &Move| after(&game, it).outcome().is_none();
        let moves = Vec::from_iter(game.legal_moves().filter(goes_on));
        game = rng
            .pick(&moves)
            .map_or(game.opening(game.ply() / 2), |it| after(&game, it));
    }
    let last = game.legal_moves().next().unwrap();
    let note = coach().judge(&game, last, &Cancel::new()).unwrap();
    assert!(
        note.account()
            .text
            .ends_with("ties the game: no game may have more moves.")
    );
}

#[test]
fn the_threats_are_the_cells_that_complete_a_line_and_the_pops_that_win() {
    let mut pops = 0;
    for game in games(2, 40, &[pop_out(7, 6, 4), pop_out(5, 4, 3)])
        .iter()
        .flat_map(positions)
    {
        let summary = Threat::summary(&game);
        assert_no_parity(&summary);
        for (side, words) in [Disc::Red, Disc::Yellow].into_iter().zip(summary.lines()) {
            let of_kind = |kind| {
                let all = Threat::all(&game).into_iter();
                Vec::from_iter(
                    all.filter(|it| it.side == side && it.kind() == kind)
                        .map(|it| it.cell),
                )
            };
            let fills = |&cell: &Cell| crate::coach::tests::fills(&game, cell, side);
            assert_eq!(
                of_kind("drop"),
                Vec::from_iter(game.shape().each_cell().filter(fills))
            );
            let mut winning = wins(&game, side);
            assert!(
                Win::all(&game, side)
                    .iter()
                    .map(|it| it.played())
                    .eq(winning.clone())
            );
            winning.retain(|it| matches!(it, Move::Pop(_)));
            assert!(
                of_kind("pop")
                    .iter()
                    .map(|it| Move::Pop(it.column))
                    .eq(winning.clone())
            );
            for (played, named) in winning
                .iter()
                .zip(words.split("which makes a line ").skip(1))
            {
                assert_line(named, &moved(game.grid(), side, *played).unwrap(), side);
                pops += 1;
            }
        }
    }
    assert!(pops > 20);
}

#[test]
fn hints_and_evaluations_are_true() {
    let (mut coach, cancel, mut seen) = (timed_coach(40), Cancel::new(), HashMap::new());
    let all = games(
        3,
        12,
        &[pop_out(5, 4, 4), pop_out(4, 4, 3), pop_out(3, 2, 3)],
    );
    let needs_pop = |game: &Game| {
        let safe = Vec::from_iter(game.legal_moves().filter(|&it| is_safe(game, it)));
        matches!(safe[..], [Move::Pop(_), ..]) && wins(game, game.turn()).is_empty()
    };
    let more = games(5, 30, &[pop_out(5, 4, 4)]);
    let defended = more.iter().flat_map(positions).filter(needs_pop).take(10);
    let spread = all.iter().flat_map(|it| positions(it).step_by(2).take(10));
    for game in spread.chain(defended) {
        let (mover, rival) = (game.turn(), game.turn().other());
        let evaluation = coach.evaluate(&game, &cancel, |_| {}).unwrap();
        game.legal_moves()
            .for_each(|it| assert_value(&game, it, evaluation.of(it).unwrap()));
        let hint = coach.hint(&game, None, &cancel).unwrap();
        let (idea, best) = (&hint.remark.text, hint.comment.subject);
        assert_value(&game, best, hint.comment.assessment);
        assert_no_parity(&format!("{idea} {}", hint.comment));
        let mut says = |words: &'static str| {
            *seen.entry(words).or_insert(0) += usize::from(idea.contains(words));
            idea.split_once(words).map(|it| it.1)
        };
        says("win now: popping").inspect(|_| assert!(matches!(best, Move::Pop(_))));
        says("win now").inspect(|_| assert!(wins(&game, mover).contains(&best)));
        says("threatens to win ").inspect(|win| assert!(wins(&game, rival).contains(&way(win))));
        says(" stops that").inspect(|_| assert!(is_safe(&game, best)));
        if let Some(rest) = says("starts a win in ").filter(|it| numbers(it)[0] <= DEPTH) {
            assert_eq!(
                near_result(&game, best),
                Some(Forecast::Win(numbers(rest)[0]))
            );
        }
    }
    assert!(seen.values().all(|&count| count > 0), "{seen:?}");
}

fn assert_note(review: &Review, note: &Note) {
    let game = review.game.opening(note.ply - 1);
    for comment in note.better.iter().chain([&note.played]) {
        assert_value(&game, comment.subject, comment.assessment);
    }
    assert!(
        note.cause().is_none_or(super::Question::is_tactical) && Lesson::for_error(note).is_none()
    );
    let Some((score, best)) = note.scores else {
        return assert!(matches!(note.verdict, Verdict::Good | Verdict::Inaccuracy));
    };
    let keeps = score.value().signum() == best.value().signum();
    assert!(score <= best && keeps != note.verdict.is_error());
    let top = Assessment::Exact(best).forecast(&game);
    if let Some(Forecast::Win(..=DEPTH) | Forecast::Loss(..=DEPTH)) = top {
        let is_best = |&played: &Move| near_result(&game, played) == top;
        assert_eq!(
            note.best_moves,
            Vec::from_iter(game.legal_moves().filter(is_best))
        );
    }
}

#[test]
fn reviews_and_their_lines_are_true() {
    let (mut coach, mut kinds) = (timed_coach(100), BTreeSet::new());
    for game in games(
        4,
        12,
        &[pop_out(4, 4, 3), pop_out(3, 3, 3), pop_out(5, 4, 4)],
    ) {
        let review = coach
            .review(Review::new(game.clone(), None, 0), &Cancel::new(), |_| {})
            .unwrap();
        assert_eq!(review.notes().count(), game.ply());
        assert_no_parity(&report::text(&review, [None; 2]));
        for note in review.notes() {
            assert_note(&review, note);
            kinds.extend(note.line.as_ref().map(assert_line_of_play));
        }
    }
    assert_eq!(kinds.len(), 3, "{kinds:?}");
}

#[test]
fn the_json_has_moves_and_values_as_strings_and_no_explanation() {
    let game = game_on(pop_out(4, 4, 3), "2231p2");
    let review = coach().review(Review::new(game.clone(), None, 0), &Cancel::new(), |_| {});
    let json = report::json(&review.unwrap(), Numbering::FromZero).unwrap();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let mut last = json["moves"][4].clone();
    assert!(last["reason"].take().is_string() && json["rules"] == "popout");
    let expected = serde_json::json!({
        "ply": 5, "player": "red", "move": "p1", "proven": true, "value": "L3", "best_value": "W1",
        "best_moves": ["3"], "verdict": "blunder", "reason": null, "oversight": "missed_win",
    });
    assert_eq!(last, expected);
}

#[test]
fn the_analysis_proves_a_best_line_in_which_the_judge_finds_no_error() {
    let game = game_on(pop_out(4, 4, 3), "2");
    let (mut coach, mut analysis) = (coach(), Analysis::new(game.clone()));
    while let Some(request) = analysis.request(&[]) {
        coach.answer(&request, &Cancel::new(), |reply| analysis.receive(reply));
    }
    let line = analysis.best_line(usize::MAX).unwrap();
    let end = game_on(game.shape(), &line.replace("Best line:", "2"));
    assert_eq!(end.outcome(), Some(Outcome::Win(Disc::Red)));
    let card = GameJudge::default()
        .judge(&end, 1, Disc::Red, &Cancel::new())
        .unwrap();
    assert!(card.tally.accuracy() == Some(1.0) && card.tally.errors.is_empty());
}
