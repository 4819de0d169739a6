//! A weak, partly random player, whose games against itself are searched for puzzles.
//!
//! It is separate from the levels so that tuning them does not change the list.

use crate::coach::tactics;
use crate::rules::{Cell, Column, Disc, Game, Shape};
use crate::util::rng::SeededRng;

/// The value of a possible line, by how many of its other three cells one side holds.
const LINE_VALUES: [usize; 4] = [1, 3, 7, 7];
/// A weight for each row, from the bottom. People tend to fill the low rows first.
const ROW_WEIGHTS: [usize; 6] = [8, 5, 3, 3, 2, 2];
/// By how many percent the player may overrate a column.
const NOISE_PERCENT: usize = 150;

/// A whole game on the standard board.
pub fn game(rng: &mut SeededRng) -> Game {
    let mut game = Game::new(Shape::STANDARD);
    while choose(&game, rng).is_some_and(|column| game.play(column).is_ok()) {}
    game
}

/// Takes a win, or else avoids a loss on the next move, and then picks by a noisy heuristic.
fn choose(game: &Game, rng: &mut SeededRng) -> Option<Column> {
    let grid = game.grid();
    let ranked = game.landings().map(|cell| {
        let wins = grid.completes_line(cell, game.turn());
        let value =
            cell_value(game, cell) * ROW_WEIGHTS[cell.row] * (100 + rng.below(NOISE_PERCENT + 1));
        (wins, tactics::is_safe(game, cell.column), value, cell)
    });
    ranked.max().map(|(.., cell)| cell.column)
}

/// The value of the lines that a disc in `cell` would extend or block.
fn cell_value(game: &Game, cell: Cell) -> usize {
    let grid = game.grid();
    let held = |side| {
        tactics::open_lines(grid, cell, side)
            .map(|line| line.filter(|&it| grid.get(it).is_some()).count())
    };
    // An empty line is open to both sides, and counts once.
    let lines = held(Disc::Red).chain(held(Disc::Yellow).filter(|&it| it > 0));
    lines.map(|it| LINE_VALUES[it]).sum()
}
