//! Turns a terminal's screen into pixels.

use anyhow::Result;
use vt100::{Cell, Color, Screen};

use crate::glyphs::{self, HEIGHT, WIDTH};
use crate::graphics::Image;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The border of plain background round the window, in pixels.
const MARGIN: usize = 10;
/// Coverage is rounded to multiples of this, which keeps an animation close to a GIF's 256 colours.
const COVERAGE_STEP: u8 = 17;
/// The sixteen named colours, which each terminal chooses for itself.
const NAMED: [u32; 16] = [
    0x000000, 0xcd3131, 0x0dbc79, 0xc8b410, 0x2450c8, 0xbc3fbc, 0x11a8cd, 0xd0d0d0, 0x707070,
    0xff5555, 0x23d18b, 0xf5f543, 0x5c8cff, 0xd670d6, 0x29b8db, 0xffffff,
];

/// The colours of text for which the program sets none.
#[derive(Clone, Copy)]
pub struct DefaultColours {
    foreground: Rgb,
    background: Rgb,
}

impl DefaultColours {
    /// Pale text on near black.
    pub const DARK: Self = Self {
        foreground: [0xdc, 0xde, 0xe4],
        background: [0x16, 0x18, 0x1e],
    };
    /// Dark text on near white.
    pub const LIGHT: Self = Self {
        foreground: [0x20, 0x22, 0x28],
        background: [0xfa, 0xfa, 0xf7],
    };

    /// The foreground and the background of `cell`, after dimming and reversal.
    fn colours(self, cell: &Cell) -> (Rgb, Rgb) {
        let foreground = rgb(cell.fgcolor()).unwrap_or(self.foreground);
        let background = rgb(cell.bgcolor()).unwrap_or(self.background);
        let foreground = if cell.dim() {
            blend(foreground, background, 160)
        } else {
            foreground
        };
        if cell.inverse() {
            (background, foreground)
        } else {
            (foreground, background)
        }
    }
}

/// Pixels, row by row.
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
}

impl Picture {
    /// `screen` as a terminal with these default colours would show it, under `images` at their columns and rows.
    pub fn of(
        screen: &Screen,
        images: &[((usize, usize), Image)],
        defaults: DefaultColours,
    ) -> Result<Self> {
        let (rows, columns) = screen.size();
        let corner = |column: u16, row: u16| {
            (
                MARGIN + usize::from(column) * WIDTH,
                MARGIN + usize::from(row) * HEIGHT,
            )
        };
        let (right, bottom) = corner(columns, rows);
        let (width, height) = (right + MARGIN, bottom + MARGIN);
        let pixels = vec![defaults.background; width * height];
        let mut picture = Self {
            width,
            height,
            pixels,
        };
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |x| (row, x))) {
            if let Some(cell) = screen.cell(row, column) {
                picture.paint(cell, corner(column, row), defaults)?;
            }
        }
        images.iter().for_each(|((column, row), image)| {
            picture.cover(image, corner(*column as u16, *row as u16))
        });
        Ok(picture)
    }

    /// Lays `image` over the pixels, with its top left one as given.
    fn cover(&mut self, image: &Image, (left, top): (usize, usize)) {
        for (index, &[red, green, blue, alpha]) in image.1.as_chunks().0.iter().enumerate() {
            let pixel =
                &mut self.pixels[(top + index / image.0) * self.width + left + index % image.0];
            *pixel = blend([red, green, blue], *pixel, alpha);
        }
    }

    /// Paints one cell, whose top left pixel is given.
    fn paint(
        &mut self,
        cell: &Cell,
        (left, top): (usize, usize),
        defaults: DefaultColours,
    ) -> Result<()> {
        let (foreground, background) = defaults.colours(cell);
        let mut glyph = glyphs::glyph(cell.contents().chars().next().unwrap_or(' '), cell.bold())?;
        if cell.underline() {
            glyph[HEIGHT - 2] = [u8::MAX; WIDTH];
        }
        for (y, row) in (top..).zip(glyph) {
            for (x, coverage) in (left..).zip(row) {
                let coverage =
                    coverage.saturating_add(COVERAGE_STEP / 2) / COVERAGE_STEP * COVERAGE_STEP;
                self.pixels[y * self.width + x] = blend(foreground, background, coverage);
            }
        }
        Ok(())
    }
}

/// A colour that the program set; `None` for the terminal's default.
fn rgb(colour: Color) -> Option<Rgb> {
    Some(match colour {
        Color::Default => return None,
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Idx(index @ 0..16) => {
            let [_, named @ ..] = NAMED[usize::from(index)].to_be_bytes();
            named
        }
        Color::Idx(index @ 16..232) => [36, 6, 1]
            .map(|place| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / place % 6)]),
        Color::Idx(grey) => [8 + 10 * (grey - 232); 3],
    })
}

/// `coverage` parts in 255 of `foreground`, and the rest `background`.
fn blend(foreground: Rgb, background: Rgb, coverage: u8) -> Rgb {
    let share = |value: u8, parts: u8| u16::from(value) * u16::from(parts);
    [0, 1, 2].map(|i| {
        ((share(foreground[i], coverage) + share(background[i], 255 - coverage)) / 255) as u8
    })
}
