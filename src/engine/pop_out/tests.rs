//! The solver and the estimate against a naive search on the rules.

use super::estimate::rate;
use super::*;
use crate::engine::estimate::Effort;
use crate::engine::{Bounds, Cancel, Forecast, Goal, Limits, Memory, Score, Solver};
use crate::rules::{Game, Move, Outcome, Shape};
use crate::testing::{game_on, pop_out};
use crate::util::rng::SeededRng;

fn solver() -> Solver {
    Solver::new().with_memory(Memory::from_mib(4).unwrap())
}

/// A number that rises with the value.
fn rank(value: &Forecast) -> isize {
    match *value {
        Forecast::Win(moves) => isize::MAX - moves as isize,
        Forecast::Draw => 0,
        Forecast::Loss(moves) => isize::MIN + moves as isize,
    }
}

/// `value`, or a draw if it takes more than `plies`.
fn within(value: Forecast, plies: usize) -> Forecast {
    match value {
        Forecast::Win(moves) if 2 * moves - 1 > plies => Forecast::Draw,
        Forecast::Loss(moves) if 2 * moves > plies => Forecast::Draw,
        value => value,
    }
}

/// Each move's value, where that is proven within `limits`.
fn values(solver: &mut Solver, game: &Game, limits: &Limits) -> Vec<(Move, Option<Forecast>)> {
    let all = solver.analyse(game, limits).unwrap().into_iter();
    all.map(|(played, bounds)| (played, bounds.exact().map(|it| it.forecast(game))))
        .collect()
}

fn solve(solver: &mut Solver, game: &Game, limits: &Limits) -> Option<Forecast> {
    solver.solve(game, limits).ok().map(|it| it.forecast(game))
}

/// The value of `played` by trying every sequence of `plies`. What they leave open is a draw.
fn naive(game: &mut Game, played: Move, plies: usize) -> Forecast {
    let mover = game.turn();
    game.play(played).unwrap();
    let value = match game.outcome() {
        Some(Outcome::Win(winner)) if winner == mover => Forecast::Win(1),
        Some(Outcome::Win(_)) => Forecast::Loss(0),
        None if plies > 1 => {
            let replies: Vec<Move> = game.legal_moves().collect();
            match replies
                .into_iter()
                .map(|it| naive(game, it, plies - 1))
                .max_by_key(rank)
                .unwrap()
            {
                Forecast::Win(moves) => Forecast::Loss(moves),
                Forecast::Loss(moves) => Forecast::Win(moves + 1),
                Forecast::Draw => Forecast::Draw,
            }
        }
        _ => Forecast::Draw,
    };
    game.undo();
    value
}

/// An unfinished game of up to `plies`, which often pops what it has just dropped.
fn wandering_game(shape: Shape, plies: usize, rng: &mut SeededRng) -> Game {
    let mut game = Game::new(shape);
    for _ in 0..plies {
        let mut moves: Vec<Move> = game.legal_moves().collect();
        rng.shuffle(&mut moves);
        let undoing = game.moves().iter().rev().nth(1).and_then(|&it| match it {
            Move::Drop(column) => Some(Move::Pop(column)),
            other => other.column().map(Move::Drop),
        });
        let preferred = undoing.filter(|_| rng.below(3) > 0);
        let mut next = preferred
            .into_iter()
            .chain(moves)
            .filter_map(|it| game.after(it).ok());
        match next.find(|it| it.outcome().is_none()) {
            Some(longer) => game = longer,
            None => break,
        }
    }
    game
}

/// The same position by a game with no position twice.
fn without_cycles(game: &Game) -> Game {
    let mut short = Game::new(game.shape());
    for &played in game.moves() {
        short.play(played).unwrap();
        let mut earlier = (0..short.ply()).map(|ply| short.opening(ply));
        if let Some(first) = earlier.find(|it| it.grid() == short.grid()) {
            short = first;
        }
    }
    short
}

