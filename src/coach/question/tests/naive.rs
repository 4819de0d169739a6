//! The facts that the questions rest on, worked out slowly on the plain grid.

use std::collections::{HashMap, HashSet};

use crate::coach::tests::{after, fills, landing};
use crate::rules::{Cell, Column, Disc, Game, Grid, Outcome};

pub fn up(cell: Cell) -> Cell {
    Cell {
        row: cell.row + 1,
        ..cell
    }
}

pub fn open_wins(game: &Game, side: Disc) -> Vec<Cell> {
    let cells = game.open_columns().map(|column| landing(game, column));
    cells.filter(|&cell| fills(game, cell, side)).collect()
}

pub fn threats(game: &Game, side: Disc) -> Vec<Cell> {
    game.shape()
        .each_cell()
        .filter(|&it| fills(game, it, side))
        .collect()
}

pub fn safe(game: &Game) -> Vec<Column> {
    let is_safe =
        |&column: &Column| open_wins(&after(game, column), game.turn().other()).is_empty();
    game.open_columns().filter(is_safe).collect()
}

/// The side that plays `cell` when the other columns are filled first, found by counting turns.
pub fn gets(game: &Game, cell: Cell) -> Disc {
    let empty = game
        .shape()
        .each_cell()
        .filter(|&it| game.grid().get(it).is_none());
    let earlier = empty.filter(|it| it.column != cell.column || it.row < cell.row);
    earlier.fold(game.turn(), |side, _| side.other())
}

/// Whether `first` wins within so many `moves`, with a threat at each but the last.
pub fn forces(game: &Game, first: Column, moves: usize) -> bool {
    let (side, next) = (game.turn(), after(game, first));
    let loses = |reply| {
        let game = after(&next, reply);
        game.open_columns().any(|it| forces(&game, it, moves - 1))
    };
    next.outcome() == Some(Outcome::Win(side))
        || moves > 1 && !open_wins(&next, side).is_empty() && next.open_columns().all(loses)
}

/// The result for the side to move, from -1 to 1, if every order of filling is tried and no new threat counts.
pub fn count(game: &Game) -> i32 {
    fn play(
        heights: &mut Vec<usize>,
        rows: usize,
        threats: [&[Cell]; 2],
        known: &mut HashMap<Vec<usize>, i32>,
    ) -> i32 {
        if let Some(&result) = known.get(heights) {
            return result;
        }
        let mut results = Vec::new();
        for index in (0..heights.len())
            .filter(|&it| heights[it] < rows)
            .collect::<Vec<_>>()
        {
            let cell = Cell {
                column: Column::at(index),
                row: heights[index],
            };
            heights[index] += 1;
            results.push(match threats[0].contains(&cell) {
                true => 1,
                false => -play(heights, rows, [threats[1], threats[0]], known),
            });
            heights[index] -= 1;
        }
        *known
            .entry(heights.clone())
            .or_insert(results.into_iter().max().unwrap_or(0))
    }
    let rows = game.shape().rows();
    let height = |column| game.grid().landing(column).map_or(rows, |it| it.row);
    let (own, theirs) = (
        threats(game, game.turn()),
        threats(game, game.turn().other()),
    );
    play(
        &mut game.shape().each_column().map(height).collect(),
        rows,
        [&own, &theirs],
        &mut HashMap::new(),
    )
}

/// Whether the side that has just moved wins by answering on top, whichever odd columns it pairs off.
pub fn wins_on_top(game: &Game) -> bool {
    fn is_odd(game: &Game, column: Column) -> bool {
        (game.shape().rows() - landing(game, column).row) % 2 == 1
    }
    fn wins(game: &Game, kept: Option<Column>, seen: &mut HashSet<Grid>) -> bool {
        let is_loose = |game: &Game, column| Some(column) != kept && is_odd(game, column);
        if game.outcome().is_some() || !seen.insert(game.grid().clone()) {
            return game
                .outcome()
                .is_none_or(|it| it == Outcome::Win(game.turn().other()));
        }
        game.open_columns().all(|column| {
            let next = after(game, column);
            let is_answer = |&it: &Column| match is_loose(game, column) {
                true => is_loose(&next, it),
                false => it == column,
            };
            let answers = Vec::from_iter(next.open_columns().filter(is_answer));
            !answers.is_empty()
                && answers
                    .into_iter()
                    .all(|it| wins(&after(&next, it), kept, seen))
        })
    }
    let mut choices = game.open_columns().map(Some).chain([None]);
    choices.any(|kept| wins(game, kept, &mut HashSet::new()))
}

/// The lines through `cell` that are useful to `side`, each with the number of its discs.
pub fn useful(game: &Game, cell: Cell, side: Disc) -> Vec<(Vec<Cell>, usize)> {
    let (shape, mut found) = (game.shape(), Vec::new());
    for (start, rise) in shape
        .each_cell()
        .flat_map(|it| [-1, 0, 1].map(|rise| (it, rise)))
    {
        let at = |step: usize| {
            let (index, row) = (
                start.column.index() + step,
                start.row.checked_add_signed(rise * step as isize)?,
            );
            (index < shape.columns() && row < shape.rows()).then(|| Cell {
                column: Column::at(index),
                row,
            })
        };
        let line = Option::<Vec<Cell>>::from_iter((0..shape.connect()).map(at)).unwrap_or_default();
        let is_free = |&it: &Cell| game.grid().get(it) != Some(side.other());
        if line.contains(&cell) && line.iter().all(is_free) {
            let discs = line
                .iter()
                .filter(|&&it| game.grid().get(it).is_some())
                .count();
            found.push((line, discs));
        }
    }
    found
}

/// How many of those hold at `least` so many discs.
pub fn holding(game: &Game, cell: Cell, side: Disc, least: usize) -> usize {
    useful(game, cell, side)
        .iter()
        .filter(|it| it.1 >= least)
        .count()
}

/// How many lines through `cell` are useful to either side.
pub fn lines(game: &Game, cell: Cell) -> usize {
    let both = [Disc::Red, Disc::Yellow].map(|side| useful(game, cell, side));
    HashSet::<Vec<Cell>>::from_iter(both.concat().into_iter().map(|it| it.0)).len()
}
