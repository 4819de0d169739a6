//! What each level guarantees, checked against the rules on many boards.

use std::collections::BTreeSet;

use super::*;
use crate::rules::{Column, Disc, Game, Outcome, Shape};
use crate::testing::{column, game, game_on, random_game, shape};
use crate::util::rng::SeededRng;

/// The levels that count work; `perfect` has tests of its own.
const UNTIMED: &[Level] = &[
    Level::Random,
    Level::Beginner,
    Level::Easy,
    Level::Medium,
    Level::Hard,
    Level::Adaptive,
];
const WIN_TAKERS: [Level; 4] = [Level::Beginner, Level::Easy, Level::Medium, Level::Hard];

fn choose(game: &Game, level: Level, seed: u64) -> Column {
    let choice = Engine::new().choose(game, Opponent::new(level, seed), &Cancel::new());
    choice.unwrap().column()
}

fn wins(game: &Game, side: Disc) -> Vec<Column> {
    let grid = game.grid();
    let wins = |&column: &Column| grid.completes_line(grid.landing(column).unwrap(), side);
    game.open_columns().filter(wins).collect()
}

/// An endless supply of unfinished games, of many sizes and winning lengths.
fn positions(seed: u64) -> impl Iterator<Item = Game> {
    let mut rng = SeededRng::new(seed);
    std::iter::repeat_with(move || {
        let shape = shape(1 + rng.below(20), 1 + rng.below(12), 2 + rng.below(6));
        random_game(shape, rng.below(shape.cells().min(60)), &mut rng)
    })
}

/// Positions in which the side to move has no win, and the other side threatens one.
fn threatened(seed: u64) -> impl Iterator<Item = Game> {
    positions(seed).filter(|game| {
        wins(game, game.turn()).is_empty() && !wins(game, game.turn().other()).is_empty()
    })
}

fn play_out(mut game: Game, [red, yellow]: [Level; 2], seed: u64) -> Game {
    while game.outcome().is_none() {
        let level = if game.turn() == Disc::Red {
            red
        } else {
            yellow
        };
        game.play(choose(&game, level, seed)).unwrap();
    }
    game
}

#[test]
fn a_win_in_one_is_taken() {
    let won = positions(1).filter(|game| !wins(game, game.turn()).is_empty());
    for (seed, game) in (0..300).zip(won) {
        for level in WIN_TAKERS {
            assert!(wins(&game, game.turn()).contains(&choose(&game, level, seed)));
        }
    }
}

#[test]
fn medium_and_hard_block_even_when_it_is_hopeless() {
    for (seed, game) in (0..200).zip(threatened(2)) {
        for level in [Level::Medium, Level::Hard] {
            assert!(wins(&game, game.turn().other()).contains(&choose(&game, level, seed)));
        }
    }
}

#[test]
fn easy_sees_a_plain_threat_but_can_miss_a_diagonal() {
    let blocks = |moves, number| {
        let blocked = |&seed: &u64| choose(&game(moves), Level::Easy, seed) == column(number);
        (0..100).filter(blocked).count()
    };
    assert_eq!(blocks("14141", 1), 100);
    assert!((50..95).contains(&blocks("122343344", 4)));
}

#[test]
fn a_lost_position_gets_a_legal_move() {
    for &level in UNTIMED {
        let mut game = game("44553");
        assert!(game.play(choose(&game, level, 0)).is_ok());
    }
}

#[test]
fn medium_and_hard_stop_an_open_three_before_it_is_made() {
    let game = game("445");
    for level in [Level::Medium, Level::Hard] {
        assert!([3, 6].contains(&choose(&game, level, 0).number()));
    }
}

#[test]
fn hard_puts_a_loss_off() {
    let mut rng = SeededRng::new(3);
    let mut tested = 0;
    while tested < 40 {
        let mut game = random_game(shape(5, 4, 3), rng.below(10), &mut rng);
        let side = game.turn();
        let lasts = |&column: &Column| {
            let mut next = game.clone();
            next.play(column).unwrap();
            wins(&next, side.other()).is_empty()
        };
        let lasting: Vec<Column> = game.open_columns().filter(lasts).collect();
        let matters = (1..game.open_columns().count()).contains(&lasting.len());
        let first = choose(&game, Level::Hard, 0);
        game = play_out(game, [Level::Hard; 2], 0);
        if matters && game.outcome() == Some(Outcome::Win(side.other())) {
            assert!(lasting.contains(&first), "{game:?}");
            tested += 1;
        }
    }
}

