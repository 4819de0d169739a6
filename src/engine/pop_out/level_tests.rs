//! The levels in Pop Out, and every level under a clock.

use std::time::Duration;

use crate::engine::{Cancel, Choice, Engine, Level, Limits, Memory, Opponent, Solver, Strength};
use crate::rules::{Disc, Game, Move, Outcome, Shape};
use crate::testing::{column, game_on, pop_out, shape};

fn choose(game: &Game, opponent: Opponent) -> Choice {
    Engine::new()
        .choose(game, opponent, &Cancel::new())
        .unwrap()
}

fn play_out(shape: Shape, players: [Opponent; 2]) -> Game {
    let (mut game, mut engine) = (Game::new(shape), Engine::new());
    while let Some(choice) = engine.choose(&game, players[game.ply() % 2], &Cancel::new()) {
        game.play(choice.played()).unwrap();
    }
    assert!(game.outcome().is_some());
    game
}

fn patient(level: Level, seed: u64) -> Opponent {
    Opponent::new(level, seed).with_time(Duration::from_secs(600))
}

/// The unfinished positions of some games of `random` on a small board.
fn positions(shape: Shape, games: u64) -> impl Iterator<Item = Game> {
    let games =
        (0..games).map(move |seed| play_out(shape, [Opponent::new(Level::Random, seed); 2]));
    games.flat_map(|game| (0..game.ply()).map(move |ply| game.opening(ply)))
}

#[test]
fn every_level_and_step_plays_a_legal_game_and_repeats_it() {
    let steps = Strength::all().map(|step| patient(Level::Adaptive, 3).with_strength(step));
    for opponent in Level::ALL
        .iter()
        .map(|&level| patient(level, 3))
        .chain(steps)
    {
        for shape in [pop_out(4, 3, 3), pop_out(1, 1, 2), pop_out(2, 2, 3)] {
            let players = [opponent, patient(Level::Easy, 4)];
            assert_eq!(play_out(shape, players), play_out(shape, players));
        }
    }
}

#[test]
fn every_level_above_random_wins_by_a_pop() {
    for (moves, number) in [("21311224", 2), ("322342144", 2), ("223443342", 4)] {
        for &level in &Level::ALL[1..] {
            let choice = choose(&game_on(pop_out(4, 3, 3), moves), patient(level, 1));
            assert_eq!(choice.played(), Move::Pop(column(number)), "{level}");
        }
    }
}

#[test]
fn perfect_plays_a_best_move_and_no_other_level_claims_a_proof() {
    let (mut solver, mut engine) = (Solver::new().with_memory(Memory::SCRATCH), Engine::new());
    for game in positions(pop_out(4, 3, 3), 12) {
        let all = solver.analyse(&game, &Limits::none()).unwrap();
        let values = Vec::from_iter(all.iter().map(|pair| (pair.0, pair.1.exact().unwrap())));
        let best = values.iter().map(|pair| pair.1).max().unwrap();
        let choice = engine
            .choose(&game, patient(Level::Perfect, 2), &Cancel::new())
            .unwrap();
        assert!(
            choice.is_proven() && values.contains(&(choice.played(), best)),
            "{:?}",
            game.moves()
        );
        assert!(!choose(&game, patient(Level::Medium, 2)).is_proven());
    }
    let hurried = Opponent::new(Level::Perfect, 1).with_time(Duration::from_millis(30));
    assert!(!choose(&game_on(pop_out(99, 99, 4), "50"), hurried).is_proven());
}

#[test]
fn on_a_full_board_the_tie_is_taken_if_every_pop_loses_and_left_if_one_wins() {
    for level in [Level::Medium, Level::Hard, Level::Perfect] {
        let answer = |moves| choose(&game_on(pop_out(4, 4, 4), moves), patient(level, 1)).played();
        assert_eq!(answer("3413431223412214"), Move::Tie, "{level}");
        assert_eq!(answer("3141422314142233"), Move::Pop(column(3)), "{level}");
    }
}

#[test]
fn a_stronger_level_turns_its_lead_into_a_win() {
    for seed in 0..6 {
        let players = [Level::Medium, Level::Beginner].map(|level| patient(level, seed));
        assert_eq!(
            play_out(pop_out(7, 6, 4), players).outcome(),
            Some(Outcome::Win(Disc::Red))
        );
    }
}

#[test]
fn an_ample_clock_changes_no_move() {
    for shape in [shape(5, 4, 4), pop_out(4, 3, 3)] {
        for level in Level::named() {
            let players = [patient(level, 5), patient(Level::Easy, 6)];
            let timed =
                players.map(|it| it.with_clock(Duration::from_secs(36_000), Duration::ZERO));
            assert_eq!(play_out(shape, timed), play_out(shape, players), "{level}");
        }
    }
}

#[test]
fn with_no_time_left_the_searching_levels_still_block() {
    for shape in [
        Shape::STANDARD,
        shape(12, 10, 4),
        pop_out(7, 6, 4),
        pop_out(12, 10, 4),
    ] {
        for level in [Level::Medium, Level::Hard, Level::Perfect] {
            let opponent = patient(level, 1).with_clock(Duration::ZERO, Duration::ZERO);
            assert_eq!(
                choose(&game_on(shape, "1,2,1,2,1"), opponent).played(),
                Move::Drop(column(1))
            );
            assert!(!choose(&game_on(shape, "1"), opponent).is_proven());
        }
    }
}
