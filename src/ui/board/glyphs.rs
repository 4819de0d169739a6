//! The small board, and the board without colour: one character for a disc, and its marks on either side.

use ratatui::layout::Position;
use ratatui::style::Style;

use super::geometry::Geometry;
use super::scene::{Hole, Scene};
use crate::rules::{Cell, Column, Disc};
use crate::ui::painter::Painter;
use crate::ui::widgets::Ink;

/// What the classic game calls a disc of this `side`.
pub const fn classic_letter(side: Disc) -> char {
    ['O', 'X'][side as usize]
}

/// Draws the frame, its discs and numbers, and the held disc.
pub fn draw(painter: &mut Painter, scene: &Scene, geometry: &Geometry) {
    draw_frame(painter, scene, geometry);
    draw_winning_lines(painter, scene, geometry);
    for cell in geometry.cells() {
        let mut hole = scene.hole(cell);
        let is_passing = |it: &(f32, Disc)| (it.0 - 0.5).ceil() == cell.row as f32;
        let falling = scene.falling(cell.column, geometry.rows.end - 1);
        let passing = falling.into_iter().find(is_passing);
        hole.disc = hole.disc.or(passing.map(|it| it.1));
        let text = text(painter, scene, &hole, geometry.cell.width);
        let centre = geometry.centre(cell);
        let style = style(painter, &hole, geometry.cell.width);
        let left = centre.x - u16::from(text.chars().count() > 1);
        painter.text(left, centre.y, &text, style);
    }
    let lines = geometry.top_lines - u16::from(scene.evaluation.is_some());
    let is_in_view = |it: &(Column, Disc)| lines > 0 && geometry.columns.contains(&it.0.index());
    if let Some((column, side)) = scene.cursor.filter(is_in_view) {
        let centre = geometry.centre(Cell { column, row: 0 });
        let at = Position::new(centre.x, geometry.origin.y + lines - 1);
        let ink = painter.style(Ink::Disc(side));
        painter.character(at, glyph(painter, scene, side), ink);
    }
    draw_scroll_arrows(painter, scene, geometry);
}

/// Draws the numbers, and under them the grid lines of a large board or the two sides of a small one.
fn draw_frame(painter: &mut Painter, scene: &Scene, geometry: &Geometry) {
    let (frame, cell) = (geometry.frame(), geometry.cell);
    if let Some(palette) = painter.palette {
        painter.fill(frame, Style::new().fg(palette.light).bg(palette.ground));
    }
    for at in frame.positions().filter(|at| at.y > frame.y) {
        let (x, y) = (at.x - frame.x, at.y - frame.y - 1);
        let bar = match cell.height {
            1 if x == 0 || x == frame.width - 1 => '│',
            1 => ' ',
            _ if x % cell.width == 0 => ['+', '|'][usize::from(y % 2)],
            _ => ['-', ' '][usize::from(y % 2)],
        };
        painter.character(at, bar, Style::new());
    }
    for column in geometry.each_column() {
        let cursor = scene.cursor.filter(|it| it.0 == column);
        let mover = cursor.map(|it| painter.style(Ink::Banner(it.1)));
        let label = if cell.width < 3 {
            column.to_string()
        } else {
            format!("{column:>2} ")
        };
        let x = geometry.centre(Cell { column, row: 0 }).x - u16::from(label.len() > 1);
        painter.text(x, frame.y, &label, mover.unwrap_or(Style::new().bold()));
    }
}

/// Joins each two discs of a winning line, where there is a character between them.
fn draw_winning_lines(painter: &mut Painter, scene: &Scene, geometry: &Geometry) {
    let pairs = scene.lines.iter().flat_map(|line| line.windows(2));
    for pair in pairs.filter(|_| geometry.is_whole) {
        let (from, to) = (geometry.centre(pair[0]), geometry.centre(pair[1]));
        let join = match (from.x.cmp(&to.x), from.y.cmp(&to.y)) {
            (_, down) if down.is_eq() => '=',
            _ if geometry.cell.height == 1 => continue,
            (across, _) if across.is_eq() => '#',
            (across, down) if across == down => '\\',
            _ => '/',
        };
        let between = Position::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
        painter.character(between, join, Style::new().bold());
    }
}

