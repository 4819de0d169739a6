//! Circles and diamonds in the middle of a cell, and the part of each character that they cover.

use super::blocks::{Block, Mask};
use super::geometry::CellSize;
use crate::view::theme::Font;

/// A disc's diameter, as a share of the cell's height.
const DIAMETER: f32 = 0.84;
/// The most of the cell's width that it may take, so that tall characters leave some frame.
const WIDEST: f32 = 0.88;
/// A diamond's diagonal over a disc's diameter.
const DIAGONAL: f32 = 1.16;

/// A circle or a diamond. Its lengths are in character widths.
#[derive(Clone, Copy)]
pub struct Figure {
    cell: CellSize,
    font: Font,
    radius: f32,
    is_diamond: bool,
    /// The lines by which its centre is below the cell's.
    drop: f32,
}

impl Figure {
    /// The circle of a disc or a hole.
    pub fn circle(cell: CellSize, font: Font) -> Self {
        // In four lines, the usual size comes out with long flat sides.
        let share = if cell.height == 4 { WIDEST } else { DIAMETER };
        let diameter = share * f32::from(cell.height) * font.aspect;
        Self {
            cell,
            font,
            radius: diameter.min(WIDEST * f32::from(cell.width)) / 2.0,
            is_diamond: false,
            drop: 0.0,
        }
    }

    /// The diamond that goes with this circle.
    pub fn diamond(mut self) -> Self {
        self.is_diamond = true;
        self.radius *= DIAGONAL;
        self
    }

    /// The same figure, lower by a number of `cells`.
    pub fn lowered(mut self, cells: f32) -> Self {
        self.drop += cells * f32::from(self.cell.height);
        self
    }

    /// The part that it covers of the cell's character at `x`, `y`.
    pub fn mask(&self, x: u16, y: u16) -> Mask {
        // Half blocks are rounder about the middle of a half block than about its corner.
        let (left, up) = if self.font.has_eighths {
            (0, 0.0)
        } else {
            (4, 0.25)
        };
        let centre = 4 * i32::from(self.cell.width) - 8 * i32::from(x) - left;
        let top = f32::from(y) - f32::from(self.cell.height) / 2.0 - self.drop + up;
        let left_of = |eighths: i32| ((1_u16 << eighths.clamp(0, 8)) - 1) as u8;
        Mask::from_le_bytes(std::array::from_fn(|row| {
            let down = (top + (row as f32 + 0.5) / 8.0) * self.font.aspect;
            let reach = (8.0 * self.reach(down) + 0.5) as i32;
            left_of(centre + reach) & !left_of(centre - reach)
        }))
    }

    /// The nearest block for each character of the cell, line by line.
    pub fn blocks(&self) -> Vec<Block> {
        let places = self.cell.characters();
        (places.map(|(x, y)| Block::nearest(self.mask(x, y), self.font))).collect()
    }

    /// Half its width, at a distance `down` from its centre.
    fn reach(&self, down: f32) -> f32 {
        match self.is_diamond {
            true => (self.radius - down.abs()).max(0.0),
            false => (self.radius * self.radius - down * down).max(0.0).sqrt(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn circle(height: u16, aspect: f32, has_eighths: bool) -> Figure {
        let width = 2 * height;
        let font = Font {
            aspect,
            has_eighths,
        };
        Figure::circle(CellSize { width, height }, font)
    }

    fn text(figure: Figure) -> Vec<String> {
        let show = |block: &Block| match block.is_swapped {
            true => format!("[{}]", block.symbol),
            false => format!(" {} ", block.symbol),
        };
        let blocks = figure.blocks();
        let lines = blocks.chunks(figure.cell.width.into());
        lines.map(|it| it.iter().map(show).collect()).collect()
    }

    #[test]
    fn a_disc_is_made_of_eighths_or_of_halves() {
        let eighths = [
            "    ▄  ▆  ▆  ▄    ",
            " ▐ [ ][ ][ ][ ] ▌ ",
            "   [▄][▂][▂][▄]   ",
        ];
        assert_eq!(text(circle(3, 2.0, true)), eighths);
        let halves = [
            " ▄  █  █  █  ▄    ",
            " █  █  █  █  █    ",
            "    ▀  ▀  ▀       ",
        ];
        assert_eq!(text(circle(3, 2.0, false)), halves);
    }

    #[test]
    fn every_figure_is_symmetrical_and_leaves_its_corners_free() {
        for (height, tenths) in (3..=5).flat_map(|h| (15_u8..=30).map(move |t| (h, t))) {
            let circle = circle(height, f32::from(tenths) / 10.0, true);
            for figure in [circle, circle.diamond()] {
                let masks = Vec::from_iter(figure.blocks().iter().map(|it| it.mask));
                let turned = Vec::from_iter(masks.iter().rev().map(|it| it.reverse_bits()));
                assert_eq!(masks, turned, "{height} {tenths}");
                assert_eq!(masks[0], 0, "{height} {tenths}");
            }
        }
    }

    #[test]
    fn taller_characters_make_a_disc_take_fewer_lines() {
        let area = |aspect| -> u32 {
            let blocks = circle(5, aspect, true).blocks();
            blocks[..10].iter().map(|it| it.mask.count_ones()).sum()
        };
        assert!(area(2.5) < area(2.0));
    }
}
