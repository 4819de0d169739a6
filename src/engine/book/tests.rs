//! The shipped book against the solver, and against itself.

use std::collections::HashMap;

use super::*;
use crate::engine::{Limits, Solver};
use crate::generate::book::positions;
use crate::rules::{Game, Grid, Shape};
use crate::testing::{game, random_game};
use crate::util::rng::SeededRng;

fn lookup(game: &Game) -> Option<(i32, i32)> {
    Book::BUILT_IN.lookup(Opening::of(game))
}

fn solve(solver: &mut Solver, game: &Game) -> i32 {
    solver.solve(game, &Limits::none()).unwrap().value()
}

#[test]
fn a_code_is_shared_by_mirror_images_and_by_nothing_else() {
    let (mut rng, mut seen) = (SeededRng::new(1), HashMap::<Code, Grid>::new());
    for _ in 0..30_000 {
        let game = random_game(Shape::STANDARD, rng.below(15), &mut rng);
        let (code, mirrored) = (Code::new(Opening::of(&game)), game.mirrored());
        assert_eq!(code, Code::new(Opening::of(&mirrored)));
        let first = seen.entry(code).or_insert_with(|| game.grid().clone());
        assert!(first == game.grid() || first == mirrored.grid());
    }
}

#[test]
fn it_is_sorted_small_and_exact_for_every_position_of_eight_discs() {
    let codes = Book::BUILT_IN
        .0
        .iter()
        .map(|&bytes| Record::decode(bytes).code);
    assert!(codes.is_sorted_by(|left, right| left < right));
    assert!(size_of_val(Book::BUILT_IN.0) <= 3_000_000);
    for game in positions(FULL_DISCS) {
        assert!(
            lookup(&game).is_some_and(|(lower, upper)| lower == upper),
            "{game:?}"
        );
    }
}

#[test]
fn a_seeded_sample_of_entries_is_proved_again_without_the_book() {
    let (mut rng, mut bare) = (SeededRng::new(2), Solver::new().with_book(false));
    for (discs, count) in [(FULL_DISCS, 20), (9, 4), (10, 4), (11, 4), (12, 4)] {
        let games = std::iter::repeat_with(|| random_game(Shape::STANDARD, discs, &mut rng));
        let entries = games
            .take(100_000)
            .filter_map(|game| Some((lookup(&game)?, game)));
        let sample: Vec<_> = entries.take(count).collect();
        assert_eq!(sample.len(), count);
        for ((lower, upper), game) in sample {
            assert!(
                (lower..=upper).contains(&solve(&mut bare, &game)),
                "{game:?}"
            );
        }
    }
}

#[test]
fn no_entry_contradicts_its_children() {
    let (mut rng, mut pairs) = (SeededRng::new(3), 0);
    for _ in 0..60_000 {
        let parent = random_game(Shape::STANDARD, FULL_DISCS + rng.below(3), &mut rng);
        let Some((lower, upper)) = lookup(&parent) else {
            continue;
        };
        let children = parent
            .open_columns()
            .map(|column| lookup(&parent.after(column).unwrap()));
        let children: Vec<_> = children.collect();
        assert!(
            children.iter().flatten().all(|child| -child.1 <= upper),
            "{parent:?}"
        );
        assert!(
            children
                .iter()
                .any(|child| child.is_none_or(|child| -child.0 >= lower)),
            "{parent:?}"
        );
        pairs += children.iter().flatten().count();
    }
    assert!(pairs > 1000, "{pairs}");
}

#[test]
fn shallower_scores_follow_and_match_the_published_ones() {
    let mut solver = Solver::new();
    let first_moves = ["1", "2", "3", "4"].map(|moves| -solve(&mut solver, &game(moves)));
    assert_eq!(first_moves, [-2, -1, 0, 1]);
    let mut rng = SeededRng::new(4);
    for discs in (0..FULL_DISCS).cycle().take(80) {
        let parent = random_game(Shape::STANDARD, discs, &mut rng);
        let columns = solver.analyse(&parent, &Limits::none()).unwrap();
        let best = columns.iter().map(|column| column.1.lower().value()).max();
        assert_eq!(Some(solve(&mut Solver::new(), &parent)), best);
    }
}
