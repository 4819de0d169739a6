//! Draws a sprite in block characters, choosing for each the one that best matches what it covers.

use std::sync::LazyLock;

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};

use super::sprite::{Label, Layer, Point, Sprite};
use crate::ui::{Blocks, Capabilities, Painter};

/// Part of a character, as 16 rows of 8 points. The lowest bit is the top left point.
type Mask = u128;

/// The ends of the slanted edge of each smooth mosaic from U+1FB3C on, in halves across and thirds down.
const SLANTS: [[u8; 4]; 22] = [
    [0, 2, 1, 3],
    [0, 2, 2, 3],
    [0, 1, 1, 3],
    [0, 1, 2, 3],
    [0, 0, 1, 3],
    [0, 1, 1, 0],
    [0, 1, 2, 0],
    [0, 2, 1, 0],
    [0, 2, 2, 0],
    [0, 3, 1, 0],
    [0, 2, 2, 1],
    [1, 3, 2, 2],
    [0, 3, 2, 2],
    [1, 3, 2, 1],
    [0, 3, 2, 1],
    [1, 3, 2, 0],
    [1, 0, 2, 1],
    [0, 0, 2, 1],
    [1, 0, 2, 2],
    [0, 0, 2, 2],
    [1, 0, 2, 3],
    [0, 1, 2, 2],
];

/// From the middle of the tallest character to its corner, in its widths.
const HALF_DIAGONAL: f32 = 1.6;

/// The blocks of each kind of terminal, in the order of [`Blocks`].
static TABLES: [LazyLock<Vec<Block>>; 3] = [
    LazyLock::new(halves),
    LazyLock::new(|| swappable(eighths())),
    LazyLock::new(|| swappable([eighths(), mosaics()].concat())),
];

/// A character that shows the inside of a figure in one colour, and the outside in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Block {
    symbol: char,
    /// The part that is inside.
    mask: Mask,
    /// Whether the inside is the character's background.
    is_swapped: bool,
}

/// Draws each of `tiles` in its area. Most are alike, and are worked out once.
pub fn draw(painter: &mut Painter, tiles: &[(Rect, Sprite)]) {
    let mut known: Vec<(Size, &Sprite, Vec<_>)> = Vec::new();
    for (area, sprite) in tiles {
        let size = area.as_size();
        let found = known.iter().position(|it| it.0 == size && it.1 == sprite);
        let found = found.unwrap_or_else(|| {
            known.push((size, sprite, characters(sprite, size, painter.capabilities)));
            known.len() - 1
        });
        for (at, &(symbol, style)) in area.positions().zip(&known[found].2) {
            painter.character(at, symbol, style);
        }
    }
}

/// The characters of `sprite`, line by line.
fn characters(sprite: &Sprite, size: Size, capabilities: Capabilities) -> Vec<(char, Style)> {
    let top_first = sprite.layers.iter().rev();
    let layers = Vec::from_iter(top_first.filter(|layer| layer.shading.is_none()));
    let character = |at: Position| {
        let place = |(x, y): Point| {
            let down = (f32::from(at.y) + y) * capabilities.aspect;
            (f32::from(at.x) + x, down)
        };
        let parts = parts(&layers, place);
        let label = sprite.label.as_ref();
        match label.and_then(|it| Some((letter(it, at, capabilities.aspect)?, it.colour))) {
            // Among the 16 colours, bold black is grey.
            Some((letter, Color::Black)) => (letter, Style::new().black().bg(most(&parts))),
            Some((letter, colour)) => (letter, Style::new().fg(colour).bg(most(&parts)).bold()),
            None => two_colours(&parts, capabilities.blocks),
        }
    };
    let places = Rect::from((Position::ORIGIN, size)).positions();
    places.map(character).collect()
}

/// The character of `label` that falls `at` a place, if one does.
fn letter(label: &Label, at: Position, aspect: f32) -> Option<char> {
    let first = (label.centre.0 as usize).saturating_sub((label.text.chars().count() - 1) / 2);
    let line = (label.centre.1 / aspect - 0.01) as u16;
    let index = usize::from(at.x).checked_sub(first)?;
    label.text.chars().nth(index).filter(|_| at.y == line)
}

