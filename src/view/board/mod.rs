//! The board: picks the largest cell that fits, and draws the frame and its discs.

mod blocks;
mod discs;
mod figure;
mod geometry;
mod glyphs;
mod labels;
pub mod layout;
mod mark;
mod scene;

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use crate::app::Target;
use crate::rules::{Column, Move};
use crate::view::painter::Painter;
use crate::view::theme::Palette;
use geometry::Geometry;
pub use mark::Mark;
pub use scene::Scene;

/// A scene, measured for the room that it has.
pub struct Board<'a> {
    scene: Scene<'a>,
    geometry: Geometry,
}

impl<'a> Board<'a> {
    /// The largest board that shows every cell within `room`, a width and a height.
    pub fn whole(painter: &Painter, scene: Scene<'a>, room: (u16, u16)) -> Option<Self> {
        let geometry = Geometry::whole(&scene, painter.pixels().is_some(), room)?;
        Some(Self { scene, geometry })
    }

    /// As [`Self::whole`], or failing that, the part around [`Scene::watched`].
    pub fn fit(painter: &Painter, scene: Scene<'a>, room: (u16, u16)) -> Self {
        let whole = Geometry::whole(&scene, painter.pixels().is_some(), room);
        let geometry = whole.unwrap_or_else(|| Geometry::scrolled(&scene, room));
        Self { scene, geometry }
    }

    /// The same board with no lines kept for the cursor's disc, for a position that is only shown.
    pub const fn without_cursor(mut self) -> Self {
        self.geometry.top_lines = 0;
        self
    }

    /// The characters across it.
    pub fn width(&self) -> u16 {
        self.geometry.width()
    }

    /// Its lines, from the cursor's disc to the bottom of the frame.
    pub fn height(&self) -> u16 {
        self.geometry.height()
    }

    /// The lines above the frame.
    pub const fn cursor_height(&self) -> u16 {
        self.geometry.top_lines
    }

    /// Whether its cells are no smaller than those of `other`.
    pub const fn is_as_large_as(&self, other: &Self) -> bool {
        self.geometry.cell.width >= other.geometry.cell.width
    }

    /// Draws it in the middle of `area`.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let [width, height] = [self.width(), self.height()].map(Constraint::Length);
        let area = area.centered(width, height);
        let band = |y, height| Rect::new(area.x, area.y + y, area.width, height).intersection(area);
        let top = self.geometry.top_lines;
        let labels = u16::from(self.scene.evaluation.is_some());
        let (above, frame) = (band(0, top - labels), band(top + 1, area.height));
        self.draw_evaluation(painter, band(top - labels, labels));
        self.draw_numbers(painter, band(top, 1), area);
        match painter.pixels().filter(|_| self.geometry.cell.is_round()) {
            Some(palette) => {
                discs::draw(painter, &self.scene, &self.geometry, palette, above, frame)
            }
            None => glyphs::draw(painter, &self.scene, &self.geometry, above, frame),
        }
        labels::draw(painter, &self.scene, &self.geometry, frame);
    }

    /// Draws each column's assessment for the side to move, and a dot where that is not known yet.
    fn draw_evaluation(&self, painter: &mut Painter, row: Rect) {
        let (Some(evaluation), game) = (self.scene.evaluation, self.scene.game) else {
            return;
        };
        let width = usize::from(self.geometry.cell.width);
        let room = if width > 3 { width - 1 } else { width };
        for column in game
            .open_columns()
            .filter(|it| self.geometry.columns.contains(&it.index()))
        {
            let label = match evaluation.of(Move::Drop(column)) {
                Some(assessment) if assessment.is_estimate() => {
                    Span::raw(assessment.label(game, room))
                }
                Some(assessment) => Span::styled(assessment.label(game, room), Style::new().bold()),
                None => Span::raw("·"),
            };
            let x = row.x + self.geometry.text_x(column, label.width());
            painter.text(x + u16::from(room == 2 && label.width() == 2), row.y, label);
        }
    }

    /// Draws the column numbers, and makes each column's full height clickable.
    fn draw_numbers(&self, painter: &mut Painter, row: Rect, board: Rect) {
        let on_frame = |palette: &Palette| Style::new().fg(palette.frame_text).bg(palette.frame);
        painter.fill(row, painter.style(on_frame, Style::new()));
        for column in self.geometry.columns.clone().map(Column::at) {
            let centre = row.x + self.geometry.centre_x(column);
            let style = match self.scene.cursor {
                Some((cursor, disc)) if cursor == column => painter.banner(disc),
                _ => Style::new().bold(),
            };
            let label = match self.geometry.cell.width {
                ..3 => column.to_string(),
                _ if self.geometry.cell.is_round() => format!(" {column:<2} "),
                _ => format!("{column:>2} "),
            };
            let x = centre - u16::from(label.len() > 1);
            painter.text(x, row.y, Span::styled(label, style));
            let width = self.geometry.cell.width;
            let strip = Rect::new(
                row.x + self.geometry.left(column),
                board.y,
                width,
                board.height,
            );
            painter.target(strip, Target::Column(column));
        }
    }
}
