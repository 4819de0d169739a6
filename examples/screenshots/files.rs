//! Writes frames as a still PNG or an animated GIF.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::paint::{DefaultColours, Picture, Rgb};
use crate::scenes::Frame;

/// The palette entry for a pixel that is the same as in the frame before.
const UNCHANGED: u8 = 255;
/// Browsers slow down any frame shorter than this many hundredths of a second.
const SHORTEST_DELAY: u16 = 2;
/// How long the last frame stays before the animation starts again, in hundredths of a second.
const LAST_DELAY: u16 = 350;

/// Writes the kind of file that `path` names; a still picture shows the last frame.
pub fn write(path: &Path, frames: &[Frame], defaults: DefaultColours) -> Result<()> {
    let last = frames.last().context("the game drew nothing")?;
    let bytes = match path.extension().and_then(OsStr::to_str) {
        Some("png") => still(&Picture::of(&last.screen, &last.images, defaults)?)?,
        Some("gif") => animation(frames, defaults)?,
        _ => bail!("the name must end in .png or .gif"),
    };
    Ok(fs::write(path, bytes)?)
}

/// The bytes of a PNG.
fn still(picture: &Picture) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let (width, height) = (picture.width.try_into()?, picture.height.try_into()?);
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// The bytes of a looping GIF that keeps the game's own timing.
fn animation(frames: &[Frame], defaults: DefaultColours) -> Result<Vec<u8>> {
    let pictures = frames
        .iter()
        .map(|frame| Picture::of(&frame.screen, &frame.images, defaults));
    let pictures = pictures.collect::<Result<Vec<_>>>()?;
    let palette = Palette::of(&pictures);
    let (width, height) = (
        pictures[0].width.try_into()?,
        pictures[0].height.try_into()?,
    );
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette.colours.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let gaps = frames.windows(2).map(|pair| pair[1].shown - pair[0].shown);
    let delays = gaps
        .map(|gap| (gap.as_secs_f32() * 100.0).round() as u16)
        .chain([LAST_DELAY]);
    let mut before = None;
    for (picture, delay) in pictures.iter().zip(delays) {
        let mut patch = patch(before.replace(picture), picture, &palette);
        patch.delay = delay.max(SHORTEST_DELAY);
        encoder.write_frame(&patch)?;
    }
    Ok(encoder.into_inner()?)
}

/// The band of rows in which `picture` differs from the one `before`, transparent where it does not.
fn patch(before: Option<&Picture>, picture: &Picture, palette: &Palette) -> gif::Frame<'static> {
    let changed = |at: &usize| before.is_none_or(|old| old.pixels[*at] != picture.pixels[*at]);
    let row = |at: Option<usize>| at.unwrap_or(0) / picture.width;
    let top = row((0..picture.pixels.len()).find(changed));
    let bottom = row((0..picture.pixels.len()).rfind(changed)) + 1;
    let entry = |at| {
        if changed(&at) {
            palette.entries[&picture.pixels[at]]
        } else {
            UNCHANGED
        }
    };
    gif::Frame {
        top: top as u16,
        width: picture.width as u16,
        height: (bottom - top) as u16,
        transparent: Some(UNCHANGED),
        dispose: gif::DisposalMethod::Keep,
        buffer: (top * picture.width..bottom * picture.width)
            .map(entry)
            .collect(),
        ..gif::Frame::default()
    }
}

/// The colours of a GIF, and the entry that stands for each colour of its pictures.
struct Palette {
    colours: Vec<Rgb>,
    entries: HashMap<Rgb, u8>,
}

impl Palette {
    /// Keeps the commonest colours exactly, and gives each of the others its nearest.
    fn of(pictures: &[Picture]) -> Self {
        let mut counts = BTreeMap::<Rgb, usize>::new();
        for run in pictures
            .iter()
            .flat_map(|picture| picture.pixels.chunk_by(Rgb::eq))
        {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut colours: Vec<Rgb> = counts.keys().copied().collect();
        colours.sort_by_key(|colour| Reverse(counts[colour]));
        colours.resize(usize::from(UNCHANGED) + 1, Rgb::default());
        let nearest = |colour: Rgb| {
            let entry = (0..UNCHANGED).min_by_key(|&i| distance(colour, colours[usize::from(i)]));
            (colour, entry.unwrap_or_default())
        };
        let entries = counts.into_keys().map(nearest).collect();
        Self { colours, entries }
    }
}

/// The squared distance between two colours.
fn distance(one: Rgb, other: Rgb) -> u32 {
    one.into_iter()
        .zip(other)
        .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
        .sum()
}
