//! The shape of each character: letters from a font, and blocks, lines and marks from geometry.

use anyhow::{Context, Result};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

/// A cell's width in pixels. It is half the height, so that a half block is square.
pub const WIDTH: usize = 10;
/// A cell's height in pixels.
pub const HEIGHT: usize = 20;
/// Points tried along each side of a pixel, to smooth curved edges.
const SAMPLES: usize = 4;

/// How much of each pixel of a cell is covered, from 0 to 255, row by row.
pub type Glyph = [[u8; WIDTH]; HEIGHT];

/// The glyph for `character`; an error if there is no shape for it, so that no picture has a silent gap.
pub fn glyph(character: char, bold: bool) -> Result<Glyph> {
    letter(character, bold)
        .or_else(|| figure(character))
        .with_context(|| format!("no shape for {character:?}"))
}

/// The font's picture of a Latin character.
fn letter(character: char, bold: bool) -> Option<Glyph> {
    let weight = if bold {
        FontWeight::Bold
    } else {
        FontWeight::Regular
    };
    let letter = get_raster(character, weight, RasterHeight::Size20)?;
    let mut glyph = Glyph::default();
    for (row, coverage) in glyph.iter_mut().zip(letter.raster()) {
        row.iter_mut()
            .zip(*coverage)
            .for_each(|(pixel, coverage)| *pixel = *coverage);
    }
    Some(glyph)
}

/// A character drawn by geometry: a pixel's coverage is its share of points inside the shape.
fn figure(character: char) -> Option<Glyph> {
    let from_centre =
        |sample: usize, side: usize| (sample as f32 + 0.5) / SAMPLES as f32 - side as f32 / 2.0;
    let mut glyph = Glyph::default();
    for y in 0..HEIGHT * SAMPLES {
        for x in 0..WIDTH * SAMPLES {
            if covers(character, from_centre(x, WIDTH), from_centre(y, HEIGHT))? {
                let pixel = &mut glyph[y / SAMPLES][x / SAMPLES];
                *pixel = pixel.saturating_add((256 / SAMPLES.pow(2)) as u8);
            }
        }
    }
    Some(glyph)
}

/// Whether a point, in pixels right of and below the cell's centre, lies in the character's shape.
fn covers(character: char, x: f32, y: f32) -> Option<bool> {
    // A thin line must run along the middle of a pixel to come out sharp.
    let (line_x, line_y) = (x - 0.5, y - 0.5);
    Some(match character {
        '▀' => y < 0.0,
        '▉'..='▏' => {
            let eighths = ('▐' as u32 - character as u32) as f32;
            x < WIDTH as f32 * (eighths / 8.0 - 0.5)
        }
        '▖' => x < 0.0 && y > 0.0,
        '▗' => x > 0.0 && y > 0.0,
        '▘' => x < 0.0 && y < 0.0,
        '▝' => x > 0.0 && y < 0.0,
        '▐' => x > 0.0,
        '▁'..='█' => {
            let eighths = (character as u32 - '▀' as u32) as f32;
            y > HEIGHT as f32 * (0.5 - eighths / 8.0)
        }
        '●' => x.hypot(y) < 4.8,
        '○' => (3.5..4.8).contains(&x.hypot(y)),
        '◆' => x.abs() + y.abs() < 5.2,
        '–' => line_y.abs() < 0.5 && x.abs() < 4.0,
        '✓' => (y - 4.0 + (x + 1.5).abs() * 1.5).abs() < 1.5 && x > -4.0,
        '░'..='▓' => {
            (x.floor() + 2.0 * y.floor()).rem_euclid(4.0) <= (character as u32 - '░' as u32) as f32
        }
        '▲' => triangle(-y, x),
        '▼' => triangle(y, x),
        '◀' => triangle(-x, y),
        '▶' => triangle(x, y),
        '←' => arrow(-x, line_y),
        '→' => arrow(x, line_y),
        '↑' => arrow(-y, line_x),
        '↓' => arrow(y, line_x),
        '─' => line_y.abs() < 0.5,
        '│' => line_x.abs() < 0.5,
        _ => return None,
    })
}

/// A solid triangle that points the way `along` grows.
fn triangle(along: f32, across: f32) -> bool {
    along > -4.0 && across.abs() < (4.5 - along) * 0.55
}

/// A shaft and two barbs that point the way `along` grows.
fn arrow(along: f32, across: f32) -> bool {
    let shaft = across.abs() < 0.6 && along.abs() < 4.5;
    let barbs = along > 0.8 && (along + across.abs() - 4.2).abs() < 0.8;
    shaft || barbs
}