#[test]
fn odd_boards_are_played_to_the_end() {
    let sizes = [
        (1, 1, 2),
        (1, 99, 4),
        (99, 1, 2),
        (2, 2, 2),
        (3, 3, 4),
        (9, 9, usize::MAX),
    ];
    for (columns, rows, connect) in sizes {
        let shape = shape(columns, rows, connect);
        for &level in UNTIMED {
            let game = play_out(Game::new(shape), [level; 2], 0);
            assert!(shape.has_lines() || game.outcome() == Some(Outcome::Tie));
        }
    }
}

#[test]
fn the_largest_board_gets_a_legal_move() {
    for connect in [33, 99, 100] {
        let game = random_game(shape(99, 99, connect), 3000, &mut SeededRng::new(4));
        for level in WIN_TAKERS {
            assert!(game.clone().play(choose(&game, level, 0)).is_ok());
        }
    }
}

#[test]
fn a_seed_repeats_its_game_and_other_seeds_differ() {
    for &level in UNTIMED {
        let play = |seed| play_out(game_on(shape(4, 4, 4), "-"), [level; 2], seed);
        let games: Vec<Game> = (0..4).map(play).collect();
        assert_eq!(games[0], play(0));
        assert!(games.iter().any(|game| *game != games[0]), "{level}");
    }
}

#[test]
fn random_is_even_over_the_free_columns() {
    let game = game("444444");
    let picks: Vec<Column> = (0..6000)
        .map(|seed| choose(&game, Level::Random, seed))
        .collect();
    assert_eq!(
        BTreeSet::from_iter(picks.clone()),
        game.open_columns().collect()
    );
    for column in game.open_columns() {
        let count = picks.iter().filter(|&&pick| pick == column).count();
        assert!((900..1100).contains(&count), "{column}: {count}");
    }
}

#[test]
fn a_raised_flag_or_a_finished_game_gives_no_move() {
    let raised = Cancel::new();
    raised.cancel();
    for &level in UNTIMED {
        let ask = |game, cancel| Engine::new().choose(&game, Opponent::new(level, 0), cancel);
        assert_eq!(ask(Game::new(Shape::STANDARD), &raised), None);
        assert_eq!(ask(game("7171717"), &Cancel::new()), None);
    }
}

fn adaptive(step: u8, seed: u64) -> Opponent {
    Opponent::new(Level::Adaptive, seed).with_strength(Strength::new(step).unwrap())
}

#[test]
fn every_step_repeats_its_move_whatever_the_engine_did_before() {
    let (mut rng, mut used, cancel) = (SeededRng::new(5), Engine::new(), Cancel::new());
    for step in (1..=20).chain([20; 10]) {
        let game = crate::testing::quiet_game(Shape::STANDARD, 14 + rng.below(10), &mut rng);
        let opponent = adaptive(step, rng.bits());
        let choice = used.choose(&game, opponent, &cancel);
        assert!(choice.is_some_and(|it| !it.is_proven() && game.after(it.column()).is_ok()));
        assert_eq!(choice, Engine::new().choose(&game, opponent, &cancel));
    }
}

#[test]
fn the_first_step_is_random() {
    for (seed, game) in (0..50).zip(positions(6)) {
        let choice = Engine::new().choose(&game, adaptive(1, seed), &Cancel::new());
        assert_eq!(choice.unwrap().column(), choose(&game, Level::Random, seed));
    }
}

#[test]
fn the_most_careful_move_keeps_a_win_or_a_draw_that_a_poor_search_would_lose() {
    let (mut rng, mut solver, cancel) = (SeededRng::new(7), Solver::new(), Cancel::new());
    let poor = estimate::Effort {
        depth: 1,
        work: 1,
        breadth: 1,
        plans_endgame: false,
        margin: None,
    };
    for _ in 0..40 {
        let game = crate::testing::quiet_game(Shape::STANDARD, 22, &mut rng);
        let chosen = Turn {
            game: &game,
            rng: &mut rng,
            solver: &mut solver,
            cancel: &cancel,
        }
        .keeping_outcome(poor);
        let columns = solver.analyse_weak(&game, &Limits::none()).unwrap();
        let best = columns.iter().map(|pair| pair.1.sign()).max().unwrap();
        assert!(
            columns
                .iter()
                .any(|it| Some(it.0) == chosen && it.1.sign() == best)
        );
    }
}

#[test]
fn the_levels_compare_weakest_first() {
    use Level::{Easy, Perfect, Random};
    assert!(Level::named().is_sorted());
    assert!(Random < Level::Beginner && Level::Beginner < Easy);
    assert_eq!(Level::ALL.last(), Some(&Perfect));
}