/// The character for a disc of this `side`.
fn glyph(painter: &Painter, scene: &Scene, side: Disc) -> char {
    if scene.is_classic {
        classic_letter(side)
    } else {
        painter.glyph(side)
    }
}

/// What stands for `hole` in a cell of this `width`: one character, or three.
fn text(painter: &Painter, scene: &Scene, hole: &Hole, width: u16) -> String {
    let (is_coloured, mark) = (painter.block_palette().is_some(), &hole.mark);
    let small = |side: Disc| ['r', 'y'][side as usize];
    let middle = match (hole.disc, mark.future, &mark.threats[..]) {
        (Some(side), ..) => glyph(painter, scene, side),
        (_, Some(side), _) => small(side),
        (.., [one]) => small(one.side),
        (.., [_, _, ..]) => '*',
        _ if is_coloured && hole.landing.is_some() => '○',
        _ if is_coloured => '·',
        _ if hole.landing.is_some() && width < 3 => '_',
        _ => '.',
    };
    let fits = |label: &&String| label.len() < usize::from(width.min(3));
    match (mark.labels.iter().find(fits), hole.disc) {
        (Some(label), _) if width < 3 => label.clone(),
        _ if width < 3 => middle.to_string(),
        (Some(label), Some(_)) => format!("{middle}{label:<2}"),
        (Some(label), None) => format!("({label})"),
        _ if hole.is_winning == Some(true) => format!("[{middle}]"),
        _ if !mark.threats.is_empty() => format!(" {middle}{}", mark.label(0).unwrap_or_default()),
        _ if mark.is_ringed || hole.landing.is_some() && !is_coloured => format!("({middle})"),
        _ if hole.is_last => format!(">{middle}<"),
        _ => middle.to_string(),
    }
}

/// The style of that text. In a cell too narrow for signs, it alone shows a mark.
fn style(painter: &Painter, hole: &Hole, width: u16) -> Style {
    let threat = hole.mark.threats.first().map(|it| it.side);
    let side = hole.disc.or(hole.mark.future).or(threat).or(hole.landing);
    let coloured = match (painter.palette, side) {
        (Some(palette), Some(side)) => Style::new().fg(palette.disc(side)),
        _ => Style::new(),
    };
    let shows_ring = hole.mark.is_ringed && (hole.disc.is_none() || width < 3);
    match hole.is_winning {
        _ if shows_ring => painter.style(Ink::Letter),
        Some(true) if width < 3 || hole.is_glinting => coloured.bold().reversed(),
        Some(false) => coloured.dim(),
        _ if hole.is_last && width < 3 => coloured.bold().underlined(),
        _ if hole.disc.is_some() => coloured.bold(),
        _ => coloured,
    }
}

/// Draws an arrow on each side where the board continues out of view.
fn draw_scroll_arrows(painter: &mut Painter, scene: &Scene, geometry: &Geometry) {
    let (shape, frame) = (scene.game.shape(), geometry.frame());
    let Geometry { columns, rows, .. } = geometry;
    let (left, right) = (frame.x, frame.right() - 1);
    let arrows = [
        (rows.end < shape.rows(), left, frame.y + 1, '▲'),
        (rows.end < shape.rows(), right, frame.y + 1, '▲'),
        (rows.start > 0, left, frame.bottom() - 1, '▼'),
        (rows.start > 0, right, frame.bottom() - 1, '▼'),
        (columns.start > 0, left, frame.y, '◀'),
        (columns.end < shape.columns(), right, frame.y, '▶'),
    ];
    for (_, x, y, arrow) in arrows.into_iter().filter(|it| it.0) {
        painter.character(Position::new(x, y), arrow, Style::new());
    }
}