/// Checks each move's bounds against the naive search, and says how many moves are decided.
fn check(solver: &mut Solver, game: &Game, plies: usize, limits: &Limits) -> usize {
    let mut decided = 0;
    for (played, bounds) in solver.analyse(game, limits).unwrap() {
        let expected = naive(&mut game.clone(), played, plies);
        let found = [bounds.lower(), bounds.upper()].map(|it| within(it.forecast(game), plies));
        assert_eq!(found, [expected; 2], "{played} after {:?}", game.moves());
        decided += usize::from(expected != Forecast::Draw);
    }
    decided
}

#[test]
fn values_are_ordered_and_written() {
    let game = game_on(pop_out(7, 6, 4), "44");
    let soonest = Score::win_within(&game, 1).value();
    let scores = [-soonest - 1, 2 - soonest, 0, soonest - 10, soonest].map(Score);
    assert!(scores.is_sorted());
    let values = scores.map(|it| it.forecast(&game));
    assert_eq!(
        values.map(|it| it.to_string()),
        ["L0", "L3", "draw", "W11", "W1"]
    );
}

#[test]
fn the_sequences_from_the_empty_board_are_the_known_ones() {
    let counts = [1, 2, 3, 4, 5, 6, 7].map(|length| count_sequences(Shape::STANDARD, length));
    assert_eq!(counts, [7, 49, 392, 3087, 26_320, 220_626, 1_965_614]);
}

#[test]
fn small_boards_agree_with_the_naive_search_whatever_has_been_repeated() {
    let (mut rng, mut solver, mut changed) = (SeededRng::new(1), solver(), 0);
    for (shape, plies) in [
        (pop_out(3, 3, 3), 7),
        (pop_out(4, 2, 3), 6),
        (pop_out(2, 4, 3), 9),
        (pop_out(5, 1, 3), 7),
    ] {
        for _ in 0..100 {
            let game = wandering_game(shape, rng.below(40), &mut rng);
            check(&mut solver, &game, plies, &Limits::none());
            let all = values(&mut solver, &game, &Limits::none());
            assert!(all.iter().all(|(_, value)| value.is_some()));
            let best = all.iter().filter_map(|pair| pair.1).max_by_key(rank);
            assert_eq!(solve(&mut solver, &game, &Limits::none()), best);
            let moves = Vec::from_iter(game.legal_moves());
            let told_apart = solver
                .narrow_moves(&game, &moves, Goal::BestMove, &Limits::none())
                .unwrap();
            let chosen = told_apart
                .iter()
                .max_by_key(|pair| pair.1.lower())
                .unwrap()
                .0;
            assert!(all.contains(&(chosen, best)));
            changed +=
                usize::from(all != values(&mut solver, &without_cycles(&game), &Limits::none()));
        }
    }
    assert!(changed >= 8, "repetition mattered in only {changed} games");
}

#[test]
fn the_search_and_the_tablebase_agree() {
    let (mut rng, shape, mut decided) = (SeededRng::new(2), pop_out(4, 4, 4), 0);
    let (mut with, mut without) = (solver(), Solver::new().with_memory(Memory::SCRATCH));
    assert_eq!(
        solve(&mut with, &Game::new(shape), &Limits::none()),
        Some(Forecast::Draw)
    );
    for _ in 0..60 {
        let game = without_cycles(&wandering_game(shape, 60, &mut rng));
        let searched = without
            .analyse(&game, &Limits::none().with_nodes(30_000))
            .unwrap();
        for ((_, known), (_, bounds)) in with
            .analyse(&game, &Limits::none())
            .unwrap()
            .into_iter()
            .zip(searched)
        {
            assert!(
                (bounds.lower()..=bounds.upper()).contains(&known.exact().unwrap()),
                "{:?}",
                game.moves()
            );
            let value = Bounds::exact(bounds).map(|it| it.forecast(&game));
            decided += usize::from(matches!(
                value,
                Some(Forecast::Win(3..) | Forecast::Loss(3..))
            ));
        }
    }
    assert!(decided > 10, "{decided}");
}

