//! The block characters, and the choice of the one that best matches part of a figure.

use ratatui::style::{Color, Style};

use crate::view::theme::Font;

/// Part of a character, as 8 rows of 8 points. The lowest bit is the top left point.
pub type Mask = u64;

/// A character that shows the inside of a figure in one colour, and the outside in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub symbol: char,
    /// The part that is inside.
    pub mask: Mask,
    /// Whether the inside is the character's background.
    pub is_swapped: bool,
}

/// The block that fills `eighths` of the height, from the bottom.
const fn lower(symbol: char, eighths: u32) -> Block {
    Block::plain(symbol, Mask::MAX << (64 - 8 * eighths))
}

/// The block that fills `eighths` of the width, from the left.
const fn left(symbol: char, eighths: u32) -> Block {
    Block::plain(symbol, 0x0101_0101_0101_0101 * ((1 << eighths) - 1))
}

/// No part of the figure.
const BLANK: Block = Block::plain(' ', 0);

/// The blocks that are used plain or swapped.
///
/// In xterm a block may stop short of the top of its character, and leave a hairline there. So a
/// whole character is a swapped space, an upper half is a swapped lower half, and a side half is
/// plain, which puts the line on the outline.
#[rustfmt::skip]
const EIGHTHS: &[Block] = &[
    BLANK,
    lower('▁', 1), lower('▂', 2), lower('▃', 3), lower('▄', 4), lower('▅', 5), lower('▆', 6), lower('▇', 7),
    left('▏', 1), left('▎', 2), left('▍', 3), left('▌', 4), left('▋', 5), left('▊', 6), left('▉', 7),
    Block::plain('▐', 0xf0f0_f0f0_f0f0_f0f0),
    Block::plain('▖', 0x0f0f_0f0f << 32), Block::plain('▗', 0xf0f0_f0f0 << 32),
    Block::plain('▘', 0x0f0f_0f0f), Block::plain('▝', 0xf0f0_f0f0),
];

/// The blocks of the Linux console. None is swapped, as it has no bright backgrounds.
const HALVES: &[Block] = &[
    BLANK,
    lower('█', 8),
    lower('▄', 4),
    Block::plain('▀', 0xffff_ffff),
];

impl Block {
    /// A block whose own shape is the inside.
    const fn plain(symbol: char, mask: Mask) -> Self {
        Self {
            symbol,
            mask,
            is_swapped: false,
        }
    }

    /// The same character with its colours swapped.
    const fn swapped(self) -> Self {
        Self {
            mask: !self.mask,
            is_swapped: true,
            ..self
        }
    }

    /// The block of `font` that differs least from `mask`.
    pub fn nearest(mask: Mask, font: Font) -> Self {
        let table = if font.has_eighths { EIGHTHS } else { HALVES };
        let forms = table.iter().flat_map(|&it| [it, it.swapped()]);
        let mut blocks = forms.filter(|it| font.has_eighths || !it.is_swapped);
        // A tie goes to the smaller block, so that opposite edges get mirror images.
        let rank = |it: &Self| {
            let is_swapped_side = it.is_swapped && matches!(it.symbol, '▌' | '▐');
            (
                (it.mask ^ mask).count_ones(),
                it.mask.count_ones(),
                is_swapped_side,
            )
        };
        let best = match mask {
            0 | Mask::MAX => blocks.find(|it| it.mask == mask),
            _ => blocks.min_by_key(rank),
        };
        best.unwrap_or(BLANK)
    }

    /// Whether all of the character is inside.
    pub const fn is_whole(self) -> bool {
        self.mask == Mask::MAX
    }

    /// Its colours. `outside` may be the terminal's own background.
    pub fn style(self, inside: Color, outside: Color) -> Style {
        let style = Style::new();
        match (self.mask, self.is_swapped) {
            (0, _) => style.bg(outside),
            (Mask::MAX, true) => style.bg(inside),
            (Mask::MAX, false) => style.fg(inside).bg(inside),
            // The terminal's own background can become a foreground only by reversal.
            (_, true) if outside == Color::Reset => style.fg(inside).reversed(),
            (_, true) => style.fg(outside).bg(inside),
            (_, false) => style.fg(inside).bg(outside),
        }
    }
}
