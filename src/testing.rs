//! Shorthand for building positions in unit tests, and a plain minimax to check scores by.

use std::collections::HashMap;

use crate::net::protocol::{Endpoint, Role};
use crate::notation;
use crate::rules::{Column, Game, Grid, Outcome, Rules, Shape};
use crate::util::rng::SeededRng;

pub fn shape(columns: usize, rows: usize, connect: usize) -> Shape {
    Shape::new(columns, rows, connect).unwrap()
}

pub fn pop_out(columns: usize, rows: usize, connect: usize) -> Shape {
    shape(columns, rows, connect).with_rules(Rules::PopOut)
}

pub fn column(number: usize) -> Column {
    Column::new(number).unwrap()
}

pub fn game(moves: &str) -> Game {
    game_on(Shape::STANDARD, moves)
}

pub fn game_on(shape: Shape, moves: &str) -> Game {
    notation::parse(moves, shape).unwrap()
}

/// An unfinished game of `discs` random moves, or fewer if every next move would end it.
pub fn random_game(shape: Shape, discs: usize, rng: &mut SeededRng) -> Game {
    let mut game = Game::new(shape);
    while game.ply() < discs.min(shape.cells() - 1) {
        let grid = game.grid();
        let quiet =
            |&column: &Column| !grid.completes_line(grid.landing(column).unwrap(), game.turn());
        let Some(column) = rng.pick(&game.open_columns().filter(quiet).collect::<Vec<_>>()) else {
            break;
        };
        game.play(column).unwrap();
    }
    game
}

/// A game of `discs` random moves, none of which lets the other side win at once.
pub fn quiet_game(shape: Shape, discs: usize, rng: &mut SeededRng) -> Game {
    let is_quiet = |game: &Game| game.winning_cells(game.turn()).next().is_none();
    let mut game = Game::new(shape);
    while game.ply() < discs {
        let children = game
            .open_columns()
            .map(|column| game.after(column).unwrap());
        let mut quiet: Vec<Game> = children.filter(is_quiet).collect();
        rng.shuffle(&mut quiet);
        game = quiet.pop().unwrap_or_else(|| Game::new(shape));
    }
    game
}

/// The score by the definition alone: every move is tried, and nothing is pruned.
pub fn minimax(game: &mut Game, known: &mut HashMap<Grid, i32>) -> i32 {
    if let Some(&score) = known.get(game.grid()) {
        return score;
    }
    let columns: Vec<Column> = game.open_columns().collect();
    let scores = columns.into_iter().map(|c| column_score(game, c, known));
    let best = scores.max().unwrap();
    known.insert(game.grid().clone(), best);
    best
}

/// The minimax score of `column`, for the side that plays it.
pub fn column_score(game: &mut Game, column: Column, known: &mut HashMap<Grid, i32>) -> i32 {
    let win = (game.shape().cells() + 1 - game.ply()) / 2;
    game.play(column).unwrap();
    let score = match game.outcome() {
        Some(Outcome::Win(_)) => win as i32,
        Some(Outcome::Tie) => 0,
        None => -minimax(game, known),
    };
    game.undo();
    score
}

pub fn endpoint(role: Role) -> Endpoint {
    Endpoint {
        role,
        address: "0.0.0.0".parse().ok(),
        code: "tiger-lemon-piano".parse().unwrap(),
        name: None,
    }
}