#[test]
fn every_size_of_bitboard_agrees_with_the_naive_search() {
    let (mut rng, mut solver) = (SeededRng::new(3), solver());
    for (shape, plies, games) in [
        (pop_out(7, 6, 4), 5, 25),
        (pop_out(4, 15, 3), 5, 20),
        (pop_out(5, 20, 4), 5, 15),
        (pop_out(3, 60, 3), 6, 15),
        (pop_out(4, 99, 3), 5, 10),
        (pop_out(11, 99, 3), 3, 4),
    ] {
        let limits = Limits::none().with_nodes(if plies > 3 { 8_000 } else { 600 });
        let mut check_one = || {
            check(
                &mut solver,
                &wandering_game(shape, 10 + rng.below(50), &mut rng),
                plies,
                &limits,
            )
        };
        assert!(
            (0..games).map(|_| check_one()).sum::<usize>() > 0,
            "{shape}"
        );
    }
}

#[test]
fn a_win_that_would_come_after_the_limit_is_a_draw() {
    let (mut rng, mut solver, shape) = (SeededRng::new(4), solver(), pop_out(7, 6, 4));
    let (mut game, mut cut_short) = (Game::new(shape), 0);
    while game.ply() < shape.max_moves() - 1 {
        let mut moves: Vec<Move> = game.legal_moves().collect();
        rng.shuffle(&mut moves);
        let is_crowded = shape
            .each_cell()
            .filter_map(|it| game.grid().get(it))
            .count()
            > 14;
        moves.sort_by_key(|it| is_crowded && matches!(it, Move::Drop(_)));
        let mut next = moves.into_iter().map(|it| game.after(it).unwrap());
        game = next.find(|it| it.outcome().is_none()).unwrap();
    }
    for left in 1..=5 {
        let game = game.opening(shape.max_moves() - left);
        check(&mut solver, &game, left, &Limits::none());
        let all = values(&mut solver, &game, &Limits::none());
        assert!(
            all.iter()
                .all(|(_, value)| value.map(|it| within(it, left)) == *value)
        );
        let sooner = values(
            &mut solver,
            &without_cycles(&game),
            &Limits::none().with_nodes(20_000),
        );
        cut_short += usize::from(
            all.iter()
                .zip(sooner)
                .any(|(late, soon)| soon.1.is_some() && *late != soon),
        );
    }
    assert!(cut_short > 0);
}

#[test]
fn a_limit_leaves_a_value_unproven_and_a_finished_game_has_none() {
    let (shape, few) = (pop_out(7, 6, 4), Limits::none().with_nodes(5_000));
    assert_eq!(solve(&mut solver(), &Game::new(shape), &few), None);
    assert_eq!(solve(&mut solver(), &game_on(shape, "1212121"), &few), None);
    assert_eq!(
        solve(&mut solver(), &game_on(shape, "4455"), &few),
        Some(Forecast::Win(2))
    );
    assert_eq!(
        solve(&mut solver(), &Game::new(pop_out(9, 9, 10)), &few),
        Some(Forecast::Draw)
    );
    let largest = game_on(pop_out(99, 99, 4), "50,50,51,51");
    assert_eq!(solve(&mut solver(), &largest, &few), Some(Forecast::Win(2)));
}

#[test]
fn the_estimate_finds_the_best_move_of_a_short_win_or_loss() {
    let (mut rng, mut decided) = (SeededRng::new(5), 0);
    let effort = Effort {
        depth: 5,
        work: usize::MAX,
        breadth: 9,
        plans_endgame: false,
        margin: Some(0),
    };
    for _ in 0..80 {
        let mut game = wandering_game(pop_out(5, 4, 4), 10 + rng.below(60), &mut rng);
        let ratings = rate(&game, effort, &Cancel::new()).unwrap();
        assert_eq!(ratings.len(), game.legal_moves().count());
        let values: Vec<Forecast> = ratings
            .iter()
            .map(|pair| naive(&mut game, pair.0, 4))
            .collect();
        assert_eq!(
            values.iter().max_by_key(|it| rank(it)),
            values.first(),
            "{:?}",
            game.moves()
        );
        decided += usize::from(values.iter().min_by_key(|it| rank(it)) != values.first());
    }
    assert!(decided > 20, "{decided}");
}
