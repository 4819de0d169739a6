//! The board: one scene, drawn in real pixels, in blocks or in single characters, and the input over it.

mod blocks;
mod geometry;
mod glyphs;
mod input;
mod round;
mod scene;
mod sprite;

use std::cmp::Ordering;

use ratatui::layout::Rect;

use super::widgets::{Ink, Phrase};
use super::{Painter, Target};
use crate::coach::{Assessment, falls_to};
use crate::rules::{Cell, Column, Game, Move};
pub use geometry::Geometry;
pub use glyphs::classic_letter;
pub use input::{BoardInput, Gesture, HABIT, LATE_KEYS};
use scene::Margin;
pub use scene::Scene;
pub use sprite::{Label, Layer, Sprite};

/// Draws `scene` in `area`, which has the size of `geometry`.
pub fn draw(painter: &mut Painter, scene: &Scene, geometry: Geometry, area: Rect) {
    let geometry = geometry.placed(area.as_position(), scene);
    let aspect = painter.capabilities.aspect;
    let tiles = |palette, is_smooth| round::tiles(scene, &geometry, palette, aspect, is_smooth);
    match (geometry.is_round, painter.picture_palette, painter.palette) {
        (true, Some(palette), _) => painter.drawn.pictures.extend(tiles(palette, true)),
        (true, None, Some(palette)) => blocks::draw(painter, &tiles(palette, false)),
        _ => glyphs::draw(painter, scene, &geometry),
    }
    draw_evaluation(painter, scene, &geometry);
    draw_margin(painter, scene, &geometry);
    let columns = geometry.each_column();
    let targets = columns.map(|column| (geometry.strip(column), Target::Column(column)));
    painter.drawn.targets.extend(targets);
}

/// The end of `game` in lines of text, if it fits in `room`, a width and a height.
pub fn thumbnail(game: &Game, room: (u16, u16)) -> Vec<Phrase> {
    let (shape, winning) = (game.shape(), game.winning_lines().concat());
    let gap = || Phrase::new(" ", Ink::OnBoard(None, false));
    let hole = |cell: Cell| {
        let is_bright = winning.is_empty() || winning.contains(&cell);
        Phrase::new("●", Ink::OnBoard(game.grid().get(cell), is_bright)).then(gap())
    };
    let line = |row| {
        let holes = shape.each_column().map(|column| hole(Cell { column, row }));
        holes.fold(gap(), Phrase::then)
    };
    let fits = 2 * shape.columns() < room.0.into() && shape.rows() <= room.1.into();
    (0..shape.rows()).rev().filter(|_| fits).map(line).collect()
}

/// Draws what a drop in each column is worth, and a dot where that is not known yet.
fn draw_evaluation(painter: &mut Painter, scene: &Scene, geometry: &Geometry) {
    let Some(evaluation) = &scene.evaluation else {
        return;
    };
    let (game, width) = (&scene.game, geometry.cell.width);
    let room = if width > 3 { width - 1 } else { width };
    let columns = geometry.each_column();
    for column in columns.filter(|&it| game.grid().landing(it).is_some()) {
        let worth = evaluation.of(Move::Drop(column));
        let label = worth.map_or("·".to_owned(), |it| it.label(game, room.into()));
        let x = geometry.centre(Cell { column, row: 0 }).x - (label.chars().count() as u16 - 1) / 2;
        let style = painter.style(worth.map_or(Ink::Dim, ink));
        painter.text(x, geometry.frame().y - 1, &label, style);
    }
}

/// Green for a proven win, red for a proven loss, and grey for a tie. An estimate is plain.
fn ink(worth: Assessment) -> Ink {
    match worth.lead() {
        _ if worth.is_estimate() => Ink::Plain,
        Ordering::Greater => Ink::Good,
        Ordering::Equal => Ink::Dim,
        Ordering::Less => Ink::Bad,
    }
}

/// Draws each row's number to the left of the board, or over the frame where a window of characters has no margin.
fn draw_margin(painter: &mut Painter, scene: &Scene, geometry: &Geometry) {
    let (rows, column) = (geometry.rows.clone(), Column::at(0));
    for row in rows.filter(|_| scene.margin > Margin::Empty) {
        let cell = Cell { column, row };
        let owner = (scene.margin == Margin::Parity && geometry.origin.x > 2)
            .then(|| Phrase::disc(falls_to(scene.game.shape(), cell)));
        let label = Phrase::plain((row + 1).to_string()).then(owner.unwrap_or_default());
        let x = geometry.origin.x.saturating_sub(label.width() + 1);
        let area = Rect::new(x, geometry.centre(cell).y, label.width(), 1);
        painter.phrase(area, &label);
    }
}