/// What shows of each colour in one character, from the top layer down.
fn parts(layers: &[&Layer], place: impl Fn(Point) -> Point) -> Vec<(Mask, Color)> {
    let (mut parts, mut left) = (Vec::<(Mask, Color)>::new(), Mask::MAX);
    for layer in layers {
        if left == 0 {
            break;
        }
        let covered = match layer.distance(place((0.5, 0.5))) {
            // No edge can pass through a character whose middle is this far from it.
            distance if distance < -HALF_DIAGONAL => Mask::MAX,
            distance if distance > HALF_DIAGONAL => 0,
            _ => mask(|x, y| layer.distance(place((x, y))) < 0.0),
        };
        let shown = left & covered;
        left &= !shown;
        match parts.iter_mut().find(|part| part.1 == layer.colour) {
            Some(part) => part.0 |= shown,
            None => parts.extend((shown != 0).then_some((shown, layer.colour))),
        }
    }
    parts.extend((left != 0).then_some((left, Color::Reset)));
    parts
}

/// The colour that covers most among `parts`.
fn most(parts: &[(Mask, Color)]) -> Color {
    let largest = parts.iter().max_by_key(|part| part.0.count_ones());
    largest.map_or(Color::Reset, |part| part.1)
}

/// A character has two colours. The topmost that shows takes one, so that an outline is the same whatever it holds.
fn two_colours(parts: &[(Mask, Color)], blocks: Blocks) -> (char, Style) {
    let [(mask, colour), rest @ ..] = parts else {
        return (' ', Style::new());
    };
    match Block::nearest(if rest.is_empty() { Mask::MAX } else { *mask }, blocks) {
        block if block.mask == 0 => two_colours(rest, blocks),
        block => block.coloured(*colour, most(rest)),
    }
}

/// The points that are `inside`, which is given their places from 0 to 1.
fn mask(inside: impl Fn(f32, f32) -> bool) -> Mask {
    let row = |y: usize| {
        (0..8_u8).fold(0, |bits, x| {
            bits | u8::from(inside((f32::from(x) + 0.5) / 8.0, (y as f32 + 0.5) / 16.0)) << x
        })
    };
    Mask::from_le_bytes(std::array::from_fn(row))
}

/// The blocks of the Linux console. None is swapped, as it has no bright backgrounds.
fn halves() -> Vec<Block> {
    vec![
        Block::new(' ', |_, _| false),
        Block::new('█', |_, _| true),
        Block::new('▄', |_, y| y > 0.5),
        Block::new('▀', |_, y| y < 0.5),
    ]
}

/// The eighths and the quarters. In xterm a block may leave a hairline at its top, so a whole one is a swapped space.
fn eighths() -> Vec<Block> {
    let lower = ('▁'..='▇')
        .zip(1_u8..)
        .map(|(it, count)| Block::new(it, |_, y| 8.0 * (1.0 - y) < count.into()));
    let widths = ('▉'..='▏').rev().zip(1_u8..);
    let left = widths.map(|(it, count)| Block::new(it, |x, _| 8.0 * x < count.into()));
    let quarters = [('▘', 0), ('▝', 1), ('▖', 2), ('▗', 3)].map(|(it, place)| {
        Block::new(it, |x, y| {
            2 * u8::from(y > 0.5) + u8::from(x > 0.5) == place
        })
    });
    let upright = [Block::new(' ', |_, _| false)].into_iter().chain(lower);
    upright.chain(left).chain(quarters).collect()
}

/// The sextants, which leave out the two that are half blocks, and the smooth mosaics.
fn mosaics() -> Vec<Block> {
    let sextant = |(it, bits): (char, u8)| {
        Block::new(it, |x, y| {
            bits >> (2 * (3.0 * y) as u8 + (2.0 * x) as u8) & 1 == 1
        })
    };
    let slant = |(it, ends): (char, [u8; 4])| {
        let [x0, y0, x1, y1] = ends.map(f32::from);
        Block::new(it, |x, y| {
            3.0 * y > y0 + (2.0 * x - x0) * (y1 - y0) / (x1 - x0)
        })
    };
    let sextants = ('\u{1fb00}'..).zip((1..63).filter(|bits| bits % 21 != 0));
    let slants = ('\u{1fb3c}'..).zip(SLANTS).map(slant);
    slants.chain(sextants.map(sextant)).collect()
}

/// Each of `blocks`, and the same with its colours swapped.
fn swappable(blocks: Vec<Block>) -> Vec<Block> {
    let swapped = |it: Block| Block {
        mask: !it.mask,
        is_swapped: true,
        ..it
    };
    Vec::from_iter(blocks.into_iter().flat_map(|it| [it, swapped(it)]))
}

impl Block {
    /// The block that covers the points which are `inside`.
    fn new(symbol: char, inside: impl Fn(f32, f32) -> bool) -> Self {
        Self {
            symbol,
            mask: mask(inside),
            is_swapped: false,
        }
    }

