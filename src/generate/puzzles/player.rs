//! A casual player, whose games against itself are searched for puzzles.
//!
//! It is apart from the levels so that tuning them does not change the list.

use crate::coach::tactics;
use crate::rules::{Cell, Column, Direction, Disc, Game, Shape};
use crate::util::rng::SeededRng;

/// What a possible line is worth, by how many of its other three cells one side holds.
const WORTH: [usize; 4] = [1, 3, 7, 7];
/// A weight for each row, from the bottom. People spread out low before they build high.
const LOW: [usize; 6] = [8, 5, 3, 3, 2, 2];
/// By how many percent the player may overrate a column.
const WHIM: usize = 150;

/// A whole game on the usual board.
pub fn game(rng: &mut SeededRng) -> Game {
    let mut game = Game::new(Shape::STANDARD);
    while choose(&game, rng).is_some_and(|column| game.play(column).is_ok()) {}
    game
}

/// Takes a win, or else avoids a loss on the next move, and then follows its fancy.
fn choose(game: &Game, rng: &mut SeededRng) -> Option<Column> {
    let grid = game.grid();
    let ranked = game.landings().map(|cell| {
        let wins = grid.completes_line(cell, game.turn());
        let fancy = appeal(game, cell) * LOW[cell.row] * (100 + rng.below(WHIM + 1));
        (wins, tactics::is_safe(game, cell.column), fancy, cell)
    });
    ranked.max().map(|(.., cell)| cell.column)
}

/// The worth of the lines that a disc in `cell` would build or spoil.
fn appeal(game: &Game, cell: Cell) -> usize {
    let length = game.shape().connect() as isize;
    let line = |direction, first: isize| -> Option<Vec<Cell>> {
        let steps = first..first + length;
        (steps.map(|steps| cell.step(direction, steps, game.shape()))).collect()
    };
    let lines = (Direction::ALL.into_iter())
        .flat_map(|direction| (1 - length..=0).filter_map(move |first| line(direction, first)));
    lines.map(|cells| assessment(game, &cells)).sum()
}

/// What a line with a free cell in it is worth: nothing once both sides are in it.
fn assessment(game: &Game, cells: &[Cell]) -> usize {
    let discs = cells.iter().filter_map(|&cell| game.grid().get(cell));
    let count = |side| discs.clone().filter(|&disc| disc == side).count();
    match (count(Disc::Red), count(Disc::Yellow)) {
        (held, 0) | (0, held) => WORTH[held],
        _ => 0,
    }
}
