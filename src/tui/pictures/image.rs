//! Turns a sprite into smooth pixels, and those into a few colours.

use std::collections::BTreeMap;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use ratatui::layout::Size;
use ratatui::style::Color;

use crate::ui::{Label, Layer, Sprite};

/// The letters of labels.
const FONT: (FontWeight, RasterHeight) = (FontWeight::Bold, RasterHeight::Size32);

/// Red, green, blue and opacity.
pub type Pixel = [u8; 4];

/// Pixels, line by line.
pub struct Image {
    pub width: usize,
    pub pixels: Vec<Pixel>,
}

impl Image {
    /// `sprite` over so many characters, each of which has the pixels of `cell`, and in the sprite, this `aspect`.
    pub fn of(sprite: &Sprite, size: Size, cell: (u16, u16), aspect: f32) -> Self {
        let width = usize::from(size.width) * usize::from(cell.0);
        let height = usize::from(size.height) * usize::from(cell.1);
        let pixel = (1.0 / f32::from(cell.0), aspect / f32::from(cell.1));
        let colour_at = |index: usize| {
            let across = ((index % width) as f32 + 0.5) * pixel.0;
            let point = (across, ((index / width) as f32 + 0.5) * pixel.1);
            let below = sprite.layers.iter().fold([0.0; 4], |below, layer| {
                with_layer(below, layer, point, pixel.0)
            });
            let [red, green, blue, alpha] = sprite.label.iter().fold(below, |below, label| {
                over(below, label.colour, ink(label, point, pixel.0))
            });
            [red / alpha, green / alpha, blue / alpha, 255.0 * alpha].map(|it| it.round() as u8)
        };
        let pixels = (0..width * height).map(colour_at).collect();
        Self { width, pixels }
    }

    /// At `most` so many colours, and the nearest of them to each pixel. A flat colour is kept exactly.
    pub fn indexed(&self, most: usize) -> (Vec<Pixel>, Vec<u8>) {
        // For each colour: its pixels, and the distance to and the place of its nearest among those chosen.
        let mut all = BTreeMap::<Pixel, (u64, u64, u8)>::new();
        for &pixel in self.pixels.iter() {
            all.entry(pixel).or_insert((0, u32::MAX.into(), 0)).0 += 1;
        }
        let mut chosen = Vec::new();
        while let Some((&next, _)) = all
            .iter()
            .filter(|it| it.1.1 > 0 && chosen.len() < most)
            .max_by_key(|it| it.1.0 * it.1.1)
        {
            for (colour, entry) in &mut all {
                let square = |part: usize| u64::from(colour[part].abs_diff(next[part])).pow(2);
                let distance = (0..4).map(square).sum();
                (entry.1, entry.2) = (entry.1, entry.2).min((distance, chosen.len() as u8));
            }
            chosen.push(next);
        }
        let places = self.pixels.iter().map(|pixel| all[pixel].2).collect();
        (chosen, places)
    }
}

/// `below` with `layer` over it at `point`, where a `pixel` is so wide. Light and shade fall only on what is there.
fn with_layer(below: [f32; 4], layer: &Layer, point: (f32, f32), pixel: f32) -> [f32; 4] {
    let (strength, blur) = layer.shading.unwrap_or((1.0, 0.0));
    let share = strength * (0.5 - layer.distance(point) / pixel.max(2.0 * blur)).clamp(0.0, 1.0);
    let unmixed = [below[0], below[1], below[2], 1.0].map(|it| it / below[3].max(f32::EPSILON));
    match (layer.shading, over(unmixed, layer.colour, share)) {
        (Some(_), [red, green, blue, _]) => {
            [red * below[3], green * below[3], blue * below[3], below[3]]
        }
        (None, _) => over(below, layer.colour, share),
    }
}

/// `below`, whose colours are already weighted by its opacity, under this `share` of `colour`.
fn over(below: [f32; 4], colour: Color, share: f32) -> [f32; 4] {
    let Color::Rgb(red, green, blue) = colour else {
        return below;
    };
    let above = [red.into(), green.into(), blue.into(), 1.0];
    std::array::from_fn(|part| below[part] + share * (above[part] - below[part]))
}

/// How much of the `pixel` at `point` the letters of `label` cover, from 0 to 1.
fn ink(label: &Label, point: (f32, f32), pixel: f32) -> f32 {
    let width = get_raster_width(FONT.0, FONT.1);
    let scale = FONT.1.val() as f32 / label.height;
    let sample = |place: u8| {
        let across = (f32::from(place % 4) - 1.5) * pixel / 4.0;
        let down = (f32::from(place / 4) - 1.5) * pixel / 4.0;
        let x =
            (point.0 + across - label.centre.0) * scale + (label.text.len() * width) as f32 / 2.0;
        let y = (point.1 + down - label.centre.1) * scale + 0.48 * FONT.1.val() as f32;
        let place = label.text.chars().nth(x as usize / width);
        let letter = place.filter(|_| x >= 0.0 && y >= 0.0)?;
        let raster = get_raster(letter, FONT.0, FONT.1)?.raster();
        Some(f32::from(raster.get(y as usize)?[x as usize % width]))
    };
    (0..16).filter_map(sample).sum::<f32>() / (16.0 * 255.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_colours_keep_the_flat_ones_exactly() {
        let mut pixels = [[31, 79, 196, 255], [255, 79, 66, 255]].repeat(500);
        pixels.extend((0..200).map(|it| [31 + it, 79, 196 - it / 2, 255]));
        let image = Image { width: 1, pixels };
        let (colours, places) = image.indexed(8);
        assert_eq!(colours.len(), 8);
        assert!((0..1000).all(|at| colours[usize::from(places[at])] == image.pixels[at]));
        assert!(
            (1000..1200)
                .all(|at| colours[usize::from(places[at])][0].abs_diff(image.pixels[at][0]) < 30)
        );
    }
}