    /// The one of these `blocks` that differs least from `mask`.
    fn nearest(mask: Mask, blocks: Blocks) -> Self {
        let all = TABLES[blocks as usize].iter().copied();
        // Most characters are of one colour, and the block for that comes second in every table.
        let all = all.take(if mask == Mask::MAX { 2 } else { usize::MAX });
        // A tie goes to the smaller block, so that opposite edges get mirror images.
        all.min_by_key(|it| ((it.mask ^ mask).count_ones(), it.mask.count_ones()))
            .unwrap_or_else(|| TABLES[0][0])
    }

    /// Its character and style. `outside` may be the terminal's own background.
    fn coloured(self, inside: Color, outside: Color) -> (char, Style) {
        let style = match (self.mask, self.is_swapped) {
            (Mask::MAX, true) => Style::new().bg(inside),
            (Mask::MAX, false) if inside == Color::Reset => return (' ', Style::new()),
            (Mask::MAX, false) => Style::new().fg(inside).bg(inside),
            // The terminal's own background can become a foreground only by reversal.
            (_, true) if outside == Color::Reset => Style::new().fg(inside).reversed(),
            (_, true) => Style::new().fg(outside).bg(inside),
            (_, false) => Style::new().fg(inside).bg(outside),
        };
        (self.symbol, style)
    }
}

#[cfg(test)]
mod tests {
    use super::super::sprite::{Figure, Part};
    use super::*;
    use crate::ui::tests::COLOUR;

    /// The masks of a figure in the middle of a cell, line by line.
    fn masks(
        figure: fn(Point, f32) -> Figure,
        size: Size,
        aspect: f32,
        blocks: Blocks,
    ) -> Vec<Mask> {
        let (width, height) = (f32::from(size.width), f32::from(size.height) * aspect);
        let layer = Layer {
            figure: figure((width / 2.0, height / 2.0), 0.42 * width.min(height)),
            part: Part::Inside,
            colour: Color::Red,
            shading: None,
        };
        let covered = |at: Position| {
            mask(|x, y| layer.distance((f32::from(at.x) + x, (f32::from(at.y) + y) * aspect)) < 0.0)
        };
        Rect::from((Position::ORIGIN, size))
            .positions()
            .map(|at| Block::nearest(covered(at), blocks).mask)
            .collect()
    }

    #[test]
    fn every_figure_is_symmetrical_and_leaves_its_corners_free() {
        for (height, tenths) in (3..=5).flat_map(|h| (15_u8..=30).map(move |t| (h, t))) {
            let aspect = f32::from(tenths) / 10.0;
            let size = Size::new((f32::from(height) * aspect).round() as u16, height);
            for figure in [Figure::Circle, Figure::Diamond] {
                let masks = masks(figure, size, aspect, Blocks::Eighths);
                let turned = Vec::from_iter(
                    masks
                        .chunks(size.width.into())
                        .flat_map(|line| line.iter().rev())
                        .map(|it| it.reverse_bits().swap_bytes()),
                );
                assert_eq!((masks[0], &masks), (0, &turned), "{height} {tenths}");
            }
        }
    }

    #[test]
    fn each_mosaic_is_the_one_that_unicode_names() {
        let of = |symbol| {
            mosaics()
                .into_iter()
                .find(|it| it.symbol == symbol)
                .unwrap()
                .mask
        };
        // BLOCK SEXTANT-1, BLOCK SEXTANT-23456, and LOWER RIGHT BLOCK DIAGONAL LOWER LEFT TO UPPER CENTRE.
        assert_eq!(of('\u{1fb00}'), mask(|x, y| x < 0.5 && y < 0.33));
        assert_eq!(of('\u{1fb3b}'), !of('\u{1fb00}'));
        assert_eq!(of('\u{1fb45}'), mask(|x, y| y > 1.0 - 2.0 * x));
    }

    #[test]
    fn a_console_gets_only_half_blocks_and_no_bright_background() {
        let mut sprite = Sprite::default();
        sprite.paint(
            Figure::Circle((2.5, 3.0), 2.5),
            Part::Inside,
            Color::LightRed,
        );
        let drawn = characters(
            &sprite,
            Size::new(6, 3),
            Capabilities {
                blocks: Blocks::Halves,
                ..COLOUR
            },
        );
        assert!(
            drawn.iter().all(
                |it| " █▄▀".contains(it.0) && (it.0 == '█' || it.1.bg != Some(Color::LightRed))
            ),
            "{drawn:?}"
        );
        assert!(drawn.iter().any(|it| it.0 == '▄'));
    }
}
