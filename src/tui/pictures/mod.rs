//! Shows a frame's sprites in real pixels, by the kitty protocol or as sixels, and sends only what has changed.

mod image;
mod kitty;
mod sixel;

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use ratatui::layout::{Rect, Size};

use crate::ui::Sprite;
pub use image::Image;
pub use kitty::{DELETE_ALL, QUERY as KITTY_QUERY};

/// The most pictures that are kept, here and in the terminal. With more, all start afresh.
const MOST_KNOWN: usize = 600;

/// A way to send pixels to a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Protocol {
    Sixel,
    Kitty,
}

/// A sprite that has been made ready for the terminal.
struct Known {
    size: Size,
    sprite: Sprite,
    /// Its sixels. By the kitty protocol, the terminal keeps it instead.
    sixels: String,
    is_opaque: bool,
}

/// The pictures on one terminal, while its characters keep their size and shape.
pub struct Pictures {
    protocol: Protocol,
    /// A character's width and height, in pixels.
    cell: (u16, u16),
    /// The height over the width that the sprites take a character to have.
    aspect: f32,
    /// Each is called by its place here.
    known: Vec<Known>,
    shown: Vec<(Rect, usize)>,
}

impl Pictures {
    /// For a screen with no pictures on it.
    pub const fn new(protocol: Protocol, cell: (u16, u16), aspect: f32) -> Self {
        Self {
            protocol,
            cell,
            aspect,
            known: Vec::new(),
            shown: Vec::new(),
        }
    }

    /// Whether it holds so many pictures that the screen should start afresh.
    pub const fn is_full(&self) -> bool {
        self.known.len() > MOST_KNOWN + self.shown.len()
    }

    /// Shows `wanted` in place of the last frame's. `write_text` runs once the old ones are gone, as those may hide its text.
    pub fn show<W: Write>(
        &mut self,
        out: &mut W,
        wanted: &[(Rect, Sprite)],
        write_text: impl FnOnce(&mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        let new = wanted
            .iter()
            .map(|(area, sprite)| Ok((*area, self.prepare(out, area.as_size(), sprite)?)))
            .collect::<io::Result<Vec<_>>>()?;
        for &(area, index) in self.shown.iter().filter(|it| !new.contains(it)) {
            let covers = |it: &(Rect, usize)| it.0 == area && self.known[it.1].is_opaque;
            match self.protocol {
                Protocol::Kitty => kitty::remove(out, index, area)?,
                Protocol::Sixel if new.iter().any(covers) => {}
                Protocol::Sixel => sixel::erase(out, area)?,
            }
        }
        write_text(out)?;
        for &(area, index) in new.iter().filter(|it| !self.shown.contains(it)) {
            queue!(out, MoveTo(area.x, area.y))?;
            match self.protocol {
                Protocol::Kitty => kitty::place(out, index, area)?,
                Protocol::Sixel => out.write_all(self.known[index].sixels.as_bytes())?,
            }
        }
        self.shown = new;
        Ok(())
    }

    /// The place among the known ones of `sprite` at this `size`. One that is new is drawn first.
    fn prepare(&mut self, out: &mut impl Write, size: Size, sprite: &Sprite) -> io::Result<usize> {
        let is_same = |it: &Known| it.size == size && it.sprite == *sprite;
        if let Some(index) = self.known.iter().position(is_same) {
            return Ok(index);
        }
        let image = Image::of(sprite, size, self.cell, self.aspect);
        let mut sixels = String::new();
        match self.protocol {
            Protocol::Kitty => kitty::transmit(out, self.known.len(), &image)?,
            Protocol::Sixel => sixels = sixel::encode(&image),
        }
        self.known.push(Known {
            size,
            sprite: sprite.clone(),
            sixels,
            is_opaque: image.pixels.iter().all(|it| it[3] == u8::MAX),
        });
        Ok(self.known.len() - 1)
    }
}
