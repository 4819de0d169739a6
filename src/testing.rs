//! Shorthand for building positions in unit tests.

use crate::notation;
use crate::rng::Dice;
use crate::rules::{Column, Game, Shape};

pub fn shape(columns: usize, rows: usize, connect: usize) -> Shape {
    Shape::new(columns, rows, connect).unwrap()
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
pub fn random_game(shape: Shape, discs: usize, dice: &mut Dice) -> Game {
    let mut game = Game::new(shape);
    while game.moves().len() < discs.min(shape.cells() - 1) {
        let grid = game.grid();
        let quiet =
            |&column: &Column| !grid.completes_line(grid.landing(column).unwrap(), game.turn());
        let Some(column) = dice.pick(&game.legal_moves().filter(quiet).collect::<Vec<_>>()) else {
            break;
        };
        game.play(column).unwrap();
    }
    game
}
